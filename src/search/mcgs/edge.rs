//! An edge of the graph: a move, with its own visit count.

use crate::game::Cell;
use crate::search::proof::Proof;

/// Its value and proof are for the player who makes the move. They are copied from the node that it
/// leads to, each time that a simulation comes back along it.
#[derive(Clone)]
pub struct Edge {
    pub cell: Cell,
    pub prior: f32,
    pub visits: u32,
    pub value: f32,
    pub proof: Option<Proof>,
    /// Its weight in the value of the node that it leaves.
    pub weight: f32,
    /// The index of the node that it leads to. No move leads to the root, so 0 stands for none.
    child: u32,
}

impl Edge {
    pub fn new(cell: Cell, prior: f32) -> Self {
        Self { cell, prior, visits: 0, value: 0.0, proof: None, weight: 0.0, child: 0 }
    }

    /// The first move of a forced win.
    pub fn winning(cell: Cell, proof: Proof) -> Self {
        Self { proof: Some(proof), ..Self::new(cell, 1.0) }
    }

    pub fn child(&self) -> Option<usize> {
        (self.child > 0).then_some(self.child as usize)
    }

    pub fn set_child(&mut self, child: usize) {
        self.child = child as u32;
    }

    pub fn forget_child(&mut self) {
        self.child = 0;
    }

    /// Counts a visit as a loss until its simulation comes back, so that others go elsewhere meanwhile.
    pub fn add_virtual_loss(&mut self) {
        self.visits += 1;
        self.value -= (self.value + 1.0) / self.visits as f32;
    }

    pub fn is_lost(&self) -> bool {
        self.proof.is_some_and(Proof::is_loss)
    }
}
