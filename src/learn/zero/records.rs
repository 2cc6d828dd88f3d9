//! Fitting AlphaZero's network to games that others played. This is supervised learning, with no search.

use super::alpha_zero::AlphaZero;
use crate::error::Result;
use crate::game::{Game, Outcome};
use crate::network::{PolicyValueNetwork, Sample};
use crate::random::Rng;
use crate::stop::Stop;

/// Each fit copies the network, so steps are saved up until there are this many.
const STEPS_AT_ONCE: f64 = 64.0;

/// A game with no `result` is of no use.
pub fn fit_to_record<N: PolicyValueNetwork>(
    zero: &mut AlphaZero<N>,
    game: &Game,
    result: Option<Outcome>,
    stop: &Stop,
    rng: &mut Rng,
) -> Result<()> {
    if zero.trainer.steps_owed >= STEPS_AT_ONCE {
        zero.trainer = zero.fit(stop, rng)?;
    }
    if let Some(result) = result {
        zero.store(samples(game, result, zero.hyper.discount));
        // Records do not go out of date as its own early games do, so it keeps as many as it may.
        zero.keep_latest(zero.hyper.replay_capacity);
    }
    Ok(())
}

/// The policy's target is the move that was made, and the value's is the discounted result.
fn samples(game: &Game, result: Outcome, discount: f32) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (ply, (position, cell)) in game.steps().enumerate() {
        let moves_to_come = (game.moves().len() - 1 - ply) as f32;
        let value = f32::from(result.score(position.turn())) * libm::powf(discount, moves_to_come);
        samples.push(Sample { key: position.key(), policy: vec![(cell, 1.0)], value });
    }
    samples
}
