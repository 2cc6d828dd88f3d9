//! A position as a network's input, always from the side of the player to move.

use super::tuning::Inputs;
use crate::game::{Board, Position};

impl Inputs {
    pub(super) fn size(self, board: Board) -> usize {
        let per_line = if self == Self::Lines { 2 * (board.k() - 1) } else { 0 };
        2 * board.area() + per_line * board.lines().len()
    }

    /// The inputs that are 1 in an unfinished position. All others are 0.
    pub(super) fn active(self, position: &Position) -> Vec<usize> {
        let board = position.board();
        let (mine, theirs) =
            (position.marks(position.turn()), position.marks(position.turn().other()));
        let mut active = Vec::with_capacity(board.area() + board.lines().len());
        active.extend(mine.iter().map(|cell| cell.index()));
        active.extend(theirs.iter().map(|cell| board.area() + cell.index()));
        if self == Self::Lines {
            let counts = board.k() - 1;
            for (index, &line) in board.lines().iter().enumerate() {
                let first = 2 * board.area() + 2 * counts * index;
                match ((line & mine).non_empty(), (line & theirs).non_empty()) {
                    (Some(marks), None) => active.push(first + marks.len() - 1),
                    (None, Some(marks)) => active.push(first + counts + marks.len() - 1),
                    _ => {}
                }
            }
        }
        active
    }
}
