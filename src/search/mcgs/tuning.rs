//! What differs between the short searches of self-play and the long ones of a gomoku match.

use crate::game::{ByCell, BySeat, Cell, Mark};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tuning {
    /// For self-play, and for all boards that are no gomoku.
    #[default]
    Plain,
    /// Tuned by paired games of freestyle on 15×15.
    GomokuMatch,
}

impl Tuning {
    /// A move's part in the value of its node. The mover will pick a good move, so those count for
    /// more than their visits.
    #[inline(always)]
    pub fn weight(self, visits: f32) -> f32 {
        visits * if self == Self::Plain { visits.sqrt() } else { visits.sqrt().sqrt() }
    }

    /// The positions that a search by threats may look at in a node with so many visits.
    #[inline(always)]
    pub fn node_budget(self, visits: u32) -> u32 {
        if self == Self::Plain { visits / 2 } else { visits / 3 }
    }

    /// How far the choice of a move follows its value, and not only its visits.
    pub fn value_trust(self) -> f32 {
        if self == Self::Plain { 0.0 } else { 15.0 }
    }
}

/// How much the search has found the evaluator to underrate the positions after each move. It errs
/// alike all over one graph, so new positions are corrected by that.
#[derive(Clone)]
pub struct CorrectionHistory {
    /// The weighted sum of the errors, and of the weights.
    after: Box<BySeat<ByCell<(f32, f32)>>>,
}

impl Default for CorrectionHistory {
    fn default() -> Self {
        Self { after: Box::new(BySeat([[(0.0, 0.0); _]; 2])) }
    }
}

impl CorrectionHistory {
    pub fn note(&mut self, (mover, cell): (Mark, Cell), error: f32, visits: u32) {
        let (errors, weights) = &mut self.after[mover][cell.index()];
        let weight = (visits as f32).sqrt();
        *errors += weight * error;
        *weights += weight;
    }

    pub fn corrected(&self, (mover, cell): (Mark, Cell), value: f32) -> f32 {
        const SHARE: f32 = 0.7;
        const PRIOR_WEIGHT: f32 = 4.0;
        let (errors, weights) = self.after[mover][cell.index()];
        (value + SHARE * errors / (weights + PRIOR_WEIGHT) * (1.0 - value * value)).clamp(-1.0, 1.0)
    }

    /// For the next move, where it counts half.
    pub fn faded(&self) -> Self {
        let fade = |mark| self.after[mark].map(|(errors, weights)| (errors / 2.0, weights / 2.0));
        Self { after: Box::new(BySeat::from_fn(fade)) }
    }
}
