//! A move that the rules force, which a search can play without asking its evaluator.

use crate::game::{Cell, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forced {
    Win(Win),
    /// Any other move loses at once.
    Block(Cell),
}

/// A win by force.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Win {
    pub first: Cell,
    /// The most moves that it takes, counting those of both players.
    pub moves: u8,
}

impl Forced {
    pub fn win_in_one(position: &Position) -> Option<Self> {
        let first = position.winning_cells(position.turn()).first()?;
        Some(Self::Win(Win { first, moves: 1 }))
    }

    pub fn cell(self) -> Cell {
        match self {
            Self::Win(win) => win.first,
            Self::Block(cell) => cell,
        }
    }
}

/// A move that blocks one of the opponent's winning cells, if that is allowed, or else any move. Even
/// a block that comes too late is worth making, since the opponent might miss its win.
pub fn block_or_any_move(position: &Position) -> Cell {
    let blocks = position.winning_cells(position.turn().other());
    let block = blocks.iter().find(|&cell| position.foul(cell).is_none());
    block.or_else(|| position.legal().first()).expect("an unfinished position has a move")
}
