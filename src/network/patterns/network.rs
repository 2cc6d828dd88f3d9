//! The whole pattern network, and its answer for one position.

use serde::{Deserialize, Serialize};

use super::block::ResidualBlock;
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
    /// They work between the body and the head. A checkpoint of format 2 ends before them.
    #[serde(default)]
    pub(super) blocks: Vec<ResidualBlock>,
}

/// What [`PatternNetwork::evaluate`] works in. Reusing it saves allocations.
#[derive(Clone)]
pub struct Buffers {
    pub activations: Activations,
    head_inputs: Vec<(usize, f32)>,
    head_outputs: Vec<f32>,
}

impl PatternNetwork {
    /// The number of the head's outputs.
    pub const HEAD_OUTPUTS: usize = VALUE_OUTPUT + 1;

    pub(super) fn buffers(&self, board: Board) -> Buffers {
        Buffers {
            activations: Activations::new(board, self.blocks.len()),
            head_inputs: Vec::new(),
            head_outputs: Vec::new(),
        }
    }

    /// Returns the value of an unfinished position, and fills `logits` with those of its legal moves
    /// near a mark.
    pub(super) fn evaluate(
        &self,
        position: &Position,
        buffers: &mut Buffers,
        logits: &mut Vec<(Cell, f32)>,
    ) -> f32 {
        let Buffers { activations, head_inputs, head_outputs } = buffers;
        forward(&self.body, &self.blocks, position, activations);

        head_inputs.clear();
        head_inputs.extend(activations.summary.values().enumerate());
        head_inputs.truncate(self.head.layers[0].weights.nrows());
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
        let body = self.body.tables().into_iter().flatten().map(|vector| &vector.0[..]);
        let blocks = self.blocks.iter().flat_map(ResidualBlock::parameters);
        body.chain(blocks).chain(self.head.parameters())
    }

    fn parameters_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let body = self.body.tables_mut().into_iter().flatten().map(|vector| &mut vector.0[..]);
        let blocks = self.blocks.iter_mut().flat_map(ResidualBlock::parameters_mut);
        body.chain(blocks).chain(self.head.parameters_mut())
    }

    fn matrix_columns(&self) -> impl Iterator<Item = Option<usize>> {
        let body = self.body.tables().into_iter().flatten().map(|_| None);
        let blocks = self.blocks.iter().flat_map(ResidualBlock::matrix_columns);
        body.chain(blocks).chain(self.head.matrix_columns())
    }
}
