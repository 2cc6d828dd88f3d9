//! The forward pass up to the head: from a position to a vector for each cell, and a summary of them all.
//!
//! The distant cells have no vector. They all have the logit 0, and the network learns the other logits
//! relative to that.

use fearless_simd::{Level, dispatch};
use multiversion::multiversion;

use super::block::{self, BlockActivations, ResidualBlock};
use super::body::Body;
use super::cell_vectors::CellVectors;
use super::lines::LinesOfAKind;
use super::pattern_ids::CellPatterns;
use super::scene::Scene;
use crate::game::{Board, ByCell, Cell, OpenLine, Position};
use crate::nn::Vector;

pub const DISTANT_LOGIT: f32 = 0.0;

/// All that the forward pass works out. The backward pass needs it, and reusing it saves allocations.
#[derive(Clone)]
pub struct Activations {
    pub scene: Scene,
    /// Each near cell's vector, before its last ReLU. Those of all other cells are 0.
    pub vectors: CellVectors,
    pub blocks: Vec<BlockActivations>,
    pub summary: PooledVectors,
}

/// The vectors' ReLUs, pooled over the board. This is the input of the head.
#[derive(Clone, Copy)]
pub struct PooledVectors {
    /// √(1 + their sum) − 1. The square root keeps many weak signals from drowning one threat.
    pub sum: Vector,
    /// The highest of each value, which shows what the best cell has.
    pub max: Vector,
}

#[multiversion(targets("x86_64+avx512f+bmi1+bmi2+popcnt", "x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn forward(
    body: &Body,
    blocks: &[ResidualBlock],
    position: &Position,
    activations: &mut Activations,
) {
    let Activations { scene, vectors, blocks: of_blocks, summary } = activations;

    // 1. Read the open lines, and the pattern in each of the four directions from each near cell.
    scene.read(position);
    for cell in scene.no_longer_near.iter() {
        vectors[cell] = Vector::ZERO;
    }

    // 2. A cell's vector starts as the sum of the embeddings of its four patterns.
    for &cell in &scene.near {
        let ids = scene.patterns[cell.index()];
        let embedding = |direction: usize| body.cell_embeddings[usize::from(ids[direction])];
        vectors[cell] = embedding(0) + embedding(1) + (embedding(2) + embedding(3));
    }

    // 3. Pass messages between the gaps of each open line, so that a cell also knows what a move on it
    //    would prepare elsewhere. For each gap:
    //      message = ReLU(bias + the embeddings of its patterns in the three other directions)
    //      vector += the line's embedding + gain × the sum of the other gaps' messages
    for lines in &scene.lines {
        pass_messages(body, &scene.patterns, &lines.one_gap, vectors);
        pass_messages(body, &scene.patterns, &lines.two_gaps, vectors);
        pass_messages(body, &scene.patterns, &lines.three_gaps, vectors);
    }

    // 4. Each block lets the cells hear from one step further away.
    for (block, of_block) in blocks.iter().zip(of_blocks) {
        block::forward(block, scene, vectors, of_block);
    }

    // 5. Pool the vectors.
    let mut sum = Vector::ZERO;
    let mut max = Vector::ZERO;
    for &cell in &scene.near {
        sum += vectors[cell].relu();
        max = max.max(vectors[cell]);
    }
    *summary = PooledVectors { sum: sum.map(|sum| (1.0 + sum).sqrt() - 1.0), max };
}

/// On each of these lines, each gap receives the messages of the others.
#[inline(always)]
fn pass_messages<const GAPS: usize>(
    body: &Body,
    patterns: &ByCell<CellPatterns>,
    &LinesOfAKind { kind, ref lines }: &LinesOfAKind<GAPS>,
    vectors: &mut CellVectors,
) {
    for line in lines {
        let Messages { sent, sum } = Messages::along(line, kind, body, patterns);
        for (&gap, own) in line.gaps.iter().zip(sent) {
            let received = sum - own;
            vectors[gap] += body.line_embeddings[kind] + body.message_gains[kind] * received;
        }
    }
}

/// What each gap of a line sends along it.
pub struct Messages<const GAPS: usize> {
    pub sent: [Vector; GAPS],
    pub sum: Vector,
}

impl<const GAPS: usize> Messages<GAPS> {
    /// A gap's message is made of its patterns in the three directions that cross the line.
    #[inline(always)]
    pub fn along(
        line: &OpenLine<GAPS>,
        kind: usize,
        body: &Body,
        patterns: &ByCell<CellPatterns>,
    ) -> Self {
        let embeddings = &body.message_embeddings;
        let mut sent = [Vector::ZERO; GAPS];
        let mut sum = Vector::ZERO;
        for (gap, message) in line.gaps.iter().zip(&mut sent) {
            let [a, b, c] = crossing_patterns(&patterns[gap.index()], line.direction);
            let bias = body.message_biases[kind];
            *message = (embeddings[a] + embeddings[b] + (embeddings[c] + bias)).relu();
            sum += *message;
        }
        Self { sent, sum }
    }
}

/// A cell's pattern ids in the three directions other than this one.
#[inline(always)]
pub fn crossing_patterns(patterns: &CellPatterns, direction: usize) -> [usize; 3] {
    let turned = |turns: usize| usize::from(patterns[(direction + turns) % 4]);
    [turned(1), turned(2), turned(3)]
}

impl PooledVectors {
    /// Its sums and then its maxima. A head without max pooling takes only the first half.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.sum.0.iter().chain(&self.max.0).copied()
    }

    /// Undoes [`values`](Self::values). Any that are missing are 0.
    pub fn from_values(values: &[f32]) -> Self {
        let from = |first: usize| {
            Vector(std::array::from_fn(|index| values.get(first + index).copied().unwrap_or(0.0)))
        };
        Self { sum: from(0), max: from(Vector::WIDTH) }
    }
}

impl Activations {
    pub fn new(board: Board, blocks: usize) -> Self {
        Self {
            scene: Scene::new(board),
            vectors: CellVectors::zeros(),
            blocks: (0..blocks).map(|_| BlockActivations::new()).collect(),
            summary: PooledVectors { sum: Vector::ZERO, max: Vector::ZERO },
        }
    }

    /// Fills `logits` with those of the near cells: each vector's ReLU, dotted with the query.
    pub fn near_logits(&self, query: &Vector, logits: &mut Vec<(Cell, f32)>) {
        let near = &self.scene.near;
        logits.resize(near.len(), (Cell::from_index(0), 0.0));
        let pairs = logits.iter_mut().zip(near);
        let vectors = &self.vectors;
        let query = *query;
        dispatch!(Level::new(), simd => for (logit, &cell) in pairs {
            *logit = (cell, vectors[cell].relu_dot(simd, &query));
        });
    }

    pub fn distant_logits(&self) -> impl Iterator<Item = (Cell, f32)> {
        self.scene.distant.iter().map(|cell| (cell, DISTANT_LOGIT))
    }
}
