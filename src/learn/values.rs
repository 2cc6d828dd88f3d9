//! Picking moves by their values.

use crate::game::{Cell, CellSet};
use crate::nn::highest;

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
