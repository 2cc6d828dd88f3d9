//! The weights that every cell and direction share. Each is a table of vectors.
//!
//! Under renju the rules differ for X and O, so every table then has its rows twice: first for X to
//! move, and then for O.

use ndarray::Array2;
use rand_distr::{Distribution, StandardNormal};
use serde::{Deserialize, Serialize};

use super::lines::LINE_KINDS;
use super::pattern_ids::PatternIds;
use crate::game::{Board, Mark};
use crate::network::tensors::Tensors;
use crate::nn::Vector;
use crate::random::Rng;

/// The names of the [`tables`](Body::tables) in a model's file.
const TENSOR_NAMES: [&str; 5] =
    ["classes.own", "classes.told", "lines.bias", "lines.gain", "lines.own"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Body {
    /// For each pattern id, what it adds to the vector of its cell.
    pub cell_embeddings: Vec<Vector>,
    /// For each pattern id, what it adds to the message that its cell sends along a crossing line.
    pub message_embeddings: Vec<Vector>,
    /// For each kind of line, the bias of the messages along it.
    pub message_biases: Vec<Vector>,
    /// For each kind of line, the factors by which a cell scales the messages that it receives.
    pub message_gains: Vec<Vector>,
    /// For each kind of line, what it adds to the vector of each of its gaps.
    pub line_embeddings: Vec<Vector>,
}

/// The copies that each table has of its rows: two under renju, and else one.
pub fn table_copies(board: Board) -> usize {
    if board.restricts(Mark::X) { 2 } else { 1 }
}

impl Body {
    pub fn untrained(board: Board, rng: &mut Rng) -> Self {
        let ids = table_copies(board) * PatternIds::for_k(board.k()).count;
        let line_kinds = table_copies(board) * LINE_KINDS;
        Self {
            cell_embeddings: random_table(ids, Normal { mean: 0.0, deviation: 0.02 }, rng),
            message_embeddings: random_table(ids, Normal { mean: 0.0, deviation: 0.02 }, rng),
            message_biases: random_table(line_kinds, Normal { mean: 0.05, deviation: 0.0 }, rng),
            message_gains: random_table(line_kinds, Normal { mean: 0.0, deviation: 0.3 }, rng),
            line_embeddings: random_table(line_kinds, Normal { mean: 0.0, deviation: 0.1 }, rng),
        }
    }

    pub fn tables(&self) -> [&Vec<Vector>; 5] {
        [
            &self.cell_embeddings,
            &self.message_embeddings,
            &self.message_biases,
            &self.message_gains,
            &self.line_embeddings,
        ]
    }

    pub fn tables_mut(&mut self) -> [&mut Vec<Vector>; 5] {
        [
            &mut self.cell_embeddings,
            &mut self.message_embeddings,
            &mut self.message_biases,
            &mut self.message_gains,
            &mut self.line_embeddings,
        ]
    }

    pub fn put_into(&self, tensors: &mut Tensors) {
        for (name, table) in TENSOR_NAMES.into_iter().zip(self.tables()) {
            put_table(tensors, name, table);
        }
    }

    /// The copies that each of these tensors has of its rows. They may come from a model for another rule.
    pub fn stored_copies(tensors: &Tensors, board: Board) -> usize {
        let stored_ids = tensors.rows(TENSOR_NAMES[0]).unwrap_or_default();
        (stored_ids / PatternIds::for_k(board.k()).count).clamp(1, 2)
    }

    pub fn take_from(
        tensors: &mut Tensors,
        board: Board,
        stored_copies: usize,
    ) -> Result<Self, String> {
        let mut body = Self::untrained(board, &mut Rng::new(0));
        for (name, table) in TENSOR_NAMES.into_iter().zip(body.tables_mut()) {
            take_table(tensors, name, table.len() / table_copies(board) * stored_copies, table)?;
        }
        Ok(body)
    }
}

pub fn put_table(tensors: &mut Tensors, name: &str, table: &[Vector]) {
    let rows: Vec<_> = table.iter().map(|vector| vector.0).collect();
    tensors.put_floats(name, Array2::from(rows));
}

/// If one copy of the rows is stored and the `table` has two, both start from that one. In the other case
/// the second is left out.
pub fn take_table(
    tensors: &mut Tensors,
    name: &str,
    stored_rows: usize,
    table: &mut [Vector],
) -> Result<(), String> {
    let stored = tensors.take_floats(name, (stored_rows, Vector::WIDTH))?;
    for (row, vector) in table.iter_mut().enumerate() {
        vector.0 = std::array::from_fn(|column| stored[[row % stored_rows, column]]);
    }
    Ok(())
}

struct Normal {
    mean: f32,
    deviation: f32,
}

fn random_table(rows: usize, Normal { mean, deviation }: Normal, rng: &mut Rng) -> Vec<Vector> {
    let mut draw = |_| mean + deviation * Distribution::<f32>::sample(&StandardNormal, rng);
    (0..rows).map(|_| Vector(std::array::from_fn(&mut draw))).collect()
}
