//! A dense network on a board: making one, storing it, and finding the gradient of any loss.

use super::inputs::Inputs;
use super::layout::Layout;
use super::tensors::Tensors;
use crate::game::Position;
use crate::nn::{Backprop, DenseNetwork, Gradient, Layer};
use crate::random::Rng;

pub fn untrained(layout: &Layout, rng: &mut Rng) -> DenseNetwork {
    DenseNetwork::new(&layout.widths(), rng)
}

/// The gradient of a loss over a batch of positions, each with a target of the learner's own kind.
///
/// For each position, `add_loss` is given the target and the network's outputs. It writes the
/// loss's derivative by each output into its third argument, which starts as zeros, and adds the
/// loss itself to its fourth.
pub fn gradient<'a, Target>(
    network: &DenseNetwork,
    inputs: Inputs,
    batch: &[(Position, Target)],
    backprop: &'a mut Backprop,
    mut add_loss: impl FnMut(&(Position, Target), &[f32], &mut [f32], &mut f32),
) -> Gradient<'a, DenseNetwork> {
    if backprop.batch_size() != batch.len() {
        *backprop = Backprop::new(network, batch.len());
    }
    if inputs == Inputs::Features {
        backprop.expect_sparse_input();
    }
    for (row, (position, _)) in batch.iter().enumerate() {
        backprop.set_input(row, inputs.of(position));
    }

    let (outputs, mut gradients) = backprop.forward(network);
    let mut loss = 0.0;
    for (row, sample) in batch.iter().enumerate() {
        let outputs = outputs.row(row).to_slice().expect("a row is contiguous");
        let gradients = gradients.row_mut(row).into_slice().expect("a row is contiguous");
        add_loss(sample, outputs, gradients, &mut loss);
    }
    Gradient { loss: loss / batch.len() as f32, by_parameter: backprop.backward(network) }
}

pub fn tensors(network: &DenseNetwork) -> Tensors {
    let mut tensors = Tensors::default();
    for (depth, layer) in network.layers.iter().enumerate() {
        tensors.put_floats(&format!("layers.{depth}.weight"), layer.weights.clone());
        tensors.put_floats(&format!("layers.{depth}.bias"), layer.bias.clone());
    }
    tensors
}

pub fn from_tensors(layout: &Layout, mut tensors: Tensors) -> Result<DenseNetwork, String> {
    let mut layers = Vec::new();
    for (depth, &[inputs, outputs]) in layout.widths().array_windows().enumerate() {
        let weights = tensors.take_floats(&format!("layers.{depth}.weight"), (inputs, outputs))?;
        let bias = tensors.take_floats(&format!("layers.{depth}.bias"), outputs)?;
        layers.push(Layer { weights, bias });
    }
    Ok(DenseNetwork { layers })
}
