//! The log to which a person's games are added.

use std::path::Path;

use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::formats::logs::LogReader;
use crate::formats::logs::write::LogWriter;
use crate::game::{Board, PlayedGame};
use crate::settings::LogHints;

pub struct PlayLog {
    log: LogWriter,
    last_number: u64,
}

impl PlayLog {
    /// Goes on with a log of games on `board`, or starts one.
    pub fn open(path: &Path, board: Board) -> Result<Self> {
        let mut last_number = 0;
        let hints = LogHints { first_cell: Some(1), ..LogHints::default() };
        let log = LogWriter::append(path, board, |file| {
            for game in LogReader::new(TextFile::new(file, path)?, Some(board), &hints)?.games()? {
                let game = game?;
                // A row that a crash cut short has no moves, and does no harm.
                if let (Err(why), true) = (&game.game, game.has_moves) {
                    let problem = format!("line {} is no game on {board} ({why})", game.line);
                    return Err(Error::file(path, problem + "; keep one log for each board"));
                }
                last_number = game.id.parse().unwrap_or(0).max(last_number + 1);
            }
            Ok(())
        })?;
        Ok(Self { log, last_number })
    }

    pub fn add(&mut self, played: PlayedGame<'_>) -> Result<()> {
        self.last_number += 1;
        self.log.write(self.last_number, played)?;
        self.log.sync().map(drop)
    }
}
