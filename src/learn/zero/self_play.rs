//! One game of search-guided self-play, and the samples that it yields.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::hyperparameters::Hyperparameters;
use super::opening::opening;
use super::search::TrainingSearch;
use crate::error::Result;
use crate::game::{Cell, Mark, Outcome};
use crate::network::{PolicyValueNetwork, Sample};
use crate::nn::{highest, normalise};
use crate::random::Rng;
use crate::search::{Budget, Query, SearchResult};
use crate::stop::Stop;

/// A game that has had this many searched moves is nearly always drawn. From then on its simulations
/// are divided by `LONG_GAME_SAVING`.
const LONG_GAME: usize = 90;
const LONG_GAME_SAVING: u32 = 5;

/// A move is left out of the policy target if the best has this many times its weight.
const NEGLIGIBLE_RATIO: f32 = 100.0;

#[derive(Serialize, Deserialize)]
pub struct SelfPlayGame {
    pub moves: Vec<Cell>,
    outcome: Outcome,
    /// One for each move that a search chose.
    pub samples: Vec<Sample>,
}

pub fn play<N: PolicyValueNetwork>(
    network: &Arc<N>,
    hyper: &Hyperparameters,
    samples_seen: u64,
    stop: &Stop,
    rng: &mut Rng,
) -> Result<SelfPlayGame> {
    let mut game = opening(network, hyper, rng)?;
    let mut search = TrainingSearch::new(network, hyper, samples_seen);
    let mut samples = Vec::new();
    let mut movers = Vec::new();
    let outcome = game.play_out(|position| {
        let searched_moves = samples.len();
        let saving = if searched_moves < LONG_GAME { 1 } else { LONG_GAME_SAVING };
        let budget = Budget::simulations(hyper.simulations.div_ceil(saving));
        let result = search.search(Query { position, budget, stop }, rng)?;
        let policy = policy_target(&result, hyper);

        // It always draws, so that the random stream is the same whether or not the move is used.
        let drawn = draw_move(&policy, hyper.temperature, rng);
        samples.push(Sample { key: position.key(), policy, value: result.value() });
        movers.push(position.turn());
        match drawn {
            Some(cell) if searched_moves < hyper.sampled_moves => Ok(cell),
            _ => Ok(result.best_move()),
        }
    })?;
    set_value_targets(&mut samples, &movers, outcome, hyper.lambda, hyper.discount);
    Ok(SelfPlayGame { moves: game.moves().to_vec(), outcome, samples })
}

/// π: how much the search favours each move, as probabilities.
fn policy_target(result: &SearchResult, hyper: &Hyperparameters) -> Vec<(Cell, f32)> {
    let mut policy: Vec<_> = result.move_weights(hyper.value_trust).collect();
    let top = highest(policy.iter().map(|&(_, weight)| weight));
    policy.retain(|&(_, weight)| weight >= top / NEGLIGIBLE_RATIO);
    normalise(&mut policy);
    // The replay buffer keeps it for long, and most moves have just been dropped.
    policy.shrink_to_fit();
    policy
}

/// A move in proportion to π^(1 / `temperature`).
fn draw_move(policy: &[(Cell, f32)], temperature: f64, rng: &mut Rng) -> Option<Cell> {
    let weight = |&(_, probability): &(Cell, f32)| libm::pow(probability.into(), 1.0 / temperature);
    policy.choose_weighted(rng, weight).ok().map(|&(cell, _)| cell)
}

/// Replaces each sample's search value by its λ-return. The result of the game is true but noisy, and the
/// search's value is steady but biased. So, from the last move back, each value moves by `lambda` towards
/// the target of the position that followed.
fn set_value_targets(
    samples: &mut [Sample],
    movers: &[Mark],
    outcome: Outcome,
    lambda: f32,
    discount: f32,
) {
    // The mover and the target of the position that followed.
    let mut later: Option<(Mark, f32)> = None;
    for (sample, &mover) in samples.iter_mut().zip(movers).rev() {
        let following = match later {
            None => outcome.score(mover).into(),
            Some((next_mover, value)) if next_mover == mover => discount * value,
            Some((_, value)) => -discount * value,
        };
        sample.value += lambda * (following - sample.value);
        later = Some((mover, sample.value));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_target_blends_the_search_with_what_followed() {
        let sample = |value| Sample { key: Default::default(), policy: Vec::new(), value };
        let targets = |movers: [Mark; 2]| {
            let mut samples = [sample(0.25), sample(0.5)];
            set_value_targets(&mut samples, &movers, Outcome::Win(Mark::O), 0.5, 0.5);
            samples.map(|sample| sample.value)
        };
        // Half way from 0.5 to the win, and then half way from 0.25 to −0.5 × 0.75.
        assert_eq!(targets([Mark::X, Mark::O]), [-0.0625, 0.75]);
        // X moves twice and loses: half way to −1, and then to 0.5 × −0.25.
        assert_eq!(targets([Mark::X, Mark::X]), [0.0625, -0.25]);
    }
}
