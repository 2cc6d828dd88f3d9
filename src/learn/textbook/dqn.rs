//! Deep Q-learning (Mnih and others, 2015): Q-learning with a network in place of the table,
//! steadied by replaying transitions at random and by a target network that lags behind.

use std::collections::VecDeque;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::episode::{Episode, Next, Step, declare_draw_reward};
use super::move_network::{ActionTarget, MoveNetwork, NetworkSettings, OutputLayer, Outputs};
use crate::error::Result;
use crate::game::{Cell, Game, Position, PositionKey};
use crate::learn::algorithm::{Algorithm, Task};
use crate::learn::built_in::{BuiltInLearner, Learned, LearnerStats};
use crate::learn::checkpoint::checkpoint_holds;
use crate::learn::hyperparameters::{Epsilon, Schedule, discount, replay_capacity, updates};
use crate::learn::learner::{Learner, Role};
use crate::learn::optimiser::Optimiser;
use crate::network::Tensors;
use crate::nn::{DenseNetwork, MatrixStep, highest};
use crate::player::Policy;
use crate::random::Rng;
use crate::settings::Settings;

pub const DQN: Algorithm = Algorithm {
    name: "dqn",
    about: "Textbook deep Q-learning, with replay and a target network",
    self_play_only: false,
    default_games: |_| 30_000,
    declare: |task, settings| {
        let hyper = Hyperparameters::declare(task, settings);
        Box::new(|rng| Ok(Box::new(Dqn::new(hyper, rng))))
    },
};

struct Hyperparameters {
    network: NetworkSettings,
    discount: f32,
    epsilon: Epsilon,
    draw_reward: f32,
    steps_per_game: f64,
    replay_capacity: usize,
    target_every: u64,
}

impl Hyperparameters {
    fn declare(task: Task, settings: &mut Settings<'_>) -> Self {
        let schedule = Schedule {
            learning_rate: 0.001,
            half_life: 100_000,
            batch_size: 32,
            matrix_step: MatrixStep::Adam,
        };
        let lag = "Gradient steps between two copies into the target network";
        Self {
            network: NetworkSettings::declare(
                OutputLayer::ActionValues,
                schedule,
                task.board,
                settings,
            ),
            discount: discount(settings, 0.9),
            epsilon: Epsilon::declare(settings, 0.1),
            draw_reward: declare_draw_reward(settings),
            steps_per_game: updates(settings, 1.0, "Gradient steps for each game"),
            replay_capacity: replay_capacity(settings, 20_000),
            target_every: settings.within("target_every", 200, 1..=1_000_000, lag),
        }
    }
}

struct Dqn {
    hyper: Hyperparameters,
    q: MoveNetwork,
    target: MoveNetwork,
    optimiser: Optimiser<DenseNetwork>,
    replay: VecDeque<Transition>,
    games: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Transition {
    state: PositionKey,
    action: Cell,
    reward: f32,
    /// `None` if the game ended.
    next: Option<PositionKey>,
}

impl Learner for Dqn {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        if rng.chance(self.hyper.epsilon.after(self.games)) {
            position.random_move(rng)
        } else {
            self.q.moves(position).sample(rng)
        }
    }

    fn learn(&mut self, game: &Game, role: Role, rng: &mut Rng) -> Result<()> {
        for episode in Episode::all(game, role, self.hyper.draw_reward, Position::key) {
            for (Step { state, action }, next) in episode.transitions() {
                self.replay.push_back(match next {
                    Next::Step(next) => {
                        Transition { state, action, reward: 0.0, next: Some(next.state) }
                    }
                    Next::End { reward } => Transition { state, action, reward, next: None },
                });
            }
        }
        let excess = self.replay.len().saturating_sub(self.hyper.replay_capacity);
        self.replay.drain(..excess);

        self.games += 1;
        let steps_earned = (self.games as f64 * self.hyper.steps_per_game) as u64;
        while self.optimiser.steps() < steps_earned && !self.replay.is_empty() {
            self.gradient_step(rng)?;
        }
        Ok(())
    }
}

impl Dqn {
    fn new(hyper: Hyperparameters, rng: &mut Rng) -> Self {
        let q = MoveNetwork::untrained(&hyper.network, rng);
        Self {
            hyper,
            target: q.clone(),
            optimiser: Optimiser::new(&q.weights),
            q,
            replay: VecDeque::new(),
            games: 0,
        }
    }

    /// One step on the squared error of transitions that are drawn uniformly from the replay buffer.
    fn gradient_step(&mut self, rng: &mut Rng) -> Result<()> {
        let mut batch = Vec::new();
        for _ in 0..self.hyper.network.schedule.batch_size {
            let drawn = &self.replay[rng.random_range(0..self.replay.len())];
            batch.push((
                drawn.state,
                ActionTarget { action: drawn.action, value: self.target(drawn) },
            ));
        }
        self.q.fit(&mut self.optimiser, &batch, squared_error)?;
        if self.optimiser.steps().is_multiple_of(self.hyper.target_every) {
            self.target = self.q.clone();
        }
        Ok(())
    }

    /// What Q(s, a) should be: the reward, plus γ max Q(s′, ·) by the target network.
    fn target(&self, transition: &Transition) -> f32 {
        let max_q = |next| {
            let next = Position::unfinished(self.hyper.network.layout.board, next);
            highest(self.target.outputs(&next).moves.iter().map(|&(_, q)| q))
        };
        transition.reward + self.hyper.discount * transition.next.map_or(0.0, max_q)
    }
}

/// (Q(s, a) − target)², and its derivative by the one output that it depends on.
fn squared_error(target: ActionTarget, outputs: Outputs) -> (f32, Outputs) {
    let q = outputs.moves.iter().find(|&&(cell, _)| cell == target.action);
    let error = q.map_or(0.0, |(_, q)| q - target.value);
    (error * error, Outputs { moves: vec![(target.action, 2.0 * error)], baseline: 0.0 })
}

impl BuiltInLearner for Dqn {
    fn learned(&self) -> Result<Learned> {
        self.q.learned()
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.q.start_from(tensors)?;
        self.target = self.q.clone();
        Ok(())
    }

    fn stats(&self) -> LearnerStats {
        LearnerStats { draw_reward: self.hyper.draw_reward, ..self.optimiser.stats() }
    }

    checkpoint_holds!(q.weights, target.weights, optimiser, replay, games);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Mark;
    use crate::learn::algorithm::tuned;
    use crate::testing::game;

    fn learner(settings: &str) -> Dqn {
        let mut learner = Dqn::new(tuned(Hyperparameters::declare, settings), &mut Rng::new(1));
        learner.learn(&game("1 4 2 5 9 6"), Role::Seat(Mark::X), &mut Rng::new(1)).unwrap();
        learner
    }

    #[test]
    fn a_target_is_the_reward_or_the_target_networks_best_free_cell() {
        let mut learner = learner("hidden = []\ndiscount = 0.5");
        let layer = &mut learner.target.weights.layers[0];
        layer.weights.fill(0.0);
        layer.bias = ndarray::array![9.0, 0.75, 0.5, 9.0, 0.0, 0.0, 0.0, 0.0, 0.25];
        let targets: Vec<f32> =
            learner.replay.iter().map(|transition| learner.target(transition)).collect();
        assert_eq!(targets, [0.375, 0.25, -1.0]);
    }

    #[test]
    fn the_target_network_follows_only_now_and_then() {
        let has_followed = |settings| {
            let learner = learner(settings);
            learner.target.weights == learner.q.weights
        };
        assert!(has_followed("updates = 4\ntarget_every = 2"));
        assert!(!has_followed("updates = 5\ntarget_every = 2"));
    }
}
