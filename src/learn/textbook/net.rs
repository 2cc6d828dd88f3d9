//! A network with an output for each cell, and gradient descent on it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::game::{Board, Canonical, Cell, Game, Marks, Position};
use crate::learn::common::{self, Schedule, refuse_divergence, track_loss};
use crate::learn::{Learned, LearnerStats, favourites, widened};
use crate::network::{Inputs, Layout, Storable, Tensors};
use crate::nn::{Adam, Backprop, DenseNetwork, Weights, softmax};
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;
use crate::settings::Settings;

/// A network's settings, before it has weights.
#[derive(Clone)]
pub struct NetPlan {
    pub schedule: Schedule,
    pub layout: Layout,
    /// Whether the outputs are the logits of a policy and its baseline, and not values.
    is_policy: bool,
}

impl NetPlan {
    pub fn declare(
        usual: Schedule,
        board: Board,
        is_policy: bool,
        settings: &mut Settings<'_>,
    ) -> Self {
        let schedule = usual.declare(settings);
        let outputs = board.area() + usize::from(is_policy);
        let mut layout = Layout::new(board, Inputs::Cells, 64, outputs).declare(settings);
        layout.symmetry = common::symmetry(settings, false);
        Self { schedule, layout, is_policy }
    }

    pub fn start(&self, rng: &mut Rng) -> Net {
        Net { plan: self.clone(), network: DenseNetwork::untrained(&self.layout, rng) }
    }
}

/// As a policy it plays the cells with the highest output.
#[derive(Clone)]
pub struct Net {
    pub plan: NetPlan,
    pub network: DenseNetwork,
}

/// The states that a game passed through before its end.
pub fn states_of(game: &Game) -> Vec<Marks> {
    game.steps().map(|(position, _)| position.all_marks()).collect()
}

/// The optimiser, and a running average of the loss.
#[derive(Serialize, Deserialize)]
pub struct Optimiser {
    adam: Adam,
    loss: Option<f32>,
}

impl Optimiser {
    pub fn new(net: &Net) -> Self {
        Self { adam: Adam::new(&net.network), loss: None }
    }

    pub fn steps(&self) -> u64 {
        self.adam.steps()
    }

    pub fn stats(&self, draw_reward: f32) -> LearnerStats {
        LearnerStats {
            loss: self.loss,
            updates: Some(self.steps()),
            positions_seen: None,
            draw_reward,
        }
    }
}

/// A number for each legal move, and one for the position as a whole.
pub struct Outputs {
    pub cells: Vec<(Cell, f32)>,
    /// Only a policy has this output, for its baseline.
    pub value: f32,
}

impl Outputs {
    fn read(position: &Position, canonical: &Canonical, raw: &[f32]) -> Self {
        let value = raw.get(position.board().area()).copied().unwrap_or(0.0);
        Self { cells: canonical.of_legal_moves(position, |index| raw[index]), value }
    }
}

impl Net {
    pub fn outputs(&self, position: &Position) -> Outputs {
        let canonical = self.plan.layout.canonical(position);
        let raw = self.plan.layout.predict(&self.network, &canonical.position);
        Outputs::read(position, &canonical, &raw)
    }

    /// One gradient step. For each sample, `loss` turns the outputs into the loss and its
    /// derivative by each of them.
    pub fn fit<S>(
        &mut self,
        optimiser: &mut Optimiser,
        samples: &[(Marks, S)],
        loss: impl Fn(&S, Outputs) -> (f32, Outputs),
    ) -> Result<()> {
        let NetPlan { schedule, layout, .. } = &self.plan;
        let mut backprop = Backprop::new(&self.network, samples.len());
        let mut seen = Vec::new();
        for (row, &(state, _)) in samples.iter().enumerate() {
            let position = Position::unfinished(layout.board, state);
            let canonical = layout.canonical(&position);
            backprop.set_input(row, &layout.inputs.active(&canonical.position));
            seen.push((position, canonical));
        }
        let (outputs, mut errors) = backprop.forward(&self.network);
        let mut total = 0.0;
        for (row, ((_, sample), (position, canonical))) in samples.iter().zip(&seen).enumerate() {
            let raw = outputs.row(row).to_slice().expect("a row is contiguous");
            let (loss, gradients) = loss(sample, Outputs::read(position, canonical, raw));
            for (cell, gradient) in gradients.cells {
                errors[[row, canonical.cell(cell).index()]] += gradient;
            }
            if self.plan.is_policy {
                errors[[row, layout.board.area()]] = gradients.value;
            }
            total += loss;
        }
        track_loss(&mut optimiser.loss, total / samples.len() as f32)?;
        let rate = schedule.rate_after(optimiser.steps());
        let gradient = backprop.backward(&self.network);
        optimiser.adam.step(&mut self.network, gradient, rate);
        Ok(())
    }

    /// A copy to judge or to save.
    pub fn model(&self) -> Result<Arc<dyn Learned>> {
        refuse_divergence(self.network.is_finite())?;
        Ok(Arc::new(self.clone()))
    }

    pub fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.network = DenseNetwork::from_tensors(&self.plan.layout, tensors)?;
        Ok(())
    }
}

impl Policy for Net {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(favourites(&self.outputs(position).cells))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let Outputs { mut cells, value } = self.outputs(position);
        if !self.plan.is_policy {
            return Some(Reason {
                values: widened(cells),
                ..Reason::new("the best learned value")
            });
        }
        softmax(&mut cells);
        let text = format!("the policy's favourite; baseline {value:+.2}");
        Some(Reason { probabilities: widened(cells), ..Reason::new(text) })
    }
}

impl Learned for Net {
    fn tensors(&self) -> Tensors {
        self.network.tensors()
    }
}
