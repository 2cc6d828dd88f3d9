//! Correction history, as chess engines have it: the search learns the evaluator's bias as it goes.
//!
//! If the evaluator has misjudged the position after some move, it probably also misjudges other
//! positions after that same move. So new values are corrected by the mean error seen there.

use crate::game::{ByCell, BySeat, Cell, Mark};

/// The share of the mean error that is corrected.
const STRENGTH: f32 = 0.7;
/// The weight of an error of 0 that each mean starts with, so that one observation cannot swing it.
const PRIOR_WEIGHT: f32 = 4.0;
/// What is left of the weights each time that the graph is pruned or its root is moved.
const DECAY: f32 = 0.5;

/// The move that led to a position.
#[derive(Clone, Copy)]
pub struct LastMove {
    pub player: Mark,
    pub cell: Cell,
}

#[derive(Clone)]
pub struct CorrectionHistory(Box<BySeat<ByCell<WeightedErrors>>>);

#[derive(Clone, Copy, Default)]
struct WeightedErrors {
    sum: f32,
    weight: f32,
}

impl Default for CorrectionHistory {
    fn default() -> Self {
        Self(Box::new(BySeat([[WeightedErrors::default(); _]; 2])))
    }
}

impl CorrectionHistory {
    /// Notes that so many `visits` found a position to be better by `error` than the evaluator said.
    pub fn observe(&mut self, after: LastMove, error: f32, visits: u32) {
        let weight = (visits as f32).sqrt();
        let errors = &mut self.0[after.player][after.cell.index()];
        errors.sum += weight * error;
        errors.weight += weight;
    }

    pub fn corrected(&self, after: LastMove, value: f32) -> f32 {
        let errors = self.0[after.player][after.cell.index()];
        let correction = STRENGTH * errors.sum / (errors.weight + PRIOR_WEIGHT);
        // A value near 1 or −1 is changed less.
        (value + correction * (1.0 - value * value)).clamp(-1.0, 1.0)
    }

    pub fn decayed(&self) -> Self {
        let decay = |WeightedErrors { sum, weight }| WeightedErrors {
            sum: DECAY * sum,
            weight: DECAY * weight,
        };
        Self(Box::new(BySeat::from_fn(|mark| self.0[mark].map(decay))))
    }
}
