//! AlphaZero (Silver and others, 2018): learning by search-guided self-play.
//!
//! The loop is in [`alpha_zero`], and one of its games in [`self_play`]. The networks that it trains are
//! in [`crate::network`], and the searches that they guide in [`crate::search`].

mod alpha_zero;
mod checkpoint;
mod hyperparameters;
mod learner;
mod opening;
mod presets;
mod raw_policy;
mod records;
mod search;
mod self_play;

use self::alpha_zero::AlphaZero;
use self::hyperparameters::Hyperparameters;
use super::algorithm::Algorithm;
use crate::game::Size;
use crate::network::{Inputs, PatternNetwork};
use crate::nn::DenseNetwork;

pub const ZERO: Algorithm = Algorithm {
    name: "zero",
    about: "A policy and value network trained by search-guided self-play",
    self_play_only: true,
    default_games: |board| if board.size() == Size::Tiny { 5_000 } else { 10_000 },
    declare: |task, settings| {
        let hyper = Hyperparameters::declare(task.board, settings);
        Box::new(|rng| match hyper.layout.inputs {
            Inputs::Patterns => Ok(Box::new(AlphaZero::<PatternNetwork>::untrained(hyper, rng))),
            _ => Ok(Box::new(AlphaZero::<DenseNetwork>::untrained(hyper, rng))),
        })
    },
};
