//! Learning by search-guided self-play, after AlphaZero.
//!
//! Search plays better than the network that guides it, so the network is trained to predict the
//! search: see [`self_play`] and [`Trainer::step`].

use std::collections::VecDeque;
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{Rng as _, RngExt};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::tuning::Tuning;
use super::zero_network::{ZeroNetwork, layer_sizes, softmax};
use super::{Figures, Learner, Model, Pairing, diverged, pack, track_loss, unpack};
use crate::error::{Result, usage};
use crate::game::{Board, BySeat, Cell, CellSet, Outcome, Position};
use crate::nn::{Adam, Backprop, Network};
use crate::random::{Rng, stream};
use crate::search::{Budget, Puct, Search, Stop};

/// Games played at once with the same weights. It is fixed, and each game has its own random
/// stream, so the number of threads cannot change the result.
const ROUND: u64 = 64;

pub fn defaults(board: Board) -> Tuning {
    let base = Tuning {
        learning_rate: 0.002,
        discount: 0.98,
        hidden: vec![128, 128],
        batch: 128,
        updates: 1.0,
        half_life: 10_000,
        replay: 100_000,
        ..Tuning::base()
    };
    if board.area() <= 9 {
        Tuning { hidden: vec![64, 64], updates: 0.5, replay: 10_000, ..base }
    } else {
        base
    }
}

pub struct ZeroLearner {
    model: ZeroNetwork,
    trainer: Trainer,
    /// Games of the current round that have not been handed out yet.
    waiting: VecDeque<Game>,
}

#[derive(Serialize, Deserialize)]
struct Game {
    moves: Vec<Cell>,
    outcome: Outcome,
    samples: Vec<Sample>,
}

/// What the network should have said in one position.
#[derive(Serialize, Deserialize)]
struct Sample {
    marks: [CellSet; 2],
    policy: Vec<(Cell, f32)>,
    value: f32,
}

/// Plays one game, and turns each search into a sample.
fn self_play(player: &Search<Arc<ZeroNetwork>, Puct>, rng: &mut Rng) -> Result<Game> {
    let tuning = &player.evaluator.tuning;
    let opening = rng.random_range(0..=tuning.random_opening);
    let mut position = Position::new(player.evaluator.board);
    let (mut moves, mut samples) = (Vec::new(), Vec::new());
    let outcome = loop {
        if let Some(outcome) = position.outcome() {
            break outcome;
        }
        let cell = if moves.len() < opening {
            position.free().choose(rng)
        } else {
            let findings = player.run(
                &position,
                Budget::simulations(tuning.simulations),
                &Stop::new(),
                rng,
            )?;
            let policy = shares(findings.weights().collect());
            let sampling = moves.len() < opening + tuning.sampled_moves;
            let drawn = policy
                .choose_weighted(rng, |&(_, share)| f64::from(share).powf(1.0 / tuning.temperature))
                .ok()
                .filter(|_| sampling);
            let cell = drawn.map_or_else(|| findings.best(), |&(cell, _)| cell);
            samples.push(Sample { marks: position.all_marks().0, policy, value: findings.value() });
            cell
        };
        moves.push(cell);
        position = position.play(cell);
    };
    // The result is true but noisy, the search's value steady but biased. Going backwards, each
    // target blends the search's value with the target of the position that followed.
    let mut later = super::reward(outcome);
    for sample in samples.iter_mut().rev() {
        sample.value += tuning.lambda as f32 * (later - sample.value);
        later = -(tuning.discount as f32) * sample.value;
    }
    Ok(Game { moves, outcome, samples })
}

/// Weights as shares of their sum, without the moves that the search hardly looked at.
fn shares(mut weights: Vec<(Cell, f32)>) -> Vec<(Cell, f32)> {
    let top = super::estimate::highest(weights.iter().map(|&(_, weight)| weight));
    weights.retain(|&(_, weight)| weight >= top / 100.0);
    let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
    weights.iter().map(|&(cell, weight)| (cell, weight / total)).collect()
}

#[derive(Serialize, Deserialize)]
struct Trainer {
    optimiser: Adam,
    /// The latest samples.
    replay: VecDeque<Sample>,
    steps_owed: f64,
    positions_seen: u64,
    loss: Option<f32>,
}

impl Trainer {
    fn remember(&mut self, samples: Vec<Sample>, tuning: &Tuning) {
        self.positions_seen += samples.len() as u64;
        self.steps_owed += tuning.updates;
        self.replay.extend(samples);
        self.replay.drain(..self.replay.len().saturating_sub(tuning.replay));
    }

    fn catch_up(&mut self, model: &mut ZeroNetwork, rng: &mut Rng) -> Result<()> {
        let mut backprop = Backprop::new(&model.network, model.tuning.batch);
        while self.steps_owed >= 1.0 && !self.replay.is_empty() {
            self.steps_owed -= 1.0;
            self.step(model, &mut backprop, rng)?;
        }
        Ok(())
    }

    /// One gradient step on the policy's cross-entropy plus the value's squared error.
    fn step(
        &mut self,
        model: &mut ZeroNetwork,
        backprop: &mut Backprop,
        rng: &mut Rng,
    ) -> Result<()> {
        let draw = |example| {
            let sample = &self.replay[rng.random_range(0..self.replay.len())];
            let turn = model.random_turn(rng);
            let position =
                turn.position(&Position::from_parts(model.board, BySeat(sample.marks), None));
            backprop.set_input(example, &model.tuning.inputs.active(&position));
            (sample, turn, position.free())
        };
        let batch: Vec<_> = (0..model.tuning.batch).map(draw).collect();
        let (outputs, mut errors) = backprop.forward(&model.network);
        let mut loss = 0.0;
        for ((&(sample, turn, free), outputs), mut errors) in
            batch.iter().zip(outputs.rows()).zip(errors.rows_mut())
        {
            let mut chances: Vec<_> =
                free.iter().map(|cell| (cell, outputs[cell.index()])).collect();
            softmax(&mut chances);
            // The cross-entropy's derivative is the predicted chance less the wanted one.
            chances.iter().for_each(|&(cell, chance)| errors[cell.index()] = chance);
            for &(cell, wanted) in &sample.policy {
                let error = &mut errors[turn.cell(cell).index()];
                loss -= wanted * (*error + 1e-12).ln();
                *error -= wanted;
            }
            let value = outputs[model.board.area()].tanh();
            loss += (value - sample.value).powi(2);
            errors[model.board.area()] = 2.0 * (value - sample.value) * (1.0 - value * value);
        }
        track_loss(&mut self.loss, loss / batch.len() as f32)?;
        let rate = model.tuning.rate_after(self.optimiser.steps());
        let gradient = backprop.backward(&model.network);
        self.optimiser.step(&mut model.network, gradient, rate);
        Ok(())
    }
}

impl ZeroLearner {
    pub fn new(board: Board, tuning: &Tuning, rng: &mut Rng) -> Self {
        let network = Network::new(&layer_sizes(board, tuning), rng);
        let (optimiser, replay) = (Adam::new(&network), VecDeque::new());
        Self {
            model: ZeroNetwork { board, tuning: tuning.clone(), network },
            trainer: Trainer { optimiser, replay, steps_owed: 0.0, positions_seen: 0, loss: None },
            waiting: VecDeque::new(),
        }
    }

    /// Plays the next round with a copy of the weights, while one thread trains on earlier games.
    fn next_round(&mut self, rng: &mut Rng) -> Result<()> {
        let player = Arc::new(self.model.clone()).search(self.model.tuning.noise as f32);
        let seed = rng.next_u64();
        let game = |index| self_play(&player, &mut stream(seed, index));
        let (trained, games) = rayon::join(
            || self.trainer.catch_up(&mut self.model, rng),
            || {
                (0..ROUND as usize)
                    .into_par_iter()
                    .with_max_len(1)
                    .map(|index| game(index as u64))
                    .collect::<Result<_>>()
            },
        );
        self.waiting = games?;
        trained
    }
}

impl Learner for ZeroLearner {
    fn play(&mut self, _: Pairing<'_>, moves: &mut Vec<Cell>, rng: &mut Rng) -> Result<Outcome> {
        loop {
            if let Some(game) = self.waiting.pop_front() {
                self.trainer.remember(game.samples, &self.model.tuning);
                moves.extend(game.moves);
                return Ok(game.outcome);
            }
            self.next_round(rng)?;
        }
    }

    fn study(&mut self, _: &[Cell], _: &mut Rng) -> Result<()> {
        Err(usage!("zero learns from its own searches, which a log does not hold"))
    }

    fn model(&self) -> Result<Arc<dyn Model>> {
        if self.model.network.is_finite() {
            Ok(Arc::new(self.model.clone()))
        } else {
            Err(diverged())
        }
    }

    fn figures(&self) -> Figures {
        Figures { loss: self.trainer.loss, positions_seen: self.trainer.positions_seen }
    }

    fn save(&self) -> Vec<u8> {
        pack(&(&self.model.network, &self.trainer, &self.waiting))
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        (self.model.network, self.trainer, self.waiting) = unpack(saved)?;
        Ok(())
    }
}
