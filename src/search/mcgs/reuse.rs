//! The graph search as a player uses it, from one move to the next.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Dag, Guide};
use crate::error::Result;
use crate::game::{Cell, Position};
use crate::random::Rng;
use crate::search::Searcher;
use crate::search::budget::{Budget, Stop};
use crate::search::result::Findings;

/// Too little noise to weaken it, but enough that each seed gives other games.
const VARIETY: f32 = 0.02;

/// A position whose best move is worth less is as good as lost.
const HOPELESS: f32 = -0.9;

pub struct DagSearch<G> {
    empty: Dag<G>,
    /// The last graph of each thread, since a thread plays one game at a time.
    kept: Mutex<FxHashMap<Option<usize>, Dag<G>>>,
}

impl<G> DagSearch<G> {
    pub fn new(empty: Dag<G>) -> Self {
        Self { empty, kept: Mutex::default() }
    }
}

impl<G: Guide + Clone + Send + Sync> Searcher for DagSearch<G> {
    /// By the clock it goes on from its last search. By simulations it starts afresh, so that the
    /// position and the seed alone decide the move.
    fn run(&self, root: &Position, budget: Budget, stop: &Stop, rng: &mut Rng) -> Result<Findings> {
        let (thread, kept) = (rayon::current_thread_index(), || {
            self.kept.lock().unwrap_or_else(PoisonError::into_inner)
        });
        let mut dag = kept().remove(&thread).unwrap_or_else(|| self.empty.clone());
        if budget.time == Duration::MAX {
            dag.forget();
        }
        let findings = dag.run(root, (budget, VARIETY), stop, rng).map(|findings| {
            let best = findings.best();
            let is_hopeless =
                findings.values().any(|(cell, value)| cell == best && value < HOPELESS);
            let last_hope = (is_hopeless && findings.moves.len() > 1)
                .then(|| most_awkward(&mut dag.guide, root));
            Findings { last_hope, ..findings }
        });
        kept().insert(thread, dag);
        findings
    }
}

/// To a search all lost moves are alike. The guide has learned from fallible games, and knows which
/// of them an opponent is likeliest to get wrong.
fn most_awkward(guide: &mut impl Guide, position: &Position) -> Cell {
    let mut logits = Vec::new();
    let for_the_opponent = |cell| {
        let next = position.play(cell);
        (cell, next.outcome().map_or_else(|| guide.assess(&next, &mut logits), |_| 0.0))
    };
    let values = position.free().iter().map(for_the_opponent);
    values.min_by(|a, b| a.1.total_cmp(&b.1)).expect("an unfinished position has a move").0
}
