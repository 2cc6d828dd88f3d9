//! The settings of a run as a form, made from what the run and its learner declare.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::error::{Result, usage};
use crate::game::Board;
use crate::learn::STEP_SIZES;
use crate::report::glossary;
use crate::report::text::row;
use crate::settings::{Declaration, Entry, Syntax};
use crate::spec::{SELF, scripted_players};
use crate::train::{RunSettings, setup};
use crate::wording::{count, excerpt, nearest};

/// The texts that were given for each key. Only a list of players has several.
pub type Typed = BTreeMap<String, Vec<String>>;

/// These are about files, programs and the clock.
const LEFT_OUT: [&str; 17] = [
    "minutes",
    "init",
    "from",
    "first_cell",
    "moves_column",
    "game_column",
    "mark_column",
    "layout",
    "log",
    "timeout",
    "call",
    "marks",
    "form",
    "calls",
    "plots",
    "svg",
    "snapshots",
];

/// The limits that keep a run within the page's gigabyte.
pub const MOST_SOLVED_CELLS: usize = 12;
const MOST_REPLAYED: i64 = 1_000_000;
/// For a table on a large board. A run keeps several copies of it.
const MOST_TABLE_MEGABYTES: i64 = 64;

/// Gravity leaves few positions, and the page lists only a small game of a student's.
pub fn can_be_solved_here(board: Board) -> bool {
    board.is_small()
        && (board.area() <= MOST_SOLVED_CELLS || board.has_gravity() || !board.has_lines())
}

pub fn fields(typed: &Typed) -> Value {
    let given = entries(typed).into_iter().map(|entry| (entry.key, entry.value)).collect();
    let board = typed.get("board").and_then(|texts| texts.last()?.parse().ok()).unwrap_or_default();
    let declared = RunSettings::declarations_for(&given)
        .into_iter()
        .filter(|one| !LEFT_OUT.contains(&one.key));
    json!({
        "fields": Value::from_iter(declared.map(|one| field(one, board))),
        "problem": settings(typed).err().map(|error| error.to_string()),
    })
}

/// Those of a link's keys that are no setting, each with the one that may have been meant.
pub fn strangers(keys: &[String]) -> Value {
    let unknown = keys.iter().filter(|key| !setup::keys().contains(&key.as_str()));
    unknown.map(|key| json!({ "key": key, "meant": nearest(key, setup::keys()) })).collect()
}

fn field(
    Declaration { key, help, syntax, mut choices, default }: Declaration,
    board: Board,
) -> Value {
    if syntax == Syntax::Names {
        let names = scripted_players(board).chain((key == "opponents").then_some(SELF));
        choices.extend(names.map(|name| (name, "")));
    }
    let kind = match syntax {
        Syntax::Names => "several",
        Syntax::Switch => "switch",
        _ if !choices.is_empty() => "choice",
        _ => "text",
    };
    let default = if key == "memory" && !board.is_small() {
        Some(MOST_TABLE_MEGABYTES.into())
    } else {
        default
    };
    let usual = default.as_ref().map_or(Vec::new(), texts);
    let usual = if syntax == Syntax::Numbers { vec![usual.join(",")] } else { usual };
    // The rest tells how to type a flag, and what a field shows anyway.
    let help = help.split(" [default").next().and_then(|help| help.split("; repeat it").next());
    let players = choices.iter().map(|(name, _)| name).filter(|_| key == "opponents").join(" ");
    let help = row![
        format!("{}.", help.unwrap_or_default().trim_end_matches('.')),
        ..glossary::notes(&players).into_iter().map(str::to_owned)
    ];
    json!({
        "key": key,
        "help": help.join(" "),
        "kind": kind,
        "choices": choices,
        "usual": usual,
        "isStepSize": STEP_SIZES.contains(&key),
    })
}

fn texts(value: &toml::Value) -> Vec<String> {
    match value {
        toml::Value::Array(items) => items.iter().flat_map(texts).collect(),
        toml::Value::String(text) => vec![text.clone()],
        other => vec![other.to_string()],
    }
}

fn entries(typed: &Typed) -> Vec<Entry> {
    let entry = |(key, texts): (&String, &Vec<String>)| {
        let given = texts.iter().map(String::as_str).filter(|text| !text.is_empty());
        let value = match key.as_str() {
            "opponents" | "rivals" => given.collect_vec().into(),
            _ => texts.last().cloned().unwrap_or_default().into(),
        };
        Entry { key: key.clone(), value, origin: key.clone() }
    };
    typed.iter().map(entry).collect()
}

/// The checked settings, if the page has room for them. An error about one begins with its key and a colon.
pub fn settings(typed: &Typed) -> Result<RunSettings> {
    if let Some(key) = typed.keys().find(|key| LEFT_OUT.contains(&key.as_str())) {
        return Err(usage!("`{}` is a setting of the command line alone", excerpt(key)));
    }
    if let Some(empty) = entries(typed).iter().find(|entry| entry.value.as_str() == Some("")) {
        return Err(empty.error("its box is empty; type a value"));
    }
    let settings = setup::settings(&entries(typed))?;
    setup::check_typed(&entries(typed), &settings)?;
    let board = settings.board;
    let fix = "the command line has no such limit";
    if board.is_small() && !can_be_solved_here(board) {
        return Err(usage!(
            "board: judging {board} exactly needs more than the page's 1 GB of memory; {fix}"
        ));
    }
    let mut entries = entries(typed);
    let mut limits = vec![("replay", MOST_REPLAYED)];
    if settings.values().contains_key("memory") && !board.is_small() {
        let usual = Entry {
            key: "memory".to_owned(),
            value: MOST_TABLE_MEGABYTES.into(),
            origin: "memory".to_owned(),
        };
        entries.insert(0, usual);
        limits.push(("memory", MOST_TABLE_MEGABYTES));
    }
    let settings = setup::resolve(&entries, &[])?;
    let is_passed = |&(key, most): &(&str, i64)| {
        settings.values().get(key).and_then(toml::Value::as_integer) > Some(most)
    };
    match limits.into_iter().find(is_passed) {
        Some((key, most)) => Err(usage!(
            "{key}: it can be at most {} in the page's 1 GB of memory; {fix}",
            count(most)
        )),
        None => Ok(settings),
    }
}
