//! The files and programs that a player's name can point to.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::formats::calls;
use crate::game::{Board, KInARow};
use crate::model::Model;
use crate::player::{Engine, HandedIn, Script};
use crate::program::Program;
use crate::program::gomocup::Gomocup;
use crate::program::plain::Plain;
use crate::program::python::PythonFile;
use crate::search::Budget;
use crate::settings::Calls;

pub use crate::formats::card::load as load_card;
pub use crate::formats::policy::load as load_policy;
pub use crate::program::python::game::load_game;

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn load_model(path: &Path) -> Result<Model> {
    Model::load(path)
}

/// A `cmd:` program or, with limits, a Gomocup engine.
pub fn start_program(line: &str, board: Board, limits: Option<Budget>) -> Result<Arc<dyn Engine>> {
    Ok(match limits {
        Some(limits) => Arc::new(Program::start(line, board, Gomocup::new(limits))?),
        None => Arc::new(Program::start(line, board, Plain)?),
    })
}

/// A student's file, which is called as the `calls` say for its `label`.
pub fn start_submission(
    label: &str,
    mut file: HandedIn,
    board: KInARow,
    calls: &Calls,
    timeout: Duration,
) -> Result<Box<dyn Script>> {
    let exceptions = calls.exceptions.as_deref().map(calls::load).transpose()?.unwrap_or_default();
    let Some(own) = calls::find(exceptions, label, &file.path)? else {
        return Ok(Box::new(PythonFile::start(&file, calls.usual.clone(), board, timeout)?));
    };
    if own.call.line.is_some() {
        file.function = None;
    }
    match PythonFile::start(&file, own.call.or(&calls.usual), board, timeout) {
        // A slip in one student's line does not stop the class.
        Err(Error::Usage(problem)) => Err(Error::file(&file.path, own.entry.error(problem))),
        started => Ok(Box::new(started?)),
    }
}
