//! The questions of `noughts review`, about games that were played.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;

use super::collection::files_aloud;
use super::reader::LogReader;
use crate::disk::folder::{CONFIG, GAMES};
use crate::error::{Error, Result, usage};
use crate::game::Board;
use crate::judge::audit::DEFAULT_BUDGET;
use crate::judge::review::{GameReview, InvalidGame, LogSummariser, LogSummary, RecordedGame};
use crate::progress;
use crate::report::Finding;
use crate::report::review as report;
use crate::settings::LogHints;
use crate::stop::Stop;
use crate::wording::{count, counted, excerpt};

/// Reads game logs and gomoku records as `noughts review` does. Each field that is `None` is worked out
/// from the files.
#[non_exhaustive]
pub struct LogReview {
    /// Files, or folders of them.
    pub paths: Vec<PathBuf>,
    /// Where the games were played.
    pub board: Option<Board>,
    /// The number of the top left cell: 0 or 1.
    pub first_cell: Option<u32>,
    /// The name or number of the column with the moves, or of several with commas between them.
    pub moves_column: Option<String>,
    /// Likewise the column that tells games apart.
    pub game_column: Option<String>,
    /// Likewise the column that says whose move it is.
    pub mark_column: Option<String>,
    /// How the rows hold games, in words such as `long,id,cells`.
    pub layout: Option<String>,
    /// The time for proofs beyond 16 cells, and as much for the analysis of one game. At first, four seconds.
    pub budget: Duration,
}

impl LogReview {
    /// A review of these files or folders.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self {
            paths,
            board: None,
            first_cell: None,
            moves_column: None,
            game_column: None,
            mark_column: None,
            layout: None,
            budget: DEFAULT_BUDGET,
        }
    }

    /// The results and mistakes of all the games. It fails if any file cannot be read.
    pub fn summary(&self) -> Result<Finding> {
        match self.summarise()? {
            (summary, None) => Ok(Finding::of(&summary, report::summary)),
            (_, Some(failure)) => Err(failure),
        }
    }

    /// The mistakes of one game: the one with this number in the log, or else the Nth.
    pub fn game(&self, number: &str) -> Result<Finding> {
        let (game, place) = self.find_game(number)?;
        Ok(Finding::of(&game, |game| report::replay(game, Some(&place))))
    }

    fn files(&self) -> Result<impl ExactSizeIterator<Item = (PathBuf, Result<LogReader>)>> {
        if self.first_cell.is_some_and(|first| first > 1) {
            return Err(usage!("the first cell is 0 or 1"));
        }
        let hints = LogHints {
            first_cell: self.first_cell,
            moves_column: self.moves_column.clone(),
            game_column: self.game_column.clone(),
            mark_column: self.mark_column.clone(),
            layout: self.layout.clone(),
        };
        let paths: Vec<PathBuf> =
            self.paths.iter().map(|path| files_aloud(path)).flatten_ok().try_collect()?;
        Ok(paths
            .into_iter()
            .map(move |path| (path.clone(), LogReader::open(&path, self.board, &hints))))
    }

    /// Totals all that can be read. One bad file among several does not stop the rest.
    pub(crate) fn summarise(&self) -> Result<(LogSummary, Option<Error>)> {
        let files = self.files()?;
        const MOST_LISTED: usize = 10;
        let all = files.len();
        let mut manners = HashSet::new();
        let mut refused = 0;
        let mut summariser: Option<(Board, LogSummariser)> = None;
        let mut training = false;
        for (path, reader) in files {
            training |= path.ends_with(GAMES) && path.with_file_name(CONFIG).is_file();
            let read = reader.and_then(|reader| {
                let (board, summary) = summariser
                    .get_or_insert_with(|| (reader.board(), LogSummariser::new(reader.board())));
                if reader.board() != *board {
                    return Err(Error::file(
                        &path,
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
                        Ok(game) => summary.add(game, line),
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
        let failure = Error::Failed(format!(
            "{} of the {} could not be read",
            count(refused),
            counted(all, "file")
        ));
        match summariser {
            Some((_, summary)) => {
                let summary = LogSummary { training, ..summary.finish(self.budget)? };
                Ok((summary, (refused > 0).then_some(failure)))
            }
            None => Err(failure),
        }
    }

    /// With its place in its file, in words.
    pub(crate) fn find_game(&self, wanted: &str) -> Result<(GameReview, String)> {
        let (game, line, place) = self.locate(Some(wanted))?;
        Ok((GameReview::of(game, line, self.budget, Stop::never())?, place))
    }

    /// The game with this number, or else the first. Also its line, and its place in words.
    pub(crate) fn locate(&self, wanted: Option<&str>) -> Result<(RecordedGame, u64, String)> {
        let files = self.files()?;
        let is_alone = files.len() == 1;
        let mut passed = 0;
        for (path, reader) in files {
            let reader = reader?;
            for logged in reader.games()? {
                let logged = logged?;
                passed += 1;
                // Unless one log numbers its games, a number is a place.
                let is_place = (!is_alone || logged.id.parse::<u64>().is_err())
                    && wanted.map(str::parse) == Some(Ok(passed));
                // A row of units or notes is no first game.
                let is_a_game = logged.game.is_ok() || logged.has_moves;
                if is_place || wanted.map_or(is_a_game, |wanted| is_alone && logged.id == wanted) {
                    progress::note(reader.description());
                    let line = logged.line;
                    let place = reader.place(&logged);
                    let game = logged
                        .legal()
                        .map_err(|why| Error::file(&path, format!("{place}: {why}")))?;
                    return Ok((game, line, place));
                }
            }
        }
        Err(usage!(
            "there is no game {} among the {}",
            excerpt(wanted.unwrap_or("1")),
            counted(passed, "game")
        ))
    }
}
