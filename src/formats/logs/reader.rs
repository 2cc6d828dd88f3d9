//! Opening a log of any kind, and going through its games.

use std::io::Read;
use std::path::Path;

use super::collection::files_in;
use super::guess::{self, Games, Reading};
use crate::disk::folder::{CONFIG, GAMES};
use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::formats::config::Document;
use crate::game::Board;
use crate::progress;
use crate::records::{LoggedGame, Records, TELLING_BYTES};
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

/// The board that a log or a folder's first log is on, if it can be read at all. Any error comes again when it is.
pub fn board_of_log(path: &Path) -> Option<Board> {
    let path = files_in(path).ok()?.into_iter().next()?;
    let path = path.as_path();
    let file = path.is_file().then(|| TextFile::open(path))?.ok()?;
    let of_records = open_records(&file, None).ok()?.map(|records| records.board);
    of_records.or_else(|| board_of_run(path)).or_else(|| guess::stated_board(&file))
}

/// The board in the config beside a run's log.
fn board_of_run(log: &Path) -> Option<Board> {
    let config = log.ends_with(GAMES).then(|| Document::read(&log.with_file_name(CONFIG)))?;
    config.ok()?.entries().ok()?.iter().find(|entry| entry.key == "board")?.parse().ok()
}

impl LogReader {
    /// With no `board`, a log is on the one that it or its run names, or else on 3×3.
    pub fn open(path: &Path, board: Option<Board>, hints: &LogHints) -> Result<Self> {
        Self::new(TextFile::open(path)?, board.or_else(|| board_of_run(path)), hints)
    }

    pub fn new(file: TextFile, board: Option<Board>, hints: &LogHints) -> Result<Self> {
        let source = match open_records(&file, board)? {
            Some(records) => LogSource::Records(records),
            None => LogSource::Table(guess::reading_of(&file, board, hints)?.into()),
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
            LogSource::Table(reading) => Box::new(Games::in_file(&self.file, reading)?),
            LogSource::Records(records) => Box::new(records.clone().map(Ok)),
        })
    }

    /// How the file is read, such as "SGF on 15x15, where 5 in a row wins".
    pub fn manner(&self) -> String {
        match &self.source {
            LogSource::Table(reading) => reading.describe(),
            LogSource::Records(Records { format, board, .. }) => {
                format!("{format} on {board}, where {}", board.rule_in_short())
            }
        }
    }

    pub fn description(&self) -> String {
        format!("Read {} as {}.", self.file.path.display(), self.manner())
    }

    /// Where a game stands in the file, such as "line 7".
    pub fn place(&self, game: &LoggedGame) -> String {
        format!("{} {}", self.reading().map_or("line", Reading::unit), game.line)
    }

    fn reading(&self) -> Option<&Reading> {
        if let LogSource::Table(reading) = &self.source { Some(reading) } else { None }
    }

    /// Shows each game to `witness`. Says on standard error which games are illegal, and whether
    /// the file's own results disagree with its moves.
    pub fn read_aloud(&self, mut witness: impl FnMut(LoggedGame)) -> Result<()> {
        let path = self.file.path.display().to_string();
        let mut illegal = 0;
        let mut disputed = 0;
        let mut first_disputed = None;
        for game in self.games()? {
            let game = game?;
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
        if let Some(place) = first_disputed {
            let column = self.reading().and_then(Reading::result_column);
            let fix = format!(
                " If O opened some games, name the column that says so in {}.",
                Setting("mark_column")
            );
            progress::note(format!(
                "warning: {path}: {} disagrees with the moves of {}, first at {place}. Results are taken from the moves.{}",
                column.as_deref().unwrap_or("the stated result"),
                counted(disputed, "finished game"),
                if column.is_some() { &fix } else { "" }
            ));
        }
        Ok(())
    }
}

/// `None` if the file is no record.
fn open_records(file: &TextFile, board: Option<Board>) -> Result<Option<Records>> {
    const LARGEST_MEGABYTES: u64 = 256;
    let mut start = Vec::new();
    let read = file.read()?.take(TELLING_BYTES as u64).read_to_end(&mut start);
    read.map_err(Error::io("read", &file.path))?;
    match Records::may_start(&String::from_utf8_lossy(&start)) {
        true => Records::parse(&file.path, file.read_all(LARGEST_MEGABYTES)?, board),
        false => Ok(None),
    }
}
