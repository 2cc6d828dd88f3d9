//! What positions and moves are worth: by proof where there is one, and else by a search's estimate.

use std::sync::Arc;

use serde::Serialize;

use crate::error::Result;
use crate::game::{Board, Mark, Outcome, Position};
use crate::model::built_in;
use crate::player::Engine;
use crate::random::Rng;
use crate::search::{Budget, Mcts, Query};
use crate::stop::Stop;

/// For one estimate. It is a count and no time, so that the answer repeats.
pub const SIMULATIONS: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Valuation {
    /// From −1 for a loss to 1 for a win.
    pub score: f64,
    pub proven: bool,
}

impl Valuation {
    pub fn of_proof(outcome: Outcome, seat: Mark) -> Self {
        Self { score: outcome.score(seat).into(), proven: true }
    }

    pub fn proven_score(self) -> Option<i8> {
        self.proven.then_some(self.score.round() as i8)
    }

    /// That of winning, where a draw counts half.
    pub fn probability(self) -> f64 {
        f64::midpoint(self.score, 1.0)
    }
}

/// The built-in `zero` of a board or, if it has none, a search by random playouts.
pub struct Estimator<'a> {
    engine: Arc<dyn Engine>,
    /// As a player's name, with its simulations.
    pub name: String,
    stop: &'a Stop,
}

impl<'a> Estimator<'a> {
    pub fn new(board: Board, stop: &'a Stop) -> Self {
        let model = built_in::model("zero", Some(board)).and_then(|model| model.on(board));
        match model.as_ref().and_then(|model| model.learned.search.as_ref()) {
            Some(search) => Self {
                engine: Arc::clone(&search.engine),
                name: format!("zero@{SIMULATIONS}"),
                stop,
            },
            None => Self {
                engine: Arc::new(Mcts::with_playouts(true)),
                name: format!("mcts-sharp:{SIMULATIONS}"),
                stop,
            },
        }
    }

    /// What a position is worth to a seat. The search may happen to prove that.
    pub fn value(&self, position: &Position, seat: Mark, simulations: u32) -> Result<Valuation> {
        if let Some(outcome) = position.outcome() {
            return Ok(Valuation::of_proof(outcome, seat));
        }
        let query = Query { position, budget: Budget::simulations(simulations), stop: self.stop };
        let reason = self.engine.think(query, &mut Rng::new(1))?.reason;
        let forecast = reason.and_then(|reason| reason.forecast).expect("a search makes one");
        Ok(match forecast.outcome(position.turn()) {
            Some(outcome) => Valuation::of_proof(outcome, seat),
            None if position.turn() == seat => Valuation { score: forecast.value, proven: false },
            None => Valuation { score: -forecast.value, proven: false },
        })
    }
}
