//! REINFORCE with a baseline (Williams, 1992): a move becomes likelier if its return beat what was
//! expected of its position. A bonus for entropy keeps the policy from settling too soon.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::episode::{Episode, Step, declare_draw_reward};
use super::net::{Net, NetPlan, Optimiser, Outputs, states_of};
use crate::error::Result;
use crate::game::{Board, Cell, Game, Marks, Position};
use crate::learn::algorithm::checkpoint_holds;
use crate::learn::common::{self, Schedule};
use crate::learn::{Algorithm, Learned, Learner, LearnerStats, Resumable, Role, Task};
use crate::network::Tensors;
use crate::nn::softmax;
use crate::random::Rng;
use crate::settings::Settings;

pub struct Reinforce {
    plan: NetPlan,
    discount: f32,
    draw_reward: f32,
    entropy: f32,
}

struct ReinforceLearner {
    hyper: Reinforce,
    policy: Net,
    optimiser: Optimiser,
    /// Each move since the last gradient step, with its return.
    batch: Vec<(Marks, (Cell, f32))>,
}

/// Descends −advantage × ln π(action) − bonus × entropy + ½ advantage², in whose first term the
/// advantage counts as a constant. Returns the last term as the loss, since only it should fall.
fn policy_gradient(
    &(action, gained): &(Cell, f32),
    outputs: Outputs,
    bonus: f32,
) -> (f32, Outputs) {
    let Outputs { cells: mut probabilities, value: baseline } = outputs;
    softmax(&mut probabilities);
    let advantage = gained - baseline;
    let surprise = |probability: f32| -libm::logf(probability + 1e-12);
    let entropy: f32 =
        probabilities.iter().map(|&(_, probability)| probability * surprise(probability)).sum();
    let gradient = |&(cell, probability): &(Cell, f32)| {
        let by_return = advantage * (probability - f32::from(cell == action));
        (cell, by_return - bonus * probability * (surprise(probability) - entropy))
    };
    let gradients =
        Outputs { cells: probabilities.iter().map(gradient).collect(), value: -advantage };
    (advantage * advantage / 2.0, gradients)
}

impl Learner for ReinforceLearner {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        let mut probabilities = self.policy.outputs(position).cells;
        softmax(&mut probabilities);
        let drawn =
            probabilities.choose_weighted(rng, |&(_, probability)| probability).ok().copied();
        drawn.map_or_else(|| position.random_move(rng), |(cell, _)| cell)
    }

    /// Gathers whole episodes, and uses each only once, so that all come from the current policy.
    fn learn(&mut self, game: &Game, role: Role, _: &mut Rng) -> Result<()> {
        let Reinforce { discount, draw_reward, entropy, .. } = &self.hyper;
        let states = states_of(game);
        for &seat in role.seats() {
            let episode = Episode::new(game, &states, seat, *draw_reward);
            for (Step { state, action }, gained) in episode.returns(*discount) {
                self.batch.push((state, (action, gained)));
            }
        }
        if self.batch.len() < self.hyper.plan.schedule.batch {
            return Ok(());
        }
        let batch = std::mem::take(&mut self.batch);
        self.policy.fit(&mut self.optimiser, &batch, |sample, outputs| {
            policy_gradient(sample, outputs, *entropy)
        })
    }
}

impl Algorithm for Reinforce {
    const NAME: &str = "reinforce";
    const ABOUT: &str = "Textbook policy gradients, with a baseline and an entropy bonus";

    fn declare(Task { board, .. }: Task, settings: &mut Settings<'_>) -> Self {
        let usual = Schedule { learning_rate: 0.003, half_life: 100_000, batch: 64 };
        Self {
            plan: NetPlan::declare(usual, board, true, settings),
            discount: common::discount(settings, 0.9),
            draw_reward: declare_draw_reward(settings),
            entropy: settings.within("entropy", 0.05, 0.0..=10.0, "The weight of the entropy bonus")
                as f32,
        }
    }

    fn start(self, _: Board, rng: &mut Rng) -> Result<Box<dyn Resumable>> {
        let policy = self.plan.start(rng);
        let optimiser = Optimiser::new(&policy);
        Ok(Box::new(ReinforceLearner { hyper: self, policy, optimiser, batch: Vec::new() }))
    }
}

impl Resumable for ReinforceLearner {
    fn model(&self) -> Result<Arc<dyn Learned>> {
        self.policy.model()
    }

    fn stats(&self) -> LearnerStats {
        self.optimiser.stats(self.hyper.draw_reward)
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.policy.start_from(tensors)
    }

    checkpoint_holds!(policy.network, optimiser, batch);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let logits = [0.3, -0.8, 1.1];
        let gained = 0.9;
        let baseline = 0.2;
        let bonus = 0.4;
        let with_cells =
            |logits: [f32; 3]| (0..3).map(Cell::from_index).zip(logits).collect::<Vec<_>>();
        let objective = |logits| {
            let mut probabilities = with_cells(logits);
            softmax(&mut probabilities);
            let entropy: f32 = probabilities
                .iter()
                .map(|&(_, probability)| -probability * libm::logf(probability))
                .sum();
            -(gained - baseline) * libm::logf(probabilities[1].1) - bonus * entropy
        };
        let outputs = Outputs { cells: with_cells(logits), value: baseline };
        let (_, gradients) = policy_gradient(&(Cell::from_index(1), gained), outputs, bonus);
        assert_eq!(gradients.value, baseline - gained);
        for (cell, gradient) in gradients.cells {
            let nudged = |step| {
                objective(std::array::from_fn(|index| {
                    logits[index] + if index == cell.index() { step } else { 0.0 }
                }))
            };
            assert!(
                ((nudged(0.01) - nudged(-0.01)) / 0.02 - gradient).abs() < 1e-3,
                "{cell}: {gradient}"
            );
        }
    }
}
