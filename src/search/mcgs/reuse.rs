//! The graph search as a player uses it, from one move to the next.

use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Guide, Mcgs};
use crate::error::Result;
use crate::game::{Cell, Position};
use crate::parallel::{self, lock};
use crate::random::Rng;
use crate::search::Searcher;
use crate::search::budget::{Budget, Stop};
use crate::search::result::SearchResult;

/// Too little noise to weaken it, but enough that each seed gives other games.
const VARIETY: f32 = 0.02;

/// A position whose best move is worth less is as good as lost.
const HOPELESS: f32 = -0.9;

pub struct ReusingMcgs<G> {
    empty: Mcgs<G>,
    /// The last graph of each thread, since a thread plays one game at a time.
    kept: Mutex<FxHashMap<Option<usize>, Mcgs<G>>>,
}

impl<G> ReusingMcgs<G> {
    pub fn new(empty: Mcgs<G>) -> Self {
        Self { empty, kept: Mutex::default() }
    }
}

impl<G: Guide + Clone + Send + Sync> Searcher for ReusingMcgs<G> {
    /// By the clock it goes on from its last search. By simulations it starts afresh, so that the
    /// position and the seed alone decide the move.
    fn run(
        &self,
        root: &Position,
        budget: Budget,
        stop: &Stop,
        rng: &mut Rng,
    ) -> Result<SearchResult> {
        let (thread, kept) = (parallel::current_thread_index(), || lock(&self.kept));
        let mut mcgs = kept().remove(&thread).unwrap_or_else(|| self.empty.clone());
        if budget.time == Duration::MAX {
            mcgs.forget();
        }
        let result = mcgs.run(root, (budget, VARIETY), stop, rng).map(|result| {
            let best = result.best();
            let is_hopeless = result.values().any(|(cell, value)| cell == best && value < HOPELESS);
            let last_hope = (is_hopeless && result.moves.len() > 1)
                .then(|| most_awkward(&mut mcgs.guide, root));
            SearchResult { last_hope, ..result }
        });
        kept().insert(thread, mcgs);
        result
    }
}

/// To a search all lost moves are alike. The evaluator has learned from fallible games, and knows which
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
