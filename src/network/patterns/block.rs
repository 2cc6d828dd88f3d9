//! A residual block, through which each cell learns what the cells around it and in line with it see.
//!
//! Each near cell sends one message, and adds to its vector those that it receives:
//!
//! ```text
//! message = ReLU(vector · weights + bias)
//! vector += own gain × its message
//!         + neighbour gain × the sum of its eight neighbours' messages
//!         + for each open line through it: that kind of line's gain × the sum of the other gaps' messages
//! ```
//!
//! The first step is a pointwise convolution, and the sum over the neighbours a depthwise one.
//! A name that starts with `d_` is the loss's derivative by that thing.

use std::slice;

use multiversion::multiversion;
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::body::{put_table, table_copies, take_table};
use super::cell_vectors::CellVectors;
use super::lines::{LINE_KINDS, LinesOfAKind};
use super::scene::Scene;
use crate::game::Board;
use crate::network::tensors::Tensors;
use crate::nn::{Matrix, Vector, Weights};

/// The names of the [`tables`](ResidualBlock::tables) in a model's file.
const TENSOR_NAMES: [&str; 4] = ["bias", "own_gain", "neighbour_gain", "line_gains"];

#[derive(Clone, Serialize, Deserialize)]
pub struct ResidualBlock {
    weights: Matrix,
    bias: Vector,
    own_gain: Vector,
    neighbour_gain: Vector,
    line_gains: Vec<Vector>,
}

/// What a block's forward pass leaves for its backward pass.
#[derive(Clone)]
pub struct BlockActivations {
    /// The vector that each near cell had before the block.
    inputs: Vec<Vector>,
    /// They are 0 for every cell that is not near.
    messages: CellVectors,
}

impl BlockActivations {
    pub fn new() -> Self {
        Self { inputs: Vec::new(), messages: CellVectors::zeros() }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn forward(
    block: &ResidualBlock,
    scene: &Scene,
    vectors: &mut CellVectors,
    kept: &mut BlockActivations,
) {
    let BlockActivations { inputs, messages } = kept;
    for cell in scene.no_longer_near.iter() {
        messages[cell] = Vector::ZERO;
    }
    inputs.resize(scene.near.len(), Vector::ZERO);
    for (&cell, input) in scene.near.iter().zip(inputs) {
        *input = vectors[cell];
        messages[cell] = (block.weights.apply(&vectors[cell]) + block.bias).relu();
    }
    spread(block, scene, messages, vectors);
}

/// Adds to each near cell what it receives of the vectors that all have `sent`.
#[inline(always)]
fn spread(block: &ResidualBlock, scene: &Scene, sent: &CellVectors, received: &mut CellVectors) {
    for &cell in &scene.near {
        let of_neighbours = sent.sum_of(&scene.neighbours[cell.index()]);
        received[cell] += block.own_gain * sent[cell] + block.neighbour_gain * of_neighbours;
    }
    for lines in &scene.lines {
        spread_along(block, &lines.two_gaps, sent, received);
        spread_along(block, &lines.three_gaps, sent, received);
    }
}

#[inline(always)]
fn spread_along<const GAPS: usize>(
    block: &ResidualBlock,
    LinesOfAKind { kind, lines }: &LinesOfAKind<GAPS>,
    sent: &CellVectors,
    received: &mut CellVectors,
) {
    let gain = block.line_gains[*kind];
    for line in lines {
        let sum = sent.sum_over(line.gaps);
        for gap in line.gaps {
            received[gap] += gain * (sum - sent[gap]);
        }
    }
}

/// Adds one sample's part to the `gradient`. `d_vectors` holds the derivatives by the block's outputs,
/// and then those by its inputs. `d_messages` is only room to work in.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn backward(
    block: &ResidualBlock,
    scene: &Scene,
    kept: &BlockActivations,
    d_vectors: &mut CellVectors,
    d_messages: &mut CellVectors,
    gradient: &mut ResidualBlock,
) {
    // Each gain multiplied a sum of messages.
    let messages = &kept.messages;
    for &cell in &scene.near {
        let of_neighbours = messages.sum_of(&scene.neighbours[cell.index()]);
        gradient.own_gain += d_vectors[cell] * messages[cell];
        gradient.neighbour_gain += d_vectors[cell] * of_neighbours;
    }
    for lines in &scene.lines {
        add_line_gain_gradient(&lines.two_gaps, messages, d_vectors, gradient);
        add_line_gain_gradient(&lines.three_gaps, messages, d_vectors, gradient);
    }

    // Two cells hear each other with the same gain, so the derivatives spread just as the messages did.
    for &cell in &scene.near {
        d_messages[cell] = Vector::ZERO;
    }
    spread(block, scene, d_vectors, d_messages);

    // Back through the ReLU and the weights. The input also went straight to the output.
    let transposed = block.weights.transposed();
    let mut deltas = Vec::with_capacity(scene.near.len());
    for &cell in &scene.near {
        let delta = deltas.push_mut(d_messages[cell].where_positive(messages[cell]));
        gradient.bias += *delta;
        d_vectors[cell] += transposed.apply(delta);
    }
    gradient.weights.add_outer_products(&kept.inputs, &deltas);
}

#[inline(always)]
fn add_line_gain_gradient<const GAPS: usize>(
    LinesOfAKind { kind, lines }: &LinesOfAKind<GAPS>,
    messages: &CellVectors,
    d_vectors: &CellVectors,
    gradient: &mut ResidualBlock,
) {
    let mut d_gain = Vector::ZERO;
    for line in lines {
        let sum = messages.sum_over(line.gaps);
        for gap in line.gaps {
            d_gain += d_vectors[gap] * (sum - messages[gap]);
        }
    }
    gradient.line_gains[*kind] += d_gain;
}

impl ResidualBlock {
    /// With all its gains at 0 it changes nothing, so a deep network starts as a shallow one.
    pub fn untrained(board: Board) -> Self {
        Self {
            weights: Matrix::identity(),
            bias: Vector::ZERO,
            own_gain: Vector::ZERO,
            neighbour_gain: Vector::ZERO,
            line_gains: vec![Vector::ZERO; table_copies(board) * LINE_KINDS],
        }
    }

    fn tables(&self) -> [&[Vector]; 4] {
        [
            slice::from_ref(&self.bias),
            slice::from_ref(&self.own_gain),
            slice::from_ref(&self.neighbour_gain),
            &self.line_gains,
        ]
    }

    fn parts_mut(&mut self) -> (&mut Matrix, [&mut [Vector]; 4]) {
        let tables = [
            slice::from_mut(&mut self.bias),
            slice::from_mut(&mut self.own_gain),
            slice::from_mut(&mut self.neighbour_gain),
            &mut self.line_gains,
        ];
        (&mut self.weights, tables)
    }

    pub fn put_into(&self, tensors: &mut Tensors, depth: usize) {
        let weights = Array2::from(self.weights.0.to_vec());
        tensors.put_floats(&format!("blocks.{depth}.weight"), weights);
        for (name, table) in TENSOR_NAMES.into_iter().zip(self.tables()) {
            put_table(tensors, &format!("blocks.{depth}.{name}"), table);
        }
    }

    /// As with the body, the stored tables may have another number of copies than the board needs.
    pub fn take_from(
        tensors: &mut Tensors,
        depth: usize,
        board: Board,
        stored_copies: usize,
    ) -> Result<Self, String> {
        let mut block = Self::untrained(board);
        let (weights, tables) = block.parts_mut();
        let shape = (Vector::WIDTH, Vector::WIDTH);
        let stored = tensors.take_floats(&format!("blocks.{depth}.weight"), shape)?;
        *weights = Matrix::from_fn(|row, column| stored[[row, column]]);
        let stored_rows = [1, 1, 1, stored_copies * LINE_KINDS];
        for ((name, table), rows) in TENSOR_NAMES.into_iter().zip(tables).zip(stored_rows) {
            take_table(tensors, &format!("blocks.{depth}.{name}"), rows, table)?;
        }
        Ok(block)
    }
}

impl Weights for ResidualBlock {
    fn parameters(&self) -> impl Iterator<Item = &[f32]> {
        let vectors = self.tables().into_iter().flatten().map(|vector| &vector.0[..]);
        [self.weights.0.as_flattened()].into_iter().chain(vectors)
    }

    fn parameters_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let (weights, tables) = self.parts_mut();
        let vectors = tables.into_iter().flatten().map(|vector| &mut vector.0[..]);
        [weights.0.as_flattened_mut()].into_iter().chain(vectors)
    }

    fn matrix_columns(&self) -> impl Iterator<Item = Option<usize>> {
        let vectors = self.tables().into_iter().flatten().map(|_| None);
        [Some(Vector::WIDTH)].into_iter().chain(vectors)
    }
}
