//! Writing game logs: `game,x,o,moves,result`, and beyond the usual board also `board`.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::disk::atomic;
use crate::disk::folder::{CHECKPOINT, GAMES};
use crate::error::{Error, Result};
use crate::formats::csv::write;
use crate::formats::table::Table;
use crate::game::{Board, BySeat, Game, Outcome, PlayedGame};

pub const HEADER: [&str; 5] = ["game", "x", "o", "moves", "result"];
pub const BOARD: &str = "board";

/// Whether a table has the header that we write.
pub fn is_our_table(table: &Table) -> bool {
    table.named(&HEADER).count() == HEADER.len()
}

pub struct LogWriter {
    path: PathBuf,
    writer: csv::Writer<LogFile>,
    moves: Vec<u8>,
    /// What the column `board` holds, if the log has it.
    board: Option<String>,
}

/// A file that a failed write cuts back to its last flush, so that no row is ever torn.
struct LogFile {
    file: File,
    flushed: u64,
    has_failed: bool,
}

impl Write for LogFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.has_failed {
            return Err(io::Error::other("an earlier write failed"));
        }
        self.file.write_all(bytes).map(|()| bytes.len()).inspect_err(|_| {
            self.has_failed = true;
            self.file.set_len(self.flushed).ok();
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        let metadata = self.file.metadata()?;
        // A device or a pipe has nothing to sync.
        if metadata.is_file() {
            self.file.sync_data()?;
        }
        self.flushed = metadata.len();
        Ok(())
    }
}

impl LogWriter {
    /// Goes on after the first `length` bytes of a log and drops the rest. 0 starts a new log.
    pub fn at(path: &Path, length: u64, board: Board) -> Result<Self> {
        let file = open(path)?;
        if file.metadata().map_err(Error::io("read", path))?.len() < length {
            let fix = "put it back, or repeat the run from its config.toml in a new folder";
            return Err(Error::file(path, format!("it is shorter than the run left it; {fix}")));
        }
        file.set_len(length).map_err(Error::io("write", path))?;
        Self::new(path, file, board)
    }

    /// Adds to a log, or starts one. `inspect` gets to read, and to refuse, one that exists.
    pub fn append(
        path: &Path,
        board: Board,
        inspect: impl FnOnce(File) -> Result<()>,
    ) -> Result<Self> {
        if path.ends_with(GAMES) && path.with_file_name(CHECKPOINT).exists() {
            return Err(Error::file(path, "it is a training run's own log; choose another file"));
        }
        let mut file = open(path)?;
        if !path.is_file() {
            return Self::new(path, file, board);
        }
        let busy = "another noughts process is writing this log; choose another file";
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::file(path, busy),
            TryLockError::Error(error) => Error::io("lock", path)(error),
        })?;
        let Some(first) = first_line(&file).map_err(Error::io("read", path))? else {
            return Self::new(path, file, board);
        };
        let header = HEADER.join(",");
        if first != header && first != format!("{header},{BOARD}") {
            let problem = format!("its first line is not `{header}`; choose another file");
            return Err(Error::file(path, problem));
        }
        inspect(file.try_clone().map_err(Error::io("read", path))?)?;
        end_the_last_line(&mut file).map_err(Error::io("write", path))?;
        Self::new(path, file, board)
    }

    fn new(path: &Path, mut file: File, board: Board) -> Result<Self> {
        let mut header = None;
        let mut flushed = 0;
        if path.is_file() {
            header = first_line(&file).map_err(Error::io("read", path))?;
            flushed = file.seek(SeekFrom::End(0)).map_err(Error::io("write", path))?;
        }
        // A log goes on with the columns that it began with.
        let names_board =
            header.map_or(board != Board::default(), |header| header.ends_with(BOARD));
        let file = LogFile { file, flushed, has_failed: false };
        let writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(file);
        let mut log = Self {
            path: path.to_owned(),
            writer,
            moves: Vec::new(),
            board: names_board.then(|| board.to_string()),
        };
        if flushed == 0 {
            log.writer
                .write_record(HEADER.into_iter().chain(names_board.then_some(BOARD)))
                .map_err(|error| log.failed(error))?;
        }
        Ok(log)
    }

    pub fn write(&mut self, number: u64, played: PlayedGame<'_>) -> Result<()> {
        let PlayedGame { names, game, outcome } = played;
        let mut digits = itoa::Buffer::new();
        self.moves.clear();
        for cell in game.moves() {
            self.moves.extend_from_slice(digits.format(cell.number() as u16).as_bytes());
            self.moves.push(b' ');
        }
        self.moves.pop();
        let [x, o] = names.0.map(write::text);
        let number = digits.format(number).as_bytes();
        let record = [number, x.as_bytes(), o.as_bytes(), &self.moves, outcome.word().as_bytes()];
        let record = record.into_iter().chain(self.board.as_deref().map(str::as_bytes));
        self.writer.write_record(record).map_err(|error| self.failed(error))
    }

    /// Makes sure that every game so far is on the disk. Returns the log's length.
    pub fn sync(&mut self) -> Result<u64> {
        self.writer.flush().map_err(|error| self.failed(error))?;
        Ok(self.writer.get_ref().flushed)
    }

    fn failed(&self, error: impl Into<io::Error>) -> Error {
        Error::io("write", &self.path)(error.into())
    }
}

/// Writes one game as a log of its own. An unfinished game has no `outcome`.
pub fn save_one(
    path: &Path,
    game: &Game,
    names: BySeat<&str>,
    outcome: Option<Outcome>,
) -> Result<()> {
    let [x, o] = names.0.map(write::text);
    let moves = game.moves().iter().join(" ");
    let board = game.position().board().to_string();
    let mut writer = csv::Writer::from_writer(Vec::new());
    let row = ["1", &x, &o, &moves, outcome.map_or("", Outcome::word), &write::text(&board)];
    let written =
        writer.write_record(HEADER.into_iter().chain([BOARD])).and(writer.write_record(row));
    written.expect("writing to memory cannot fail");
    atomic::write(path, &writer.into_inner().expect("writing to memory cannot fail"))
}

fn open(path: &Path) -> Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    file.map_err(Error::io("write", path))
}

fn end_the_last_line(file: &mut File) -> io::Result<()> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
}

/// As much of it as a header takes, or `None` if the file is empty.
fn first_line(mut file: &File) -> io::Result<Option<String>> {
    let mut start = Vec::new();
    file.rewind()?;
    file.take(64).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start)
        .trim_start_matches('\u{feff}')
        .lines()
        .next()
        .map(str::to_owned))
}
