//! `metrics.csv`: a row for each evaluation. It may have been through a spreadsheet since.

use std::path::Path;

use itertools::Itertools;

use super::csv::read::{CsvRow, HEAD_ROWS, SEPARATORS, Sheet, parse_number};
use super::csv::write;
use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::judge::metrics::MetricsTable;

pub fn load(path: &Path) -> Result<MetricsTable> {
    let (header, rows) = below_header(path)?;
    let numbers = |row: Result<CsvRow>| {
        let row = row?;
        let value = |column| match row.field(column) {
            "" => Ok(None),
            text => parse_number(text).map(Some).map_err(|why| Error::file(path, row.at(why))),
        };
        (0..header.fields.len()).map(value).collect()
    };
    let rows = rows.filter_ok(|row| !row.is_comment && row.fields != header.fields);
    Ok(MetricsTable { rows: rows.map(numbers).collect::<Result<_>>()?, columns: header.fields })
}

/// The header, and the rows below it.
fn below_header(path: &Path) -> Result<(CsvRow, Sheet)> {
    let file = TextFile::open(path)?;
    let is_header =
        |row: &CsvRow| row.fields.len() > 1 && row.field(0).eq_ignore_ascii_case("games");
    for separator in SEPARATORS {
        let mut sheet = Sheet::new(&file, separator)?;
        if let Some(header) = sheet.by_ref().take(HEAD_ROWS).map_while(Result::ok).find(is_header) {
            return Ok((header, sheet));
        }
    }
    Err(Error::file(path, "found no header row; it should start with `games`"))
}

pub fn save(path: &Path, table: &MetricsTable) -> Result<()> {
    write::save(path, &table.columns, table.rows_as_text())
}
