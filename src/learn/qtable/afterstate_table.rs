//! The values of `qtable`, and how it plays by them.
//!
//! A move's values are filed under its *afterstate*, the position that it leads to. So moves that reach
//! the same position share one row.

use ndarray::Array1;
use rand::RngExt;

use crate::game::{Cell, Graph, MOST_CELLS, Node, Position};
use crate::learn::estimate::{Chooser, Estimate};
use crate::network::Tensors;
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;

#[derive(Clone)]
pub struct AfterstateTable {
    pub graph: &'static Graph,
    /// With symmetry, each position's row. Without, every position has its own.
    shared_rows: Option<&'static [u32]>,
    pub estimates: Vec<Estimate>,
    chooser: Chooser,
}

impl AfterstateTable {
    pub fn new(graph: &'static Graph, symmetry: bool, chooser: Chooser) -> Self {
        let shared_rows = symmetry.then(|| graph.symmetry_classes());
        let last_shared_row = shared_rows.and_then(|rows| rows.iter().max());
        let rows = last_shared_row.map_or(graph.len(), |&last| last as usize + 1);
        Self { graph, shared_rows, estimates: vec![Estimate::default(); rows], chooser }
    }

    pub fn row(&self, afterstate: Node) -> usize {
        self.shared_rows.map_or(afterstate.index(), |rows| rows[afterstate.index()] as usize)
    }

    /// What the move that led to this position is worth to its maker.
    pub fn estimate(&self, afterstate: Node) -> Estimate {
        self.estimates[self.row(afterstate)]
    }

    pub fn estimates_of_moves(&self, node: Node) -> impl Iterator<Item = (Cell, Estimate)> + Clone {
        self.graph.moves(node).map(|(cell, child)| (cell, self.estimate(child)))
    }

    /// What a position is worth to the player to move.
    pub fn value(&self, node: Node) -> Estimate {
        self.chooser.value(self.graph.children(node).iter().map(|&child| self.estimate(child)))
    }

    /// One of the best moves, at random.
    pub fn greedy_move(&self, node: Node, rng: &mut Rng) -> Cell {
        let children = self.graph.children(node);
        let is_best = self.chooser.is_best(children.iter().map(|&child| self.estimate(child)));
        let mut best = [node; MOST_CELLS];
        let mut count = 0;
        for &child in children {
            // Always writing and only sometimes advancing avoids a branch that cannot be predicted.
            best[count] = child;
            count += usize::from(is_best(self.estimate(child)));
        }
        self.graph.move_between(node, best[rng.random_range(0..count as u32) as usize])
    }

    /// A shared row is stored under the lowest code of its positions.
    pub fn tensors(&self) -> Tensors {
        let mut codes = Array1::from_elem(self.estimates.len(), u32::MAX);
        for node in self.graph.nodes() {
            let lowest = &mut codes[self.row(node)];
            *lowest = self.graph.code(node).min(*lowest);
        }
        let column = |value: fn(&Estimate) -> f32| self.estimates.iter().map(value).collect();
        let mut tensors = Tensors::of_positions(codes);
        tensors.put_floats("worst_case", column(|estimate| estimate.worst_case));
        tensors.put_floats("average", column(|estimate| estimate.average));
        tensors
    }

    /// Undoes [`tensors`](Self::tensors).
    pub fn fill(&mut self, mut tensors: Tensors) -> Result<(), String> {
        let nodes = tensors.take_positions(self.graph)?;
        let worst_cases = tensors.take_floats("worst_case", nodes.len())?;
        let averages = tensors.take_floats("average", nodes.len())?;
        for ((node, worst_case), average) in nodes.into_iter().zip(worst_cases).zip(averages) {
            let row = self.row(node);
            self.estimates[row] = Estimate { worst_case, average };
        }
        Ok(())
    }
}

impl Policy for AfterstateTable {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.chooser.best(self.estimates_of_moves(self.graph.node(position))))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        Some(self.chooser.reason(self.estimates_of_moves(self.graph.node(position))))
    }
}
