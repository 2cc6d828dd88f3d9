//! The gradient of AlphaZero's loss for the pattern network.
//!
//! A name that starts with `d_` is the loss's derivative by that thing.

use ndarray::{ArrayView1, s};

use super::backward::{Upstream, backward, query_gradient};
use super::cell_vectors::CellVectors;
use super::forward::{Activations, PooledVectors, forward};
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
    spare: CellVectors,
    head: Backprop,
    gradient: PatternNetwork,
}

impl PatternWorkspace {
    pub fn new(network: &PatternNetwork, board: Board, batch_size: usize) -> Self {
        Self {
            batch_size,
            activations: vec![Activations::new(board, network.blocks.len()); CHUNK],
            spare: CellVectors::zeros(),
            head: Backprop::new(&network.head, CHUNK),
            gradient: network.zeroed(),
        }
    }

    pub fn gradient(
        &mut self,
        network: &PatternNetwork,
        board: Board,
        batch: &[&Sample],
        value_weight: f32,
    ) -> Gradient<'_, PatternNetwork> {
        self.gradient.set_to_zero();
        let add = |chunk| self.add_chunk(network, board, chunk, value_weight);
        let loss: f32 = batch.chunks(CHUNK).map(add).sum();
        Gradient { loss: loss / batch.len() as f32, by_parameter: &self.gradient }
    }

    /// Adds the derivatives of some samples' loss to the gradient, and returns that loss.
    fn add_chunk(
        &mut self,
        network: &PatternNetwork,
        board: Board,
        samples: &[&Sample],
        value_weight: f32,
    ) -> f32 {
        // Forward through the body and the blocks, and then through the head.
        for (row, sample) in samples.iter().enumerate() {
            let activations = &mut self.activations[row];
            let position = Position::unfinished(board, sample.key);
            forward(&network.body, &network.blocks, &position, activations);
            let mut inputs = self.head.inputs_mut();
            for (input, value) in inputs.row_mut(row).iter_mut().zip(activations.summary.values()) {
                *input = value;
            }
        }
        let (outputs, mut d_outputs) = self.head.forward(&network.head);

        // The loss, and its derivatives by the head's outputs.
        let mut loss = 0.0;
        let mut policy_gradients = Vec::new();
        for (row, sample) in samples.iter().enumerate() {
            let activations = &self.activations[row];
            let query =
                Vector::from_start_of(outputs.row(row).to_slice().expect("it is contiguous"));
            let mut logits = Vec::new();
            activations.near_logits(&query, &mut logits);
            logits.extend(activations.distant_logits());

            let mut d_logits = add_policy_loss(&mut loss, logits, sample.policy.iter().copied());
            // The logits of the distant cells are constants.
            d_logits.truncate(activations.scene.near.len());
            let d_query = query_gradient(activations, &d_logits);
            let output = outputs[[row, VALUE_OUTPUT]];
            let d_value = add_value_loss(&mut loss, output, sample.value, value_weight);
            d_outputs.slice_mut(s![row, ..VALUE_OUTPUT]).assign(&ArrayView1::from(&d_query.0));
            d_outputs[[row, VALUE_OUTPUT]] = d_value;
            policy_gradients.push((query, d_logits));
        }

        // Backward through the head, and then through the rest.
        self.gradient.head.combine(self.head.backward(&network.head), |sum, part| sum + part);
        let d_summaries = self.head.input_gradients(&network.head);
        for (row, &(query, ref d_logits)) in policy_gradients.iter().enumerate() {
            let d_summary = PooledVectors::from_values(&d_summaries.row(row).to_vec());
            let upstream = Upstream { query, d_logits, d_summary };
            let activations = &mut self.activations[row];
            backward(network, activations, &upstream, &mut self.spare, &mut self.gradient);
        }
        loss
    }
}
