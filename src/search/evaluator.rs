//! What a search asks about a position that it has not searched yet.

use crate::game::{Cell, Position};
use crate::random::Rng;

/// A network, or random playouts. Each search works with a clone of its own.
pub trait Evaluator: Clone + Send + Sync {
    /// Returns the value of an unfinished leaf for its mover, from −1 to 1.
    ///
    /// It also fills the empty list `logits` with the leaf's moves, whose softmax gives their priors.
    /// It may leave out moves that are more than [`LOGIT_RANGE`] below the highest.
    fn evaluate(&mut self, leaf: Leaf<'_>, logits: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32;
}

/// Moves whose logits lie further below the highest are too unlikely to matter.
pub const LOGIT_RANGE: f32 = 6.0;

/// A position at the edge of the search.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub position: &'a Position,
    /// If this is false, the evaluator may leave the list of moves empty. It is then asked again on
    /// the next visit.
    pub needs_moves: bool,
}
