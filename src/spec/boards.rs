//! The name of a board, which may be that of a game in Python.

use super::system;
use crate::error::Result;
use crate::game::{Board, PYTHON};

/// The board that the command line knows by this name.
///
/// Unlike parsing a name, this also takes `python:PATH`, and then runs that file to list its game.
pub fn board(name: &str) -> Result<Board> {
    match python_file(name) {
        Some(path) => system::load_game(path),
        None => name.parse(),
    }
}

pub fn is_a_python_game(name: &str) -> bool {
    python_file(name).is_some()
}

fn python_file(name: &str) -> Option<&str> {
    let (prefix, path) = name.trim().split_at_checked(PYTHON.len())?;
    prefix.eq_ignore_ascii_case(PYTHON).then_some(path)
}
