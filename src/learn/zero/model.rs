//! A policy and value network of either architecture, as a player.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::self_play::Sample;
use super::settings::Zero;
use crate::error::Result;
use crate::game::{Board, Cell, Game, Position};
use crate::learn::algorithm::Learned;
use crate::learn::dense::favourites;
use crate::learn::{highest, reward};
use crate::network::tensors::Tensors;
use crate::nn::Weights;
use crate::player::{Engine, Moves, Policy, Reason};
use crate::random::Rng;
use crate::search::{Budget, SearchResult, Stop};

#[derive(Clone)]
pub struct ZeroModel<N> {
    pub board: Board,
    pub hyper: Zero,
    pub network: N,
}

/// All that differs between the networks that `zero` can train.
pub trait Architecture: Weights + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Whether its weights mean the same on every board with the same length of line.
    const FITS_ANY_SIZE: bool;

    fn untrained(hyper: &Zero, board: Board, rng: &mut Rng) -> Self;

    fn from_tensors(hyper: &Zero, board: Board, tensors: Tensors) -> Result<Self, String>;

    fn tensors(&self) -> Tensors;

    /// The chance of each free cell, and the value for the mover, without search or dice.
    fn raw_policy_and_value(
        model: &ZeroModel<Self>,
        position: &Position,
    ) -> (Vec<(Cell, f32)>, f32);

    /// The search with which it plays.
    fn engine(model: Arc<ZeroModel<Self>>) -> Arc<dyn Engine>;

    /// The start of a training game: up to so many moves that no search chose.
    fn opening(model: &Arc<ZeroModel<Self>>, moves: usize, rng: &mut Rng) -> Result<Game>;

    /// The search for the moves of one training game.
    fn explorer(
        model: &Arc<ZeroModel<Self>>,
    ) -> impl FnMut(&Position, &Stop, &mut Rng) -> Result<SearchResult>;

    /// A function from a network and a source of samples to the mean loss of a batch. It writes
    /// the gradient into its last argument.
    fn backprop(
        model: &ZeroModel<Self>,
    ) -> impl FnMut(&Self, Draw<'_, '_>, &mut Rng, &mut Self) -> f32;
}

/// Picks a sample at random.
pub type Draw<'a, 'samples> = &'a dyn Fn(&mut Rng) -> &'samples Sample;

impl<N: Architecture> Policy for ZeroModel<N> {
    fn board(&self) -> Option<Board> {
        Some(self.board)
    }

    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(favourites(&N::raw_policy_and_value(self, position).0))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let (chances, value) = N::raw_policy_and_value(self, position);
        let percent = 100.0 * highest(chances.iter().map(|&(_, chance)| chance));
        let after = |cell| {
            let next = position.play(cell);
            (
                cell,
                f64::from(
                    next.outcome().map_or_else(|| -N::raw_policy_and_value(self, &next).1, reward),
                ),
            )
        };
        let text = format!("the policy's favourite ({percent:.0}%); position worth {value:+.2}");
        let values = position.free().iter().map(after).collect();
        let chances = chances.iter().map(|&(cell, chance)| (cell, chance.into())).collect();
        Some(Reason { values, chances, ..Reason::new(text) })
    }
}

impl<N: Architecture> Learned for ZeroModel<N> {
    fn tensors(&self) -> Tensors {
        self.network.tensors()
    }

    fn engine(self: Arc<Self>) -> Option<(Arc<dyn Engine>, Budget)> {
        let budget = Budget::simulations(self.hyper.simulations);
        Some((N::engine(self), budget))
    }

    fn fits_any_size(&self) -> bool {
        N::FITS_ANY_SIZE
    }

    fn chances(&self, position: &Position) -> Option<Vec<(Cell, f32)>> {
        Some(N::raw_policy_and_value(self, position).0)
    }
}
