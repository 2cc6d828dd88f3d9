//! Settings, each declared in one place with its default, its limits and its help.
//!
//! Declaring a setting also reads it. So one function gives a flag, a config key, a line of a
//! model's header and the checked value.

pub mod calls;
mod entry;
mod log_hints;
mod types;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub use calls::{Call, Calls};
pub use entry::Entry;
pub use log_hints::LogHints;
use toml::{Table, Value};
pub use types::{SettingType, Syntax};

use crate::wording::unknown;

/// One value that a setting can take: its name, itself and its help.
pub type Choice<T> = (Text, T, Text);
type Text = &'static str;

/// The values that were given, and the settings declared so far.
pub struct Settings<'a> {
    given: &'a Table,
    takes_defaults: bool,
    declarations: Vec<Declaration>,
    values: Table,
    error: Option<SettingError>,
}

pub struct Declaration {
    pub key: Text,
    pub help: Text,
    pub syntax: Syntax,
    /// Each name that it takes, with its help. Empty unless it is a choice.
    pub choices: Vec<(&'static str, &'static str)>,
    pub default: Option<Value>,
}

/// A setting that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("`{key}` {problem}")]
pub struct SettingError {
    pub key: Text,
    /// Reads on from the key: "must be above 0".
    pub problem: String,
}

impl<'a> Settings<'a> {
    /// Whatever is left out takes its default.
    pub fn new(given: &'a Table) -> Self {
        Self {
            given,
            takes_defaults: true,
            declarations: Vec::new(),
            values: Table::new(),
            error: None,
        }
    }

    /// What a file recorded. Defaults change over time, so none may stand in for it.
    pub fn recorded(given: &'a Table) -> Self {
        Self { takes_defaults: false, ..Self::new(given) }
    }

    /// What was given for a setting that is declared later, if it can be read.
    pub fn peek<T: SettingType>(&self, key: &str) -> Option<T> {
        T::read(self.given.get(key)?).ok()
    }

    /// A setting with no default.
    pub fn optional<T: SettingType>(&mut self, key: Text, help: Text) -> Option<T> {
        self.declare(key, None, help)
    }

    pub fn value<T: SettingType>(&mut self, key: Text, default: T, help: Text) -> T {
        self.declare(key, Some(default.write()), help).unwrap_or(default)
    }

    pub fn within<T>(&mut self, key: Text, default: T, limits: RangeInclusive<T>, help: Text) -> T
    where
        T: SettingType + Copy + PartialOrd + Display,
    {
        let value = self.value(key, default, help);
        if !limits.contains(&value) {
            let (low, high) = limits.into_inner();
            self.refuse(key, format!("must be from {low} to {high}, not {value}"));
        }
        value
    }

    /// A number from 0 to 1.
    pub fn share(&mut self, key: Text, default: f64, help: Text) -> f64 {
        self.within(key, default, 0.0..=1.0, help)
    }

    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        key: Text,
        default: T,
        choices: &[Choice<T>],
        help: Text,
    ) -> T {
        let names: Vec<&str> = choices.iter().map(|&(name, ..)| name).collect();
        let usual = choices.iter().find(|choice| choice.1 == default).map_or("", |choice| choice.0);
        let typed = self.value(key, usual.to_owned(), help);
        if let Some(declaration) = self.declarations.last_mut() {
            declaration.choices = choices.iter().map(|&(name, _, help)| (name, help)).collect();
        }
        let spelled = typed.trim().to_lowercase().replace('_', "-");
        let Some(&(name, chosen, _)) = choices.iter().find(|choice| choice.0 == spelled) else {
            self.refuse(key, format!("names an {}", unknown("choice", &typed, &names)));
            return default;
        };
        self.values.insert(key.to_owned(), name.into());
        chosen
    }

    /// Refuses a setting unless it is `sound`.
    pub fn require(&mut self, sound: bool, key: Text, problem: impl Display) {
        if !sound {
            self.refuse(key, problem);
        }
    }

    /// Only the first refusal is kept.
    pub fn refuse(&mut self, key: Text, problem: impl Display) {
        self.error.get_or_insert_with(|| SettingError { key, problem: problem.to_string() });
    }

    /// The value of every declared setting, in order. Nothing that was read is fit for use
    /// unless this succeeds.
    pub fn finish(self) -> Result<Table, SettingError> {
        self.error.map_or(Ok(self.values), Err)
    }

    /// What a function declares when nothing is given.
    pub fn declared_by(declare: impl FnOnce(&mut Settings<'_>)) -> Vec<Declaration> {
        Self::declared_for(&Table::new(), declare)
    }

    pub fn declared_for(
        given: &Table,
        declare: impl FnOnce(&mut Settings<'_>),
    ) -> Vec<Declaration> {
        let mut settings = Settings::new(given);
        declare(&mut settings);
        settings.declarations
    }

    fn declare<T: SettingType>(
        &mut self,
        key: Text,
        default: Option<Value>,
        help: Text,
    ) -> Option<T> {
        let mut value = None;
        match self.given.get(key).map(|given| (given, T::read(given))) {
            Some((_, Ok(read))) => value = Some(read),
            Some((given, Err(why))) => self.refuse(key, format!("cannot be {given}: {why}")),
            None => self.require(self.takes_defaults || default.is_none(), key, "is missing"),
        }
        if let Some(written) = value.as_ref().map(T::write).or_else(|| default.clone()) {
            self.values.insert(key.to_owned(), written);
        }
        let syntax = T::SYNTAX;
        let choices = Vec::new();
        self.declarations.push(Declaration { key, help, syntax, choices, default });
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(given: &str, settings: fn(&Table) -> Settings<'_>) -> String {
        let given: Table = given.parse().unwrap();
        let mut settings = settings(&given);
        settings.within("games", 5u64, 1..=100, "");
        settings.value("hidden", vec![8usize], "");
        settings.choice("values", 0, &[("both", 0, ""), ("worst-case", 1, "")], "");
        settings
            .finish()
            .map_or_else(|error| error.to_string(), |values| values.to_string().replace('\n', "; "))
    }

    #[test]
    fn what_can_only_mean_one_thing_is_forgiven_and_the_rest_refused() {
        for (given, expected) in [
            ("other = 1", "games = 5; hidden = [8]; values = \"both\"; "),
            (
                "games = 1e2\nhidden = '4'\nvalues = 'Worst_Case'",
                "games = 100; hidden = [4]; values = \"worst-case\"; ",
            ),
            ("games = 101", "`games` must be from 1 to 100, not 101"),
            ("games = 1.5", "`games` cannot be 1.5: it takes a whole number"),
            ("games = 1e19", "`games` cannot be 1"),
            ("values = 'boht'", "`values` names an unknown choice `boht`; did you mean `both`?"),
        ] {
            let outcome = filled(given, |given| Settings::new(given));
            assert!(outcome.starts_with(expected), "{outcome}");
        }
    }

    #[test]
    fn what_a_file_recorded_takes_no_default() {
        assert_eq!(filled("games = 3", |given| Settings::recorded(given)), "`hidden` is missing");
    }
}
