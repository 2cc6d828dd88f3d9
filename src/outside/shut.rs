//! What stands in for `open.rs` where there is no operating system.

use std::path::Path;
use std::sync::Arc;

use crate::error::{Result, usage};
use crate::game::Board;
use crate::model::Model;
use crate::player::{Card, Engine, PolicyTable};
use crate::search::Budget;
use crate::settings::LogHints;

fn refuse<T>(name: impl std::fmt::Display) -> Result<T> {
    Err(usage!("`{name}` is a file or a program, so it needs the `system` feature of noughts"))
}

pub fn exists(_: &Path) -> bool {
    false
}

pub fn board_of_log(_: &Path) -> Option<Board> {
    None
}

pub fn load_model(path: &Path) -> Result<Model> {
    refuse(path.display())
}

pub fn load_card(path: &Path, _: Option<Board>) -> Result<Card> {
    refuse(path.display())
}

pub fn load_policy(path: &Path, _: Option<Board>, _: bool) -> Result<PolicyTable> {
    refuse(path.display())
}

pub fn start_program(line: &str, _: Board, _: Option<Budget>) -> Result<Arc<dyn Engine>> {
    refuse(line)
}

pub fn start_submission(path: &Path, _: Option<&str>, _: Board) -> Result<Arc<dyn Engine>> {
    refuse(path.display())
}

pub fn cycle_games(path: &Path, _: Board, _: &LogHints) -> Result<super::NextGame> {
    refuse(path.display())
}

pub fn count_games(path: &Path, _: Board, _: &LogHints, _: bool) -> Result<u64> {
    refuse(path.display())
}
