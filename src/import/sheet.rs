//! CSV files as people and spreadsheets really save them. Every CSV input comes through here.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use csv::ByteRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::header::{self, HeaderLine};
use super::text_stream::{Metered, UnixLines};
use crate::error::{Error, Result};
use crate::wording::excerpt;

/// The header must lie within this many bytes of the start.
const HEAD_BYTES: u64 = 1 << 16;
const LONGEST_ROW: usize = 1 << 20;

/// The rows below a header, read one at a time.
pub struct Sheet {
    path: PathBuf,
    reader: csv::Reader<Metered>,
    separator: u8,
    header: Vec<String>,
    header_line: u64,
    record: ByteRecord,
}

pub struct Row<'a> {
    pub line: u64,
    record: &'a ByteRecord,
}

impl Sheet {
    /// Opens a file at the header whose lowercase fields `recognise` accepts.
    /// `expected` tells the user what a header looks like.
    pub fn open<T>(
        path: &Path,
        recognise: impl Fn(&[String]) -> Option<T>,
        expected: &str,
    ) -> Result<(Self, T)> {
        Self::from_file(
            File::open(path).map_err(Error::io("read", path))?,
            path,
            recognise,
            expected,
        )
    }

    pub fn from_file<T>(
        file: File,
        path: &Path,
        recognise: impl Fn(&[String]) -> Option<T>,
        expected: &str,
    ) -> Result<(Self, T)> {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let mut text = UnixLines::new(decoded);
        let mut head = Vec::new();
        text.by_ref().take(HEAD_BYTES).read_to_end(&mut head).map_err(Error::io("read", path))?;
        let HeaderLine { names, separator, layout, line, end } = header::find(&head, recognise)
            .ok_or_else(|| Error::file(path, format!("found no header row; {expected}")))?;
        let rest = Cursor::new(head.split_off(end)).chain(text);
        let reader = reader(Metered { inner: Box::new(rest), budget: 0, ended: false }, separator);
        let (path, record) = (path.to_owned(), ByteRecord::new());
        Ok((Self { path, reader, separator, header: names, header_line: line, record }, layout))
    }

    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// The next row that is neither blank, a `#` comment or closing code fence, nor
    /// the header again.
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        loop {
            let near = self.header_line + self.reader.position().line();
            let runaway = || {
                let problem = "has a quote that is never closed, or is over the limit of 1 MB";
                Error::file(&self.path, format!("line {near} {problem}"))
            };
            self.reader.get_mut().budget = LONGEST_ROW;
            match self.reader.read_byte_record(&mut self.record) {
                // Every line has an ending, so only an open quote runs into the end of the file.
                Ok(true) if self.reader.get_ref().ended || self.swallowed_a_row() => {
                    return Err(runaway());
                }
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(_) if self.reader.get_ref().budget == 0 => return Err(runaway()),
                Err(error) => return Err(Error::io("read", &self.path)(error.into())),
            }
            let fields = || self.record.iter().map(<[u8]>::trim_ascii);
            let is_header = fields().eq(self.header.iter().map(String::as_bytes));
            let is_comment = match self.record.as_slice() {
                [b'#', b' ', ..] | b"```" => true,
                text => text.starts_with(b"#") && fields().skip(1).all(<[u8]>::is_empty),
            };
            if !is_header && !is_comment && !fields().all(<[u8]>::is_empty) {
                let breaks = self.record.as_slice().iter().filter(|&&byte| byte == b'\n').count();
                let line = self.header_line + self.reader.position().line() - 1 - breaks as u64;
                return Ok(Some(Row { line, record: &self.record }));
            }
        }
    }

    /// Whether a stray quote has made the start of a later row part of a field.
    fn swallowed_a_row(&self) -> bool {
        let mut later_lines =
            self.record.iter().flat_map(|field| field.split(|&byte| byte == b'\n').skip(1));
        let starts_like_a_row = |line: &[u8]| {
            let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
            digits > 0 && line.get(digits) == Some(&self.separator)
        };
        self.record.as_slice().contains(&b'\n') && later_lines.any(starts_like_a_row)
    }
}

impl<'a> Row<'a> {
    pub fn width(&self) -> usize {
        self.record.len()
    }

    /// A field without the space around it. A missing field is empty.
    pub fn field(&self, index: usize) -> Cow<'a, str> {
        decode(self.record.get(index).unwrap_or_default())
    }

    /// A problem, with this row's line in front.
    pub fn at(&self, problem: impl Display) -> String {
        format!("line {}: {problem}", self.line)
    }
}

pub(super) fn reader<R: Read>(source: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(source)
}

pub(super) fn decode(field: &[u8]) -> Cow<'_, str> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '"');
    match str::from_utf8(field) {
        Ok(text) => text.trim_matches(is_padding).into(),
        Err(_) => {
            encoding_rs::WINDOWS_1252.decode(field).0.trim_matches(is_padding).to_owned().into()
        }
    }
}

/// Reads a number, with a decimal point or comma, or as a percentage.
pub fn parse_number(text: &str) -> Result<f64, String> {
    let (digits, scale) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    let number = digits.trim().trim_start_matches('\'').replace(',', ".").parse::<f64>();
    number.map(|number| number / scale).map_err(|_| format!("`{}` is no number", excerpt(text)))
}
