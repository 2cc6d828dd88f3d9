//! The body's backward pass: the steps of [`forward`](super::forward), from the last to the first.
//!
//! A name that starts with `d_` is the loss's derivative by that thing.

use multiversion::multiversion;

use super::body::{Body, line_kind};
use super::forward::{Activations, MessageLines, Messages, crossing_patterns};
use crate::game::Cell;
use crate::nn::Vector;

/// The loss's derivative by the query, given those by the logits of the near cells.
#[multiversion(targets("x86_64+avx2"))]
pub fn query_gradient(activations: &Activations, d_logits: &[(Cell, f32)]) -> Vector {
    let mut d_query = Vector::ZERO;
    for &(cell, d_logit) in d_logits {
        d_query += activations.vectors[cell.index()].relu() * d_logit;
    }
    d_query
}

/// Adds one sample's part to the `gradient` of the body. To save room, each cell's vector in
/// `activations` is overwritten with the derivative by it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn backward(
    body: &Body,
    activations: &mut Activations,
    query: &Vector,
    d_summary: &Vector,
    d_logits: &[(Cell, f32)],
    gradient: &mut Body,
) {
    // The summary is √(1 + sum) − 1, so its derivative by the sum is ½ / (1 + summary).
    let d_sum = d_summary.zip_with(activations.summary, |d, summary| d * 0.5 / (1.0 + summary));

    // A cell's vector passes a ReLU, and then goes both into that sum and into its own logit.
    for &(cell, d_logit) in d_logits {
        let vector = &mut activations.vectors[cell.index()];
        let d_vector = (d_sum + *query * d_logit).where_positive(*vector);
        *vector = d_vector;
        for id in activations.patterns[cell.index()] {
            gradient.cell_embeddings[usize::from(id)] += d_vector;
        }
    }

    for &(owner, ref lines) in &activations.lines {
        let kind = |gaps| line_kind(activations.copy, owner, gaps);
        through_messages::<1>(body, activations, lines, kind(1), gradient);
        through_messages::<2>(body, activations, lines, kind(2), gradient);
        through_messages::<3>(body, activations, lines, kind(3), gradient);
    }
}

/// Goes back through the messages on each line that lacks `GAPS` marks.
#[inline(always)]
fn through_messages<const GAPS: usize>(
    body: &Body,
    activations: &Activations,
    lines: &MessageLines,
    kind: usize,
    gradient: &mut Body,
) {
    let d_vectors = &activations.vectors;
    for line in lines.lacking::<GAPS>() {
        let Messages { sent, sum } = Messages::along(&line, kind, body, &activations.patterns);
        let mut d_all_gaps = Vector::ZERO;
        for gap in line.gaps {
            d_all_gaps += d_vectors[gap.index()];
        }
        gradient.line_embeddings[kind] += d_all_gaps;

        for (gap, own) in line.gaps.iter().zip(sent) {
            let d_vector = d_vectors[gap.index()];
            let received = sum - own;
            gradient.message_gains[kind] += d_vector * received;

            // This gap's message went to all the other gaps.
            let d_message =
                (body.message_gains[kind] * (d_all_gaps - d_vector)).where_positive(own);
            gradient.message_biases[kind] += d_message;
            for id in crossing_patterns(&activations.patterns[gap.index()], line.direction) {
                gradient.message_embeddings[id] += d_message;
            }
        }
    }
}
