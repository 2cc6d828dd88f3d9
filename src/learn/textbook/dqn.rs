//! Deep Q-learning (Mnih and others, 2015): Q-learning with a network in place of the table,
//! steadied by replaying transitions at random and by a target network that lags behind.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::episode::{Episode, Next, Step, declare_draw_reward};
use super::net::{Net, NetPlan, Optimiser, Outputs, states_of};
use crate::error::Result;
use crate::game::{Board, Cell, Game, Marks, Position};
use crate::learn::algorithm::checkpoint_holds;
use crate::learn::common::{self, Epsilon, Schedule};
use crate::learn::{Algorithm, Learned, Learner, LearnerStats, Resumable, Role, Task};
use crate::network::Tensors;
use crate::nn::highest;
use crate::player::Policy;
use crate::random::Rng;
use crate::settings::Settings;

pub struct Dqn {
    plan: NetPlan,
    discount: f32,
    epsilon: Epsilon,
    draw_reward: f32,
    steps_per_game: f64,
    replay: usize,
    target_every: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Transition {
    state: Marks,
    action: Cell,
    reward: f32,
    /// `None` if the game ended.
    next: Option<Marks>,
}

struct DqnLearner {
    hyper: Dqn,
    q: Net,
    target: Net,
    optimiser: Optimiser,
    replay: VecDeque<Transition>,
    games: u64,
}

impl DqnLearner {
    /// What Q(s, a) should be: the reward, plus γ max Q(s′, ·) by the target network.
    fn target(&self, transition: &Transition) -> f32 {
        let best = |next| {
            let outputs =
                self.target.outputs(&Position::unfinished(self.q.plan.layout.board, next));
            highest(outputs.cells.iter().map(|&(_, q)| q))
        };
        transition.reward + self.hyper.discount * transition.next.map_or(0.0, best)
    }

    /// One gradient step on the squared error of transitions drawn uniformly from the replay.
    fn train(&mut self, rng: &mut Rng) -> Result<()> {
        let draw = |_| &self.replay[rng.random_range(0..self.replay.len())];
        let batch = (0..self.q.plan.schedule.batch).map(draw);
        let batch: Vec<_> =
            batch.map(|drawn| (drawn.state, (drawn.action, self.target(drawn)))).collect();
        self.q.fit(&mut self.optimiser, &batch, squared_error)?;
        if self.optimiser.steps().is_multiple_of(self.hyper.target_every) {
            self.target = self.q.clone();
        }
        Ok(())
    }
}

fn squared_error(&(action, target): &(Cell, f32), q: Outputs) -> (f32, Outputs) {
    let error = q.cells.iter().find(|&&(cell, _)| cell == action).map_or(0.0, |(_, q)| q - target);
    (error * error, Outputs { cells: vec![(action, 2.0 * error)], value: 0.0 })
}

impl Learner for DqnLearner {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        let explores = rng.chance(self.hyper.epsilon.after(self.games));
        if explores { position.random_move(rng) } else { self.q.moves(position).sample(rng) }
    }

    fn learn(&mut self, game: &Game, role: Role, rng: &mut Rng) -> Result<()> {
        let states = states_of(game);
        for &seat in role.seats() {
            let episode = Episode::new(game, &states, seat, self.hyper.draw_reward);
            for (Step { state, action }, next) in episode.transitions() {
                let (reward, next) = match next {
                    Next::Step(next) => (0.0, Some(next.state)),
                    Next::End { reward } => (reward, None),
                };
                self.replay.push_back(Transition { state, action, reward, next });
            }
        }
        self.replay.drain(..self.replay.len().saturating_sub(self.hyper.replay));
        self.games += 1;
        let steps_earned = (self.games as f64 * self.hyper.steps_per_game) as u64;
        while self.optimiser.steps() < steps_earned && !self.replay.is_empty() {
            self.train(rng)?;
        }
        Ok(())
    }
}

impl Algorithm for Dqn {
    const NAME: &str = "dqn";
    const ABOUT: &str = "Textbook deep Q-learning, with replay and a target network";

    fn declare(Task { board, .. }: Task, settings: &mut Settings<'_>) -> Self {
        let usual = Schedule { learning_rate: 0.001, half_life: 100_000, batch: 32 };
        let lag = "Gradient steps between two copies into the target network";
        Self {
            plan: NetPlan::declare(usual, board, false, settings),
            discount: common::discount(settings, 0.9),
            epsilon: Epsilon::declare(settings, 0.1),
            draw_reward: declare_draw_reward(settings),
            steps_per_game: common::updates(settings, 1.0, "Gradient steps for each game"),
            replay: common::replay(settings, 20_000),
            target_every: settings.within("target_every", 200, 1..=1_000_000, lag),
        }
    }

    fn default_games(_: Board) -> u64 {
        30_000
    }

    fn start(self, _: Board, rng: &mut Rng) -> Result<Box<dyn Resumable>> {
        Ok(Box::new(DqnLearner::new(self, rng)))
    }
}

impl DqnLearner {
    fn new(hyper: Dqn, rng: &mut Rng) -> Self {
        let q = hyper.plan.start(rng);
        let target = q.clone();
        let optimiser = Optimiser::new(&q);
        Self { hyper, q, target, optimiser, replay: VecDeque::new(), games: 0 }
    }
}

impl Resumable for DqnLearner {
    fn model(&self) -> Result<Arc<dyn Learned>> {
        self.q.model()
    }

    fn stats(&self) -> LearnerStats {
        self.optimiser.stats(self.hyper.draw_reward)
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.q.start_from(tensors)?;
        self.target = self.q.clone();
        Ok(())
    }

    checkpoint_holds!(q.network, target.network, optimiser, replay, games);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Mark;
    use crate::learn::algorithm::tuned;
    use crate::testing::game;

    fn learner(settings: &str) -> DqnLearner {
        let mut learner = DqnLearner::new(tuned(settings), &mut Rng::new(1));
        learner.learn(&game("1 4 2 5 9 6"), Role::Seat(Mark::X), &mut Rng::new(1)).unwrap();
        learner
    }

    #[test]
    fn a_target_is_the_reward_or_the_target_networks_best_free_cell() {
        let mut learner = learner("hidden = []\ndiscount = 0.5");
        let layer = &mut learner.target.network.layers[0];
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
            learner.target.network == learner.q.network
        };
        assert!(has_followed("updates = 4\ntarget_every = 2"));
        assert!(!has_followed("updates = 5\ntarget_every = 2"));
    }
}
