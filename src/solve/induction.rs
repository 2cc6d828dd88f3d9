//! Backward induction: one pass over the graph, from the ends of the games to their start.

use std::time::Duration;

use crate::game::{Graph, Node, Outcome};
use crate::{parallel, progress};

/// The values already worked out: those of all positions in later layers.
pub struct Later<'a, T> {
    first: usize,
    values: &'a [T],
}

impl<T: Copy> Later<'_, T> {
    pub fn of(&self, node: Node) -> T {
        self.values[node.index() - self.first]
    }
}

/// A value for every position, worked out from the last layer back to the start.
pub fn sweep<T: Copy + Default + Send + Sync>(
    graph: &Graph,
    finished: impl Fn(Outcome) -> T + Sync,
    unfinished: impl Fn(Node, &Later<'_, T>) -> T + Sync,
) -> Vec<T> {
    const CHUNK: usize = 1 << 12;
    let bar = progress::bar_if_slow("Judging", graph.len(), Duration::from_nanos(50));
    let mut values = vec![T::default(); graph.len()];
    for layer in graph.layers().iter().rev() {
        let (earlier, later) = values.split_at_mut(layer.end);
        let later = Later { first: layer.end, values: later };
        let chunks = earlier[layer.start..].chunks_mut(CHUNK).zip(layer.clone().step_by(CHUNK));
        parallel::map(chunks, |(values, first)| {
            for (value, node) in values.iter_mut().zip((first..).map(Node::from_index)) {
                *value = match graph.outcome(node) {
                    Some(outcome) => finished(outcome),
                    None => unfinished(node, &later),
                };
            }
        });
        bar.inc(layer.len() as u64);
    }
    values
}

pub fn most(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::NEG_INFINITY, f64::max)
}
