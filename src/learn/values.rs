//! Rewards, and picking moves by their values.

use crate::game::{Board, Cell, CellSet, Outcome};
use crate::nn::highest;

/// What a finished game pays the player who made its last move.
pub fn reward(board: Board, outcome: Outcome) -> f32 {
    match outcome {
        Outcome::Draw => 0.0,
        Outcome::Win(_) if board.line_wins() => 1.0,
        Outcome::Win(_) => -1.0,
    }
}

/// The moves with the highest value. Some are left even if a diverged network gives only NaN.
pub fn argmax(values: &[(Cell, f32)]) -> CellSet {
    let top = highest(values.iter().map(|&(_, value)| value));
    let is_beaten = |value: f32| value < top;
    values.iter().filter(|&&(_, value)| !is_beaten(value)).map(|&(cell, _)| cell).collect()
}

/// A number for each move, as a [`Reason`](crate::player::Reason) holds it.
pub fn to_f64(values: impl IntoIterator<Item = (Cell, f32)>) -> Vec<(Cell, f64)> {
    values.into_iter().map(|(cell, value)| (cell, value.into())).collect()
}
