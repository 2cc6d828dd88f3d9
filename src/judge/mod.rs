//! How good a player is. Each exact answer is one pass over the position graph; where there is
//! none, the [`prover`] answers what it can, and games are sampled.

pub mod appraisal;
pub mod assessment;
mod audit;
pub mod diff;
pub mod distil;
pub mod evaluation;
pub mod examiner;
pub mod explanation;
pub mod hunt;
pub mod log_summary;
pub mod matches;
mod matchup;
mod mistake;
pub mod proven_share;
pub mod prover;
pub mod rating;
pub mod review;
pub mod sampling;
pub mod showcase;
mod solver;
pub mod survey;
pub mod tournament;
mod trial;

use std::time::Duration;

use rayon::prelude::*;

pub use audit::{Audit, Example, Mistakes, SeatAudit, audit};
pub use matchup::{Chances, matchup};
pub use mistake::MistakeKind;
pub use solver::{Solver, solve};

pub(crate) use audit::{audit_table, optimal_share, worst_case_loss};
pub(crate) use matchup::{against, ceiling};

use crate::game::Outcome;
use crate::game::graph::{Graph, Node};
use crate::progress;

/// The values already worked out: those of all positions with more marks.
struct Later<'a, T> {
    first: usize,
    values: &'a [T],
}

impl<T: Copy> Later<'_, T> {
    fn of(&self, node: Node) -> T {
        self.values[node.index() - self.first]
    }
}

/// A value for every position, worked out from the full boards back to the empty one.
fn sweep<T: Copy + Default + Send + Sync>(
    graph: &Graph,
    finished: impl Fn(Outcome) -> T + Sync,
    unfinished: impl Fn(Node, &Later<'_, T>) -> T + Sync,
) -> Vec<T> {
    let bar = progress::bar_if_slow("Judging", graph.len(), Duration::from_nanos(50));
    let mut values = vec![T::default(); graph.len()];
    for layer in graph.layers().iter().rev() {
        let (earlier, later) = values.split_at_mut(layer.end);
        let later = Later { first: layer.end, values: later };
        let slots = earlier[layer.start..].par_iter_mut().enumerate().with_min_len(1 << 12);
        slots.for_each(|(offset, value)| {
            let node = Node::from_index(layer.start + offset);
            *value = graph.outcome(node).map_or_else(|| unfinished(node, &later), &finished);
        });
        bar.inc(layer.len() as u64);
    }
    values
}

fn most(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::NEG_INFINITY, f64::max)
}
