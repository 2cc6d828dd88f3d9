//! Rule cards as TOML files that a person can read and edit.

use std::path::Path;

use itertools::Itertools;
use toml::{Table, Value};

use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::game::{Board, Position};
use crate::player::{Card, Exception, RulePolicy};
use crate::settings::SettingType;
use crate::wording::{excerpt, unknown};

const LARGEST_MEGABYTES: u64 = 64;

type Problem = Box<dyn std::error::Error>;

/// Reads a card for the board that it names, or else for `board`.
pub fn load(path: &Path, board: Option<Board>) -> Result<Card> {
    let text = TextFile::open(path)?.read_all(LARGEST_MEGABYTES)?;
    let keys: Table = text.parse().map_err(|error: toml::de::Error| {
        let line = 1 + text[..error.span().map_or(0, |span| span.start)].matches('\n').count();
        Error::file(path, format!("line {line}: {}", error.message()))
    })?;
    read(keys, board).map_err(|problem| Error::file(path, problem))
}

fn read(keys: Table, board: Option<Board>) -> Result<Card, Problem> {
    let keys = known(keys, &["board", "rules", "mirrors", "exception"])?;
    let rules: Vec<String> =
        get(&keys, "rules")?.ok_or("it has no `rules`, so it is no rule card")?;
    let rules = RulePolicy::parse(&rules.join(","))?;
    let board = get(&keys, "board")?.or(board).unwrap_or_default();
    let mut card =
        Card::new(board.for_lines("a rule card")?, rules, get(&keys, "mirrors")?.unwrap_or(true));
    let wrong = "write each exception under a line `[[exception]]`";
    let Some(exceptions) = keys.get("exception") else { return Ok(card) };
    for (table, number) in exceptions.as_array().ok_or(wrong)?.iter().zip(1..) {
        let added =
            exception(table.as_table().ok_or(wrong)?, board).and_then(|it| Ok(card.add(it)?));
        added.map_err(|problem| format!("exception {number}: {problem}"))?;
    }
    Ok(card)
}

fn exception(keys: &Table, board: Board) -> Result<Exception, Problem> {
    let keys = known(keys.clone(), &["position", "play", "why"])?;
    let position: String = get(&keys, "position")?.ok_or("it has no `position`")?;
    let play = keys.get("play").ok_or("it has no `play`")?;
    let cells = play.as_array().map_or(std::slice::from_ref(play), Vec::as_slice).iter();
    let cell = |cell: &Value| board.parse_cell(cell.to_string().trim_matches('"'));
    Ok(Exception {
        position: Position::parse(&position, board)?,
        play: cells.map(cell).collect::<Result<_>>()?,
        why: get(&keys, "why")?.unwrap_or_default(),
    })
}

/// The keys in lowercase, if all are known.
fn known(keys: Table, names: &[&str]) -> Result<Table, String> {
    let checked = |(key, value): (String, Value)| match key.to_lowercase() {
        key if names.contains(&key.as_str()) => Ok((key, value)),
        _ => Err(unknown("key", &key, names)),
    };
    keys.into_iter().map(checked).collect()
}

fn get<T: SettingType>(keys: &Table, key: &str) -> Result<Option<T>, String> {
    let read = |value| {
        T::read(value).map_err(|why| {
            format!("`{key}` cannot be {}: {why}", excerpt(&Value::to_string(value)))
        })
    };
    keys.get(key).map(read).transpose()
}

const INTRODUCTION: &str = "\
# A noughts rule card. The first rule that offers a cell decides, unless an exception says what to
# play. Cells count from 1 in reading order. With `mirrors`, an exception covers its mirror images.
";

pub fn text(card: &Card) -> String {
    let rules = toml::Value::from(card.rules.names().collect_vec());
    let mut text = format!(
        "{INTRODUCTION}board = \"{}\"\nrules = {rules}\nmirrors = {}\n",
        card.board, card.mirrors
    );
    for Exception { position, play, why } in card.exceptions() {
        let spaced = |row: &str| format!("  {}\n", row.chars().join(" "));
        let rows = position.to_string().split('/').map(spaced).join("");
        let play = play.iter().join(", ");
        let why = toml::Value::from(why.as_str());
        text += &format!(
            "\n[[exception]]\nposition = \"\"\"\n{rows}\"\"\"\nplay = [{play}]\nwhy = {why}\n"
        );
    }
    text
}
