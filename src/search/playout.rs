//! The evaluator that knows only the rules: it finishes the game at random.

use rand::seq::SliceRandom;

use super::evaluator::{Evaluator, Leaf};
use crate::game::Cell;
use crate::random::Rng;

#[derive(Clone)]
pub struct RandomPlayout;

impl Evaluator for RandomPlayout {
    fn evaluate(&mut self, leaf: Leaf<'_>, logits: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32 {
        // Most leaves are never visited again, so their moves are listed only when needed.
        if leaf.needs_moves {
            logits.extend(leaf.position.legal().iter().map(|cell| (cell, 0.0)));
            // Untried moves are taken in this order, which must favour none.
            logits.shuffle(rng);
        }
        f32::from(leaf.position.random_playout(rng).score(leaf.position.turn()))
    }
}
