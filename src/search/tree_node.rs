//! A node of a search tree: a move, and what the simulations through it have found.

use std::ops::{Neg, Range};

use super::proof::Proof;
use crate::game::Cell;

/// Its values are for the player who made its move, so a parent picks the child with the highest.
#[derive(Clone)]
pub struct TreeNode {
    /// The move that leads here. That of the root means nothing.
    pub cell: Cell,
    /// P, the probability that the evaluator gave the move.
    pub prior: f32,
    /// N, the simulations that have passed through it.
    pub visits: u32,
    /// W, the sum of their values.
    pub total_value: f32,
    pub proof: Option<Proof>,
    /// A node's children lie side by side in the tree's list of nodes.
    first_child: u32,
    child_count: u16,
}

impl TreeNode {
    pub fn new(cell: Cell, prior: f32) -> Self {
        Self {
            cell,
            prior,
            visits: 0,
            total_value: 0.0,
            proof: None,
            first_child: 0,
            child_count: 0,
        }
    }

    pub fn root() -> Self {
        Self::new(Cell::from_index(0), 1.0)
    }

    /// The same node with the findings of another search.
    pub fn with_findings(self, visits: u32, mean_value: f32, proof: Option<Proof>) -> Self {
        Self { visits, total_value: mean_value * visits as f32, proof, ..self }
    }

    /// Q: the proven result, or else the mean value of the simulations, if there were any.
    pub fn value(&self) -> Option<f32> {
        let mean = || (self.visits > 0).then(|| self.total_value / self.visits as f32);
        self.proof.map(Proof::value).or_else(mean)
    }

    pub fn is_lost(&self) -> bool {
        self.proof.is_some_and(Proof::is_loss)
    }

    pub fn is_leaf(&self) -> bool {
        self.child_count == 0
    }

    pub fn children(&self) -> Range<usize> {
        let first = self.first_child as usize;
        first..first + usize::from(self.child_count)
    }

    pub fn set_children(&mut self, children: Range<usize>) {
        self.first_child = children.start as u32;
        self.child_count = children.len() as u16;
    }
}

/// The same node with its values for the other player.
impl Neg for TreeNode {
    type Output = Self;

    fn neg(self) -> Self {
        Self { total_value: -self.total_value, proof: self.proof.map(Neg::neg), ..self }
    }
}
