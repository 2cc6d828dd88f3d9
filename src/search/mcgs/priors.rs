//! From an evaluator's logits to the priors of the moves that a new node lists.

use crate::game::Cell;
use crate::nn::{higher, normalise};
use crate::search::evaluator::LOGIT_RANGE;

/// A policy temperature of 1.25. A network that learns from its own search grows too sure of itself.
const INVERSE_POLICY_TEMPERATURE: f32 = 0.8;

/// A node first lists at most this many moves, unless it is expanded as the root of a new graph.
const MOST_LISTED: usize = 24;

/// Drops the unlikely moves, sorts the rest from the likeliest on, and takes their softmax.
pub fn logits_to_priors(moves: &mut Vec<(Cell, f32)>, is_root: bool) {
    let top = highest_logit(moves);
    let mut kept = 0;
    for index in 0..moves.len() {
        // Always writing and only sometimes advancing avoids a branch that cannot be predicted.
        let (cell, logit) = moves[index];
        moves[kept] = (cell, logit);
        kept += usize::from(logit >= top - LOGIT_RANGE);
    }
    moves.truncate(kept.max(1));
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    // In the opening many moves are equally good, and a cut at the root would always drop the same ones.
    if !is_root {
        moves.truncate(MOST_LISTED);
    }
    for (_, logit) in moves.iter_mut() {
        *logit = libm::expf(INVERSE_POLICY_TEMPERATURE * (*logit - top));
    }
    normalise(moves);
}

/// It keeps four running maxima, so that the processor can work on them at once.
fn highest_logit(moves: &[(Cell, f32)]) -> f32 {
    let (fours, rest) = moves.as_chunks::<4>();
    let mut tops = [f32::MIN; 4];
    for four in fours {
        tops = std::array::from_fn(|lane| higher(tops[lane], four[lane].1));
    }
    rest.iter().map(|&(_, logit)| logit).chain(tops).fold(f32::MIN, higher)
}
