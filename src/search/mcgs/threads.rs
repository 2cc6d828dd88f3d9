//! Running simulations on one graph, from one thread or several.
//!
//! A thread locks the graph to advance a batch of simulations. It then answers their requests while
//! another thread has the graph.

use std::sync::Mutex;

use super::expand::Expander;
use super::graph::{ROOT, SearchGraph};
use super::simulation::Simulation;
use crate::parallel::{self, lock};
use crate::random::Rng;
use crate::search::evaluator::Evaluator;
use crate::search::searcher::{Query, SIMULATIONS_BETWEEN_CHECKS};

/// The simulations that each of several threads has under way. With fewer, they would wait for the
/// graph more often.
const BATCH_SIZE: usize = 32;

/// The share of the memory budget at which the graph counts as full. The rest is for pruning it.
const FULL_SHARE: f64 = 0.65;

/// What the threads of a search share.
pub struct SharedSearch<'a> {
    pub graph: &'a mut SearchGraph,
    query: Query<'a>,
    simulations_begun: u32,
    simulations_wanted: u32,
}

impl<'a> SharedSearch<'a> {
    pub fn new(graph: &'a mut SearchGraph, query: Query<'a>, simulations_wanted: u32) -> Self {
        Self { graph, query, simulations_begun: 0, simulations_wanted }
    }

    /// Simulates with a thread for each expander, until the search is over or the graph is full.
    pub fn run<E: Evaluator>(&mut self, expanders: &mut [Expander<E>], rng: &mut Rng) {
        let shared = Mutex::new(self);
        if let [expander] = expanders {
            return work(&shared, expander, 1, rng);
        }
        // The threads' timing decides the result anyway, so they need no seed.
        parallel::map(expanders, |expander| work(&shared, expander, BATCH_SIZE, &mut Rng::new(0)));
    }

    pub fn is_over(&self) -> bool {
        self.simulations_begun >= self.simulations_wanted || self.graph.nodes[ROOT].proof.is_some()
    }

    pub fn is_full(&self) -> bool {
        self.graph.bytes() as f64 > FULL_SHARE * self.query.budget.bytes as f64
    }

    /// Counts another simulation and returns `true`, unless it is time to stop.
    fn begin_simulation(&mut self) -> bool {
        let begun = self.simulations_begun;
        if begun > 0 && begun.is_multiple_of(SIMULATIONS_BETWEEN_CHECKS) {
            if self.query.stop.is_requested() || self.graph.has_only_one_move() {
                self.simulations_wanted = begun;
            }
            if self.is_full() {
                return false;
            }
        }
        if self.is_over() {
            return false;
        }
        self.simulations_begun += 1;
        true
    }
}

/// One thread's part of the search.
fn work<E: Evaluator>(
    shared: &Mutex<&mut SharedSearch<'_>>,
    expander: &mut Expander<E>,
    batch_size: usize,
    rng: &mut Rng,
) {
    let Query { position: root, stop, .. } = lock(shared).query;
    let mut batch = vec![Simulation::default(); batch_size];
    loop {
        // With the graph: let the paused simulations go on, and replace those that end.
        let mut search = lock(shared);
        for simulation in batch.iter_mut().filter(|simulation| simulation.is_paused()) {
            simulation.advance(search.graph, root);
        }
        for simulation in &mut batch {
            while !simulation.is_paused() && search.begin_simulation() {
                simulation.advance(search.graph, root);
            }
        }
        drop(search);

        // Without it: do the slow work.
        if !batch.iter().any(Simulation::is_paused) {
            return;
        }
        for simulation in &mut batch {
            simulation.answer(expander, root, stop, rng);
        }
    }
}
