//! The evaluator that knows only the rules: it finishes the game at random.

use rand::seq::SliceRandom;

use crate::game::Cell;
use crate::random::Rng;
use crate::search::{Evaluator, Leaf};

pub struct RandomPlayout;

impl Evaluator for RandomPlayout {
    fn evaluate(&self, leaf: Leaf<'_>, priors: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32 {
        // Most leaves are never visited again, so their moves are listed only on a second visit.
        if leaf.is_root || leaf.visits > 0 {
            priors.extend(leaf.position.free().iter().map(|cell| (cell, 0.0)));
            priors.shuffle(rng);
        }
        f32::from(leaf.position.random_playout(rng).score(leaf.position.turn()))
    }
}
