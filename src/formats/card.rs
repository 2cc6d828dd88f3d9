//! Rule cards as TOML files that a person can read and edit.

use std::path::Path;

use itertools::Itertools;
use toml::{Table, Value};

use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::game::{Board, Position};
use crate::player::{Card, Exception, RulePolicy};
use crate::settings::SettingType;
use crate::wording::unknown;

const LARGEST_MEGABYTES: u64 = 64;

/// Reads a card for the board that it names, or else for `board`.
pub fn load(path: &Path, board: Option<Board>) -> Result<Card> {
    let text = TextFile::open(path)?.read_all(LARGEST_MEGABYTES)?;
    let keys: Table = text.parse().map_err(|error| Error::file(path, error))?;
    read(keys, board).map_err(|problem| Error::file(path, problem))
}

fn read(keys: Table, board: Option<Board>) -> Result<Card, String> {
    let keys = known(keys, &["board", "rules", "mirrors", "exception"])?;
    let rules: Vec<String> =
        get(&keys, "rules")?.ok_or("it has no `rules`, so it is no rule card")?;
    let rules = RulePolicy::parse(&rules.join(",")).map_err(|error| error.to_string())?;
    let board = get(&keys, "board")?.or(board).unwrap_or_default();
    let mut card = Card::new(board, rules, get(&keys, "mirrors")?.unwrap_or(true));
    let wrong = "write each exception under a line `[[exception]]`";
    let exceptions = keys
        .get("exception")
        .map_or(Ok(&[][..]), |all| all.as_array().map(Vec::as_slice).ok_or(wrong))?;
    for (table, number) in exceptions.iter().zip(1..) {
        let added = exception(table.as_table().ok_or(wrong)?, board)
            .and_then(|exception| card.add(exception).map_err(|error| error.to_string()));
        added.map_err(|problem| format!("exception {number}: {problem}"))?;
    }
    Ok(card)
}

fn exception(keys: &Table, board: Board) -> Result<Exception, String> {
    let keys = known(keys.clone(), &["position", "play", "why"])?;
    let position: String = get(&keys, "position")?.ok_or("it has no `position`")?;
    let play = keys.get("play").ok_or("it has no `play`")?;
    let cells = play.as_array().map_or(std::slice::from_ref(play), Vec::as_slice).iter();
    let cell = |cell: &Value| board.parse_cell(cell.to_string().trim_matches('"'));
    Ok(Exception {
        position: Position::parse(&position, board).map_err(|error| error.to_string())?,
        play: cells.map(cell).collect::<Result<_>>().map_err(|error| error.to_string())?,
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
    keys.get(key)
        .map(|value| T::read(value).map_err(|why| format!("`{key}` cannot be {value}: {why}")))
        .transpose()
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
        let (play, why) = (play.iter().join(", "), toml::Value::from(why.as_str()));
        text += &format!(
            "\n[[exception]]\nposition = \"\"\"\n{rows}\"\"\"\nplay = [{play}]\nwhy = {why}\n"
        );
    }
    text
}
