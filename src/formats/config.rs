//! The keys of a TOML file, each with the line that it stands on.

use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use crate::disk::text::TextFile;
use crate::error::{Error, Result, usage};
use crate::settings::Entry;

/// The text of a TOML file, and the name to call it in messages.
pub struct Document {
    pub name: String,
    pub text: String,
    /// The offset of each line's end.
    breaks: Vec<usize>,
}

impl Document {
    pub fn new(name: impl Into<String>, text: String) -> Self {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { name: name.into(), text, breaks }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = TextFile::open(path)?.read_all(1)?;
        Ok(Self::new(path.display().to_string(), text))
    }

    pub fn table(&self) -> Result<DeTable<'_>> {
        let table = DeTable::parse(&self.text).map_err(|error| self.syntax_error(&error))?;
        Ok(table.into_inner())
    }

    /// Every key of the file.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        self.entries_of(&self.table()?)
    }

    /// The keys of one of the file's tables, in the file's order.
    pub fn entries_of(&self, table: &DeTable<'_>) -> Result<Vec<Entry>> {
        let entries: Vec<Entry> =
            table.iter().map(|(key, value)| self.entry(key, value)).collect::<Result<_>>()?;
        if let Some(entry) = entries.iter().duplicates_by(|entry| &entry.key).next() {
            return Err(entry.error(format!("`{}` is set twice; keep one", entry.key)));
        }
        Ok(entries)
    }

    fn entry(&self, key: &Spanned<impl AsRef<str>>, value: &Spanned<DeValue<'_>>) -> Result<Entry> {
        let value = Value::deserialize(ValueDeserializer::from(value.clone()));
        Ok(Entry {
            key: key.get_ref().as_ref().to_lowercase().replace('-', "_"),
            value: value.map_err(|error| self.syntax_error(&error))?,
            origin: self.place(key.span().start),
        })
    }

    pub fn place(&self, offset: usize) -> String {
        let line = 1 + self.breaks.partition_point(|&end| end < offset);
        format!("{}, line {line}", self.name)
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        usage!("{}: {}", self.place(error.span().map_or(0, |span| span.start)), error.message())
    }
}
