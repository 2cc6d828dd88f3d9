//! Reading game logs, ours or anyone's. Results come from replaying the moves.
//!
//! No layout is guessed from its look. [`propose`] lists the ways in which a file could be read,
//! [`evidence`] replays its first games under each, and the one that they bear out is taken.

mod choose;
mod evidence;
mod games;
mod header;
pub(super) mod names;
mod notation;
mod propose;
mod reading;
mod refusal;
mod table;
#[cfg(test)]
mod tests;

pub use games::LoggedGame;

use std::path::Path;

use self::games::Games;
use self::reading::Reading;
use self::table::Rows;
use super::text::TextFile;
use crate::error::Result;
use crate::game::Board;
use crate::progress;
use crate::wording::{count, counted};

/// Illegal games beyond this many are counted, but not listed.
const MOST_REPORTED: u64 = 10;

/// What a person knows about a log, for where the file cannot tell.
#[derive(Clone, Default)]
pub struct Hints {
    /// The number of the top left cell, 0 or 1.
    pub first_cell: Option<u32>,
    /// Each column is given by its name, or else by its number from 1.
    pub moves_column: Option<String>,
    pub game_column: Option<String>,
    pub mark_column: Option<String>,
}

/// A log's games, one at a time and in constant memory.
pub struct LogReader {
    file: TextFile,
    games: Games<Rows>,
}

impl LogReader {
    pub fn open(path: &Path, board: Board, hints: &Hints) -> Result<Self> {
        Self::new(TextFile::open(path)?, board, hints)
    }

    pub fn new(file: TextFile, board: Board, hints: &Hints) -> Result<Self> {
        let reading = choose::reading_of(&file, board, hints)?;
        Ok(Self { games: Games::new(reading.table.rows(&file)?, reading), file })
    }

    pub fn rewind(&mut self) -> Result<()> {
        self.games = Games::new(self.reading().table.rows(&self.file)?, self.reading().clone());
        Ok(())
    }

    pub fn next_game(&mut self) -> Result<Option<LoggedGame>> {
        self.games.next().transpose()
    }

    /// One line that says how the file is read.
    pub fn description(&self) -> String {
        format!("Read {} as {}.", self.file.path.display(), self.reading().describe())
    }

    /// Where a game stands in the file, such as "line 7".
    pub fn place(&self, game: &LoggedGame) -> String {
        format!("{} {}", self.reading().table.unit(), game.line)
    }

    /// Shows each game to `witness`. Says on standard error how the file was read, which games
    /// are illegal, and whether the file's own results disagree with its moves.
    pub fn read_aloud(mut self, mut witness: impl FnMut(LoggedGame)) -> Result<()> {
        progress::note(self.description());
        let path = self.file.path.display().to_string();
        let (mut games, mut illegal, mut disputed, mut first_disputed) = (0u64, 0, 0, None);
        while let Some(game) = self.next_game()? {
            games += 1;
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
        if 2 * illegal > games {
            progress::note(format!(
                "Most games are illegal on {}. If they were played on another board, pass that as the `board` setting.",
                self.reading().board
            ));
        }
        if let (Some(place), Some(column)) = (first_disputed, self.reading().winner) {
            progress::note(format!(
                "warning: {path}: {} disagrees with the moves of {}, first at {place}. Results are \
                 taken from the moves. If O opened some games, name the column that says so in \
                 the `mark_column` setting.",
                self.reading().table.name(column.column),
                counted(disputed, "finished game"),
            ));
        }
        Ok(())
    }

    fn reading(&self) -> &Reading {
        &self.games.reading
    }
}
