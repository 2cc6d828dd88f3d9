//! The graph search as a player uses it, from one move to the next.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::expand::Tactics;
use super::search::Mcgs;
use super::tuning::Tuning;
use crate::error::Result;
use crate::parallel::{self, lock};
use crate::random::Rng;
use crate::search::evaluator::Evaluator;
use crate::search::result::SearchResult;
use crate::search::searcher::{Query, Searcher};

/// This is too little to weaken it, but enough that each seed gives other games.
const ROOT_NOISE: f32 = 0.02;

pub struct ReusingMcgs<E> {
    empty: Mcgs<E>,
    /// The last graph of each thread, since a thread plays one game at a time.
    kept: Mutex<FxHashMap<Option<usize>, Mcgs<E>>>,
}

impl<E: Evaluator> ReusingMcgs<E> {
    pub fn new(evaluator: E, tactics: Tactics, c_puct: f32) -> Self {
        let empty = Mcgs::new(evaluator, tactics, c_puct, ROOT_NOISE);
        Self { empty, kept: Mutex::default() }
    }
}

impl<E: Evaluator> Searcher for ReusingMcgs<E> {
    /// By the clock it goes on from its last search. By simulations it starts afresh, so that the
    /// position and the seed alone decide the move.
    fn search(&self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult> {
        let thread = parallel::current_thread_index();
        let mut mcgs = lock(&self.kept).remove(&thread).unwrap_or_else(|| self.empty.clone());
        if !query.budget.goes_by_the_clock() {
            mcgs.forget();
        }
        if query.position.board().is_gomoku() {
            mcgs.graph.tuning = Tuning::GomokuMatch;
        }
        let mut result = mcgs.search(query, rng)?;
        result.principal_variation = mcgs.principal_variation(query.position);
        lock(&self.kept).insert(thread, mcgs);
        Ok(result)
    }
}
