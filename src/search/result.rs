//! What a search learned about the moves of its root.

use super::Query;
use super::tree_node::TreeNode;
use crate::error::Result;
use crate::game::Cell;
use crate::random::Rng;

pub trait Searcher: Send + Sync {
    /// Searches an unfinished position until the budget is spent or its result is proven.
    fn run(&self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult>;
}

pub struct SearchResult {
    pub trunk: TreeNode,
    pub moves: Vec<TreeNode>,
    /// The principal variation: the best move, the best answer to it, and so on.
    pub line: Vec<Cell>,
    /// That of [`weights_by_value`](Self::weights_by_value), in choosing the best move.
    pub value_trust: f32,
}

impl SearchResult {
    pub fn new(trunk: TreeNode, moves: Vec<TreeNode>) -> Self {
        Self { trunk, moves, line: Vec::new(), value_trust: 0.0 }
    }

    /// The root's value for its mover.
    pub fn value(&self) -> f32 {
        -self.trunk.value().unwrap_or(0.0)
    }

    /// The mover's score under best play, if the search has proven it.
    pub fn proven_score(&self) -> Option<i16> {
        self.trunk.proof.map(|proof| -proof.signum())
    }

    pub fn simulations(&self) -> u32 {
        self.trunk.visits.max(2) - 1
    }

    /// The value of each move that was tried.
    pub fn values(&self) -> impl Iterator<Item = (Cell, f32)> {
        self.moves.iter().filter_map(|branch| Some((branch.cell, branch.value()?)))
    }

    pub fn visits(&self) -> impl Iterator<Item = (Cell, u32)> {
        let tried = self.moves.iter().filter(|branch| branch.visits > 0);
        tried.map(|branch| (branch.cell, branch.visits))
    }

    /// The moves still worth playing, each weighted by its visits times the exponential of `trust` times
    /// its advantage. In a short search visits mostly repeat the priors, and the news is in the values.
    pub fn weights_by_value(&self, trust: f32) -> impl Iterator<Item = (Cell, f32)> {
        /// What is assumed of an untried move, and the most that is believed of any.
        const ADVANTAGES: [f32; 2] = [-0.2, 0.3];
        let worth_playing = |branch: &&TreeNode| match self.trunk.proof {
            Some(proof) => branch.proof == Some(-proof),
            None => !branch.is_lost(),
        };
        self.moves.iter().filter(worth_playing).map(move |branch| {
            // Less than one visit's worth, so the prior only decides among equally visited moves.
            let weight = branch.visits as f32 + 1e-3 + branch.prior / 2.0;
            let advantage = branch
                .value()
                .map_or(ADVANTAGES[0], |value| (value - self.value()).min(ADVANTAGES[1]));
            (branch.cell, weight * libm::expf(trust * advantage))
        })
    }

    /// The move to play: never a proven loss while any move is not one, and else the slowest loss.
    pub fn best(&self) -> Cell {
        let heaviest = self.weights_by_value(self.value_trust).max_by(|a, b| a.1.total_cmp(&b.1));
        heaviest.map_or(self.moves[0].cell, |(cell, _)| cell)
    }

    pub fn best_branch(&self) -> &TreeNode {
        let best = self.best();
        self.moves.iter().find(|branch| branch.cell == best).expect("it is one of them")
    }
}
