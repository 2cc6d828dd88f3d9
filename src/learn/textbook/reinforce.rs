//! REINFORCE with a baseline (Williams, 1992): a move becomes likelier if its return beat what was
//! expected of its position. A bonus for entropy keeps the policy from settling too soon.

use rand::seq::IndexedRandom;

use super::episode::{Episode, Step, declare_draw_reward};
use super::move_network::{ActionTarget, MoveNetwork, NetworkSettings, OutputLayer, Outputs};
use crate::error::Result;
use crate::game::{Cell, Game, Position, PositionKey};
use crate::learn::algorithm::{Algorithm, Task};
use crate::learn::built_in::{BuiltInLearner, Learned, LearnerStats};
use crate::learn::checkpoint::checkpoint_holds;
use crate::learn::hyperparameters::{Schedule, discount};
use crate::learn::learner::{Learner, Role};
use crate::learn::optimiser::Optimiser;
use crate::network::Tensors;
use crate::nn::{DenseNetwork, MatrixStep, safe_ln, softmax};
use crate::random::Rng;
use crate::settings::Settings;

pub const REINFORCE: Algorithm = Algorithm {
    name: "reinforce",
    about: "Textbook policy gradients, with a baseline and an entropy bonus",
    self_play_only: false,
    default_games: |_| 200_000,
    declare: |task, settings| {
        let hyper = Hyperparameters::declare(task, settings);
        Box::new(|rng| Ok(Box::new(Reinforce::new(hyper, rng))))
    },
};

struct Hyperparameters {
    network: NetworkSettings,
    discount: f32,
    draw_reward: f32,
    entropy_weight: f32,
}

impl Hyperparameters {
    fn declare(task: Task, settings: &mut Settings<'_>) -> Self {
        let schedule = Schedule {
            learning_rate: 0.003,
            half_life: 100_000,
            batch_size: 64,
            matrix_step: MatrixStep::Adam,
        };
        let bonus = "The weight of the entropy bonus";
        Self {
            network: NetworkSettings::declare(
                OutputLayer::PolicyAndBaseline,
                schedule,
                task.board,
                settings,
            ),
            discount: discount(settings, 0.9),
            draw_reward: declare_draw_reward(settings),
            entropy_weight: settings.within("entropy", 0.05, 0.0..=10.0, bonus) as f32,
        }
    }
}

struct Reinforce {
    hyper: Hyperparameters,
    policy: MoveNetwork,
    optimiser: Optimiser<DenseNetwork>,
    /// Each move since the last gradient step, with its return.
    batch: Vec<(PositionKey, ActionTarget)>,
}

impl Reinforce {
    fn new(hyper: Hyperparameters, rng: &mut Rng) -> Self {
        let policy = MoveNetwork::untrained(&hyper.network, rng);
        Self { hyper, optimiser: Optimiser::new(&policy.weights), policy, batch: Vec::new() }
    }
}

impl Learner for Reinforce {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        let mut policy = self.policy.outputs(position).moves;
        softmax(&mut policy);
        match policy.choose_weighted(rng, |&(_, probability)| probability) {
            Ok(&(cell, _)) => cell,
            // The network has diverged, which its next loss will show.
            Err(_) => position.random_move(rng),
        }
    }

    /// Gathers whole episodes, and uses each only once, so that all come from the current policy.
    fn learn(&mut self, game: &Game, role: Role, _: &mut Rng) -> Result<()> {
        let Hyperparameters { discount, draw_reward, entropy_weight, .. } = self.hyper;
        for episode in Episode::all(game, role, draw_reward, Position::key) {
            for (Step { state, action }, value) in episode.returns(discount) {
                self.batch.push((state, ActionTarget { action, value }));
            }
        }
        if self.batch.len() < self.hyper.network.schedule.batch_size {
            return Ok(());
        }
        let batch = std::mem::take(&mut self.batch);
        let loss = |target, outputs| policy_gradient(target, outputs, entropy_weight);
        self.policy.fit(&mut self.optimiser, &batch, loss)
    }
}

/// The derivatives of −A ln π(a) − `entropy_weight` × H + ½ A² by the outputs. The advantage A is the
/// return less the baseline, and counts as a constant in the first term. H is the policy's entropy.
///
/// Only ½ A² is reported as the loss, since only it should fall.
fn policy_gradient(target: ActionTarget, outputs: Outputs, entropy_weight: f32) -> (f32, Outputs) {
    let Outputs { moves: mut policy, baseline } = outputs;
    softmax(&mut policy);
    let advantage = target.value - baseline;
    let entropy: f32 =
        policy.iter().map(|&(_, probability)| probability * -safe_ln(probability)).sum();

    let by_logit = |&(cell, probability): &(Cell, f32)| {
        let of_return = advantage * (probability - f32::from(cell == target.action));
        let of_entropy = entropy_weight * probability * (-safe_ln(probability) - entropy);
        (cell, of_return - of_entropy)
    };
    let gradients = Outputs { moves: policy.iter().map(by_logit).collect(), baseline: -advantage };
    (advantage * advantage / 2.0, gradients)
}

impl BuiltInLearner for Reinforce {
    fn learned(&self) -> Result<Learned> {
        self.policy.learned()
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.policy.start_from(tensors)
    }

    fn stats(&self) -> LearnerStats {
        LearnerStats { draw_reward: self.hyper.draw_reward, ..self.optimiser.stats() }
    }

    checkpoint_holds!(policy.weights, optimiser, batch);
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
        let outputs = Outputs { moves: with_cells(logits), baseline };
        let (_, gradients) = policy_gradient(
            ActionTarget { action: Cell::from_index(1), value: gained },
            outputs,
            bonus,
        );
        assert_eq!(gradients.baseline, baseline - gained);
        for (cell, gradient) in gradients.moves {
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
