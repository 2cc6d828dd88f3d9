//! Listing the games in Python that a command needs, before anything reads their names.

use std::ffi::OsString;

use clap::Command;
use toml::Value;

use super::consent::Consent;
use crate::error::Result;
use crate::formats::config::Document;
use crate::spec;

/// The key of the setting, and the name of the flag.
const BOARD: &str = "board";

/// Lists any game that the command line itself names. A slip in the line is left for its real parsing.
pub fn load_typed(definition: &Command, words: &[OsString]) -> Result<()> {
    let as_text =
        with_board_flags(definition.clone(), |flag| flag.value_parser(clap::value_parser!(String)));
    let Ok(matches) = as_text.try_get_matches_from(words) else { return Ok(()) };
    let typed = matches.subcommand().and_then(|(_, own)| own.try_get_one::<String>(BOARD).ok()?);
    typed
        .filter(|name| spec::is_a_python_game(name))
        .map_or(Ok(()), |name| spec::board(name).map(drop))
}

/// Changes the flag `--board` of every command that has one.
pub fn with_board_flags(definition: Command, change: impl Fn(clap::Arg) -> clap::Arg) -> Command {
    definition.mut_subcommands(|command| {
        command.mut_args(|flag| if flag.get_id() == BOARD { change(flag) } else { flag })
    })
}

/// Lists the games that a file names anywhere, once the user has agreed to run them.
pub fn load_named_in(file: &Document, consent: &Consent) -> Result<()> {
    let entries = file.entries()?;
    let mut names = Vec::new();
    entries.iter().for_each(|entry| find_games(&entry.key, &entry.value, &mut names));
    consent.ask(&file.name, names.iter().cloned())?;
    names.iter().try_for_each(|name| spec::board(name).map(drop))
}

fn find_games(key: &str, value: &Value, names: &mut Vec<String>) {
    match value {
        Value::Table(table) => table.iter().for_each(|(key, value)| find_games(key, value, names)),
        Value::Array(items) => items.iter().for_each(|item| find_games(key, item, names)),
        Value::String(name) if key.eq_ignore_ascii_case(BOARD) && spec::is_a_python_game(name) => {
            names.push(name.clone());
        }
        _ => {}
    }
}
