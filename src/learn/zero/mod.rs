//! Learning by search-guided self-play. The loop is in [`alpha_zero`], and the networks that it
//! trains are in [`crate::network`].

mod alpha_zero;
pub mod model;
pub mod search;
mod self_play;
mod settings;

use self::alpha_zero::AlphaZero;
use super::{Algorithm, Resumable, Task};
use crate::error::Result;
use crate::game::Board;
use crate::network::{Inputs, PatternNetwork};
use crate::nn::DenseNetwork;
use crate::random::Rng;
use crate::settings::Settings;

pub use self::settings::Zero;

impl Algorithm for Zero {
    const NAME: &str = "zero";
    const ABOUT: &str = "A policy and value network trained by search-guided self-play";
    const SELF_PLAY_ONLY: bool = true;

    fn declare(Task { board, .. }: Task, settings: &mut Settings<'_>) -> Self {
        Self::new(board, settings)
    }

    fn default_games(board: Board) -> u64 {
        if board.area() <= 9 { 5_000 } else { 10_000 }
    }

    fn start(self, _: Board, rng: &mut Rng) -> Result<Box<dyn Resumable>> {
        Ok(match self.layout.inputs {
            Inputs::Patterns => Box::new(AlphaZero::<PatternNetwork>::new(self, rng)),
            _ => Box::new(AlphaZero::<DenseNetwork>::new(self, rng)),
        })
    }
}
