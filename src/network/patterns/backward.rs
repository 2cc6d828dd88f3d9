//! The backward pass from the head: the steps of [`forward`](super::forward), from the last to the first.
//!
//! A name that starts with `d_` is the loss's derivative by that thing.

use multiversion::multiversion;

use super::block;
use super::body::Body;
use super::cell_vectors::CellVectors;
use super::forward::{Activations, Messages, PooledVectors, crossing_patterns};
use super::lines::LinesOfAKind;
use super::network::PatternNetwork;
use super::scene::Scene;
use crate::game::Cell;
use crate::nn::Vector;

/// What the loss and the head hand back for one sample.
pub struct Upstream<'a> {
    pub query: Vector,
    /// For the near cells.
    pub d_logits: &'a [(Cell, f32)],
    pub d_summary: PooledVectors,
}

/// The loss's derivative by the query, given those by the logits of the near cells.
#[multiversion(targets("x86_64+avx2"))]
pub fn query_gradient(activations: &Activations, d_logits: &[(Cell, f32)]) -> Vector {
    let mut d_query = Vector::ZERO;
    for &(cell, d_logit) in d_logits {
        d_query += activations.vectors[cell].relu() * d_logit;
    }
    d_query
}

/// Adds one sample's part to the `gradient` of the blocks and the body. To save room, each cell's vector in
/// `activations` is overwritten with the derivative by it. `spare` is only room to work in.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn backward(
    network: &PatternNetwork,
    activations: &mut Activations,
    upstream: &Upstream<'_>,
    spare: &mut CellVectors,
    gradient: &mut PatternNetwork,
) {
    let Activations { scene, vectors, blocks, summary } = activations;
    through_pooling(summary, upstream, vectors);
    let d_vectors = vectors;

    for (depth, block) in network.blocks.iter().enumerate().rev() {
        block::backward(
            block,
            scene,
            &blocks[depth],
            d_vectors,
            spare,
            &mut gradient.blocks[depth],
        );
    }

    let body = &network.body;
    let gradient = &mut gradient.body;
    for lines in &scene.lines {
        through_messages(body, scene, &lines.one_gap, d_vectors, gradient);
        through_messages(body, scene, &lines.two_gaps, d_vectors, gradient);
        through_messages(body, scene, &lines.three_gaps, d_vectors, gradient);
    }

    for &cell in &scene.near {
        for id in scene.patterns[cell.index()] {
            gradient.cell_embeddings[usize::from(id)] += d_vectors[cell];
        }
    }
}

/// A cell's vector passes a ReLU, and then goes into the sum, the maximum and its own logit.
#[inline(always)]
fn through_pooling(summary: &PooledVectors, upstream: &Upstream<'_>, vectors: &mut CellVectors) {
    let Upstream { query, d_logits, d_summary } = *upstream;
    // The derivative of √(1 + sum) − 1 by the sum is ½ / (1 + that).
    let d_sum = d_summary.sum.zip_with(summary.sum, |d, pooled| d * 0.5 / (1.0 + pooled));
    // Each derivative by a maximum goes to the first cell that has that maximum.
    let mut d_max_unclaimed = d_summary.max;
    for &(cell, d_logit) in d_logits {
        let vector = vectors[cell];
        let is_max = vector.zip_with(summary.max, |value, max| f32::from(value == max));
        let d_max = d_max_unclaimed.where_positive(is_max);
        d_max_unclaimed = d_max_unclaimed - d_max;
        vectors[cell] = (d_sum + d_max + query * d_logit).where_positive(vector);
    }
}

/// Goes back through the messages on each of these lines.
#[inline(always)]
fn through_messages<const GAPS: usize>(
    body: &Body,
    scene: &Scene,
    &LinesOfAKind { kind, ref lines }: &LinesOfAKind<GAPS>,
    d_vectors: &CellVectors,
    gradient: &mut Body,
) {
    for line in lines {
        let Messages { sent, sum } = Messages::along(line, kind, body, &scene.patterns);
        let d_all_gaps = d_vectors.sum_over(line.gaps);
        gradient.line_embeddings[kind] += d_all_gaps;

        for (&gap, own) in line.gaps.iter().zip(sent) {
            let d_vector = d_vectors[gap];
            let received = sum - own;
            gradient.message_gains[kind] += d_vector * received;

            // This gap's message went to all the other gaps.
            let d_message =
                (body.message_gains[kind] * (d_all_gaps - d_vector)).where_positive(own);
            gradient.message_biases[kind] += d_message;
            for id in crossing_patterns(&scene.patterns[gap.index()], line.direction) {
                gradient.message_embeddings[id] += d_message;
            }
        }
    }
}
