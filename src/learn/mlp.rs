//! Q-learning with a small network. The update rules are in [`MlpLearner::targets`].
//!
//! The network has two outputs for each cell: first all worst-case values, then all averages.

use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::estimate::{Chooser, Estimate};
use super::explore::least_explored;
use super::replay::{Next, Replay};
use super::tuning::{Exploration, Tuning, Values};
use super::{Figures, Learner, Model, Pairing, Tensors};
use super::{diverged, pack, reward, track_loss, unpack};
use crate::error::Result;
use crate::game::{Board, BySeat, Canonical, Cell, CellSet, Mark, Outcome, Position};
use crate::nn::{Adam, Backprop, Network};
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;

/// The first games bring nearly all the news, so they earn more gradient steps than later ones:
/// this many times the `updates` setting more at first, fading over about `EARLY_GAMES`.
const EARLY_BOOST: f64 = 25.0;
const EARLY_GAMES: f64 = 1500.0;

pub fn defaults(board: Board) -> Tuning {
    if board.area() <= 9 {
        return Tuning::base();
    }
    let hidden = vec![128, 128];
    Tuning { learning_rate: 0.002, hidden, updates: 0.5, half_life: 20_000, ..Tuning::base() }
}

pub fn layer_sizes(board: Board, tuning: &Tuning) -> Vec<usize> {
    tuning.layer_sizes(board, 2 * board.area())
}

/// The network, and how to play by it.
#[derive(Clone)]
pub struct QNetwork {
    board: Board,
    tuning: Tuning,
    network: Network,
}

pub struct MlpLearner {
    model: QNetwork,
    replay: Replay,
    progress: Progress,
    backprop: Backprop,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    optimiser: Adam,
    games: u64,
    steps_owed: f64,
    positions_seen: u64,
    loss: Option<f32>,
}

impl MlpLearner {
    pub fn new(board: Board, tuning: &Tuning, rng: &mut Rng) -> Self {
        let network = Network::new(&layer_sizes(board, tuning), rng);
        let optimiser = Adam::new(&network);
        Self {
            backprop: Backprop::new(&network, tuning.batch),
            model: QNetwork { board, tuning: tuning.clone(), network },
            replay: Replay::default(),
            progress: Progress {
                optimiser,
                games: 0,
                steps_owed: 0.0,
                positions_seen: 0,
                loss: None,
            },
        }
    }

    /// What a move's worst-case value and its average should be, given where it led.
    /// The average is unknown until an opponent has been seen to answer the move.
    fn targets(replay: &Replay, next: Next, discount: f32) -> (f32, Option<f32>) {
        let theirs = match next {
            Next::End(outcome) => return (reward(outcome), Some(reward(outcome))),
            Next::Memory(index) => &replay[index],
        };
        // Worst case: the opponent answers with the move that is best for them.
        let worst_case = -discount * theirs.value.worst_case;

        // Average: they answer as often as they really did, and we go on with our best move.
        let (mut total, mut replies) = (0.0, 0.0);
        for reply in theirs.tried.iter().filter(|reply| reply.by_opponents > 0) {
            let value = match reply.next {
                Next::End(outcome) => -discount * reward(outcome),
                Next::Memory(ours) => discount * discount * replay[ours].value.average,
            };
            total += reply.by_opponents as f32 * value;
            replies += reply.by_opponents as f32;
        }
        (worst_case, (replies > 0.0).then(|| total / replies))
    }

    /// One gradient step on the squared error of every move tried in a batch of memories.
    fn train(&mut self, rng: &mut Rng) -> Result<()> {
        let QNetwork { board, tuning, network } = &mut self.model;
        let remembered = self.replay.memories().len() as u32;
        let batch: Vec<u32> = (0..tuning.batch).map(|_| rng.random_range(0..remembered)).collect();
        for (example, &index) in batch.iter().enumerate() {
            self.backprop
                .set_input(example, &tuning.inputs.active(&self.replay[index].position(*board)));
        }
        let (outputs, mut errors) = self.backprop.forward(network);
        for ((&index, outputs), mut errors) in
            batch.iter().zip(outputs.rows()).zip(errors.rows_mut())
        {
            let outputs = outputs.as_slice().expect("a row is contiguous");
            self.replay[index].value = position_value(tuning, outputs, self.replay[index].legal);
            let lowest_weighed =
                Chooser::new(tuning).lowest_weighed(self.replay[index].value.worst_case);
            for tried in &self.replay[index].tried {
                let (worst_case, average) =
                    Self::targets(&self.replay, tried.next, tuning.discount as f32);
                let (first, second) = (tried.cell.index(), board.area() + tried.cell.index());
                if tuning.values != Values::Average {
                    errors[first] = outputs[first] - worst_case;
                }
                // A small network has no room for averages that it will never consult.
                let is_weighed = worst_case >= lowest_weighed;
                if let Some(average) = average.filter(|_| is_weighed) {
                    errors[second] = outputs[second] - average;
                }
            }
        }
        let squared_error: f32 = errors.iter().map(|error| error * error).sum();
        track_loss(&mut self.progress.loss, squared_error / tuning.batch as f32)?;
        let rate = tuning.rate_after(self.progress.optimiser.steps());
        let gradient = self.backprop.backward(network);
        self.progress.optimiser.step(network, gradient, rate);
        Ok(())
    }

    /// Remembers a game, given as each position and the move made there, and trains.
    fn learn(
        &mut self,
        game: &[(Canonical, Cell)],
        end: &Position,
        watched: BySeat<bool>,
        rng: &mut Rng,
    ) -> Result<()> {
        if self.replay.memories().len() >= self.model.tuning.replay {
            // Memories point at each other, so they go together. The network keeps what they taught.
            self.replay = Replay::default();
        }
        let mut next = match end.outcome() {
            Some(outcome) => Next::End(outcome),
            None => Next::Memory(self.remember(&self.model.canonical(end))),
        };
        for (ply, (canonical, cell)) in game.iter().enumerate().rev() {
            let index = self.remember(canonical);
            self.replay.record(index, canonical.cell(*cell), next, watched[Mark::at_ply(ply)]);
            next = Next::Memory(index);
        }

        let fading = 1.0 + self.progress.games as f64 / EARLY_GAMES;
        self.progress.games += 1;
        self.progress.steps_owed +=
            self.model.tuning.updates * (1.0 + EARLY_BOOST / (fading * fading));
        while self.progress.steps_owed >= 1.0 {
            self.progress.steps_owed -= 1.0;
            self.train(rng)?;
        }
        Ok(())
    }

    fn remember(&mut self, canonical: &Canonical) -> u32 {
        self.replay.find(&canonical.position).unwrap_or_else(|| {
            let turned = self.model.canonical(&canonical.position);
            let legal = canonical.position.free().iter().map(|cell| turned.cell(cell)).collect();
            let value = position_value(&self.model.tuning, &self.model.outputs(canonical), legal);
            self.progress.positions_seen += 1;
            self.replay.add(&canonical.position, legal, value)
        })
    }

    /// The learner's own move in training.
    fn explore(&self, position: &Position, canonical: &Canonical, rng: &mut Rng) -> Cell {
        let tuning = &self.model.tuning;
        let free = position.free();
        let coverage =
            |index, cell| (cell, self.replay.coverage_after(index, canonical.cell(cell)));
        if tuning.exploration == Exploration::Directed
            && let Some(index) = self.replay.find(&canonical.position)
            && !self.replay[index].coverage.is_complete()
            && let Some(cell) = least_explored(free.iter().map(|cell| coverage(index, cell)), rng)
        {
            cell
        } else if rng.random_bool(tuning.epsilon) {
            free.choose(rng)
        } else {
            self.model.best(position, canonical).choose(rng)
        }
    }
}

fn estimate(outputs: &[f32], cell: Cell) -> Estimate {
    Estimate {
        worst_case: outputs[cell.index()],
        average: outputs[outputs.len() / 2 + cell.index()],
    }
}

/// The worth of a position's best move, held to the range of real returns.
fn position_value(tuning: &Tuning, outputs: &[f32], legal: CellSet) -> Estimate {
    let best = Chooser::new(tuning).value(legal.iter().map(|cell| estimate(outputs, cell)));
    Estimate {
        worst_case: best.worst_case.clamp(-1.0, 1.0),
        average: best.average.clamp(-1.0, 1.0),
    }
}

impl Learner for MlpLearner {
    fn play(
        &mut self,
        pairing: Pairing<'_>,
        moves: &mut Vec<Cell>,
        rng: &mut Rng,
    ) -> Result<Outcome> {
        let mut position = Position::new(self.model.board);
        let mut game = Vec::with_capacity(position.board().area());
        loop {
            if let Some(outcome) = position.outcome() {
                self.learn(
                    &game,
                    &position,
                    Chooser::new(&self.model.tuning).watched(pairing),
                    rng,
                )?;
                return Ok(outcome);
            }
            let canonical = self.model.canonical(&position);
            let cell = match pairing.opponent_in(position.turn()) {
                Some(opponent) => opponent.choose(&position, &crate::search::Stop::new(), rng)?,
                None => self.explore(&position, &canonical, rng),
            };
            game.push((canonical, cell));
            moves.push(cell);
            position = position.play(cell);
        }
    }

    fn study(&mut self, moves: &[Cell], rng: &mut Rng) -> Result<()> {
        let mut position = Position::new(self.model.board);
        let mut game = Vec::with_capacity(moves.len());
        for &cell in moves {
            game.push((self.model.canonical(&position), cell));
            position = position.play(cell);
        }
        self.learn(&game, &position, Chooser::new(&self.model.tuning).watched_in_logs(), rng)
    }

    fn model(&self) -> Result<Arc<dyn Model>> {
        if self.model.network.is_finite() {
            Ok(Arc::new(self.model.clone()))
        } else {
            Err(diverged())
        }
    }

    fn figures(&self) -> Figures {
        Figures { loss: self.progress.loss, positions_seen: self.progress.positions_seen }
    }

    fn save(&self) -> Vec<u8> {
        pack(&(&self.model.network, self.replay.memories(), &self.progress))
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        let memories: Vec<_>;
        (self.model.network, memories, self.progress) = unpack(saved)?;
        self.replay = memories.into();
        Ok(())
    }
}

impl QNetwork {
    pub fn load(board: Board, tuning: &Tuning, tensors: Tensors) -> Result<Self, String> {
        let network = tensors.into_network(&layer_sizes(board, tuning))?;
        Ok(Self { board, tuning: tuning.clone(), network })
    }

    fn canonical(&self, position: &Position) -> Canonical {
        Canonical::new(position, self.tuning.symmetry)
    }

    fn outputs(&self, canonical: &Canonical) -> Vec<f32> {
        self.network.predict(&self.tuning.inputs.active(&canonical.position))
    }

    fn options(&self, position: &Position, canonical: &Canonical) -> Vec<(Cell, Estimate)> {
        let outputs = self.outputs(canonical);
        position
            .free()
            .iter()
            .map(|cell| (cell, estimate(&outputs, canonical.cell(cell))))
            .collect()
    }

    fn best(&self, position: &Position, canonical: &Canonical) -> CellSet {
        Chooser::new(&self.tuning).best(self.options(position, canonical).into_iter())
    }
}

impl Policy for QNetwork {
    fn board(&self) -> Option<Board> {
        Some(self.board)
    }

    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.best(position, &self.canonical(position)))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let options = self.options(position, &self.canonical(position));
        Some(Chooser::new(&self.tuning).reason(options.into_iter()))
    }
}

impl Model for QNetwork {
    fn tensors(&self) -> Tensors {
        Tensors::of_network(&self.network)
    }
}
