//! Reading game logs, ours or anyone's. Results come from replaying the moves.
//!
//! No table's layout is guessed from its look. [`propose`] lists the ways in which a file could be
//! read, [`evidence`] replays its first games under each, and the one that they bear out is taken.

mod choose;
mod evidence;
mod games;
mod header;
pub mod json;
mod labels;
pub(super) mod names;
mod notation;
mod propose;
mod reading;
mod records;
mod refusal;
pub mod sample;
mod table;
#[cfg(test)]
mod tests;
pub mod write;

pub use games::LoggedGame;

use std::path::Path;

use self::games::Games;
use self::reading::Reading;
use self::records::Records;
use crate::disk::text::TextFile;
use crate::error::Result;
use crate::game::Board;
use crate::progress;
use crate::settings::LogHints;
use crate::wording::{Setting, count, counted};

/// Illegal games beyond this many are counted, but not listed.
const MOST_REPORTED: u64 = 10;

/// A log, whose games can be read again and again. A table takes constant memory.
pub struct LogReader {
    file: TextFile,
    source: LogSource,
}

enum LogSource {
    Table(Box<Reading>),
    Records(Records),
}

/// The board of a file that names its own. Any error comes again when the file is read.
pub fn board_of_record(path: &Path) -> Option<Board> {
    let file = path.is_file().then(|| TextFile::open(path))?.ok()?;
    Some(records::read(&file, None).ok()??.board)
}

impl LogReader {
    /// With no `board`, a record is on its own and a table on 3×3.
    pub fn open(path: &Path, board: Option<Board>, hints: &LogHints) -> Result<Self> {
        Self::new(TextFile::open(path)?, board, hints)
    }

    pub fn new(file: TextFile, board: Option<Board>, hints: &LogHints) -> Result<Self> {
        let source = match records::read(&file, board)? {
            Some(records) => LogSource::Records(records),
            None => LogSource::Table(
                choose::reading_of(&file, board.unwrap_or_default(), hints)?.into(),
            ),
        };
        Ok(Self { file, source })
    }

    pub fn board(&self) -> Board {
        match &self.source {
            LogSource::Table(reading) => reading.board,
            LogSource::Records(records) => records.board,
        }
    }

    /// The games from the first on.
    pub fn games(&self) -> Result<Box<dyn Iterator<Item = Result<LoggedGame>>>> {
        Ok(match &self.source {
            LogSource::Table(reading) => {
                Box::new(Games::new(reading.table.rows(&self.file)?, (**reading).clone()))
            }
            LogSource::Records(records) => Box::new(records.games.clone().into_iter().map(Ok)),
        })
    }

    /// One line that says how the file is read.
    pub fn description(&self) -> String {
        let reading = match &self.source {
            LogSource::Table(reading) => reading.describe(),
            LogSource::Records(Records { format, board, .. }) => {
                format!("{format} on {board}, where {} or more in a row win", board.k())
            }
        };
        format!("Read {} as {reading}.", self.file.path.display())
    }

    /// Where a game stands in the file, such as "line 7".
    pub fn place(&self, game: &LoggedGame) -> String {
        format!("{} {}", self.reading().map_or("line", |reading| reading.table.unit()), game.line)
    }

    fn reading(&self) -> Option<&Reading> {
        if let LogSource::Table(reading) = &self.source { Some(reading) } else { None }
    }

    /// Shows each game to `witness`. Says on standard error how the file was read, which games
    /// are illegal, and whether the file's own results disagree with its moves.
    pub fn read_aloud(self, mut witness: impl FnMut(LoggedGame)) -> Result<()> {
        progress::note(self.description());
        let path = self.file.path.display().to_string();
        let (mut games, mut illegal, mut disputed, mut first_disputed) = (0u64, 0, 0, None);
        let mut given_up = 0;
        for game in self.games()? {
            let game = game?;
            games += 1;
            given_up +=
                u64::from(game.game.is_ok() && game.outcome().is_none() && game.claimed.is_some());
            if let Err(why) = &game.game {
                illegal += 1;
                if illegal <= MOST_REPORTED {
                    progress::note(format!("{path}: {}: {why}", self.place(&game)));
                }
            } else if game.agrees_with_its_result() == Some(false) {
                disputed += 1;
                first_disputed.get_or_insert_with(|| self.place(&game));
            }
            witness(game);
        }
        if illegal > MOST_REPORTED {
            progress::note(format!("{path}: and {} more illegal", count(illegal - MOST_REPORTED)));
        }
        let table = self.reading();
        if given_up > 0 && table.is_none() {
            let decided =
                format!("{} decided before the end, as by resigning", counted(given_up, "game"));
            progress::note(format!("{path}: {decided}, will count as unfinished."));
        }
        if 2 * illegal > games && table.is_some() {
            let fix =
                format!("If they were played on another board, pass that as {}.", Setting("board"));
            progress::note(format!("Most games are illegal on {}. {fix}", self.board()));
        }
        if let Some(place) = first_disputed {
            let column = table.and_then(|reading| Some(reading.table.name(reading.winner?.column)));
            let fix = format!(
                " If O opened some games, name the column that says so in {}.",
                Setting("mark_column")
            );
            progress::note(format!(
                "warning: {path}: {} disagrees with the moves of {}, first at {place}. Results are taken from the moves.{}",
                column.as_deref().unwrap_or("the stated result"),
                counted(disputed, "finished game"),
                if column.is_some() { &fix } else { "" },
            ));
        }
        Ok(())
    }
}
