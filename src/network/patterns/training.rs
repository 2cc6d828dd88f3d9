//! The gradient of AlphaZero's loss for the pattern network.
//!
//! A name that starts with `d_` is the loss's derivative by that thing.

use ndarray::{ArrayView1, s};

use super::backward::{backward, query_gradient};
use super::forward::{Activations, forward};
use super::network::{PatternNetwork, VALUE_OUTPUT};
use crate::game::{Board, Position};
use crate::network::loss::{add_policy_loss, add_value_loss};
use crate::network::policy_value::Sample;
use crate::nn::{Backprop, Gradient, Vector, Weights};

/// A batch is worked through in chunks of this many samples, whose activations fit in the cache.
const CHUNK: usize = 16;

pub struct PatternWorkspace {
    pub batch_size: usize,
    /// One for each sample of a chunk.
    activations: Vec<Activations>,
    head: Backprop,
    gradient: PatternNetwork,
}

impl PatternWorkspace {
    pub fn new(network: &PatternNetwork, board: Board, batch_size: usize) -> Self {
        Self {
            batch_size,
            activations: vec![Activations::new(board); CHUNK],
            head: Backprop::new(&network.head, CHUNK),
            gradient: network.zeroed(),
        }
    }

    pub fn gradient(
        &mut self,
        network: &PatternNetwork,
        board: Board,
        batch: &[&Sample],
    ) -> Gradient<'_, PatternNetwork> {
        self.gradient.set_to_zero();
        let loss: f32 =
            batch.chunks(CHUNK).map(|chunk| self.add_chunk(network, board, chunk)).sum();
        Gradient { loss: loss / batch.len() as f32, by_parameter: &self.gradient }
    }

    /// Adds the derivatives of some samples' loss to the gradient, and returns that loss.
    fn add_chunk(&mut self, network: &PatternNetwork, board: Board, samples: &[&Sample]) -> f32 {
        // Forward through the body, and then through the head.
        for (row, sample) in samples.iter().enumerate() {
            let activations = &mut self.activations[row];
            forward(&network.body, &Position::unfinished(board, sample.key), activations);
            self.head.inputs_mut().row_mut(row).assign(&ArrayView1::from(&activations.summary.0));
        }
        let (outputs, mut d_outputs) = self.head.forward(&network.head);

        // The loss, and its derivatives by the head's outputs.
        let mut loss = 0.0;
        let mut policy_gradients = Vec::new();
        for (row, sample) in samples.iter().enumerate() {
            let activations = &self.activations[row];
            let query = vector(outputs.row(row));
            let mut logits = Vec::new();
            activations.near_logits(&query, &mut logits);
            logits.extend(activations.distant_logits());

            let mut d_logits = add_policy_loss(&mut loss, logits, sample.policy.iter().copied());
            // The logits of the distant cells are constants.
            d_logits.truncate(activations.near.len());
            let d_query = query_gradient(activations, &d_logits);
            let d_value = add_value_loss(&mut loss, outputs[[row, VALUE_OUTPUT]], sample.value);
            d_outputs.slice_mut(s![row, ..VALUE_OUTPUT]).assign(&ArrayView1::from(&d_query.0));
            d_outputs[[row, VALUE_OUTPUT]] = d_value;
            policy_gradients.push((query, d_logits));
        }

        // Backward through the head, and then through the body.
        self.gradient.head.combine(self.head.backward(&network.head), |sum, part| sum + part);
        let d_summaries = self.head.input_gradients(&network.head);
        for (row, (query, d_logits)) in policy_gradients.iter().enumerate() {
            let activations = &mut self.activations[row];
            let d_summary = vector(d_summaries.row(row));
            let gradient = &mut self.gradient.body;
            backward(&network.body, activations, query, &d_summary, d_logits, gradient);
        }
        loss
    }
}

/// The first values of a row.
fn vector(row: ArrayView1<'_, f32>) -> Vector {
    Vector(std::array::from_fn(|index| row[index]))
}
