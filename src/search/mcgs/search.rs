//! One search of the graph: move the root, simulate, and prune the graph whenever it is full.

use web_time::Instant;

use super::expand::{Expander, Expansion, Tactics, forced_move};
use super::graph::{ROOT, SearchGraph};
use super::threads::SharedSearch;
use crate::error::Result;
use crate::game::{Cell, Position};
use crate::parallel;
use crate::random::Rng;
use crate::search::evaluator::Evaluator;
use crate::search::forced::Forced;
use crate::search::puct::add_dirichlet_noise;
use crate::search::result::SearchResult;
use crate::search::searcher::Query;
use crate::search::zobrist;

/// The share of the memory budget that is kept when the graph is pruned, or reused for the next move.
const KEPT_SHARE: f64 = 0.2;

/// Pruning a large graph is slow, so it is not begun after this share of the move's time.
const LATEST_PRUNING: f64 = 0.85;

/// However much is left of earlier searches, at least one in this many simulations is new.
const ONE_NEW_IN: u32 = 4;

/// A proven line is followed to the end of the game with this multiple of the usual node budget.
const BUDGET_MULTIPLE_FOR_A_LINE: u32 = 100;

/// It keeps its graph from one search to the next.
#[derive(Clone)]
pub struct Mcgs<E> {
    /// One for each thread that has worked on it.
    expanders: Vec<Expander<E>>,
    /// The share of Dirichlet noise in the root's priors.
    root_noise: f32,
    pub(super) graph: SearchGraph,
}

impl<E: Evaluator> Mcgs<E> {
    pub fn new(evaluator: E, tactics: Tactics, c_puct: f32, root_noise: f32) -> Self {
        let expanders = vec![Expander::new(evaluator, tactics)];
        Self { expanders, root_noise, graph: SearchGraph::new(c_puct) }
    }

    /// Searches an unfinished position. What is left of earlier searches counts towards the budget.
    pub fn search(&mut self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult> {
        let Query { position, budget, stop } = query;
        let started = Instant::now();
        let deadline = stop.or_after(budget.time);
        let kept_bytes = (KEPT_SHARE * budget.bytes as f64) as usize;
        self.move_root_to(position, kept_bytes, rng);
        self.add_root_noise(rng);

        // The root's first visit only expanded it.
        let missing = (budget.simulations + 1).saturating_sub(self.graph.nodes[ROOT].visits);
        let simulations = missing.max(budget.simulations / ONE_NEW_IN);
        let uses_every_core = budget.every_core && budget.goes_by_the_clock();
        let threads = if uses_every_core { parallel::current_num_threads() } else { 1 };
        while self.expanders.len() < threads {
            self.expanders.push(self.expanders[0].clone());
        }

        let query = Query { stop: &deadline, ..query };
        let mut search = SharedSearch::new(&mut self.graph, query, simulations);
        loop {
            search.run(&mut self.expanders[..threads], rng);
            let is_late =
                started.elapsed().as_secs_f64() > LATEST_PRUNING * budget.time.as_secs_f64();
            if search.is_over() || is_late {
                break;
            }
            *search.graph = search.graph.subgraph(ROOT, kept_bytes);
            if search.is_full() {
                break;
            }
        }
        stop.check()?;
        Ok(self.graph.result(ROOT))
    }

    /// That of the last search. If it is a proven win or loss, it goes on to the end of the game.
    pub fn principal_variation(&self, root: &Position) -> Vec<Cell> {
        let mut line = self.graph.principal_variation();
        if self.graph.nodes[ROOT].proof.is_none_or(|proof| proof.score() == 0) {
            return line;
        }
        // The graph ends where a search for a forced win took over.
        let mut position = line.iter().fold(*root, |position, &cell| position.play(cell));
        while position.outcome().is_none()
            && let Some(cell) = self.next_forced_move(&position)
        {
            line.push(cell);
            position = position.play(cell);
        }
        line
    }

    fn next_forced_move(&self, position: &Position) -> Option<Cell> {
        let remembered =
            self.expanders.iter().find_map(|expander| expander.vct.next_move(position));
        remembered.or_else(|| forced_move(position, BUDGET_MULTIPLE_FOR_A_LINE).map(Forced::cell))
    }

    pub fn forget(&mut self) {
        self.graph.clear();
        for expander in &mut self.expanders {
            expander.vct.forget();
        }
    }

    /// Makes a position the root, and keeps only what is known of the positions that follow it.
    fn move_root_to(&mut self, position: &Position, kept_bytes: usize, rng: &mut Rng) {
        let key = zobrist::of_position(position);
        if let Some(known) = self.graph.find(key) {
            self.graph = self.graph.subgraph(known, kept_bytes);
        } else {
            let mut expansion = Expansion::default();
            self.expanders[0].expand(position, true, &mut expansion, rng);
            self.graph.clear();
            self.graph.insert(key, &expansion);
        }
    }

    fn add_root_noise(&mut self, rng: &mut Rng) {
        let edges = &mut self.graph.edges[self.graph.nodes[ROOT].edges()];
        let mut priors: Vec<_> = edges.iter().map(|edge| (edge.cell, edge.prior)).collect();
        add_dirichlet_noise(&mut priors, self.root_noise, rng);
        for (edge, (_, prior)) in edges.iter_mut().zip(priors) {
            edge.prior = prior;
        }
        // Selection needs the untried edges in the order of their priors.
        let tried = edges.partition_point(|edge| edge.visits > 0);
        edges[tried..].sort_by(|a, b| b.prior.total_cmp(&a.prior));
    }
}
