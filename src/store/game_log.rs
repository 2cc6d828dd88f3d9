//! Writing game logs: `game,x,o,moves,result`.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::folder::{CHECKPOINT, GAMES};
use super::table;
use crate::error::{Error, Result};
use crate::game::{BySeat, Cell, Outcome};

pub const HEADER: [&str; 5] = ["game", "x", "o", "moves", "result"];

pub struct LogWriter {
    path: PathBuf,
    writer: csv::Writer<File>,
    moves: Vec<u8>,
}

impl LogWriter {
    /// Goes on after the first `length` bytes of a log and drops the rest. 0 starts a new log.
    pub fn at(path: &Path, length: u64) -> Result<Self> {
        let file = open(path)?;
        if file.metadata().map_err(Error::io("read", path))?.len() < length {
            let fix = "put it back, or repeat the run from its config.toml in a new folder";
            return Err(Error::file(path, format!("it is shorter than the run left it; {fix}")));
        }
        file.set_len(length).map_err(Error::io("write", path))?;
        Self::new(path, file)
    }

    /// Adds to a log, or starts one. `inspect` gets to read, and to refuse, one that exists.
    pub fn append(path: &Path, inspect: impl FnOnce(File) -> Result<()>) -> Result<Self> {
        if path.ends_with(GAMES) && path.with_file_name(CHECKPOINT).exists() {
            return Err(Error::file(path, "it is a training run's own log; choose another file"));
        }
        let mut file = open(path)?;
        let busy = "another noughts process is writing this log; choose another file";
        file.try_lock().map_err(|_| Error::file(path, busy))?;
        let mut start = Vec::new();
        (&file).take(64).read_to_end(&mut start).map_err(Error::io("read", path))?;
        if start.is_empty() {
            return Self::new(path, file);
        }
        let header = HEADER.join(",");
        if String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').lines().next()
            != Some(&header)
        {
            return Err(Error::file(
                path,
                format!("its first line is not `{header}`; choose another file"),
            ));
        }
        inspect(file.try_clone().map_err(Error::io("read", path))?)?;
        end_the_last_line(&mut file).map_err(Error::io("write", path))?;
        Self::new(path, file)
    }

    fn new(path: &Path, mut file: File) -> Result<Self> {
        let needs_header = file.seek(SeekFrom::End(0)).map_err(Error::io("write", path))? == 0;
        let writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(file);
        let mut log = Self { path: path.to_owned(), writer, moves: Vec::new() };
        if needs_header {
            log.writer
                .write_record(HEADER)
                .map_err(|error| Error::io("write", path)(error.into()))?;
        }
        Ok(log)
    }

    pub fn write(
        &mut self,
        number: u64,
        names: BySeat<&str>,
        moves: &[Cell],
        outcome: Outcome,
    ) -> Result<()> {
        let mut digits = itoa::Buffer::new();
        self.moves.clear();
        for cell in moves {
            self.moves.extend_from_slice(digits.format(cell.number() as u8).as_bytes());
            self.moves.push(b' ');
        }
        self.moves.pop();
        let [x, o] = names.0.map(table::text);
        let number = digits.format(number).as_bytes();
        let record = [number, x.as_bytes(), o.as_bytes(), &self.moves, outcome.word().as_bytes()];
        self.writer
            .write_record(record)
            .map_err(|error| Error::io("write", &self.path)(error.into()))
    }

    /// Makes sure that every game so far is on the disk. Returns the log's length.
    pub fn sync(&mut self) -> Result<u64> {
        let file = self.writer.flush().map(|()| self.writer.get_ref());
        let length =
            file.and_then(|file| file.sync_data().and(file.metadata())).map(|data| data.len());
        length.map_err(Error::io("write", &self.path))
    }
}

fn open(path: &Path) -> Result<File> {
    let mut options = File::options();
    options
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
        .map_err(Error::io("write", path))
}

fn end_the_last_line(file: &mut File) -> io::Result<()> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
}
