//! A dense network with an output for each move, as DQN and REINFORCE both use it.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::game::{Board, Canonical, Cell, Position, PositionKey};
use crate::learn::built_in::Learned;
use crate::learn::dense_model::{DenseModel, Readout};
use crate::learn::hyperparameters::{Schedule, symmetry};
use crate::learn::optimiser::{Optimiser, check_finite};
use crate::learn::values::{argmax, to_f64};
use crate::network::{Inputs, Layout, Tensors, dense};
use crate::nn::{Backprop, DenseNetwork, softmax};
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;
use crate::settings::Settings;

const HIDDEN_WIDTHS: [usize; 2] = [64, 64];

/// What the outputs mean.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputLayer {
    /// Q(s, a) for each move.
    ActionValues,
    /// A logit for each move, and one more output for V(s).
    PolicyAndBaseline,
}

#[derive(Clone)]
pub struct NetworkSettings {
    output_layer: OutputLayer,
    pub schedule: Schedule,
    pub layout: Layout,
}

impl NetworkSettings {
    pub fn declare(
        output_layer: OutputLayer,
        default: Schedule,
        board: Board,
        settings: &mut Settings<'_>,
    ) -> Self {
        let schedule = default.declare(settings);
        let outputs = board.actions() + usize::from(output_layer == OutputLayer::PolicyAndBaseline);
        let mut layout =
            Layout::new(board, Inputs::Cells.or_features(board), HIDDEN_WIDTHS, outputs)
                .declare(settings);
        layout.symmetry = symmetry(settings, false);
        Self { output_layer, schedule, layout }
    }
}

/// As a policy it plays the moves with the highest output.
#[derive(Clone)]
pub struct MoveNetwork {
    settings: NetworkSettings,
    pub weights: DenseNetwork,
}

/// The network's outputs in one position, or a loss's derivatives by them.
pub struct Outputs {
    /// A number for each legal move.
    pub moves: Vec<(Cell, f32)>,
    /// It is 0 if the network has no baseline.
    pub baseline: f32,
}

/// A move that was played, and what it should be worth.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ActionTarget {
    pub action: Cell,
    pub value: f32,
}

impl MoveNetwork {
    pub fn untrained(settings: &NetworkSettings, rng: &mut Rng) -> Self {
        Self { settings: settings.clone(), weights: dense::untrained(&settings.layout, rng) }
    }

    pub fn outputs(&self, position: &Position) -> Outputs {
        let layout = &self.settings.layout;
        let canonical = layout.canonical(position);
        Outputs::read(&layout.outputs(&self.weights, &canonical.position), position, &canonical)
    }

    /// Takes one gradient step. For each sample, `loss` turns the outputs into the loss and its
    /// derivatives by them.
    pub fn fit(
        &mut self,
        optimiser: &mut Optimiser<DenseNetwork>,
        samples: &[(PositionKey, ActionTarget)],
        loss: impl Fn(ActionTarget, Outputs) -> (f32, Outputs),
    ) -> Result<()> {
        let NetworkSettings { output_layer, schedule, ref layout } = self.settings;
        let mut batch = Vec::with_capacity(samples.len());
        for &(state, target) in samples {
            let position = Position::unfinished(layout.board, state);
            let canonical = layout.canonical(&position);
            batch.push((canonical.position, (position, canonical, target)));
        }
        let add_loss =
            |sample: &(_, _), outputs: &[f32], gradients: &mut [f32], total: &mut f32| {
                let (_, (position, canonical, target)) = sample;
                let (loss, derivatives) =
                    loss(*target, Outputs::read(outputs, position, canonical));
                for (cell, derivative) in derivatives.moves {
                    gradients[canonical.cell(cell).index()] += derivative;
                }
                if output_layer == OutputLayer::PolicyAndBaseline {
                    gradients[layout.board.actions()] = derivatives.baseline;
                }
                *total += loss;
            };
        let mut backprop = Backprop::new(&self.weights, batch.len());
        let gradient =
            dense::gradient(&self.weights, layout.inputs, &batch, &mut backprop, add_loss);
        optimiser.step(&mut self.weights, gradient, schedule)
    }

    pub fn learned(&self) -> Result<Learned> {
        check_finite(&self.weights)?;
        let readout = match self.settings.output_layer {
            OutputLayer::ActionValues => Readout::ActionValues,
            OutputLayer::PolicyAndBaseline => Readout::LogitsAndBaseline,
        };
        Ok(Learned {
            dense: Some(DenseModel { layout: self.settings.layout.clone(), readout }),
            ..Learned::new(self.clone(), dense::tensors(&self.weights))
        })
    }

    pub fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.weights = dense::from_tensors(&self.settings.layout, tensors)?;
        Ok(())
    }
}

impl Outputs {
    /// The network saw the `canonical` form of the position, so this turns its outputs back.
    fn read(raw: &[f32], position: &Position, canonical: &Canonical) -> Self {
        Self {
            moves: canonical.of_legal_moves(position, |index| raw[index]),
            baseline: raw.get(position.board().actions()).copied().unwrap_or(0.0),
        }
    }
}

impl Policy for MoveNetwork {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(argmax(&self.outputs(position).moves))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let Outputs { mut moves, baseline } = self.outputs(position);
        Some(match self.settings.output_layer {
            OutputLayer::ActionValues => Reason {
                values: to_f64(moves),
                ..Reason::new("it has learned to expect the most from this move")
            },
            OutputLayer::PolicyAndBaseline => {
                softmax(&mut moves);
                let text = format!(
                    "it has learned to like this move best, and expects to score {baseline:+.2}"
                );
                Reason { probabilities: to_f64(moves), ..Reason::new(text) }
            }
        })
    }
}
