//! The [`Engine`] trait, for players whose moves can only be sampled.

use std::time::Duration;

use super::{Forecast, Moves, Reason, Watched};
use crate::error::Result;
use crate::game::Cell;
use crate::random::Rng;
use crate::search::{Query, Searcher};
use crate::wording::counted;

/// A search or a program. It thinks within a budget, and gives up soon after a `stop` request.
pub trait Engine: Send + Sync {
    /// Legal moves in an unfinished position, with the reasons that the engine can give.
    fn think(&self, query: Query<'_>, rng: &mut Rng) -> Result<Thought>;

    /// The move alone.
    fn choose(&self, query: Query<'_>, rng: &mut Rng) -> Result<Cell> {
        Ok(self.think(query, rng)?.moves.sample(rng))
    }

    /// Whether it is someone else's code. It may then keep state through a game, so its games
    /// never overlap, or be a plain policy, which only asking it can show.
    fn is_program(&self) -> bool {
        false
    }

    /// Tells it the moves of the game in hand, if it minds their order.
    fn follow(&self, _moves: &[Cell]) {}

    /// The first time that it failed to give a legal move, and how often it has.
    fn complaint(&self) -> Option<String> {
        None
    }

    /// How long its moves have taken, if it is a program that is given a time.
    fn mean_time(&self) -> Option<Duration> {
        None
    }

    /// Itself, if it is a script whose dice we can see.
    fn watched(&self) -> Option<&Watched> {
        None
    }
}

/// What a player would do in a position, and why.
pub struct Thought {
    pub moves: Moves,
    pub reason: Option<Reason>,
}

impl<S: Searcher> Engine for S {
    fn think(&self, query: Query<'_>, rng: &mut Rng) -> Result<Thought> {
        let result = self.search(query, rng)?;
        let verdict = match result.proven_score() {
            None => "trusts this move most",
            Some(1) => "found a sure win",
            Some(0) => "found a sure draw",
            Some(_) => "found that every move loses",
        };
        let text =
            format!("it looked ahead {}, and {verdict}", counted(result.simulations(), "time"));
        let values = result.values().map(|(cell, value)| (cell, value.into())).collect();
        let best = result.best_move();
        let visits = result.visits().collect();
        let forecast = Forecast {
            value: result.value().into(),
            is_proven: result.proven_score().is_some(),
            simulations: result.simulations(),
            line: result.principal_variation,
        };
        let reason = Reason { values, visits, forecast: Some(forecast), ..Reason::new(text) };
        Ok(Thought { moves: Moves::only(best), reason: Some(reason) })
    }

    fn choose(&self, query: Query<'_>, rng: &mut Rng) -> Result<Cell> {
        Ok(self.search(query, rng)?.best_move())
    }
}
