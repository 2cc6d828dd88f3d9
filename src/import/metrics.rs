//! Reading a `metrics.csv`, which may have been through a spreadsheet.

use std::path::Path;

use super::sheet::{self, Sheet};
use crate::error::{Error, Result};
use crate::store::metrics::MetricsTable;

pub fn load(path: &Path) -> Result<MetricsTable> {
    let is_header = |names: &[String]| (names.first()? == "games").then_some(());
    let (mut sheet, ()) = Sheet::open(path, is_header, "it should start with `games`")?;
    let mut metrics = MetricsTable { columns: sheet.header().to_vec(), rows: Vec::new() };
    while let Some(row) = sheet.next_row()? {
        let value = |index| match row.field(index).as_ref() {
            "" => Ok(None),
            text => {
                sheet::parse_number(text).map(Some).map_err(|why| Error::file(path, row.at(why)))
            }
        };
        metrics.rows.push((0..metrics.columns.len()).map(value).collect::<Result<_>>()?);
    }
    Ok(metrics)
}
