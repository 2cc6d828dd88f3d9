//! `noughts review`

use itertools::Itertools;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Proving;
use super::output::show;
use crate::error::{Error, Result, usage};
use crate::formats::logs::LogReader;
use crate::formats::logs::files_in;
use crate::game::Board;
use crate::judge::review::InvalidGame;
use crate::judge::review::{GameReview, LogSummariser};
use crate::progress;
use crate::report::review as report;
use crate::settings::LogHints;
use crate::wording::{count, counted, excerpt};

#[derive(clap::Args)]
pub struct Arguments {
    /// Game logs, gomoku records (.psq, .sgf or PGN), or folders of them
    #[arg(value_name = "GAMES.csv", required = true)]
    logs: Vec<PathBuf>,

    /// Replay one game with comments: the one with this number in the log, or else the Nth
    #[arg(long, value_name = "N")]
    game: Option<String>,

    /// The board, as WxH or WxHkK [default: the one that the log or its run names, or 3x3]
    #[arg(long)]
    board: Option<Board>,

    /// The number of the top left cell, if the log cannot tell
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(0..=1))]
    first_cell: Option<u32>,

    /// The name or number of the column with the moves, if the log cannot tell; or of several,
    /// such as row,col
    #[arg(long, value_name = "COLUMN")]
    moves_column: Option<String>,

    /// Likewise the column that tells games apart
    #[arg(long, value_name = "COLUMN")]
    game_column: Option<String>,

    /// Likewise the column that says whose move it is, or who opened
    #[arg(long, value_name = "COLUMN")]
    mark_column: Option<String>,

    #[command(flatten)]
    proving: Proving,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { logs, game, board, proving, json, .. } = arguments;
    let Arguments { first_cell, moves_column, game_column, mark_column, .. } = arguments;
    let hints = LogHints { first_cell, moves_column, game_column, mark_column };
    let paths: Vec<PathBuf> = logs.iter().map(|path| files_in(path)).flatten_ok().try_collect()?;
    let readers = paths.iter().map(|path| LogReader::open(path, board, &hints));
    let files = paths.iter().map(PathBuf::as_path).zip(readers);
    match game {
        Some(wanted) => replay(files, &wanted, proving.budget, json),
        None => summarise(files, proving.budget, json),
    }
}

/// Totals all that can be read. One bad file among several does not stop the rest.
fn summarise<'a>(
    files: impl ExactSizeIterator<Item = (&'a Path, Result<LogReader>)>,
    budget: Duration,
    json: bool,
) -> Result<()> {
    const MOST_LISTED: usize = 10;
    let (all, mut manners, mut refused) = (files.len(), HashSet::new(), 0);
    let mut summariser: Option<(Board, LogSummariser)> = None;
    for (path, reader) in files {
        let read = reader.and_then(|reader| {
            let (board, summary) = summariser
                .get_or_insert_with(|| (reader.board(), LogSummariser::new(reader.board())));
            if reader.board() != *board {
                return Err(Error::file(
                    path,
                    format!(
                        "it is on {}, and the first file on {board}; review each board apart",
                        reader.board()
                    ),
                ));
            }
            if manners.insert(reader.manner()) {
                progress::note(reader.description());
            }
            reader.read_aloud(|logged| {
                let line = logged.line;
                match logged.legal() {
                    Ok(game) => summary.add(game),
                    Err(reason) => summary.add_invalid(InvalidGame {
                        file: path.display().to_string(),
                        line,
                        reason,
                    }),
                }
            })
        });
        match read {
            Err(error) if all == 1 => return Err(error),
            Err(error) if refused < MOST_LISTED => {
                progress::note(format!("error: {error}"));
                refused += 1;
            }
            Err(_) => refused += 1,
            Ok(()) => {}
        }
    }
    if let Some((_, summary)) = summariser {
        show(&summary.finish(budget), json, report::summary)?;
    }
    match refused {
        0 => Ok(()),
        _ => Err(Error::Failed(format!(
            "{} of the {} could not be read",
            count(refused),
            counted(all, "file")
        ))),
    }
}

fn replay<'a>(
    files: impl ExactSizeIterator<Item = (&'a Path, Result<LogReader>)>,
    wanted: &str,
    budget: Duration,
    json: bool,
) -> Result<()> {
    let (is_alone, mut passed) = (files.len() == 1, 0);
    for (path, reader) in files {
        let reader = reader?;
        for logged in reader.games()? {
            let logged = logged?;
            passed += 1;
            // Unless one log numbers its games, a number is a place.
            let is_place =
                (!is_alone || logged.id.parse::<u64>().is_err()) && wanted.parse() == Ok(passed);
            if is_place || (is_alone && logged.id == wanted) {
                progress::note(reader.description());
                let (line, place) = (logged.line, reader.place(&logged));
                let game =
                    logged.legal().map_err(|why| Error::file(path, format!("{place}: {why}")))?;
                return show(&GameReview::of(game, line, budget), json, |review| {
                    report::replay(review, &place)
                });
            }
        }
    }
    Err(usage!("there is no game {} among the {}", excerpt(wanted), counted(passed, "game")))
}
