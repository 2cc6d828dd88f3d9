//! The files and programs that a player's name or a run's settings can point to.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::formats::calls;
use crate::formats::logs::{LogReader, files_aloud, files_in};
use crate::game::Board;
use crate::judge::review::RecordedGame;
use crate::model::Model;
use crate::player::{Engine, HandedIn, Script};
use crate::program::Program;
use crate::program::gomocup::Gomocup;
use crate::program::plain::Plain;
use crate::program::python::PythonFile;
use crate::progress;
use crate::search::Budget;
use crate::settings::{Calls, LogHints};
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

/// A student's file, which is called as the `calls` say for its `label`.
pub fn start_submission(
    label: &str,
    mut file: HandedIn,
    board: Board,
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

/// A function that gives the legal games of a log or a folder of logs, over and over.
pub fn cycle_games(path: &Path, board: Board, hints: &LogHints) -> Result<super::NextGame> {
    let files = files_in(path)?;
    let path = path.to_owned();
    let hints = hints.clone();
    let games_of = move |file: PathBuf| LogReader::open(&file, Some(board), &hints)?.games();
    let all = move || files.clone().into_iter().map(games_of.clone()).flatten_ok();
    let mut games = all();
    Ok(Box::new(move || {
        for _pass in 0..2 {
            for logged in &mut games {
                if let Ok(RecordedGame { game, ending, opener, .. }) = logged??.legal() {
                    return Ok((game, ending.outcome().map(|outcome| outcome.opened_by(opener))));
                }
            }
            games = all();
        }
        Err(nothing_to_learn(&path))
    }))
}

/// The number of legal games in a log or a folder of logs. The others are reported on standard error.
pub fn count_games(
    path: &Path,
    board: Board,
    hints: &LogHints,
    needs_results: bool,
) -> Result<u64> {
    if path.exists() && !path.is_file() && !path.is_dir() {
        let problem = "training reads a log more than once, so it must be a plain file";
        return Err(Error::file(path, problem));
    }
    let mut legal = 0;
    let mut unfinished = 0;
    let mut illegal = 0;
    let mut manners = HashSet::new();
    for file in files_aloud(path)? {
        let reader = LogReader::open(&file, Some(board), hints)?;
        if manners.insert(reader.manner()) {
            progress::note(reader.description());
        }
        reader.read_aloud(|logged| match logged.legal() {
            Ok(RecordedGame { game, ending, .. }) => {
                let result = if needs_results { ending.outcome() } else { game.outcome() };
                legal += 1;
                unfinished += u64::from(result.is_none());
            }
            Err(_) => illegal += 1,
        })?;
    }
    if unfinished + illegal > 0 {
        let state = if needs_results { "without a result, and so of no use" } else { "unfinished" };
        let unfinished = (unfinished > 0).then(|| format!(", {unfinished} of them {state}"));
        let illegal = (illegal > 0).then(|| format!("; {illegal} illegal, left out"));
        let legal = counted(legal, "legal game");
        let flaws = unfinished.into_iter().chain(illegal);
        progress::note(format!("{}: {legal}{}", path.display(), flaws.format("")));
    }
    if needs_results && legal > 0 && unfinished == legal {
        Err(Error::file(path, "none of its games has a result, which this learner needs"))
    } else if legal == 0 {
        Err(nothing_to_learn(path))
    } else {
        Ok(legal)
    }
}

fn nothing_to_learn(path: &Path) -> Error {
    Error::file(path, format!("it has no legal game; is {} right?", Setting("board")))
}
