//! A move, and what the simulations through it have found.

use std::ops::Range;

use crate::game::Cell;

/// A proven win is worth this, less the number of moves that it takes from the root.
pub const PROVEN_WIN: i16 = 1000;

/// A move in the tree. Values are for the player who makes it.
#[derive(Clone)]
pub struct TreeNode {
    pub cell: Cell,
    pub prior: f32,
    pub visits: u32,
    pub total: f32,
    pub proof: Option<i16>,
    pub first_child: u32,
    pub child_count: u16,
}

impl TreeNode {
    pub fn new(cell: Cell, prior: f32) -> Self {
        Self { cell, prior, visits: 0, total: 0.0, proof: None, first_child: 0, child_count: 0 }
    }

    /// A move as another search found it.
    pub fn with_mean(cell: Cell, prior: f32, visits: u32, value: f32, proof: Option<i16>) -> Self {
        Self { visits, total: value * visits as f32, proof, ..Self::new(cell, prior) }
    }

    /// The proven result, or else the mean of the simulations, if there were any.
    pub fn value(&self) -> Option<f32> {
        let mean = || (self.visits > 0).then(|| self.total / self.visits as f32);
        self.proof.map(|proof| f32::from(proof.signum())).or_else(mean)
    }

    pub fn is_lost(&self) -> bool {
        self.proof.is_some_and(|proof| proof < 0)
    }

    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }
}
