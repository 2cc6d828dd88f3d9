//! A policy and value network of either architecture, as a player.

use std::sync::Arc;

use super::search::Guide;
use super::settings::Zero;
use crate::game::Position;
use crate::learn::{Learned, favourites, reward, widened};
use crate::network::{Prediction, Tensors};
use crate::nn::highest;
use crate::player::{Engine, Moves, Policy, Reason};
use crate::search::Budget;

#[derive(Clone)]
pub struct ZeroModel<N> {
    pub hyper: Zero,
    pub network: Arc<N>,
}

impl<N: Guide> ZeroModel<N> {
    fn raw(&self, position: &Position) -> Prediction {
        self.network.raw_policy_and_value(&self.hyper.layout, position)
    }
}

impl<N: Guide> Policy for ZeroModel<N> {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(favourites(&self.raw(position).0))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let (probabilities, value) = self.raw(position);
        let percent = 100.0 * highest(probabilities.iter().map(|&(_, probability)| probability));
        let after = |cell| {
            let next = position.play(cell);
            let value = match next.outcome() {
                Some(outcome) => reward(position.board(), outcome),
                None => -self.raw(&next).1,
            };
            (cell, f64::from(value))
        };
        let text = format!("the policy's favourite ({percent:.0}%); position worth {value:+.2}");
        let values = position.legal().iter().map(after).collect();
        Some(Reason { values, probabilities: widened(probabilities), ..Reason::new(text) })
    }
}

impl<N: Guide> Learned for ZeroModel<N> {
    fn tensors(&self) -> Tensors {
        self.network.tensors()
    }

    fn engine(&self) -> Option<(Arc<dyn Engine>, Budget)> {
        let budget = Budget::simulations(self.hyper.simulations);
        Some((Arc::clone(&self.network).engine(&self.hyper), budget))
    }

    fn fits_any_size(&self) -> bool {
        N::FITS_ANY_SIZE
    }
}
