//! The whole pattern network, and its answer for one position.

use serde::{Deserialize, Serialize};

use super::body::Body;
use super::forward::{Activations, forward};
use crate::game::{Board, Cell, Position};
use crate::nn::{DenseNetwork, Vector, Weights};

/// The head's outputs are the query, and then at this index the value before its `tanh`.
pub const VALUE_OUTPUT: usize = Vector::WIDTH;

#[derive(Clone, Serialize, Deserialize)]
pub struct PatternNetwork {
    pub(super) body: Body,
    pub(super) head: DenseNetwork,
}

/// What [`PatternNetwork::evaluate`] works in. Reusing it saves allocations.
#[derive(Clone)]
pub struct Buffers {
    pub activations: Activations,
    head_inputs: Vec<(usize, f32)>,
    head_outputs: Vec<f32>,
}

impl Buffers {
    pub fn new(board: Board) -> Self {
        Self {
            activations: Activations::new(board),
            head_inputs: Vec::new(),
            head_outputs: Vec::new(),
        }
    }
}

impl PatternNetwork {
    /// The number of the head's outputs.
    pub const HEAD_OUTPUTS: usize = VALUE_OUTPUT + 1;

    /// Returns the value of an unfinished position, and fills `logits` with those of its legal moves
    /// near a mark.
    pub(super) fn evaluate(
        &self,
        position: &Position,
        buffers: &mut Buffers,
        logits: &mut Vec<(Cell, f32)>,
    ) -> f32 {
        let Buffers { activations, head_inputs, head_outputs } = buffers;
        forward(&self.body, position, activations);

        head_inputs.clear();
        head_inputs.extend(activations.summary.0.into_iter().enumerate());
        self.head.outputs_into(head_inputs, head_outputs);

        let query = Vector::from_start_of(head_outputs);
        activations.near_logits(&query, logits);
        // Drop renju's forbidden moves. Training does not, so the network also learns to give them low logits.
        if let Some(forbidden) = position.forbidden().non_empty() {
            logits.retain(|&(cell, _)| !forbidden.contains(cell));
        }
        libm::tanhf(head_outputs[VALUE_OUTPUT])
    }
}

impl Weights for PatternNetwork {
    fn parameters(&self) -> impl Iterator<Item = &[f32]> {
        let vectors = self.body.tables().into_iter().flatten();
        vectors.map(|vector| &vector.0[..]).chain(self.head.parameters())
    }

    fn parameters_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let vectors = self.body.tables_mut().into_iter().flatten();
        vectors.map(|vector| &mut vector.0[..]).chain(self.head.parameters_mut())
    }
}
