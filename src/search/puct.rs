//! AlphaZero's PUCT score, by which both searches choose the move to try next, and its root noise.

use rand_distr::{Distribution, Gamma, Open01};

use crate::game::Cell;
use crate::random::Rng;

/// The sum of the Dirichlet noise's α over all moves. The noise favours about this many of them.
const NOISE_CONCENTRATION: f64 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Puct {
    /// The exploration constant: the weight of a move's prior against its value.
    pub c_puct: f32,
    /// For first-play urgency: an untried move is assumed to be this much worse than its position.
    pub fpu_reduction: f32,
}

/// The parts of the score that all moves of one position share.
pub struct PuctScorer {
    first_play_urgency: f32,
    /// c_puct × √N, where N is the position's visits.
    exploration: f32,
}

impl Puct {
    /// For the moves of a position with this `value` for its mover, and so many `visits`.
    #[inline(always)]
    pub fn scorer(self, value: f32, visits: u32) -> PuctScorer {
        PuctScorer {
            first_play_urgency: value - self.fpu_reduction,
            exploration: self.c_puct * (visits as f32).sqrt(),
        }
    }
}

impl PuctScorer {
    /// Q + c_puct × √N × P / (1 + n), for a move with mean value Q, prior P and n visits.
    #[inline(always)]
    pub fn score(&self, value: Option<f32>, prior: f32, visits: u32) -> f32 {
        value.unwrap_or(self.first_play_urgency) + self.exploration * prior / (1 + visits) as f32
    }
}

/// Mixes Dirichlet noise into the priors: P ← (1 − `share`) P + `share` × noise.
pub fn add_dirichlet_noise(priors: &mut [(Cell, f32)], share: f32, rng: &mut Rng) {
    // Draws from Gamma(α), divided by their sum, are a draw from Dirichlet(α).
    let alpha = NOISE_CONCENTRATION / priors.len() as f64;
    // Gamma(α) is Gamma(α + 1) × U^(1/α). The library would take that power with the system's `pow`,
    // which rounds differently from one system to the next.
    let gamma = Gamma::new(alpha + 1.0, 1.0).expect("the shape is above 0");
    let mut draw = || gamma.sample(rng) * libm::pow(Open01.sample(rng), 1.0 / alpha);
    let draws: Vec<f64> = priors.iter().map(|_| draw()).collect();
    let total: f64 = draws.iter().sum();
    for ((_, prior), draw) in priors.iter_mut().zip(draws) {
        let noise = (draw / total) as f32;
        *prior += share * (noise - *prior);
    }
}
