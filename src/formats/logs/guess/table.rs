//! A file as a table: its format, its header if it has one, and its first rows.

use itertools::Itertools;

use super::header::{Head, heads, known_names};
use super::json::Json;
use super::names::{self, Coded, Names};
use super::notation::{is_padding, whole_number};
use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::formats::csv::read::plain;
use crate::formats::csv::read::{CsvRow, SEPARATORS, Sheet};
use crate::formats::logs::write::{BOARD, HEADER};
use crate::game::Board;
use crate::wording::excerpt;

/// Readings are tried on this many rows.
const SAMPLE_ROWS: usize = 2000;
const SAMPLE_BYTES: usize = 1 << 21;

pub type Rows = Box<dyn Iterator<Item = Result<CsvRow>>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Csv { separator: u8 },
    Json(Json),
}

impl Format {
    fn rows(self, file: &TextFile) -> Result<Rows> {
        Ok(match self {
            Self::Csv { separator } => Box::new(Sheet::new(file, separator)?),
            Self::Json(json) => Box::new(json.rows(file)?),
        })
    }
}

pub struct LogTable {
    pub format: Format,
    /// Empty if there is none.
    pub header: Vec<String>,
    /// The header's names, made [`plain`].
    plain_names: Vec<String>,
    /// Anything above this line is a title or the header.
    first_line: u64,
    pub sample: Vec<CsvRow>,
    /// Whether there are rows beyond the sample.
    pub goes_on: bool,
}

impl LogTable {
    /// Each table that a file could be, and the first fault that cut any of their samples short.
    pub fn candidates(file: &TextFile) -> Result<(Vec<Self>, Option<Error>)> {
        let formats = match Json::of(file)? {
            Some(json) => vec![Format::Json(json)],
            None => SEPARATORS.map(|separator| Format::Csv { separator }).into(),
        };
        let (mut tables, mut fault) = (Vec::new(), None);
        for (index, format) in formats.into_iter().enumerate() {
            let (mut all, mut bytes, mut rows) = (format.rows(file)?, 0, Vec::new());
            while rows.len() < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
                let row =
                    all.next().and_then(|row| row.map_err(|error| fault.get_or_insert(error)).ok());
                let Some(row) = row else { break };
                bytes += row.fields.iter().map(|field| field.len() + 1).sum::<usize>();
                rows.push(row);
            }
            let goes_on = rows.len() == SAMPLE_ROWS || bytes >= SAMPLE_BYTES;
            if index == 0 || rows.iter().any(|row| row.fields.len() > 1) {
                let heads = match format {
                    Format::Json(_) => vec![Head { header: rows.first(), first_line: 1 }],
                    Format::Csv { .. } => heads(&rows),
                };
                tables
                    .extend(heads.into_iter().map(|head| Self::new(format, head, &rows, goes_on)));
            }
        }
        Ok((tables, fault))
    }

    fn new(format: Format, head: Head<'_>, rows: &[CsvRow], goes_on: bool) -> Self {
        let Head { header, first_line } = head;
        let header = header.map(|row| row.fields.clone()).unwrap_or_default();
        let plain_names = header.iter().map(|name| plain(name)).collect();
        let sample = rows.iter().filter(|row| is_data(row, first_line, &header)).cloned().collect();
        Self { format, header, plain_names, first_line, sample, goes_on }
    }

    /// All its rows of data.
    pub fn rows(&self, file: &TextFile) -> Result<Rows> {
        let (first_line, header) = (self.first_line, self.header.clone());
        let rows = self.format.rows(file)?;
        Ok(Box::new(rows.filter_ok(move |row| is_data(row, first_line, &header))))
    }

    /// What a row's number counts.
    pub fn unit(&self) -> &'static str {
        if matches!(self.format, Format::Json(json) if !json.is_lines) { "record" } else { "line" }
    }

    pub fn width(&self) -> usize {
        self.sample.iter().map(|row| row.fields.len()).fold(self.header.len(), usize::max)
    }

    /// A column's fields in the sample.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.sample.iter().map(move |row| row.field(column))
    }

    /// Whether over half of a column's filled fields pass a test.
    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let filled = self.column(column).filter(|field| !is_padding(field));
        2 * filled.clone().filter(|field| test(field)).count() > filled.count()
    }

    pub fn holds_marks(&self, column: usize) -> bool {
        self.mostly(column, |field| names::mark(field).is_some())
    }

    pub fn holds_numbers(&self, column: usize) -> bool {
        self.mostly(column, |field| whole_number(field).is_some())
    }

    /// Whether a column says in words who won.
    pub fn holds_results(&self, column: usize) -> bool {
        let coded = Coded { column, x_is_zero: false };
        self.mostly(column, |field| whole_number(field).is_none() && coded.outcome(field).is_some())
    }

    /// How many of a column's fields differ from the one above.
    pub fn changes(&self, column: usize) -> usize {
        self.column(column).dedup().count().saturating_sub(1)
    }

    /// The columns with one of these names, the likeliest first.
    pub fn named(&self, names: Names) -> impl Iterator<Item = usize> {
        names.iter().filter_map(|wanted| self.plain_names.iter().position(|name| name == wanted))
    }

    /// The column that a person means by its name or its number.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        let plain = plain(wanted);
        let by_name = self.plain_names.iter().position(|name| *name == plain && !name.is_empty());
        let by_number =
            wanted.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        by_name.or(by_number.filter(|&column| column < self.width()))
    }

    pub fn name(&self, column: usize) -> String {
        match self.header.get(column).filter(|name| !name.is_empty()) {
            Some(name) => format!("`{}`", excerpt(name)),
            None => format!("column {}", column + 1),
        }
    }

    /// The header is this program's own.
    pub fn is_ours(&self) -> bool {
        HEADER.iter().all(|name| self.plain_names.iter().any(|own| own == name))
    }

    /// The board that one of our own logs names.
    pub fn stated_board(&self) -> Option<Board> {
        self.column(self.named(&[BOARD]).next().filter(|_| self.is_ours())?).next()?.parse().ok()
    }

    /// Whether a row says in this column that its move was not made.
    pub fn rejects(&self, row: &CsvRow, column: usize) -> bool {
        names::rejects(self.plain_names.get(column).map_or("", String::as_str), row.field(column))
    }

    pub fn known_names(&self) -> usize {
        known_names(&self.header)
    }
}

fn is_data(row: &CsvRow, first_line: u64, header: &[String]) -> bool {
    row.line >= first_line && !row.is_comment && row.fields != header
}
