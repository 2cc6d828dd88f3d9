//! One game of search-guided self-play, and the samples that it yields.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::model::ZeroModel;
use super::search::Guide;
use crate::error::Result;
use crate::game::{Cell, Outcome};
use crate::learn::reward;
use crate::network::Sample;
use crate::nn::highest;
use crate::random::Rng;
use crate::search::{Budget, Query, Stop};

/// A game that lasts longer is nearly always drawn, so the rest of it is searched less.
const UNHURRIED_MOVES: usize = 90;

#[derive(Serialize, Deserialize)]
pub struct Played {
    pub moves: Vec<Cell>,
    outcome: Outcome,
    pub samples: Vec<Sample>,
}

/// Plays one game, and turns each search into a sample.
pub fn play<N: Guide>(model: &ZeroModel<N>, stop: &Stop, rng: &mut Rng) -> Result<Played> {
    let ZeroModel { hyper, network } = model;
    let mut search = Arc::clone(network).explorer(hyper);
    let mut samples = Vec::new();
    let trust = hyper.graph_search.map_or(0.0, |own| own.value_trust);
    let opening_moves = rng.random_range(0..=hyper.random_opening);
    let mut game = network.opening(hyper.layout.board, opening_moves, rng)?;
    let outcome = game.play_out(|position| {
        let haste = if samples.len() < UNHURRIED_MOVES { 1 } else { 5 };
        let budget = Budget::simulations(hyper.simulations.div_ceil(haste));
        let result = search(Query { position, budget, stop }, rng)?;
        let policy = shares(result.weights_by_value(trust).collect());
        let weight = |&(_, share): &(Cell, f32)| libm::pow(share.into(), 1.0 / hyper.temperature);
        let cell = match policy.choose_weighted(rng, weight) {
            Ok(&(drawn, _)) if samples.len() < hyper.sampled_moves => drawn,
            _ => result.best(),
        };
        samples.push(Sample { marks: position.all_marks(), policy, value: result.value() });
        Ok(cell)
    })?;
    blend_values(&mut samples, reward(hyper.layout.board, outcome), hyper.lambda, hyper.discount);
    Ok(Played { moves: game.moves().to_vec(), outcome, samples })
}

/// The result is true but noisy, the search's value steady but biased. Going backwards, each
/// target blends the search's value with the target of the position that followed.
fn blend_values(samples: &mut [Sample], last_reward: f32, lambda: f32, discount: f32) {
    let mut later = last_reward;
    for sample in samples.iter_mut().rev() {
        sample.value += lambda * (later - sample.value);
        later = -discount * sample.value;
    }
}

/// Weights as shares of their sum, without the moves that the search hardly looked at.
fn shares(mut weights: Vec<(Cell, f32)>) -> Vec<(Cell, f32)> {
    let top = highest(weights.iter().map(|&(_, weight)| weight));
    weights.retain(|&(_, weight)| weight >= top / 100.0);
    let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
    weights.iter().map(|&(cell, weight)| (cell, weight / total)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_target_blends_the_search_with_what_followed() {
        let sample = |value| Sample { marks: Default::default(), policy: Vec::new(), value };
        let mut samples = [sample(0.25), sample(0.5)];
        blend_values(&mut samples, 1.0, 0.5, 0.5);
        // Half way from 0.5 to the win, and then half way from 0.25 to −0.5 × 0.75.
        assert_eq!(samples.map(|sample| sample.value), [-0.0625, 0.75]);
    }
}
