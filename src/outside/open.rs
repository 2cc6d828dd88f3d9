//! The files and programs that a player's name or a run's settings can point to.

use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::formats::logs::LogReader;
use crate::game::Board;
use crate::model::Model;
use crate::player::Engine;
use crate::program::Program;
use crate::program::gomocup::Gomocup;
use crate::program::plain::Plain;
use crate::progress;
use crate::search::Budget;
use crate::settings::LogHints;
use crate::wording::{Setting, counted};

pub use crate::formats::card::load as load_card;
pub use crate::formats::logs::board_of_log;
pub use crate::formats::policy::load as load_policy;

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

pub fn start_submission(
    path: &Path,
    function: Option<&str>,
    board: Board,
) -> Result<Arc<dyn Engine>> {
    Ok(Arc::new(crate::program::python::start(path, function, board)?))
}

/// A function that gives a log's legal games, over and over.
pub fn cycle_games(path: &Path, board: Board, hints: &LogHints) -> Result<super::NextGame> {
    let (reader, path) = (LogReader::open(path, Some(board), hints)?, path.to_owned());
    let mut games = reader.games()?;
    Ok(Box::new(move || {
        for _pass in 0..2 {
            for logged in &mut games {
                if let Ok(game) = logged?.game {
                    return Ok(game);
                }
            }
            games = reader.games()?;
        }
        Err(nothing_to_learn(&path))
    }))
}

/// The number of legal games in a log. The others are reported on standard error.
pub fn count_games(path: &Path, board: Board, hints: &LogHints) -> Result<u64> {
    if path.exists() && !path.is_file() {
        let problem = "training reads a log more than once, so it must be a plain file";
        return Err(Error::file(path, problem));
    }
    let (mut legal, mut unfinished, mut illegal) = (0, 0, 0);
    let reader = LogReader::open(path, Some(board), hints)?;
    progress::note(reader.description());
    reader.read_aloud(|logged| {
        legal += u64::from(logged.game.is_ok());
        unfinished += u64::from(logged.game.is_ok() && logged.outcome().is_none());
        illegal += u64::from(logged.game.is_err());
    })?;
    if unfinished + illegal > 0 {
        let name = path.display();
        progress::note(format!(
            "{name}: {}, {unfinished} of them unfinished; {illegal} illegal, left out",
            counted(legal, "legal game")
        ));
    }
    if legal == 0 { Err(nothing_to_learn(path)) } else { Ok(legal) }
}

fn nothing_to_learn(path: &Path) -> Error {
    Error::file(path, format!("it has no legal game; is {} right?", Setting("board")))
}
