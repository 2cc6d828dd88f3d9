//! JSON records of games as the rows of a table, so that they are read just as a CSV file's are.

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::json::{self, JsonStart};
use super::names::{is_game_name, is_list_name};
use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::formats::csv::read::CsvRow;

/// A document's text is held in memory whole. JSON Lines stream, and have no such limit.
const LARGEST_DOCUMENT_MEGABYTES: u64 = 64;
const LARGEST_RECORD: usize = 1 << 20;

/// The columns are the keys of this many records.
const RECORDS_NAMED: usize = 1000;
const MOST_COLUMNS: usize = 1000;

/// The column that tells apart games whose moves are nested in them.
const NESTED_GAME: &str = "game_id";

type JsonRecord = Map<String, Value>;
type JsonValues = Box<dyn Iterator<Item = Result<(u64, Option<String>, Value)>>>;

#[derive(Clone, Copy, PartialEq)]
pub struct Json {
    /// A record on each line. Otherwise an array of records, or an object that holds them.
    pub is_lines: bool,
    skipped: usize,
}

impl Json {
    /// `None` if the file is no JSON.
    pub fn of(file: &TextFile) -> Result<Option<Self>> {
        Ok(JsonStart::of(file)?.map(|JsonStart { skipped, first_line, goes_on }| Self {
            is_lines: goes_on && serde_json::from_str::<&RawValue>(&first_line).is_ok(),
            skipped,
        }))
    }

    /// The header, as row 0, and then a row for each record.
    pub fn rows(self, file: &TextFile) -> Result<impl Iterator<Item = Result<CsvRow>> + use<>> {
        let values =
            if self.is_lines { lines(file, self.skipped)? } else { document(file, self.skipped)? };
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

fn lines(file: &TextFile, skipped: usize) -> Result<JsonValues> {
    let path = file.path.clone();
    let lines = file.lines()?.skip(skipped).filter_ok(|(_, line)| !json::is_remark(line));
    Ok(Box::new(lines.map(move |line| {
        let (number, line) = line?;
        let broken = |error: serde_json::Error| {
            let problem = format!("is no JSON record (see its column {})", error.column());
            Error::file(&path, format!("line {number} {problem}"))
        };
        Ok((number, None, serde_json::from_str(&line).map_err(broken)?))
    })))
}

/// Only where each record stands is kept. It is parsed when its turn comes.
fn document(file: &TextFile, skipped: usize) -> Result<JsonValues> {
    let text = json::text(file, skipped, LARGEST_DOCUMENT_MEGABYTES)?;
    let path = file.path.clone();
    let broken = move |problem: String| Error::file(&path, problem);
    let mut spans = Vec::new();
    for value in serde_json::Deserializer::from_str(&text).into_iter() {
        let value = value.map_err(|error| broken(format!("its JSON is broken: {error}")))?;
        games_in(value, &mut |key, game: &RawValue| {
            let start = game.get().as_ptr().addr() - text.as_ptr().addr();
            spans.push((key.map(Box::new), start as u32..(start + game.get().len()) as u32));
        });
    }
    Ok(Box::new(spans.into_iter().zip(1..).map(move |((key, span), place)| {
        if span.len() > LARGEST_RECORD {
            return Err(broken(format!("record {place} is over the limit of 1 MB")));
        }
        let value = serde_json::from_str(&text[span.start as usize..span.end as usize]);
        Ok((
            place,
            key.map(|key| *key),
            value.map_err(|error| broken(format!("record {place} is broken: {error}")))?,
        ))
    })))
}

/// Shows each record of a document to `found`, with its key if it has one.
fn games_in<'a>(document: &'a RawValue, found: &mut impl FnMut(Option<String>, &'a RawValue)) {
    let is_nested = |text: &str| text.trim_start().starts_with(['[', '{']);
    let holds_games = |(key, value): &(&String, &&RawValue)| {
        !is_list_name(key) && value.get().strip_prefix('[').is_some_and(is_nested)
    };
    let text = document.get();
    if text.contains(['"', '{']) || text.matches('[').nth(1).is_some() {
        if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text) {
            return items.into_iter().for_each(|item| found(None, item));
        }
        let keys: IndexMap<String, &RawValue> = serde_json::from_str(text).unwrap_or_default();
        if let Ok((_, games)) = keys.iter().filter(holds_games).exactly_one() {
            return games_in(games, found);
        } else if keys.len() > 1 && keys.values().all(|value| is_nested(value.get())) {
            return keys.into_iter().for_each(|(key, game)| found(Some(key), game));
        }
    }
    found(None, document);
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
