//! Writing CSV files that load as they are in pandas, and are safe to open in a spreadsheet.

use std::borrow::Cow;
use std::path::Path;

use crate::disk::atomic;
use crate::error::{Error, Result};

/// A spreadsheet runs a cell that starts with one of these as a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Users' text, made safe to open in a spreadsheet.
pub fn text(text: &str) -> Cow<'_, str> {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`text`].
pub fn original_text(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(field)
}

/// Writes a whole table atomically.
pub fn save(
    path: &Path,
    header: impl IntoIterator<Item: AsRef<[u8]>>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let failed = |error: csv::Error| Error::file(path, error);
    writer.write_record(header).map_err(failed)?;
    rows.into_iter().try_for_each(|row| writer.write_record(row)).map_err(failed)?;
    atomic::write(path, &writer.into_inner().map_err(|error| Error::file(path, error))?)
}
