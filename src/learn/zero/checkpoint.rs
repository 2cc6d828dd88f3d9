//! AlphaZero's state in a checkpoint. The order of the values is fixed by the released formats.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Deserialize;

use super::alpha_zero::{AlphaZero, Trainer};
use super::self_play::SelfPlayGame;
use crate::learn::checkpoint::{pack, unpack};
use crate::learn::optimiser::Optimiser;
use crate::network::{PolicyValueNetwork, Sample};
use crate::nn::Adam;

#[derive(Deserialize)]
#[serde(bound = "N: PolicyValueNetwork")]
struct SavedTraining<N> {
    adam: Adam<N>,
    replay: VecDeque<Sample>,
    steps_owed: f64,
    samples_seen: u64,
    loss: Option<f32>,
    /// Format 1 ends before this.
    #[serde(default)]
    raw_weights: Option<N>,
}

pub fn save<N: PolicyValueNetwork>(zero: &AlphaZero<N>) -> Vec<u8> {
    let Trainer { network, raw_weights, optimiser, steps_owed } = &zero.trainer;
    let training =
        (&optimiser.adam, &zero.replay, steps_owed, zero.samples_seen, optimiser.loss, raw_weights);
    pack(&(network, training, &zero.round))
}

pub fn restore<N: PolicyValueNetwork>(zero: &mut AlphaZero<N>, saved: &[u8]) -> Result<(), String> {
    let (network, training, round): (Arc<N>, _, VecDeque<SelfPlayGame>) = unpack(saved)?;
    let SavedTraining { adam, replay, steps_owed, samples_seen, loss, raw_weights } = training;
    zero.trainer =
        Trainer { network, raw_weights, optimiser: Optimiser { adam, loss }, steps_owed };
    zero.replay = replay;
    zero.samples_seen = samples_seen;
    zero.round = round;
    Ok(())
}
