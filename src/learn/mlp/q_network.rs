//! The network of `mlp`, and how it plays by it.
//!
//! It has two outputs for each cell: first all the worst cases, and then all the averages.

use crate::game::{Canonical, Cell, CellSet, Position};
use crate::learn::estimate::{Chooser, Estimate};
use crate::network::Layout;
use crate::nn::DenseNetwork;
use crate::player::{Moves, Policy, Reason};

#[derive(Clone)]
pub struct QNetwork {
    pub layout: Layout,
    pub chooser: Chooser,
    pub weights: DenseNetwork,
}

impl QNetwork {
    pub fn outputs(&self, canonical: &Canonical) -> Vec<f32> {
        self.layout.outputs(&self.weights, &canonical.position)
    }

    pub fn best_moves(&self, position: &Position, canonical: &Canonical) -> CellSet {
        self.chooser.best(self.estimates(position, canonical).into_iter())
    }

    fn estimates(&self, position: &Position, canonical: &Canonical) -> Vec<(Cell, Estimate)> {
        let outputs = self.outputs(canonical);
        canonical.of_legal_moves(position, |index| estimate(&outputs, index))
    }
}

/// The value of a position's best move, held to the range of real returns.
pub fn position_value(chooser: Chooser, outputs: &[f32], legal: CellSet) -> Estimate {
    let best = chooser.value(legal.iter().map(|cell| estimate(outputs, cell.index())));
    Estimate {
        worst_case: best.worst_case.clamp(-1.0, 1.0),
        average: best.average.clamp(-1.0, 1.0),
    }
}

fn estimate(outputs: &[f32], index: usize) -> Estimate {
    Estimate { worst_case: outputs[index], average: outputs[outputs.len() / 2 + index] }
}

impl Policy for QNetwork {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.best_moves(position, &self.layout.canonical(position)))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let estimates = self.estimates(position, &self.layout.canonical(position));
        Some(self.chooser.reason(estimates.into_iter()))
    }
}
