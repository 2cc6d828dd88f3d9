//! What every search is asked, and how it is called.

use super::budget::Budget;
use super::result::SearchResult;
use crate::error::Result;
use crate::game::Position;
use crate::random::Rng;
use crate::stop::Stop;

/// A search looks at the clock and at its stop request once in this many simulations.
pub const SIMULATIONS_BETWEEN_CHECKS: u32 = 16;

pub trait Searcher: Send + Sync {
    /// Searches an unfinished position until the budget is spent or its result is proven.
    fn search(&self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult>;
}

/// A position to think about, within a budget or until stopped.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub position: &'a Position,
    pub budget: Budget,
    pub stop: &'a Stop,
}
