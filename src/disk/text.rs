//! A file as text, whatever its encoding and line endings.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use eolify::{IoExt, LF};

use crate::error::{Error, Result};

/// The encoding is detected from this much of the start of a file.
const DETECTED_BYTES: u64 = 1 << 20;

const LONGEST_PIPE: u64 = 1 << 30;

/// A text file that can be read more than once, by one reader at a time.
pub struct TextFile {
    pub path: PathBuf,
    file: File,
    encoding: &'static Encoding,
}

/// UTF-8 with `\n` alone between its lines.
pub type Utf8 = BufReader<Box<dyn Read + Send>>;

impl TextFile {
    /// Opens a file. A pipe is copied first.
    pub fn open(path: &Path) -> Result<Self> {
        let rereadable = |file: File| -> io::Result<File> {
            if file.metadata()?.is_file() {
                return Ok(file);
            }
            let mut copy = tempfile::tempfile()?;
            match io::copy(&mut file.take(LONGEST_PIPE), &mut copy)? {
                LONGEST_PIPE => Err(io::Error::other("a pipe may carry 1 GB; save it as a file")),
                _ => Ok(copy),
            }
        };
        let file = File::open(path).and_then(rereadable).map_err(Error::io("read", path))?;
        Self::new(file, path)
    }

    pub fn new(file: File, path: &Path) -> Result<Self> {
        let encoding = encoding_of(&file).map_err(Error::io("read", path))?;
        Ok(Self { path: path.to_owned(), file, encoding })
    }

    /// The text from its start.
    pub fn read(&self) -> Result<Utf8> {
        let file = (&self.file).rewind().and_then(|()| self.file.try_clone());
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoder = decoder.encoding(Some(self.encoding)).bom_override(true).strip_bom(true);
        let decoded = decoder.build(file.map_err(Error::io("read", &self.path))?);
        Ok(BufReader::with_capacity(1 << 16, Box::new(LF::wrap_reader(decoded))))
    }

    pub fn lines(&self) -> Result<Lines> {
        Ok(Lines { path: self.path.clone(), text: self.read()?, number: 0 })
    }

    /// The whole text, if it is at most `megabytes` long.
    pub fn read_all(&self, megabytes: u64) -> Result<String> {
        self.refuse_over(megabytes)?;
        io::read_to_string(self.read()?).map_err(Error::io("read", &self.path))
    }

    /// Likewise the bytes, for a file that turns out to be no text.
    pub fn all_bytes(&self, megabytes: u64) -> Result<Vec<u8>> {
        self.refuse_over(megabytes)?;
        self.first_bytes(u64::MAX)
    }

    pub fn first_bytes(&self, count: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read =
            (&self.file).rewind().and_then(|()| (&self.file).take(count).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(Error::io("read", &self.path))
    }

    fn refuse_over(&self, megabytes: u64) -> Result<()> {
        match self.file.metadata().map_err(Error::io("read", &self.path))?.len() > megabytes << 20 {
            true => Err(Error::file(&self.path, format!("it is over the limit of {megabytes} MB"))),
            false => Ok(()),
        }
    }
}

fn encoding_of(mut file: &File) -> io::Result<&'static Encoding> {
    file.rewind()?;
    let mut start = Vec::new();
    let length = file.take(DETECTED_BYTES).read_to_end(&mut start)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&start, (length as u64) < DETECTED_BYTES);
    Ok(detector.guess(None, Utf8Detection::Allow))
}

/// A line without its end. One that is too long comes in pieces, each but the last as an error.
pub type Piece = Result<String, String>;

/// The next line of under `limit` bytes, or `None` at the end of the input.
pub fn read_line(input: &mut impl BufRead, limit: u64) -> io::Result<Option<Piece>> {
    let mut bytes = Vec::new();
    let length = input.take(limit).read_until(b'\n', &mut bytes)? as u64;
    let is_cut = bytes.pop_if(|last| *last == b'\n').is_none() && length == limit;
    let line = String::from_utf8(bytes)
        .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
    Ok((length > 0).then_some(if is_cut { Err(line) } else { Ok(line) }))
}

/// A file's lines, each with its number.
pub struct Lines {
    path: PathBuf,
    text: Utf8,
    number: u64,
}

impl Lines {
    pub fn refuse(&self, number: u64, problem: impl std::fmt::Display) -> Error {
        Error::file(&self.path, format!("line {number} {problem}"))
    }
}

impl Iterator for Lines {
    type Item = Result<(u64, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.number += 1;
        Some(match read_line(&mut self.text, 1 << 20).transpose()? {
            Ok(Ok(line)) => Ok((self.number, line)),
            Ok(Err(_)) => Err(self.refuse(self.number, "is over the limit of 1 MB")),
            Err(error) => Err(Error::io("read", &self.path)(error)),
        })
    }
}
