//! Which move gets the next simulation: one that looks good, or one that is little known.

use super::tree::Branch;

pub trait Selection: Send + Sync {
    /// A function that scores each move out of `parent`. The highest score is selected.
    fn score(&self, parent: &Branch) -> impl Fn(&Branch) -> f32;
}

/// The upper confidence bound. Every move is tried once before any is tried twice.
pub struct Uct;

impl Selection for Uct {
    fn score(&self, parent: &Branch) -> impl Fn(&Branch) -> f32 {
        /// The weight of a move's uncertainty against its mean value.
        const EXPLORATION: f32 = 1.0;
        let doubt = EXPLORATION * libm::logf(parent.visits as f32).sqrt();
        move |branch| {
            let upper_bound = |value| value + doubt / (branch.visits as f32).sqrt();
            branch.value().map_or(f32::INFINITY, upper_bound)
        }
    }
}

/// AlphaZero's PUCT score, which explores each move in proportion to its prior.
pub struct Puct;

impl Selection for Puct {
    fn score(&self, parent: &Branch) -> impl Fn(&Branch) -> f32 {
        /// The weight of a move's prior against its mean value.
        const EXPLORATION: f32 = 1.5;
        /// First-play urgency: an untried move is assumed to be this much worse than its position.
        const FPU_REDUCTION: f32 = 0.1;
        let untried = -parent.value().unwrap_or(0.0) - FPU_REDUCTION;
        let curiosity = EXPLORATION * (parent.visits as f32).sqrt();
        move |branch| {
            branch.value().unwrap_or(untried)
                + curiosity * branch.prior / (1 + branch.visits) as f32
        }
    }
}
