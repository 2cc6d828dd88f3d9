//! Q-learning with a small network. The update rules are in [`MlpLearner::targets`].
//!
//! The network has two outputs for each cell: first all worst-case values, then all averages.

pub mod replay_buffer;

use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use self::replay_buffer::{ReplayBuffer, Successor};
use super::algorithm::{pack, unpack};
use super::common::{self, Schedule, refuse_divergence, track_loss};
use super::estimate::{Chooser, Estimate, Values};
use super::explore::{Explorer, least_explored};
use super::{Algorithm, Learned, Learner, LearnerStats, Resumable, Role, Task, reward};
use crate::error::Result;
use crate::game::{Board, Canonical, Cell, CellSet, Game, Position};
use crate::network::{Inputs, Layout, Storable, Tensors};
use crate::nn::{Adam, Backprop, DenseNetwork, Weights};
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;
use crate::settings::Settings;

/// The first games bring nearly all the news, so they earn more gradient steps than later ones:
/// this many times the `updates` setting more at first, fading over about `EARLY_GAMES`.
const EARLY_BOOST: f64 = 25.0;
const EARLY_GAMES: f64 = 1500.0;

#[derive(Clone)]
pub struct Mlp {
    schedule: Schedule,
    layout: Layout,
    discount: f32,
    steps_per_game: f64,
    replay: usize,
    chooser: Chooser,
    explorer: Explorer,
}

impl Algorithm for Mlp {
    const NAME: &str = "mlp";
    const ABOUT: &str = "A small network of worst-case and average values";

    fn declare(Task { board, .. }: Task, settings: &mut Settings<'_>) -> Self {
        let (learning_rate, half_life, width, steps) =
            if board.area() <= 9 { (0.005, 2000, 64, 0.08) } else { (0.002, 20_000, 128, 0.5) };
        let schedule = Schedule { learning_rate, half_life, batch: 64 }.declare(settings);
        let mut layout =
            Layout::new(board, Inputs::Lines, width, 2 * board.area()).declare(settings);
        let discount = common::discount(settings, 0.95);
        layout.symmetry = common::symmetry(settings, true);
        let steps_help = "Gradient steps for each game; the first games earn more";
        Self {
            schedule,
            layout,
            discount,
            steps_per_game: common::updates(settings, steps, steps_help),
            replay: common::replay(settings, 200_000),
            chooser: Chooser::declare(settings, 0.3),
            explorer: Explorer::declare(settings, 0.5),
        }
    }

    fn default_games(_: Board) -> u64 {
        40_000
    }

    fn start(self, _: Board, rng: &mut Rng) -> Result<Box<dyn Resumable>> {
        let network = DenseNetwork::untrained(&self.layout, rng);
        let adam = Adam::new(&network);
        Ok(Box::new(MlpLearner {
            backprop: Backprop::new(&network, self.schedule.batch),
            model: QNetwork { hyper: self, network },
            replay: ReplayBuffer::default(),
            progress: Progress { adam, games: 0, steps_owed: 0.0, positions_seen: 0, loss: None },
        }))
    }
}

/// The network, and how to play by it.
#[derive(Clone)]
pub struct QNetwork {
    hyper: Mlp,
    network: DenseNetwork,
}

pub struct MlpLearner {
    model: QNetwork,
    replay: ReplayBuffer,
    progress: Progress,
    backprop: Backprop,
}

#[derive(Serialize, Deserialize)]
struct Progress {
    adam: Adam,
    games: u64,
    steps_owed: f64,
    positions_seen: u64,
    loss: Option<f32>,
}

impl MlpLearner {
    /// What a move's worst-case value and its average should be, given where it led.
    /// The average is unknown until an opponent has been seen to answer the move.
    fn targets(
        replay: &ReplayBuffer,
        next: Successor,
        board: Board,
        discount: f32,
    ) -> (f32, Option<f32>) {
        let reward = |outcome| reward(board, outcome);
        let theirs = match next {
            Successor::End(outcome) => return (reward(outcome), Some(reward(outcome))),
            Successor::Memory(index) => &replay[index],
        };
        // Worst case: the opponent answers with the move that is best for them.
        let worst_case = -discount * theirs.value.worst_case;

        // Average: they answer as often as they really did, and we go on with our best move.
        let mut total = 0.0;
        let mut replies = 0.0;
        for reply in theirs.tried.iter().filter(|reply| reply.by_opponents > 0) {
            let value = match reply.next {
                Successor::End(outcome) => -discount * reward(outcome),
                Successor::Memory(ours) => discount * discount * replay[ours].value.average,
            };
            total += reply.by_opponents as f32 * value;
            replies += reply.by_opponents as f32;
        }
        (worst_case, (replies > 0.0).then(|| total / replies))
    }

    /// One gradient step on the squared error of every move tried in a batch of memories.
    fn train(&mut self, rng: &mut Rng) -> Result<()> {
        let QNetwork { hyper, network } = &mut self.model;
        let Layout { board, inputs, .. } = hyper.layout;
        let remembered = self.replay.memories().len() as u32;
        let batch: Vec<u32> =
            (0..hyper.schedule.batch).map(|_| rng.random_range(0..remembered)).collect();
        for (example, &index) in batch.iter().enumerate() {
            let position = Position::unfinished(board, self.replay[index].marks);
            self.backprop.set_input(example, &inputs.active(&position));
        }
        let (outputs, mut errors) = self.backprop.forward(network);
        for ((&index, outputs), mut errors) in
            batch.iter().zip(outputs.rows()).zip(errors.rows_mut())
        {
            let outputs = outputs.as_slice().expect("a row is contiguous");
            self.replay[index].value = position_value(hyper, outputs, self.replay[index].legal);
            let lowest_weighed = hyper.chooser.lowest_weighed(self.replay[index].value.worst_case);
            for tried in &self.replay[index].tried {
                let (worst_case, average) =
                    Self::targets(&self.replay, tried.next, hyper.layout.board, hyper.discount);
                let first = tried.cell.index();
                let second = board.area() + tried.cell.index();
                if hyper.chooser.values != Values::Average {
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
        track_loss(&mut self.progress.loss, squared_error / hyper.schedule.batch as f32)?;
        let rate = hyper.schedule.rate_after(self.progress.adam.steps());
        let gradient = self.backprop.backward(network);
        self.progress.adam.step(network, gradient, rate);
        Ok(())
    }

    fn remember(&mut self, canonical: &Canonical) -> u32 {
        self.replay.find(&canonical.position).unwrap_or_else(|| {
            let turned = self.model.canonical(&canonical.position);
            let legal = canonical.position.legal().iter().map(|cell| turned.cell(cell)).collect();
            let value = position_value(&self.model.hyper, &self.model.outputs(canonical), legal);
            self.progress.positions_seen += 1;
            self.replay.add(&canonical.position, legal, value)
        })
    }
}

fn estimate(outputs: &[f32], index: usize) -> Estimate {
    Estimate { worst_case: outputs[index], average: outputs[outputs.len() / 2 + index] }
}

/// The worth of a position's best move, held to the range of real returns.
fn position_value(hyper: &Mlp, outputs: &[f32], legal: CellSet) -> Estimate {
    let best = hyper.chooser.value(legal.iter().map(|cell| estimate(outputs, cell.index())));
    Estimate {
        worst_case: best.worst_case.clamp(-1.0, 1.0),
        average: best.average.clamp(-1.0, 1.0),
    }
}

impl Learner for MlpLearner {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        let hyper = &self.model.hyper;
        let legal = position.legal();
        let canonical = self.model.canonical(position);
        let coverage =
            |index, cell| (cell, self.replay.coverage_after(index, canonical.cell(cell)));
        if hyper.explorer.is_directed
            && let Some(index) = self.replay.find(&canonical.position)
            && !self.replay[index].coverage.is_complete()
            && let Some(cell) = least_explored(legal.iter().map(|cell| coverage(index, cell)), rng)
        {
            cell
        } else if rng.chance(hyper.explorer.epsilon.after(self.progress.games)) {
            legal.choose(rng)
        } else {
            self.model.best(position, &canonical).choose(rng)
        }
    }

    /// Remembers the game, and takes the gradient steps that it earns.
    fn learn(&mut self, game: &Game, role: Role, rng: &mut Rng) -> Result<()> {
        if self.replay.memories().len() >= self.model.hyper.replay {
            // Memories point at each other, so they go together. The network keeps what they taught.
            self.replay = ReplayBuffer::default();
        }
        let watched = self.model.hyper.chooser.watched(role);
        let mut next = match game.outcome() {
            Some(outcome) => Successor::End(outcome),
            None => Successor::Memory(self.remember(&self.model.canonical(game.position()))),
        };
        for (position, cell) in game.steps().collect::<Vec<_>>().into_iter().rev() {
            let canonical = self.model.canonical(&position);
            let index = self.remember(&canonical);
            self.replay.record(index, canonical.cell(cell), next, watched[position.turn()]);
            next = Successor::Memory(index);
        }

        let fading = 1.0 + self.progress.games as f64 / EARLY_GAMES;
        self.progress.games += 1;
        self.progress.steps_owed +=
            self.model.hyper.steps_per_game * (1.0 + EARLY_BOOST / (fading * fading));
        while self.progress.steps_owed >= 1.0 {
            self.progress.steps_owed -= 1.0;
            self.train(rng)?;
        }
        Ok(())
    }
}

impl Resumable for MlpLearner {
    fn model(&self) -> Result<Arc<dyn Learned>> {
        refuse_divergence(self.model.network.is_finite())?;
        Ok(Arc::new(self.model.clone()))
    }

    fn stats(&self) -> LearnerStats {
        LearnerStats {
            loss: self.progress.loss,
            draw_reward: 0.0,
            updates: Some(self.progress.adam.steps()),
            positions_seen: Some(self.progress.positions_seen),
        }
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.model.network = DenseNetwork::from_tensors(&self.model.hyper.layout, tensors)?;
        Ok(())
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
    fn canonical(&self, position: &Position) -> Canonical {
        self.hyper.layout.canonical(position)
    }

    fn outputs(&self, canonical: &Canonical) -> Vec<f32> {
        self.hyper.layout.predict(&self.network, &canonical.position)
    }

    fn options(&self, position: &Position, canonical: &Canonical) -> Vec<(Cell, Estimate)> {
        let outputs = self.outputs(canonical);
        canonical.of_legal_moves(position, |index| estimate(&outputs, index))
    }

    fn best(&self, position: &Position, canonical: &Canonical) -> CellSet {
        self.hyper.chooser.best(self.options(position, canonical).into_iter())
    }
}

impl Policy for QNetwork {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.best(position, &self.canonical(position)))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let options = self.options(position, &self.canonical(position));
        Some(self.hyper.chooser.reason(options.into_iter()))
    }
}

impl Learned for QNetwork {
    fn tensors(&self) -> Tensors {
        self.network.tensors()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Mark, Outcome};
    use crate::testing::game;

    #[test]
    fn targets_take_the_best_answer_and_the_mean_of_the_answers_seen() {
        let mut replay = ReplayBuffer::default();
        let game = game("1 4 2");
        let mut remember = |ply: usize, worst_case, average| {
            let (position, _) = game.steps().nth(ply).unwrap();
            replay.add(&position, CellSet::EMPTY, Estimate { worst_case, average })
        };
        let theirs = remember(1, 0.5, 0.0);
        let ours = remember(2, 0.0, 0.5);
        let cells = game.moves();
        let won = Successor::End(Outcome::Win(Mark::O));
        assert_eq!(MlpLearner::targets(&replay, won, Board::default(), 0.5), (1.0, Some(1.0)));
        assert_eq!(
            MlpLearner::targets(&replay, Successor::Memory(theirs), Board::default(), 0.5),
            (-0.25, None)
        );

        (0..3).for_each(|_| replay.record(theirs, cells[1], Successor::Memory(ours), true));
        replay.record(theirs, cells[2], won, true);
        let mean = (3.0 * (0.5 * 0.5 * 0.5) - 0.5) / 4.0;
        assert_eq!(
            MlpLearner::targets(&replay, Successor::Memory(theirs), Board::default(), 0.5),
            (-0.25, Some(mean))
        );
    }
}
