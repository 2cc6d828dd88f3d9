//! A file as a table: its format, its header if it has one, and its first rows.

use itertools::Itertools;

use super::names::{self, Names};
use super::notation::{cell_name, is_padding, whole_number, words};
use crate::error::{Error, Result};
use crate::import::json::Json;
use crate::import::sheet::{HEAD_ROWS, Row, SEPARATORS, Sheet, parse_number};
use crate::import::text::TextFile;
use crate::store::game_log::HEADER;
use crate::wording::excerpt;

/// Readings are tried on this many rows.
const SAMPLE_ROWS: usize = 2000;
const SAMPLE_BYTES: usize = 1 << 21;
const MOST_HEADERS: usize = 4;

pub type Rows = Box<dyn Iterator<Item = Result<Row>>>;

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

pub struct Table {
    pub format: Format,
    /// Empty if there is none.
    pub header: Vec<String>,
    /// The header's names, made [`plain`](names::plain).
    plain_names: Vec<String>,
    /// Anything above this line is a title or the header.
    first_line: u64,
    pub sample: Vec<Row>,
    /// Whether there are rows beyond the sample.
    pub goes_on: bool,
}

impl Table {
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
                let Some(row) =
                    all.next().and_then(|row| row.map_err(|error| fault.get_or_insert(error)).ok())
                else {
                    break;
                };
                bytes += row.fields.iter().map(|field| field.len() + 1).sum::<usize>();
                rows.push(row);
            }
            let goes_on = rows.len() == SAMPLE_ROWS || bytes >= SAMPLE_BYTES;
            if index == 0 || rows.iter().any(|row| row.fields.len() > 1) {
                let headers =
                    if let Format::Json(_) = format { vec![rows.first()] } else { headers(&rows) };
                tables.extend(
                    headers.into_iter().map(|header| Self::new(format, header, &rows, goes_on)),
                );
            }
        }
        Ok((tables, fault))
    }

    fn new(format: Format, header: Option<&Row>, rows: &[Row], goes_on: bool) -> Self {
        let first_data = || rows.iter().find(|row| holds_data(row)).map_or(0, |row| row.line);
        let first_line = header.map_or_else(first_data, |header| header.line + 1);
        let header = header.map(|row| row.fields.clone()).unwrap_or_default();
        let plain_names = header.iter().map(|name| names::plain(name)).collect();
        let sample = rows.iter().filter(|row| is_data(row, first_line, &header)).cloned().collect();
        Self { format, header, plain_names, first_line, sample, goes_on }
    }

    /// All its rows of data.
    pub fn rows(&self, file: &TextFile) -> Result<Rows> {
        let (first_line, header) = (self.first_line, self.header.clone());
        Ok(Box::new(
            self.format.rows(file)?.filter_ok(move |row| is_data(row, first_line, &header)),
        ))
    }

    /// What a row's number counts.
    pub fn unit(&self) -> &'static str {
        if self.format == Format::Json(Json::Document) { "record" } else { "line" }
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

    /// The columns with one of these names, the likeliest first.
    pub fn named(&self, names: Names) -> impl Iterator<Item = usize> {
        names.iter().filter_map(|wanted| self.plain_names.iter().position(|name| name == wanted))
    }

    /// The column that a person means by its name or its number.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        let by_number = || {
            wanted
                .trim()
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&column| column < self.width())
        };
        let plain = names::plain(wanted);
        self.plain_names
            .iter()
            .position(|name| *name == plain && !name.is_empty())
            .or_else(by_number)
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

    pub fn known_names(&self) -> usize {
        known_names(&self.header)
    }
}

fn is_data(row: &Row, first_line: u64, header: &[String]) -> bool {
    row.line >= first_line && !row.is_comment && row.fields != header
}

/// Whether a row has a number or a move in it, as no header has unless it numbers its columns.
fn holds_data(row: &Row) -> bool {
    !row.is_comment
        && row.fields.iter().any(|field| could_be_moves(field) || parse_number(field).is_ok())
}

/// Whether a field holds nothing but numbers, cells' names and marks, and not only marks.
pub fn could_be_moves(field: &str) -> bool {
    fn is_move(word: &str) -> bool {
        let word = word.trim_start_matches(['x', 'X', 'o', 'O']).trim_start_matches([':', '=']);
        whole_number(word).is_some() || cell_name(word).is_some()
    }
    words(field).any(is_move)
        && words(field).all(|word| {
            is_move(word) || is_padding(word) || names::mark(word.trim_end_matches(':')).is_some()
        })
}

fn known_names(header: &[String]) -> usize {
    header.iter().filter(|name| names::is_known(name)).count() + numbered_columns(header).len()
}

/// The rows that could be the header. `None` stands for having none.
fn headers(rows: &[Row]) -> Vec<Option<&Row>> {
    let filled = |row: &Row| row.fields.iter().filter(|field| !field.is_empty()).count();
    let widest = rows.iter().filter(|row| holds_data(row)).map(filled).max().unwrap_or(0);
    let is_labels = |row: &Row| {
        let mut others = row.clone();
        let numbered = numbered_columns(&row.fields);
        numbered.iter().for_each(|&column| others.fields[column].clear());
        // `p1` and `p2` are players, although they look like cells.
        others.fields.retain(|field| !names::is_known(field));
        // A row of `1,2,3` is a game if any other row is longer.
        let is_a_game =
            numbered.first().is_some_and(|&column| whole_number(row.field(column)).is_some())
                && filled(row) < widest;
        !holds_data(&others) && !is_a_game
    };
    let head = || rows.iter().take(HEAD_ROWS);
    let known = head()
        .filter(|row| is_labels(row) && known_names(&row.fields) > 0)
        .unique_by(|row| &row.fields);
    let mut headers: Vec<_> = known.take(MOST_HEADERS).map(Some).collect();
    let last_above = head().take_while(|row| !holds_data(row)).filter(|row| !row.is_comment).last();
    // A title or a row of results can hold a known name by chance, but a header leads the data.
    let first_data =
        head().find(|row| holds_data(row) && !is_labels(row)).map_or(u64::MAX, |row| row.line);
    let is_led =
        headers.iter().flatten().any(|header| header.line < first_data && !header.is_comment);
    headers.extend(
        last_above
            .filter(|row| headers.iter().flatten().all(|known| known.line != row.line))
            .map(Some),
    );
    headers.extend((!is_led).then_some(None));
    headers
}

/// Columns such as `1,2,3` or `move1,move2,move3`, in the order of their numbers.
pub fn numbered_columns(header: &[String]) -> Vec<usize> {
    let with_prefix = |prefix: &&str| {
        let number = |name: &String| match *prefix {
            "" => whole_number(name),
            prefix => names::plain(name).strip_prefix(prefix)?.parse().ok(),
        };
        let mut columns: Vec<(u32, usize)> = header
            .iter()
            .zip(0..)
            .filter_map(|(name, column)| Some((number(name)?, column)))
            .collect();
        // Bare numbers out of order are a game, not a header.
        if !prefix.is_empty() {
            columns.sort_unstable();
        }
        let first = columns.first()?.0;
        let counts_up =
            first <= 1 && columns.iter().zip(first..).all(|(found, number)| found.0 == number);
        (counts_up && columns.len() >= 2).then(|| columns.iter().map(|found| found.1).collect())
    };
    ["move", "m", "turn", "ply", "step", ""].iter().find_map(with_prefix).unwrap_or_default()
}
