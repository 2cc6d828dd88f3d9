//! From config files and flags to checked [`Settings`], with each error batch_for to its line.

use std::path::Path;
use std::sync::LazyLock;

use clap::Args;
use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use super::settings::{Logging, Settings};
use super::source;
use crate::error::{Error, Result, unknown, usage};
use crate::roster::{Spec, is_self};
use crate::store::atomic;

/// The flags of [`Settings`], which are also the one list of its keys and their choices.
static FLAGS: LazyLock<clap::Command> =
    LazyLock::new(|| Settings::augment_args(clap::Command::new("settings")));

pub fn keys() -> Vec<&'static str> {
    FLAGS.get_arguments().map(|flag| flag.get_id().as_str()).collect()
}

/// One setting as the user gave it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub value: Value,
    /// A file and line, or a flag.
    pub origin: String,
}

impl Entry {
    pub fn error(&self, problem: impl std::fmt::Display) -> Error {
        usage!("{}: {problem}", self.origin)
    }

    pub fn parse<T: for<'de> Deserialize<'de>>(&self) -> Result<T> {
        self.value.clone().try_into().map_err(|error| self.wrong_value(&error))
    }

    fn wrong_value(&self, error: &toml::de::Error) -> Error {
        let why =
            error.message().replace("u64", "a whole number from 0 up").replace("f64", "a number");
        let why = why.replace("usize", "a whole number").replace("u32", "a whole number");
        self.error(format!("`{}` cannot be {}: {why}", self.key, self.value))
    }

    /// Checks the key, and forgives what can only mean one thing: `hidden = 64`, `games = 1e4`.
    fn tidied(&self, defaults: &toml::Table) -> Result<Self> {
        let flag = FLAGS.get_arguments().find(|flag| flag.get_id() == self.key.as_str());
        let flag = flag.ok_or_else(|| self.error(unknown("key", &self.key, &keys())))?;
        let choices: Vec<String> =
            flag.get_possible_values().iter().map(|choice| choice.get_name().to_owned()).collect();
        let value = match (&self.value, defaults.get(&self.key)) {
            (Value::String(text), Some(Value::String(_))) if !choices.is_empty() => {
                let choice = text.trim().to_lowercase().replace('_', "-");
                let wrong = || self.error(unknown(&self.key, text, &choices));
                choices.contains(&choice).then(|| choice.into()).ok_or_else(wrong)?
            }
            (&Value::Float(number), Some(Value::Integer(_))) if number.fract() == 0.0 => {
                (number as i64).into()
            }
            (single, Some(Value::Array(_))) if !single.is_array() => vec![single.clone()].into(),
            (value, _) => value.clone(),
        };
        Ok(Self { value, ..self.clone() })
    }
}

/// The text of a TOML file, and the name to call it in messages.
pub struct Document {
    pub name: String,
    pub text: String,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = atomic::read(path, 1)?;
        // Follows a byte-order mark, as Windows editors and shells write one.
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { name: path.display().to_string(), text })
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
        let mut entries: Vec<Entry> = Vec::new();
        for (key, value) in table {
            let entry = self.entry(key, value)?;
            if entries.iter().any(|earlier| earlier.key == entry.key) {
                return Err(entry.error(format!("`{}` is set twice; keep one", entry.key)));
            }
            entries.push(entry);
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
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        format!("{}, line {line}", self.name)
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        usage!("{}: {}", self.place(error.span().map_or(0, |span| span.start)), error.message())
    }
}

/// The defaults, overridden by each entry in turn, and checked. Reads no other file.
pub fn settings(entries: &[Entry]) -> Result<Settings> {
    let any_defaults = Settings::default().to_table();
    let entries: Vec<Entry> =
        entries.iter().map(|entry| entry.tidied(&any_defaults)).collect::<Result<_>>()?;
    let given = |key: &str| last(&entries, key);

    let board = given("board").map(Entry::parse).transpose()?.unwrap_or_default();
    let learner = given("learner").map(Entry::parse).transpose()?;
    let opponents: Option<Vec<String>> = given("opponents").map(Entry::parse).transpose()?;
    let meets_others = opponents.map(|names| !names.iter().all(|name| is_self(name)));
    let mut settings =
        Settings::defaults(board, learner, given("from").map(|_| true).or(meets_others));
    if given("from").is_some() {
        (settings.opponents, settings.log) = (Vec::new(), Logging::NONE);
    }

    let mut table = settings.to_table();
    for entry in &entries {
        table.insert(entry.key.clone(), entry.value.clone());
        settings = table.clone().try_into().map_err(|error| entry.wrong_value(&error))?;
    }
    settings.check().map_err(|flaw| {
        let problem = format!("`{}` {}", flaw.key, flaw.problem);
        given(flaw.key).map_or_else(|| usage!("{problem}"), |entry| entry.error(&problem))
    })?;
    Ok(settings)
}

/// Like [`settings`], and also checks the players and the log that they name, starting no program.
pub fn resolve(entries: &[Entry]) -> Result<Settings> {
    let mut settings = settings(entries)?;
    for (key, names) in [("opponents", &settings.opponents), ("rivals", &settings.rivals)] {
        for name in names.iter().filter(|name| !is_self(name)) {
            let checked = Spec::parse(name, Some(settings.board)).map(drop);
            checked.map_err(|error| match (error, last(entries, key)) {
                (Error::Usage(problem), Some(entry)) => entry.error(problem),
                (error, _) => error,
            })?;
        }
    }
    if let Some(path) = &settings.from {
        let count = source::count_games(path, &settings)?;
        settings.games = if last(entries, "games").is_some() { settings.games } else { count };
    }
    Ok(settings)
}

/// The entry that decides a key.
pub fn last<'a>(entries: &'a [Entry], key: &str) -> Option<&'a Entry> {
    entries.iter().rfind(|entry| entry.key == key)
}

/// The flag that sets a key, such as `--learning-rate`.
pub fn flag_of(key: &str) -> String {
    let flag = FLAGS.get_arguments().find(|flag| flag.get_id() == key);
    format!("--{}", flag.and_then(clap::Arg::get_long).unwrap_or(key))
}
