//! The graph search as a player uses it, from one move to the next.

use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::game::{Cell, Position};
use crate::parallel::{self, lock};
use crate::random::Rng;
use crate::search::{Evaluator, Leaf, Mcgs, Query, SearchResult, Searcher};

/// Too little noise to weaken it, but enough that each seed gives other games.
const VARIETY: f32 = 0.02;

/// A position whose best move is worth less is as good as lost.
const HOPELESS: f32 = -0.9;

pub struct ReusingMcgs<E> {
    empty: Mcgs<E>,
    /// The last graph of each thread, since a thread plays one game at a time.
    kept: Mutex<FxHashMap<Option<usize>, Mcgs<E>>>,
}

impl<E: Evaluator> ReusingMcgs<E> {
    pub fn new(evaluator: E, follows_forced_moves: bool) -> Self {
        let empty = Mcgs::new(evaluator, follows_forced_moves, VARIETY);
        Self { empty, kept: Mutex::default() }
    }
}

impl<E: Evaluator> Searcher for ReusingMcgs<E> {
    /// By the clock it goes on from its last search. By simulations it starts afresh, so that the
    /// position and the seed alone decide the move.
    fn run(&self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult> {
        let thread = parallel::current_thread_index();
        let mut mcgs = lock(&self.kept).remove(&thread).unwrap_or_else(|| self.empty.clone());
        if query.budget.time == Duration::MAX {
            mcgs.forget();
        }
        let mut result = mcgs.run(query, rng)?;
        let best = result.best();
        let is_hopeless = result.values().any(|(cell, value)| cell == best && value < HOPELESS);
        if is_hopeless && result.moves.len() > 1 {
            result.last_hope = Some(most_awkward(&mut mcgs.evaluator, query.position, rng));
        }
        lock(&self.kept).insert(thread, mcgs);
        Ok(result)
    }
}

/// To a search all lost moves are alike. The evaluator has learned from fallible games, and knows which
/// of them an opponent is likeliest to get wrong.
fn most_awkward(evaluator: &mut impl Evaluator, position: &Position, rng: &mut Rng) -> Cell {
    let for_the_opponent = |cell| {
        let leaf = Leaf { position: &position.play(cell), needs_moves: false };
        let is_over = leaf.position.outcome().is_some();
        (cell, if is_over { 0.0 } else { evaluator.evaluate(leaf, &mut Vec::new(), rng) })
    };
    let values = position.free().iter().map(for_the_opponent);
    values.min_by(|a, b| a.1.total_cmp(&b.1)).expect("an unfinished position has a move").0
}
