//! One setting as a user gave it, in a file, a flag or code.

use toml::Value;

use super::SettingType;
use crate::error::{Error, Result, usage};

/// One setting as the user gave it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub value: Value,
    /// A file and line, or a flag.
    pub origin: String,
}

impl Entry {
    /// Another setting from the same place.
    pub fn beside(&self, key: impl Into<String>, value: Value) -> Self {
        Self { key: key.into(), value, origin: self.origin.clone() }
    }

    pub fn error(&self, problem: impl std::fmt::Display) -> Error {
        usage!("{}: {problem}", self.origin)
    }

    pub fn parse<T: SettingType>(&self) -> Result<T> {
        let Self { key, value, .. } = self;
        T::read(value).map_err(|why| self.error(format!("`{key}` cannot be {value}: {why}")))
    }
}
