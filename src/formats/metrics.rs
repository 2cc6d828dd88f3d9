//! `metrics.csv`: a row for each evaluation. It may have been through a spreadsheet since.

use std::path::Path;

use super::csv::read::{CsvRow, Sheet, parse_number};
use super::csv::write;
use crate::error::{Error, Result};
use crate::judge::metrics::MetricsTable;

pub fn load(path: &Path) -> Result<MetricsTable> {
    let is_header = |names: &[String]| (names.len() > 1 && names[0] == "games").then_some(());
    let (header, (), rows) = Sheet::below_header(path, is_header, "it should start with `games`")?;
    let numbers = |row: Result<CsvRow>| {
        let row = row?;
        let value = |column| match row.field(column) {
            "" => Ok(None),
            text => parse_number(text).map(Some).map_err(|why| Error::file(path, row.at(why))),
        };
        (0..header.fields.len()).map(value).collect()
    };
    Ok(MetricsTable { rows: rows.map(numbers).collect::<Result<_>>()?, columns: header.fields })
}

pub fn save(path: &Path, table: &MetricsTable) -> Result<()> {
    let rows = table.rows.iter().map(|row| row.iter().map(|&value| write::number(value)).collect());
    write::save(path, &table.columns, rows)
}
