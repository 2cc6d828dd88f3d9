//! A player that other code speaks for, one position at a time.

use super::{Engine, Moves, Thought};
use crate::error::{Result, usage};
use crate::game::Position;
use crate::random::Rng;
use crate::search::Query;

/// Unlike a policy it may fail, or answer differently each time, so it is treated as a program.
pub struct Function<F>(pub F);

impl<F: Fn(&Position) -> Result<Moves> + Send + Sync> Engine for Function<F> {
    fn think(&self, query: Query<'_>, _: &mut Rng) -> Result<Thought> {
        let Query { position, stop, .. } = query;
        stop.check()?;
        let moves = (self.0)(position)?.checked(position).map_err(|error| usage!("{error}"))?;
        Ok(Thought { moves, reason: None })
    }

    fn is_program(&self) -> bool {
        true
    }
}
