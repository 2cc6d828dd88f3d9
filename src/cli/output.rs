//! Standard output, whose failures are errors and not panics.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::Board;
use crate::report::glossary;
use crate::spec;
use crate::wording::shell_word;
use crate::wording::{printable, to_pretty_json};

pub fn failed(source: io::Error) -> Error {
    Error::io("write to", Path::new("standard output"))(source)
}

/// Prints a line.
pub fn say(text: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{}", printable(&text.to_string())).map_err(failed)
}

/// Prints a result: as JSON, or else as its `text` with the terms explained.
pub fn show<T: Serialize>(
    record: &T,
    as_json: bool,
    text: impl FnOnce(&T) -> String,
) -> Result<()> {
    let json = || to_pretty_json(record);
    if as_json {
        writeln!(io::stdout(), "{}", json()).map_err(failed)
    } else {
        say(glossary::annotated(&text(record)))
    }
}

/// A path as one word of a command that the user can paste, which no player's name can shadow.
pub fn path_word(path: &Path) -> String {
    let is_bare = path.components().count() == 1 || path.to_string_lossy().starts_with('-');
    let path = if is_bare { Path::new(".").join(path) } else { path.to_owned() };
    shell_word(&path.to_string_lossy()).unwrap_or_else(|| "FOLDER".to_owned())
}

/// How to call this program again.
pub fn program() -> &'static str {
    let by_cargo = std::env::var("CARGO_PKG_NAME").is_ok_and(|package| package == "noughts");
    if by_cargo { "cargo run --release --" } else { "noughts" }
}

/// A seed that differs from one call to the next.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(0)
}

/// Once a result is out, fails if any of its players did.
pub fn fail_with(mut complaints: impl Iterator<Item = String>) -> Result<()> {
    let all = complaints.join("\nerror: ");
    if all.is_empty() { Ok(()) } else { Err(Error::Failed(all)) }
}

/// What to add to a command on this board, if no file can bring it: a game in Python must be named.
pub fn board_flag(board: Board) -> String {
    match board.source() {
        source if spec::is_a_python_game(&source) => {
            format!(" --board {}", shell_word(&source).unwrap_or_else(|| "GAME".to_owned()))
        }
        _ => String::new(),
    }
}
