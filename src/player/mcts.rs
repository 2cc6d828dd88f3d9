//! Monte Carlo tree search with random playouts (UCT).

use rand::seq::SliceRandom;

use super::Searcher;
use super::search::{Branch, Findings, Guide, Leaf, search};
use crate::game::{Cell, Position};
use crate::random::Rng;

/// The weight of a move's uncertainty against its mean score.
const EXPLORATION: f32 = 1.0;

/// A player that knows only the rules, and looks ahead by playing random games.
pub struct Mcts {
    pub simulations: u32,
    /// See [`Guide::is_sharp`]. Without it this is the standard algorithm, with one playout a leaf.
    pub is_sharp: bool,
}

impl Guide for Mcts {
    fn evaluate(&self, leaf: Leaf<'_>, priors: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32 {
        // Most leaves are never visited again, so their moves are listed only on a second visit.
        if leaf.is_root || leaf.visits > 0 {
            priors.extend(leaf.position.free().iter().map(|cell| (cell, 0.0)));
            priors.shuffle(rng);
        }
        f32::from(leaf.position.random_playout(rng).score(leaf.position.turn()))
    }

    fn is_sharp(&self) -> bool {
        self.is_sharp
    }

    fn urgency(&self, parent: &Branch) -> impl Fn(&Branch) -> f32 {
        let doubt = EXPLORATION * (parent.visits as f32).ln().sqrt();
        move |branch| {
            let upper_bound = |value| value + doubt / (branch.visits as f32).sqrt();
            branch.value().map_or(f32::INFINITY, upper_bound)
        }
    }
}

impl Searcher for Mcts {
    fn search(&self, position: &Position, rng: &mut Rng) -> Findings {
        search(self, position, self.simulations, rng)
    }
}
