//! Backpropagation through the [`body`](super::body): each of its steps, from the last to the first.

use multiversion::multiversion;

use super::body::{Activations, Body, crossing, kind};
use crate::game::Cell;
use crate::nn::Vector;

/// The loss's derivative by the query, from those by the logits.
#[multiversion(targets("x86_64+avx2"))]
pub fn query_error(pass: &Activations, logit_errors: &[(Cell, f32)]) -> Vector {
    let mut sum = Vector::ZERO;
    for &(cell, error) in logit_errors {
        sum += pass.vectors[cell.index()].relu() * error;
    }
    sum
}

/// Adds to `gradient`, from the loss's derivatives by the summary and by every near cell's logit.
/// The pass's vectors are overwritten with the derivatives by them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn backward(
    body: &Body,
    pass: &mut Activations,
    summary_error: &Vector,
    query: &Vector,
    logit_errors: &[(Cell, f32)],
    gradient: &mut Body,
) {
    let sum_error =
        summary_error.with(pass.summary, |error, summary| error * 0.5 / (1.0 + summary));
    for &(cell, logit_error) in logit_errors {
        let error = (sum_error + *query * logit_error).where_positive(pass.vectors[cell.index()]);
        pass.vectors[cell.index()] = error;
        for class in pass.classes[cell.index()] {
            gradient.own[usize::from(class)] += error;
        }
    }
    for side in 0..2 {
        pass_back::<1>(body, pass, side, gradient);
        pass_back::<2>(body, pass, side, gradient);
        pass_back::<3>(body, pass, side, gradient);
    }
}

#[inline(always)]
fn pass_back<const GAPS: usize>(body: &Body, pass: &Activations, side: usize, gradient: &mut Body) {
    let kind = kind(pass.seat, side, GAPS);
    let errors = &pass.vectors;
    for line in pass.lines[side].lacking::<GAPS>() {
        let (messages, sum) = body.messages(&pass.classes, &line, kind);
        let mut all_errors = Vector::ZERO;
        for gap in line.gaps {
            all_errors += errors[gap.index()];
        }
        gradient.line_own[kind] += all_errors;
        for (gap, own) in line.gaps.iter().zip(messages) {
            let error = errors[gap.index()];
            gradient.line_gain[kind] += error * (sum - own);
            let own_error = (body.line_gain[kind] * (all_errors - error)).where_positive(own);
            gradient.line_bias[kind] += own_error;
            for class in crossing(&pass.classes[gap.index()], line.direction) {
                gradient.message_embeddings[class] += own_error;
            }
        }
    }
}
