//! What a search asks about a position that it has not searched yet.

use crate::game::{Cell, Position};
use crate::random::Rng;

/// A network, or random playouts. Each search works with a clone of its own.
pub trait Evaluator: Clone + Send + Sync {
    /// The value of an unfinished leaf for its mover, from −1 to 1. Also adds its moves to the empty
    /// list `logits`, where those over [`LOGIT_RANGE`] below the highest may be left out.
    fn evaluate(&mut self, leaf: Leaf<'_>, logits: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32;
}

/// Moves whose logits lie further below the highest are too unlikely to matter.
pub const LOGIT_RANGE: f32 = 6.0;

/// A position at the edge of the search.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub position: &'a Position,
    /// If not, the evaluator may list no move yet, and is asked again on the next visit.
    pub needs_moves: bool,
}
