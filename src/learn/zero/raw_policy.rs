//! A policy-value network that plays without a search.

use std::sync::Arc;

use crate::game::{Cell, Position};
use crate::learn::values::{argmax, to_f64};
use crate::network::{Layout, PolicyValueNetwork, Prediction};
use crate::player::{Moves, Policy, Reason};

/// Plays each move with the probability that the network gives it.
pub struct Priors<N> {
    pub network: Arc<N>,
    pub layout: Layout,
}

impl<N: PolicyValueNetwork> Policy for Priors<N> {
    fn moves(&self, position: &Position) -> Moves {
        let policy = self.network.predict(&self.layout, position).policy;
        Moves::weighted(to_f64(policy)).expect("a softmax gives probabilities")
    }
}

/// Plays the moves to which the network gives the highest probability.
pub struct RawPolicy<N> {
    pub network: Arc<N>,
    pub layout: Layout,
}

impl<N: PolicyValueNetwork> Policy for RawPolicy<N> {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(argmax(&self.network.predict(&self.layout, position).policy))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let Prediction { policy, value } = self.network.predict(&self.layout, position);
        let chance = (50.0 * (1.0 + value)).clamp(1.0, 99.0);
        let text =
            format!("it likes this move best at first sight, and puts its chance at {chance:.0}%");
        let values = position.legal().iter().map(|cell| (cell, self.move_value(position, cell)));
        Some(Reason { values: to_f64(values), probabilities: to_f64(policy), ..Reason::new(text) })
    }
}

impl<N: PolicyValueNetwork> RawPolicy<N> {
    /// What the position after a move is worth to the player who makes it.
    fn move_value(&self, position: &Position, cell: Cell) -> f32 {
        let next = position.play(cell);
        match next.outcome() {
            Some(outcome) => outcome.score(position.turn()).into(),
            None if next.turn() == position.turn() => {
                self.network.predict(&self.layout, &next).value
            }
            None => -self.network.predict(&self.layout, &next).value,
        }
    }
}
