//! What a search found out about its root's moves, and which of them to play.

use super::proof::Proof;
use super::tree_node::TreeNode;
use crate::game::Cell;

/// The advantage that is assumed of a move that was never tried.
const UNTRIED_ADVANTAGE: f32 = -0.2;
/// No move is believed to be better than its position by more than this.
const LARGEST_ADVANTAGE: f32 = 0.3;
/// Keeps the weight of an unvisited move above 0.
const LEAST_WEIGHT: f32 = 1e-3;
/// A prior counts for less than one visit, so it only decides between equally visited moves.
const VISITS_PER_PRIOR: f32 = 0.5;

/// The top of a search tree.
pub struct SearchResult {
    pub root: TreeNode,
    /// The root's children.
    pub moves: Vec<TreeNode>,
    /// The best move, the best answer to it, and so on.
    pub principal_variation: Vec<Cell>,
    /// The `value_trust` of the [`move_weights`](Self::move_weights) by which the best move is chosen.
    pub value_trust: f32,
}

impl SearchResult {
    pub fn new(root: TreeNode, moves: Vec<TreeNode>) -> Self {
        Self { root, moves, principal_variation: Vec::new(), value_trust: 0.0 }
    }

    /// The root's value for the player to move. A node's own value is for the other player.
    pub fn value(&self) -> f32 {
        -self.root.value().unwrap_or(0.0)
    }

    /// The mover's score under best play, if the search has proven it.
    pub fn proven_score(&self) -> Option<i16> {
        self.root.proof.map(|proof| Proof::score(-proof))
    }

    /// At least 1. A visit that only lists the root's moves is not counted. A forced block needs none.
    pub fn simulations(&self) -> u32 {
        let of_moves = self.moves.iter().map(|node| node.visits).sum();
        self.root.visits.saturating_sub(1).max(of_moves).max(1)
    }

    /// The value of each move that was tried.
    pub fn values(&self) -> impl Iterator<Item = (Cell, f32)> {
        self.moves.iter().filter_map(|node| Some((node.cell, node.value()?)))
    }

    /// The visit count of each move that was tried.
    pub fn visits(&self) -> impl Iterator<Item = (Cell, u32)> {
        let tried = self.moves.iter().filter(|node| node.visits > 0);
        tried.map(|node| (node.cell, node.visits))
    }

    /// How much the search favours each move: visits × exp(`value_trust` × advantage). With a trust
    /// of 0 these are AlphaZero's visit counts. A short search's visits mostly repeat the priors,
    /// and more trust brings in what its values have found.
    ///
    /// Moves that are proven to be worse than another are left out.
    pub fn move_weights(&self, value_trust: f32) -> impl Iterator<Item = (Cell, f32)> {
        let is_worth_playing = |node: &&TreeNode| match self.root.proof {
            Some(proof) => node.proof == Some(-proof),
            None => !node.is_lost(),
        };
        self.moves.iter().filter(is_worth_playing).map(move |node| {
            let visits = node.visits as f32 + LEAST_WEIGHT + node.prior * VISITS_PER_PRIOR;
            let advantage = match node.value() {
                Some(value) => (value - self.value()).min(LARGEST_ADVANTAGE),
                None => UNTRIED_ADVANTAGE,
            };
            (node.cell, visits * libm::expf(value_trust * advantage))
        })
    }

    /// The move to play. It is a proven loss only if all are, and then it is the slowest.
    pub fn best_move(&self) -> Cell {
        let heaviest = self.move_weights(self.value_trust).max_by(|a, b| a.1.total_cmp(&b.1));
        heaviest.map_or(self.moves[0].cell, |(cell, _)| cell)
    }

    pub fn best_child(&self) -> &TreeNode {
        let best = self.best_move();
        self.moves.iter().find(|node| node.cell == best).expect("it is one of them")
    }
}
