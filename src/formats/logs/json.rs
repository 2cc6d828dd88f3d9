//! JSON records as the rows of a table, so that they are read just as a CSV file's are.

use std::io::{BufRead, Read};

use itertools::Itertools;
use serde_json::{Map, Value};

use super::names::{is_game_name, is_list_name};
use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::formats::csv::read::CsvRow;

/// A document is held in memory whole. JSON Lines stream, and have no such limit.
const LARGEST_DOCUMENT_MEGABYTES: u64 = 64;
const LONGEST_LINE: u64 = 1 << 20;

/// The columns are the keys of this many records.
const RECORDS_NAMED: usize = 1000;
const MOST_COLUMNS: usize = 1000;

/// The column that tells apart games whose moves are nested in them.
const NESTED_GAME: &str = "game_id";

type JsonRecord = Map<String, Value>;
type JsonValues = Box<dyn Iterator<Item = Result<(u64, Option<String>, Value)>>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Json {
    /// A record on each line.
    Lines,
    /// An array of records, or an object that holds them.
    Document,
}

impl Json {
    /// The kind of JSON that a file is, if it is any.
    pub fn of(file: &TextFile) -> Result<Option<Self>> {
        let lines = file.read()?.take(LONGEST_LINE).lines().map_while(Result::ok);
        let start: Vec<String> = lines.filter(|line| !line.trim().is_empty()).take(2).collect();
        let Some(first) = start.first().filter(|line| line.trim().starts_with(['{', '['])) else {
            return Ok(None);
        };
        Ok(match serde_json::from_str::<Value>(first) {
            Ok(_) if start.len() > 1 => Some(Self::Lines),
            // Such as `[(0, 1), (1, 1)]`, or a row that only starts with a list.
            Err(error)
                if !error.is_eof() && first.trim().starts_with('[') && !first.contains('{') =>
            {
                None
            }
            _ => Some(Self::Document),
        })
    }

    /// The header, as row 0, and then a row for each record.
    pub fn rows(self, file: &TextFile) -> Result<impl Iterator<Item = Result<CsvRow>> + use<>> {
        let values = if self == Self::Lines { lines(file)? } else { document(file)? };
        let records_of = |(place, id, value): (u64, Option<String>, Value)| {
            let records = flatten(value, id.unwrap_or(place.to_string()));
            records.into_iter().map(move |record| (place, record))
        };
        let mut records = values.map_ok(records_of).flatten_ok();
        let first: Vec<(u64, JsonRecord)> =
            records.by_ref().take(RECORDS_NAMED).collect::<Result<_>>()?;
        let names = first.iter().flat_map(|(_, record)| record.keys()).unique().take(MOST_COLUMNS);
        let header = CsvRow { fields: names.cloned().collect(), ..CsvRow::default() };
        let names = header.fields.clone();
        let row = move |(line, record): (u64, JsonRecord)| {
            let fields =
                names.iter().map(|name| record.get(name).map_or(String::new(), text)).collect();
            CsvRow { line, fields, is_comment: false }
        };
        Ok(std::iter::once(Ok(header)).chain(first.into_iter().map(Ok).chain(records).map_ok(row)))
    }
}

fn lines(file: &TextFile) -> Result<JsonValues> {
    let path = file.path.clone();
    let lines = file
        .lines()?
        .filter_ok(|(_, line)| !matches!(line.trim_ascii().as_bytes(), [] | [b'#', ..]));
    Ok(Box::new(lines.map(move |line| {
        let (number, line) = line?;
        let broken = |error: serde_json::Error| {
            let problem = format!("is no JSON record (see its column {})", error.column());
            Error::file(&path, format!("line {number} {problem}"))
        };
        Ok((number, None, serde_json::from_str(&line).map_err(broken)?))
    })))
}

fn document(file: &TextFile) -> Result<JsonValues> {
    let text = file.read_all(LARGEST_DOCUMENT_MEGABYTES)?;
    let parsed =
        serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<Vec<Value>, _>>();
    let parsed =
        parsed.map_err(|error| Error::file(&file.path, format!("its JSON is broken: {error}")))?;
    let numbered = parsed.into_iter().flat_map(games_in).zip(1..);
    Ok(Box::new(numbered.map(|((id, value), place)| Ok((place, id, value)))))
}

/// The records of a document, each with its key if it has one.
fn games_in(document: Value) -> Vec<(Option<String>, Value)> {
    let is_nested = |value: &Value| value.is_array() || value.is_object();
    let holds_games = |(key, value): &(&String, &Value)| {
        !is_list_name(key)
            && value.as_array().is_some_and(|items| items.first().is_some_and(is_nested))
    };
    match document {
        Value::Array(items) if items.iter().any(|item| !item.is_number()) => {
            items.into_iter().map(|item| (None, item)).collect()
        }
        Value::Object(mut keys) if keys.iter().filter(holds_games).count() == 1 => {
            let key = keys.iter().find(holds_games).map(|(key, _)| key.clone());
            key.and_then(|key| keys.remove(&key)).map(games_in).unwrap_or_default()
        }
        Value::Object(keys) if keys.len() > 1 && keys.values().all(is_nested) => {
            keys.into_iter().map(|(key, game)| (Some(key), game)).collect()
        }
        single => vec![(None, single)],
    }
}

/// One record, or if its moves are records of their own, one for each beside the game's keys.
fn flatten(value: Value, id: String) -> Vec<JsonRecord> {
    let record = match value {
        Value::Object(record) => record,
        list => JsonRecord::from_iter([("moves".to_owned(), list)]),
    };
    let mut game = JsonRecord::new();
    for (key, value) in record {
        match value {
            Value::Object(inner) => game.extend(inner),
            value => drop(game.insert(key, value)),
        }
    }
    let is_records = |value: &Value| {
        value.as_array().is_some_and(|items| items.first().is_some_and(Value::is_object))
    };
    let nested = game.iter().filter(|(_, value)| is_records(value)).map(|(key, _)| key.clone());
    let nested =
        nested.min_by_key(|key| !is_list_name(key)).and_then(|key| game.shift_remove(&key));
    let Some(Value::Array(moves)) = nested else { return vec![game] };
    let own_id = game.iter().find(|(key, _)| is_game_name(key)).map(|(_, id)| id.clone());
    game.shift_insert(0, NESTED_GAME.to_owned(), own_id.unwrap_or(id.into()));
    let with_game = |one: Value| {
        let own = flatten(one, String::new()).into_iter().take(1).flatten();
        game.clone().into_iter().chain(own).collect()
    };
    moves.into_iter().map(with_game).collect()
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}
