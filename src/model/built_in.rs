//! The trained models inside the binary.

use itertools::Itertools;

use super::Model;
use crate::game::{Board, Mark};

struct BuiltIn {
    name: &'static str,
    /// The boards that it plays on, in words and as a test.
    boards: &'static str,
    fits: fn(Board) -> bool,
    file: &'static [u8],
}

macro_rules! built_in {
    ($name:literal, $file:literal, $boards:literal, $fits:expr) => {
        BuiltIn {
            name: $name,
            boards: $boards,
            fits: $fits,
            file: include_bytes!(concat!("../../models/", $file, ".safetensors")),
        }
    };
}

/// Of those that suit a board, the best comes first.
const MODELS: [BuiltIn; 9] = [
    built_in!("mlp", "mlp", "3x3", is_3x3),
    built_in!("qtable", "qtable", "3x3", is_3x3),
    built_in!("zero", "zero-3x3", "3x3", is_3x3),
    built_in!("zero", "zero-k4", "gomoku with 4 in a row", |board| is_gomoku(board, 4)),
    built_in!("zero", "zero-k5", "gomoku with 5 in a row", |board| is_gomoku(board, 5)
        && !board.restricts(Mark::X)),
    built_in!("zero", "zero-renju", "renju", |board| board.k() == 5 && board.restricts(Mark::X)),
    built_in!("zero", "zero-connect-four", "connect-four", |board| board == Board::connect_four()),
    built_in!("zero", "zero-ultimate", "ultimate", |board| board.source() == "ultimate"),
    built_in!("zero", "zero-4x4x4", "4x4x4", |board| board.source() == "4x4x4"),
];

fn is_3x3(board: Board) -> bool {
    board == Board::default()
}

fn is_gomoku(board: Board, k: usize) -> bool {
    board.k() == k && board.is_gomoku()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    MODELS.iter().map(|model| model.name).dedup()
}

fn named(name: &str) -> impl Iterator<Item = &'static BuiltIn> {
    MODELS.iter().filter(move |model| name.eq_ignore_ascii_case(model.name))
}

/// The model of this name for a board, or with no board its first.
pub fn model(name: &str, board: Option<Board>) -> Option<Model> {
    let built_in = named(name).find(|model| board.is_none_or(model.fits))?;
    Some(Model::decode(built_in.file).expect("the tests load every built-in model"))
}

/// What the models of this name play on. Empty if there is none.
pub fn boards_of(name: &str) -> Vec<&'static str> {
    named(name).map(|model| model.boards).collect()
}

/// The name of the best built-in player for a board. One that searches gets so many simulations.
pub fn strongest(board: Board, simulations: u32) -> String {
    if board.is_small() && !board.has_lines() {
        return "perfect".to_owned();
    }
    trained_players(board, simulations).pop().unwrap_or_else(|| format!("mcts-sharp:{simulations}"))
}

/// The built-in models that stand for a board, the best last. `zero` searches this many
/// simulations, and stands only for boards that have no other.
pub fn trained_players(board: Board, simulations: u32) -> Vec<String> {
    let here = MODELS.iter().rev().filter(|model| (model.fits)(board)).map(|model| model.name);
    let (searching, plain): (Vec<&str>, _) = here.partition(|&name| name == "zero");
    match plain.is_empty() {
        true => searching.iter().map(|name| format!("{name}@{simulations}")).collect(),
        false => plain.into_iter().map(str::to_owned).collect(),
    }
}
