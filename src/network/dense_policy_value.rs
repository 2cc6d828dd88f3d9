//! A dense network as AlphaZero's policy-value network.
//!
//! It has an output for each cell, and the softmax of those is the policy. It has one more, whose
//! `tanh` is the value for the player to move.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::dense;
use super::layout::Layout;
use super::loss::{add_policy_loss, add_value_loss};
use super::policy_value::{PolicyValueNetwork, Prediction, Sample};
use super::tensors::Tensors;
use crate::game::{Cell, Position, Symmetry};
use crate::nn::{Backprop, DenseNetwork, Gradient, softmax};
use crate::random::Rng;
use crate::search::{Evaluator, Leaf};

impl PolicyValueNetwork for DenseNetwork {
    const FITS_ANY_SIZE: bool = false;
    type Evaluator = DenseEvaluator;
    type Workspace = Backprop;

    fn untrained(layout: &Layout, rng: &mut Rng) -> Self {
        dense::untrained(layout, rng)
    }

    fn predict(&self, layout: &Layout, position: &Position) -> Prediction {
        let canonical = layout.canonical(position);
        let outputs = layout.outputs(self, &canonical.position);
        let mut policy = canonical.of_legal_moves(position, |index| outputs[index]);
        softmax(&mut policy);
        Prediction { policy, value: libm::tanhf(outputs[value_output(layout)]) }
    }

    fn evaluator(self: Arc<Self>, layout: &Layout) -> DenseEvaluator {
        DenseEvaluator { network: self, layout: layout.clone() }
    }

    fn workspace(&self, _: &Layout, batch_size: usize) -> Backprop {
        Backprop::new(self, batch_size)
    }

    /// As data augmentation, each sample is shown under a random symmetry.
    fn gradient<'a>(
        &self,
        layout: &Layout,
        replay: &VecDeque<Sample>,
        value_weight: f32,
        backprop: &'a mut Backprop,
        rng: &mut Rng,
    ) -> Gradient<'a, Self> {
        let mut batch = Vec::with_capacity(backprop.batch_size());
        for _ in 0..backprop.batch_size() {
            let sample = &replay[rng.random_range(0..replay.len())];
            let symmetry = random_symmetry(layout, rng);
            let position = symmetry.position(&Position::unfinished(layout.board, sample.key));
            batch.push((position, (sample, symmetry)));
        }
        let value = value_output(layout);
        dense::gradient(self, layout.inputs, &batch, backprop, |shown, outputs, gradients, loss| {
            let (position, (sample, symmetry)) = shown;
            let logits = position.legal().iter().map(|cell| (cell, outputs[cell.index()]));
            let target = sample.policy.iter().map(|&(cell, share)| (symmetry.cell(cell), share));
            for (cell, gradient) in add_policy_loss(loss, logits.collect(), target) {
                gradients[cell.index()] = gradient;
            }
            gradients[value] = add_value_loss(loss, outputs[value], sample.value, value_weight);
        })
    }

    fn tensors(&self) -> Tensors {
        dense::tensors(self)
    }

    fn from_tensors(layout: &Layout, tensors: Tensors) -> Result<Self, String> {
        dense::from_tensors(layout, tensors)
    }
}

/// Shows the network each leaf of a search under a random symmetry, which averages out its errors.
#[derive(Clone)]
pub struct DenseEvaluator {
    network: Arc<DenseNetwork>,
    layout: Layout,
}

impl Evaluator for DenseEvaluator {
    fn evaluate(&mut self, leaf: Leaf<'_>, logits: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32 {
        let symmetry = random_symmetry(&self.layout, rng);
        let outputs = self.layout.outputs(&self.network, &symmetry.position(leaf.position));
        let logit = |cell| (cell, outputs[symmetry.cell(cell).index()]);
        logits.extend(leaf.position.legal().iter().map(logit));
        libm::tanhf(outputs[value_output(&self.layout)])
    }
}

/// The index of the value among the outputs.
fn value_output(layout: &Layout) -> usize {
    layout.board.actions()
}

/// Any of the board's symmetries or, if the layout makes no use of them, the identity.
fn random_symmetry(layout: &Layout, rng: &mut Rng) -> &'static Symmetry {
    let all = layout.board.symmetries();
    let identity = &all[0];
    all.choose(rng).filter(|_| layout.symmetry).unwrap_or(identity)
}
