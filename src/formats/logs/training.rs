//! A log as the games that a run learns from.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::collection::{files_aloud, files_in};
use super::reader::LogReader;
use crate::error::{Error, Result};
use crate::game::{Board, Game, Outcome};
use crate::judge::review::RecordedGame;
use crate::progress;
use crate::settings::LogHints;
use crate::wording::{Setting, counted};

/// A function that gives the legal games of a log or a folder of logs, over and over. Each comes with its
/// result, if its moves or the log tell that.
pub fn cycle_games(
    path: &Path,
    board: Board,
    hints: &LogHints,
) -> Result<impl FnMut() -> Result<(Game, Option<Outcome>)> + use<>> {
    let files = files_in(path)?;
    let path = path.to_owned();
    let hints = hints.clone();
    let games_of = move |file: PathBuf| LogReader::open(&file, Some(board), &hints)?.games();
    let all = move || files.clone().into_iter().map(games_of.clone()).flatten_ok();
    let mut games = all();
    Ok(move || {
        for _pass in 0..2 {
            for logged in &mut games {
                if let Ok(RecordedGame { game, ending, opener, .. }) = logged??.legal() {
                    return Ok((game, ending.outcome().map(|outcome| outcome.opened_by(opener))));
                }
            }
            games = all();
        }
        Err(nothing_to_learn(&path))
    })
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
