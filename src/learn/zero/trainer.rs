//! Fitting the network to recent samples. The loss is [`add_loss`].

use std::collections::VecDeque;

use ndarray::{ArrayView1, ArrayViewMut1};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::network::ZeroNetwork;
use super::self_play::Sample;
use crate::error::Result;
use crate::game::{BySeat, Cell, CellSet, Position};
use crate::learn::dense::{softmax, track_loss};
use crate::nn::{Adam, Backprop};
use crate::random::Rng;
use crate::search::Stop;

#[derive(Serialize, Deserialize)]
pub struct Trainer {
    optimiser: Adam,
    /// The latest samples.
    replay: VecDeque<Sample>,
    steps_owed: f64,
    pub positions_seen: u64,
    pub loss: Option<f32>,
}

/// The network and the trainer's state after some gradient steps, not yet put in their place.
pub struct Update {
    pub model: ZeroNetwork,
    optimiser: Adam,
    steps_owed: f64,
    loss: Option<f32>,
}

impl Trainer {
    pub fn new(model: &ZeroNetwork) -> Self {
        let (optimiser, replay) = (Adam::new(&model.network), VecDeque::new());
        Self { optimiser, replay, steps_owed: 0.0, positions_seen: 0, loss: None }
    }

    pub fn remember(&mut self, samples: Vec<Sample>, model: &ZeroNetwork) {
        self.positions_seen += samples.len() as u64;
        self.steps_owed += model.hyper.steps_per_game;
        self.replay.extend(samples);
        self.replay.drain(..self.replay.len().saturating_sub(model.hyper.replay));
    }

    /// The steps taken, and those that catching up would take.
    pub fn steps_earned(&self) -> u64 {
        self.optimiser.steps() + if self.replay.is_empty() { 0 } else { self.steps_owed as u64 }
    }

    /// Takes the steps that the games so far have earned, on a copy of the model.
    pub fn catch_up(&self, model: &ZeroNetwork, stop: &Stop, rng: &mut Rng) -> Result<Update> {
        let Self { steps_owed, loss, .. } = *self;
        let mut update =
            Update { model: model.clone(), optimiser: self.optimiser.clone(), steps_owed, loss };
        let mut backprop = Backprop::new(&model.network, model.hyper.dense.batch);
        while update.steps_owed >= 1.0 && !self.replay.is_empty() {
            stop.check()?;
            update.steps_owed -= 1.0;
            self.step(&mut update, &mut backprop, rng)?;
        }
        Ok(update)
    }

    /// Goes on from an update. Returns its model.
    pub fn adopt(&mut self, update: Update) -> ZeroNetwork {
        (self.optimiser, self.steps_owed, self.loss) =
            (update.optimiser, update.steps_owed, update.loss);
        update.model
    }

    /// One gradient step on a batch of samples, each under a random symmetry.
    fn step(&self, update: &mut Update, backprop: &mut Backprop, rng: &mut Rng) -> Result<()> {
        let model = &mut update.model;
        let draw = |row| {
            let sample = &self.replay[rng.random_range(0..self.replay.len())];
            let turn = model.random_turn(rng);
            let position =
                turn.position(&Position::from_parts(model.board, BySeat(sample.marks), None));
            backprop.set_input(row, &model.hyper.dense.inputs.active(&position));
            let policy = sample.policy.iter().map(|&(cell, share)| (turn.cell(cell), share));
            Target { free: position.free(), policy, value: sample.value }
        };
        let batch: Vec<_> = (0..model.hyper.dense.batch).map(draw).collect();
        let (outputs, mut errors) = backprop.forward(&model.network);
        let mut loss = 0.0;
        for ((target, outputs), errors) in
            batch.into_iter().zip(outputs.rows()).zip(errors.rows_mut())
        {
            add_loss(&mut loss, target, outputs, errors);
        }
        track_loss(&mut update.loss, loss / model.hyper.dense.batch as f32)?;
        let rate = model.hyper.dense.rate_after(update.optimiser.steps());
        let gradient = backprop.backward(&model.network);
        update.optimiser.step(&mut model.network, gradient, rate);
        Ok(())
    }
}

/// A sample as the network sees it.
struct Target<P> {
    free: CellSet,
    policy: P,
    value: f32,
}

/// Adds the policy's cross-entropy and the value's squared error to `loss`, and writes their
/// derivative by each output into `errors`.
fn add_loss(
    loss: &mut f32,
    target: Target<impl Iterator<Item = (Cell, f32)>>,
    outputs: ArrayView1<'_, f32>,
    mut errors: ArrayViewMut1<'_, f32>,
) {
    let mut chances: Vec<_> =
        target.free.iter().map(|cell| (cell, outputs[cell.index()])).collect();
    softmax(&mut chances);
    // The cross-entropy's derivative is the predicted chance less the wanted one.
    chances.iter().for_each(|&(cell, chance)| errors[cell.index()] = chance);
    for (cell, wanted) in target.policy {
        *loss -= wanted * libm::logf(errors[cell.index()] + 1e-12);
        errors[cell.index()] -= wanted;
    }
    let last = outputs.len() - 1;
    let value = libm::tanhf(outputs[last]);
    errors[last] = 2.0 * (value - target.value) * (1.0 - value * value);
    *loss += (value - target.value).powi(2);
}

#[cfg(test)]
mod tests {
    use ndarray::{Array1, array};

    use super::*;

    fn loss(outputs: &Array1<f32>) -> (f32, Array1<f32>) {
        let policy = [(Cell::from_index(0), 0.75), (Cell::from_index(3), 0.25)].into_iter();
        let target = Target {
            free: [0, 2, 3].map(Cell::from_index).into_iter().collect(),
            policy,
            value: 0.5,
        };
        let (mut loss, mut errors) = (0.0, Array1::zeros(5));
        add_loss(&mut loss, target, outputs.view(), errors.view_mut());
        (loss, errors)
    }

    #[test]
    fn a_network_with_no_opinion_pays_for_three_even_chances_and_a_value_of_0() {
        assert!((loss(&Array1::zeros(5)).0 - (libm::logf(3.0) + 0.25)).abs() < 1e-6);
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let outputs = array![0.3, 2.0, -0.4, 1.1, -0.6];
        for (index, &slope) in loss(&outputs).1.iter().enumerate() {
            let nudged = |step| {
                let mut outputs = outputs.clone();
                outputs[index] += step;
                loss(&outputs).0
            };
            let measured = (nudged(0.01) - nudged(-0.01)) / 0.02;
            assert!((measured - slope).abs() < 1e-3, "{index}: {measured} against {slope}");
            assert_eq!(slope == 0.0, index == 1, "only the taken cell has no slope");
        }
    }
}
