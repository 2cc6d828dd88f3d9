//! AlphaZero's PUCT score, by which both searches choose the move to try next, and its noise.

use rand_distr::{Distribution, Gamma, Open01};

use crate::game::Cell;
use crate::random::Rng;

#[derive(Clone, Copy)]
pub struct Puct {
    /// The weight of a move's prior against its value.
    pub exploration: f32,
    /// First-play urgency: an untried move is assumed to be this much worse than its position.
    pub fpu_reduction: f32,
}

impl Puct {
    /// Q + c P √N / (1 + n), as a function of a move's mean value Q, its prior P and its visits n,
    /// in a position with this value for its mover and N visits.
    #[inline(always)]
    pub fn score(self, value: f32, visits: u32) -> impl Fn(Option<f32>, f32, u32) -> f32 {
        let first_play_urgency = value - self.fpu_reduction;
        let weight = self.exploration * (visits as f32).sqrt();
        move |q, prior, visits| {
            q.unwrap_or(first_play_urgency) + weight * prior / (1 + visits) as f32
        }
    }
}

/// Mixes Dirichlet noise into the priors, so that it makes up this `share` of them.
pub fn add_dirichlet_noise(priors: &mut [(Cell, f32)], share: f32, rng: &mut Rng) {
    /// The noise favours about this many moves.
    const CONCENTRATION: f64 = 8.0;
    // Gamma draws over their sum are a Dirichlet draw, for a length known only at run time.
    let shape = CONCENTRATION / priors.len() as f64;
    // The library would take this power itself, with the system's `pow`.
    let gamma = Gamma::new(shape + 1.0, 1.0).expect("the shape is above 0");
    let mut draw = || gamma.sample(rng) * libm::pow(Open01.sample(rng), 1.0 / shape);
    let draws: Vec<f64> = priors.iter().map(|_| draw()).collect();
    let total: f64 = draws.iter().sum();
    for ((_, prior), draw) in priors.iter_mut().zip(draws) {
        *prior += share * ((draw / total) as f32 - *prior);
    }
}
