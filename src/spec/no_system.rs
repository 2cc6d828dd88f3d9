//! What stands in for `system.rs` where there is no operating system.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Result, usage};
use crate::game::{Board, KInARow};
use crate::model::Model;
use crate::player::{Card, Engine, HandedIn, PolicyTable, Script};
use crate::search::Budget;
use crate::settings::Calls;

fn refuse<T>(name: impl std::fmt::Display) -> Result<T> {
    Err(usage!("`{name}` is a file or a program, so it needs the `system` feature of noughts"))
}

pub fn exists(_: &Path) -> bool {
    false
}

pub fn load_game(path: &str) -> Result<Board> {
    refuse(path)
}

pub fn load_model(path: &Path) -> Result<Model> {
    refuse(path.display())
}

pub fn load_card(path: &Path, _: Option<Board>) -> Result<Card> {
    refuse(path.display())
}

pub fn load_policy(path: &Path, _: &str, _: Option<Board>, _: bool) -> Result<PolicyTable> {
    refuse(path.display())
}

pub fn start_program(line: &str, _: Board, _: Option<Budget>) -> Result<Arc<dyn Engine>> {
    refuse(line)
}

pub fn start_submission(
    _: &str,
    file: HandedIn,
    _: KInARow,
    _: &Calls,
    _: Duration,
) -> Result<Box<dyn Script>> {
    refuse(file.path.display())
}
