//! Monte Carlo graph search (MCGS): PUCT search in which move orders that reach the same position
//! share one node.
//!
//! A node lists only its likelier moves at first, and the rest once those are all settled. So a
//! proof always covers every legal move.
//!
//! Threads share one [`graph`]. In its turn at that, each takes a batch of [`simulation`]s down to new
//! positions, which it then [`expand`]s while another has the graph.

mod expand;
mod graph;
mod node;
pub mod reuse;
mod simulation;
#[cfg(test)]
mod tests;
mod tuning;

use std::sync::Mutex;

use web_time::Instant;

use self::expand::{Expander, Expansion, forced};
use self::graph::SearchGraph;
use self::simulation::Simulation;
use super::budget::BETWEEN_CHECKS;
use super::puct::add_dirichlet_noise;
use super::vcf::Forced;
use super::{Evaluator, Query, SearchResult, zobrist};
use crate::error::Result;
use crate::game::{Cell, Position};
use crate::parallel::{self, lock};
use crate::random::Rng;

pub use self::reuse::ReusingMcgs;

/// The walks that each of several threads has under way. Fewer would wait for the graph more often.
const BATCH: usize = 32;

/// The shares of the memory that the graph may fill, and that are then kept as a copy beside it.
const FULL: f64 = 0.65;
const KEPT: f64 = 0.2;

/// Copying a large graph takes time, so that is not begun after this share of a move's.
const LAST_PRUNING: f64 = 0.85;

/// A proven line is followed to its end with so many times the effort of the search.
const EFFORTS_FOR_A_LINE: u32 = 100;

#[derive(Clone)]
pub struct Mcgs<E> {
    /// One for each thread that has worked on it.
    expanders: Vec<Expander<E>>,
    /// The share of noise in the root's priors.
    root_noise: f32,
    graph: SearchGraph,
}

/// What the threads of a search share.
struct SharedSearch<'a> {
    graph: &'a mut SearchGraph,
    query: Query<'a>,
    begun: u32,
    wanted: u32,
}

impl<E: Evaluator> Mcgs<E> {
    pub fn new(evaluator: E, follows_forced_moves: bool, root_noise: f32) -> Self {
        let expanders = vec![Expander::new(evaluator, follows_forced_moves)];
        Self { expanders, root_noise, graph: SearchGraph::default() }
    }

    /// Searches an unfinished position. What is left of earlier searches counts towards the budget.
    pub fn run(&mut self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult> {
        let Query { position, budget, stop } = query;
        let started = Instant::now();
        let in_time = stop.or_after(budget.time);
        let kept_bytes = (KEPT * budget.bytes as f64) as usize;
        self.move_to(position, kept_bytes, rng);
        self.add_noise(rng);
        let left = (budget.simulations + 1).saturating_sub(self.graph.nodes[0].visits);
        let wanted = left.max(budget.simulations / 4);
        let progress = Mutex::new(SharedSearch {
            graph: &mut self.graph,
            query: Query { stop: &in_time, ..query },
            begun: 0,
            wanted,
        });
        let is_shared = budget.every_core && budget.goes_by_the_clock();
        let threads = if is_shared { parallel::current_num_threads() } else { 1 };
        while self.expanders.len() < threads {
            self.expanders.push(self.expanders[0].clone());
        }
        loop {
            match &mut self.expanders[..threads] {
                [only] => work(&progress, only, 1, rng),
                all => {
                    drop(parallel::map(all, |own| work(&progress, own, BATCH, &mut Rng::new(0))))
                }
            }
            let progress = &mut *lock(&progress);
            let is_late =
                started.elapsed().as_secs_f64() > LAST_PRUNING * budget.time.as_secs_f64();
            if progress.is_over() || is_late {
                break;
            }
            *progress.graph = progress.graph.below(0, kept_bytes);
            if progress.is_full() {
                break;
            }
        }
        stop.check()?;
        Ok(self.graph.result(0))
    }

    /// The principal variation of the last search. A proven one goes on to the end of the game.
    pub fn line(&self, root: &Position) -> Vec<Cell> {
        let mut line = self.graph.principal_variation();
        let mut position = line.iter().fold(*root, |position, &cell| position.play(cell));
        while self.graph.nodes[0].proof.is_some_and(|proof| proof != 0)
            && position.outcome().is_none()
            && let Some(next) = (self.expanders.iter().find_map(|own| own.vct.next_move(&position)))
                .or_else(|| forced(&position, EFFORTS_FOR_A_LINE).map(Forced::cell))
        {
            position = position.play(*line.push_mut(next));
        }
        line
    }

    pub fn forget(&mut self) {
        self.graph.clear();
        self.expanders.iter_mut().for_each(|own| own.vct.forget());
    }

    /// Makes a position the root, and keeps only what is known of those that follow it.
    fn move_to(&mut self, root: &Position, kept_bytes: usize, rng: &mut Rng) {
        let key = zobrist::of_position(root);
        if let Some(known) = self.graph.find(key) {
            self.graph = self.graph.below(known, kept_bytes);
        } else {
            let mut expansion = Expansion::default();
            self.expanders[0].expand(root, true, &mut expansion, rng);
            self.graph.clear();
            self.graph.insert(key, &expansion);
        }
    }

    fn add_noise(&mut self, rng: &mut Rng) {
        let edges = &mut self.graph.edges[self.graph.nodes[0].edges()];
        let mut priors: Vec<_> = edges.iter().map(|edge| (edge.cell, edge.prior)).collect();
        add_dirichlet_noise(&mut priors, self.root_noise, rng);
        edges.iter_mut().zip(priors).for_each(|(edge, (_, prior))| edge.prior = prior);
        let tried = edges.partition_point(|edge| edge.visits > 0);
        edges[tried..].sort_by(|a, b| b.prior.total_cmp(&a.prior));
    }
}

/// One thread's part, until the search is over or its graph is full.
fn work<E: Evaluator>(
    shared: &Mutex<SharedSearch<'_>>,
    expander: &mut Expander<E>,
    batch: usize,
    rng: &mut Rng,
) {
    let Query { position: root, stop, .. } = lock(shared).query;
    let mut simulations = vec![Simulation::default(); batch];
    loop {
        let mut progress = lock(shared);
        for simulation in simulations.iter_mut().filter(|simulation| simulation.request.is_some()) {
            simulation.go_on(progress.graph, root);
        }
        for simulation in &mut simulations {
            while simulation.request.is_none() && progress.begin_a_walk() {
                simulation.go_on(progress.graph, root);
            }
        }
        drop(progress);
        if simulations.iter().all(|simulation| simulation.request.is_none()) {
            return;
        }
        simulations
            .iter_mut()
            .for_each(|simulation| expander.run_errand(simulation, root, stop, rng));
    }
}

impl SharedSearch<'_> {
    /// Counts another simulation, unless it is time to stop.
    fn begin_a_walk(&mut self) -> bool {
        let is_checked = self.begun > 0 && self.begun.is_multiple_of(BETWEEN_CHECKS);
        if is_checked && (self.query.stop.is_requested() || self.graph.has_no_choice()) {
            self.wanted = self.begun;
        }
        let goes_on = !(self.is_over() || is_checked && self.is_full());
        self.begun += u32::from(goes_on);
        goes_on
    }

    fn is_over(&self) -> bool {
        self.begun >= self.wanted || self.graph.nodes[0].proof.is_some()
    }

    fn is_full(&self) -> bool {
        self.graph.bytes() as f64 > FULL * self.query.budget.bytes as f64
    }
}
