//! The rows of a CSV file, as people and spreadsheets really save them.

use std::fmt::Display;

use csv_core::ReadRecordResult;
use itertools::Itertools;

use crate::disk::text::{Lines, TextFile};
use crate::error::Result;
use crate::wording::excerpt;

pub const SEPARATORS: [u8; 4] = *b",;\t|";

/// A header must be among this many rows, not counting blank ones.
pub const HEAD_ROWS: usize = 100;
const FORMULA_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];
const LONGEST_ROW: usize = 1 << 20;

#[derive(Clone, Default)]
pub struct CsvRow {
    pub line: u64,
    /// Each without the space around it, unless the sheet keeps that.
    pub fields: Vec<String>,
    /// It starts with `#`, so it is no data. It may still be a header.
    pub is_comment: bool,
}

impl CsvRow {
    /// A missing field is empty.
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    /// A problem, with this row's line in front.
    pub fn at(&self, problem: impl Display) -> String {
        format!("line {}: {problem}", self.line)
    }
}

/// Every row that is not blank, one at a time.
///
/// `csv_core` splits the quoted fields. It is fed line by line, because `csv::Reader` would take a space
/// before a quote as part of the field, and would let a stray quote swallow the rest of the file in silence.
pub struct Sheet {
    lines: Lines,
    separator: char,
    parser: csv_core::Reader,
    keeps_spaces: bool,
}

impl Sheet {
    pub fn new(file: &TextFile, separator: u8) -> Result<Self> {
        let parser = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Ok(Self { lines: file.lines()?, separator: separator.into(), parser, keeps_spaces: false })
    }

    pub fn keeping_spaces(file: &TextFile, separator: u8) -> Result<Self> {
        Ok(Self { keeps_spaces: true, ..Self::new(file, separator)? })
    }

    fn tidy(&self, field: &str) -> String {
        let is_outside = |c: char| {
            (c.is_whitespace() && !self.keeps_spaces) || matches!(c, '\u{feff}' | '\u{200b}' | '"')
        };
        field.trim_matches(is_outside).to_owned()
    }

    fn next_row(&mut self) -> Result<Option<CsvRow>> {
        while let Some((line, text)) = self.lines.next().transpose()? {
            let opening = text.trim_start_matches(|c: char| {
                c.is_whitespace() || "\u{feff}\u{200b}\"".contains(c)
            });
            let starts = |start: &str| opening.starts_with(start);
            let is_comment =
                (starts("#") && !FORMULA_ERRORS.into_iter().any(starts)) || starts("```");
            let fields: Vec<String> = match text.contains('"') && !is_comment {
                true => self.split_quoted(line, text)?,
                false => text.split(self.separator).map(|field| self.tidy(field)).collect(),
            };
            if fields.iter().any(|field| !field.trim().is_empty()) {
                return Ok(Some(CsvRow { line, fields, is_comment }));
            }
        }
        Ok(None)
    }

    /// Splits a row whose quotes may hide separators, and run on into later lines.
    fn split_quoted(&mut self, first: u64, mut text: String) -> Result<Vec<String>> {
        let separator = self.separator;
        let mut bytes = Vec::new();
        let mut ends = Vec::new();
        let mut length = 0;
        let mut count = 0;
        loop {
            // People type a space before a quote, where the parser would not see it as one.
            let input = text.replace(&format!("{separator} \""), &format!("{separator}\"")) + "\n";
            bytes.resize(length + input.len() + 1, 0);
            ends.resize(count + input.len() + 1, 0);
            let (result, _, written, ended) =
                self.parser.read_record(input.as_bytes(), &mut bytes[length..], &mut ends[count..]);
            length += written;
            count += ended;
            if result == ReadRecordResult::Record {
                let bounds =
                    std::iter::once(0).chain(ends[..count].iter().copied()).tuple_windows();
                let field = |(start, end)| self.tidy(&String::from_utf8_lossy(&bytes[start..end]));
                return Ok(bounds.map(field).collect());
            }
            // A stray quote would swallow the rows below it.
            let starts_a_row = |line: &str| {
                line.split_once(separator).is_some_and(|(id, _)| id.parse::<u64>().is_ok())
            };
            match self.lines.next().transpose()? {
                Some((_, next)) if length < LONGEST_ROW && !starts_a_row(&next) => text = next,
                _ => return Err(self.lines.refuse(first, "has a quote that is never closed")),
            }
        }
    }
}

impl Iterator for Sheet {
    type Item = Result<CsvRow>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_row().transpose()
    }
}

/// Reads a number, with a decimal point or comma, or as a percentage.
pub fn parse_number(text: &str) -> Result<f64, String> {
    let (digits, scale) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    let number =
        digits.trim().trim_start_matches('\'').replace(',', ".").replace('−', "-").parse::<f64>();
    number.map(|number| number / scale).map_err(|_| format!("`{}` is no number", excerpt(text)))
}

/// A column's name without its case, spaces and punctuation.
pub fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>().to_lowercase()
}
