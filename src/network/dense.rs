//! The dense network of `zero`, which belongs to one board.
//!
//! It has an output for each cell, whose softmax is the policy, and one more, whose `tanh` is the
//! value for the player to move.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::loss::{add_policy_loss, add_value_loss};
use super::{Layout, PolicyValue, Prediction, Sample, Storable, Tensors};
use crate::game::{Cell, Position, Symmetry};
use crate::nn::{Backprop, DenseNetwork, Layer, softmax};
use crate::random::Rng;
use crate::search::{Evaluator, Leaf};

/// Shows the network each leaf under a random symmetry.
#[derive(Clone)]
pub struct DenseEvaluator {
    pub network: Arc<DenseNetwork>,
    pub layout: Layout,
}

impl Evaluator for DenseEvaluator {
    fn evaluate(&mut self, leaf: Leaf<'_>, logits: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32 {
        let turn = random_symmetry(&self.layout, rng);
        let outputs = self.layout.predict(&self.network, &turn.position(leaf.position));
        logits.extend(
            leaf.position.legal().iter().map(|cell| (cell, outputs[turn.cell(cell).index()])),
        );
        libm::tanhf(outputs[self.layout.board.area()])
    }
}

fn random_symmetry(layout: &Layout, rng: &mut Rng) -> &'static Symmetry {
    let turns = layout.board.symmetries();
    turns.choose(rng).filter(|_| layout.symmetry).unwrap_or(&turns[0])
}

pub struct DenseWorkspace {
    layout: Layout,
    batch: usize,
    backprop: Backprop,
}

impl Storable for DenseNetwork {
    fn untrained(layout: &Layout, rng: &mut Rng) -> Self {
        Self::new(&layout.sizes(), rng)
    }

    fn from_tensors(layout: &Layout, mut tensors: Tensors) -> Result<Self, String> {
        let mut layers = Vec::new();
        for (depth, &[inputs, outputs]) in layout.sizes().array_windows().enumerate() {
            let weights =
                tensors.take_floats(&format!("layers.{depth}.weight"), (inputs, outputs))?;
            let bias = tensors.take_floats(&format!("layers.{depth}.bias"), outputs)?;
            layers.push(Layer { weights, bias });
        }
        Ok(Self { layers })
    }

    fn tensors(&self) -> Tensors {
        let mut tensors = Tensors::default();
        for (depth, layer) in self.layers.iter().enumerate() {
            tensors.put_floats(&format!("layers.{depth}.weight"), layer.weights.clone());
            tensors.put_floats(&format!("layers.{depth}.bias"), layer.bias.clone());
        }
        tensors
    }
}

impl PolicyValue for DenseNetwork {
    const FITS_ANY_SIZE: bool = false;
    type Workspace = DenseWorkspace;

    fn raw_policy_and_value(&self, layout: &Layout, position: &Position) -> Prediction {
        let canonical = layout.canonical(position);
        let outputs = layout.predict(self, &canonical.position);
        let mut probabilities = canonical.of_legal_moves(position, |index| outputs[index]);
        softmax(&mut probabilities);
        (probabilities, libm::tanhf(outputs[layout.board.area()]))
    }

    fn workspace(&self, layout: &Layout, batch: usize) -> DenseWorkspace {
        DenseWorkspace { layout: layout.clone(), batch, backprop: Backprop::new(self, batch) }
    }

    /// Shows each sample under a random symmetry.
    fn gradient<'a>(
        &self,
        samples: &VecDeque<Sample>,
        workspace: &'a mut DenseWorkspace,
        rng: &mut Rng,
    ) -> (f32, &'a Self) {
        let DenseWorkspace { layout, batch, backprop } = workspace;
        let mut shown = Vec::with_capacity(*batch);
        for row in 0..*batch {
            let sample = &samples[rng.random_range(0..samples.len())];
            let turn = random_symmetry(layout, rng);
            let position = turn.position(&Position::unfinished(layout.board, sample.marks));
            backprop.set_input(row, &layout.inputs.active(&position));
            shown.push((sample, turn, position.legal()));
        }
        let (outputs, mut errors) = backprop.forward(self);
        let last = layout.board.area();
        let mut loss = 0.0;
        for (row, (sample, turn, legal)) in shown.into_iter().enumerate() {
            let mut logits: Vec<_> =
                legal.iter().map(|cell| (cell, outputs[[row, cell.index()]])).collect();
            let wanted = sample.policy.iter().map(|&(cell, share)| (turn.cell(cell), share));
            add_policy_loss(&mut loss, &mut logits, wanted);
            logits.iter().for_each(|&(cell, error)| errors[[row, cell.index()]] = error);
            errors[[row, last]] = add_value_loss(&mut loss, outputs[[row, last]], sample.value);
        }
        (loss / *batch as f32, backprop.backward(self))
    }
}
