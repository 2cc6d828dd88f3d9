//! Which search a network guides: a graph if its inputs are patterns or threats, and else a tree.

use std::sync::Arc;

use super::hyperparameters::Hyperparameters;
use crate::error::Result;
use crate::network::PolicyValueNetwork;
use crate::player::Engine;
use crate::random::Rng;
use crate::search::{Mcgs, Mcts, Query, ReusingMcgs, SearchResult, Searcher};

/// The search with which a trained network plays.
pub fn for_play<N: PolicyValueNetwork>(
    network: &Arc<N>,
    hyper: &Hyperparameters,
) -> Arc<dyn Engine> {
    let evaluator = Arc::clone(network).evaluator(&hyper.layout);
    match hyper.graph_search {
        Some(graph_search) => {
            Arc::new(ReusingMcgs::new(evaluator, graph_search.tactics_in_play(), hyper.c_puct))
        }
        None => Arc::new(Mcts::guided(evaluator, hyper.c_puct, 0.0)),
    }
}

/// The search for the moves of one training game, with Dirichlet noise at its root.
pub enum TrainingSearch<N: PolicyValueNetwork> {
    Tree(Mcts<N::Evaluator>),
    Graph(Mcgs<N::Evaluator>),
}

impl<N: PolicyValueNetwork> TrainingSearch<N> {
    pub fn new(network: &Arc<N>, hyper: &Hyperparameters, samples_seen: u64) -> Self {
        let evaluator = Arc::clone(network).evaluator(&hyper.layout);
        match hyper.graph_search {
            Some(graph_search) => {
                let tactics = graph_search.tactics_in_self_play(samples_seen);
                Self::Graph(Mcgs::new(evaluator, tactics, hyper.c_puct, hyper.root_noise))
            }
            None => Self::Tree(Mcts::guided(evaluator, hyper.c_puct, hyper.root_noise)),
        }
    }

    pub fn search(&mut self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult> {
        match self {
            Self::Tree(mcts) => mcts.search(query, rng),
            Self::Graph(mcgs) => mcgs.search(query, rng),
        }
    }
}
