//! A table's file as rows of fields, whether it is CSV or JSON.

use std::path::Path;
use std::rc::Rc;

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;

use super::columns::{MOVE, POSITION, VALUE};
use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::formats::csv::read::{CsvRow, HEAD_ROWS, Sheet, parse_number, plain};
use crate::formats::csv::write::original_text;
use crate::formats::json::{self, JsonStart};
use crate::formats::pictures::Picture;
use crate::game::{Board, board_of};
use crate::wording::excerpt;

/// JSON takes many times its size in memory. CSV streams.
const LARGEST_JSON_MEGABYTES: u64 = 32;
/// The columns are told apart on so many rows.
const SAMPLE_ROWS: usize = 1000;
/// A comma comes late, since it may be a decimal one or stand inside a board.
const SEPARATORS: [u8; 4] = *b"\t;,|";

pub struct TableFile {
    file: TextFile,
    body: TableBody,
    /// Empty if there is none.
    pub header: Vec<String>,
    pub sample: Vec<CsvRow>,
    pub board: Board,
}

enum TableBody {
    Csv { separator: u8, first_line: u64 },
    Json(Rc<[CsvRow]>),
}

impl TableFile {
    pub fn open(path: &Path, board: Option<Board>) -> Result<Self> {
        let (file, likely) = (TextFile::open(path)?, board.unwrap_or_default());
        let mut found = csv_start(&file, likely)?;
        // A row of CSV may start with a board in brackets, but then it is no JSON.
        if let Some(start) = JsonStart::of(&file)? {
            found = match json_rows(&file, start.skipped, likely) {
                Err(_)
                    if start.first_line.starts_with('[')
                        && start.first_line.contains(']')
                        && found.is_some() =>
                {
                    found
                }
                rows => Some(rows?),
            };
        }
        let expected = "found no boards in it; a table needs a column `position`, and either `move` or one for each cell, such as `p1,p2,…`";
        let (header, body) = found.ok_or_else(|| Error::file(path, expected))?;
        let mut table = Self { file, body, header, sample: Vec::new(), board: likely };
        table.sample = table.rows()?.take(SAMPLE_ROWS).try_collect()?;
        let first =
            table.sample.first().ok_or_else(|| Error::file(path, "it has no rows with a board"))?;
        table.board = board
            .or_else(|| first.fields.iter().find_map(|field| board_shown(field)))
            .unwrap_or(likely);
        Ok(table)
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// Its rows of data. Their fields keep their spaces, which may be free cells.
    pub fn rows(&self) -> Result<Box<dyn Iterator<Item = Result<CsvRow>>>> {
        Ok(match &self.body {
            &TableBody::Csv { separator, first_line } => {
                let header = self.header.clone();
                let is_data = move |row: &CsvRow| {
                    row.line >= first_line && !row.is_comment && row.fields != header
                };
                Box::new(Sheet::keeping_spaces(&self.file, separator)?.filter_ok(is_data))
            }
            TableBody::Json(rows) => {
                let rows = Rc::clone(rows);
                Box::new((0..rows.len()).map(move |index| Ok(rows[index].clone())))
            }
        })
    }

    pub fn place(&self, row: &CsvRow) -> String {
        format!(
            "{} {}",
            if let TableBody::Json(_) = self.body { "entry" } else { "line" },
            row.line
        )
    }

    pub fn column_name(&self, column: usize) -> String {
        match self.header.get(column).map(|name| name.trim()).filter(|name| !name.is_empty()) {
            Some(name) => format!("`{}`", excerpt(name)),
            None => format!("column {}", column + 1),
        }
    }
}

/// The board of a field that shows a whole one.
fn board_shown(field: &str) -> Option<Board> {
    let (field, sides) = (original_text(field), [4, 3].map(|side| Board::sized(side, side).ok()));
    let square =
        || sides.into_iter().flatten().find(|&board| Picture::of_text(field, board).is_some());
    if field.contains('/') { board_of(field) } else { square().or_else(|| board_of(field)) }
}

/// The header, and how the rows below it are read. The header names the boards' column, or else
/// stands above the first board.
fn csv_start(file: &TextFile, board: Board) -> Result<Option<(Vec<String>, TableBody)>> {
    let is_header = |row: &CsvRow| {
        row.fields.len() > 1
            && row.fields.iter().any(|name| POSITION.contains(&plain(name).as_str()))
    };
    let is_entry = |row: &CsvRow| {
        let in_one = |field: &String| Picture::of_text(original_text(field), board).is_some();
        let in_each = |run: &[String]| {
            Picture::of_cells(run.iter().map(String::as_str), board).is_some()
                && parse_number(run[board.area()].trim()).is_ok()
        };
        !row.is_comment
            && row.fields.len() > 1
            && (row.fields.iter().any(in_one) || row.fields.windows(board.area() + 1).any(in_each))
    };
    for separator in SEPARATORS {
        let rows = Sheet::keeping_spaces(file, separator)?
            .take(HEAD_ROWS)
            .map_while(Result::ok)
            .collect_vec();
        let entry = rows.iter().position(is_entry);
        let above = &rows[..entry.unwrap_or(rows.len())];
        let header = match entry {
            Some(entry) => above.last().filter(|row| {
                is_header(row)
                    || row.fields.iter().filter(|name| !name.trim().is_empty()).count() + 1
                        >= rows[entry].fields.len().max(3)
            }),
            None => None,
        };
        let header = above.iter().rfind(|row| is_header(row)).or(header);
        if let Some(first_line) =
            header.map(|row| row.line + 1).or(entry.map(|entry| rows[entry].line))
        {
            return Ok(Some((
                header.map_or(Vec::new(), |row| row.fields.clone()),
                TableBody::Csv { separator, first_line },
            )));
        }
    }
    Ok(None)
}

type Fields = IndexMap<String, String>;

fn json_rows(file: &TextFile, skipped: usize, board: Board) -> Result<(Vec<String>, TableBody)> {
    // Python writes these, which JSON lacks, for moves that it rules out.
    let text = json::text(file, skipped, LARGEST_JSON_MEGABYTES)?
        .replace("-Infinity", "null")
        .replace("NaN", "null");
    let values: Vec<Value> = serde_json::Deserializer::from_str(&text)
        .into_iter()
        .try_collect()
        .map_err(|error| Error::file(&file.path, format!("its JSON is broken: {error}")))?;
    let mut entries = Vec::new();
    collect_entries(&values.into(), "", board, &mut entries);
    let header =
        entries.iter().flat_map(Fields::keys).unique().take(HEAD_ROWS).cloned().collect_vec();
    let row = |(mut entry, line): (Fields, u64)| {
        let fields =
            header.iter().map(|name| entry.swap_remove(name).unwrap_or_default()).collect();
        CsvRow { line, fields, is_comment: false }
    };
    let rows = entries.into_iter().zip(1..).map(row).collect();
    Ok((header, TableBody::Json(rows)))
}

/// Finds all that has a board as its key or among its own parts, however deep it lies.
fn collect_entries(value: &Value, section: &str, board: Board, entries: &mut Vec<Fields>) {
    let is_board = |text: &str| Picture::of_text(text, board).is_some() || board_of(text).is_some();
    let text = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let is_bare_board = |value: &Value| {
        Picture::of_text(&text(value), board)
            .is_some_and(|(_, rest)| !rest.contains(char::is_alphanumeric))
    };
    let entry = |own: Fields| {
        [("section".to_owned(), section.to_owned())].into_iter().chain(own).collect::<Fields>()
    };
    let has_any = |value: &Value, names: &[&str]| {
        value
            .as_object()
            .is_some_and(|keys| keys.keys().any(|key| names.contains(&plain(key).as_str())))
    };
    let named = |keys: &'_ serde_json::Map<String, Value>| {
        keys.iter().map(|(key, value)| (key.clone(), text(value))).collect::<Fields>()
    };
    match value {
        Value::Object(keys) if has_any(value, POSITION) => entries.push(entry(named(keys))),
        Value::Object(keys) => {
            for (key, inner) in keys {
                if !is_board(key) {
                    collect_entries(inner, format!("{section} {key}").trim(), board, entries);
                    continue;
                }
                let mut fields = entry([("state".to_owned(), key.clone())].into());
                match inner.as_object().filter(|_| has_any(inner, MOVE) || has_any(inner, VALUE)) {
                    Some(keys) => fields.extend(named(keys)),
                    None => fields.extend([("entry".to_owned(), text(inner))]),
                }
                entries.push(fields);
            }
        }
        Value::Array(items) if items.len() > 1 && is_bare_board(&items[0]) => {
            entries.push(entry(
                items
                    .iter()
                    .zip(1..)
                    .map(|(item, place)| (format!("part {place}"), text(item)))
                    .collect(),
            ));
        }
        Value::Array(items) => {
            items.iter().for_each(|item| collect_entries(item, section, board, entries))
        }
        _ => {}
    }
}
