//! Reading a `metrics.csv`, which may have been through a spreadsheet.

use std::path::Path;

use super::sheet::{Row, Sheet, parse_number};
use crate::error::{Error, Result};
use crate::store::metrics::MetricsTable;

pub fn load(path: &Path) -> Result<MetricsTable> {
    let is_header = |names: &[String]| (names.len() > 1 && names[0] == "games").then_some(());
    let (header, (), rows) = Sheet::below_header(path, is_header, "it should start with `games`")?;
    let numbers = |row: Result<Row>| {
        let row = row?;
        let value = |column| match row.field(column) {
            "" => Ok(None),
            text => parse_number(text).map(Some).map_err(|why| Error::file(path, row.at(why))),
        };
        (0..header.fields.len()).map(value).collect()
    };
    Ok(MetricsTable { rows: rows.map(numbers).collect::<Result<_>>()?, columns: header.fields })
}
