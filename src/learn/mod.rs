//! The learners. They see played games and the rules of the game, and nothing else.
//!
//! To add one, implement [`Learner`] and [`Model`] in a new file and list it in [`Kind`].

mod estimate;
mod explore;
mod inputs;
mod learner;
mod mlp;
mod qtable;

mod tensors;
mod tuning;
mod zero;

use std::sync::Arc;

use estimate::highest;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use learner::{Learner, Role, Trainee, play_against};
pub use tensors::{Tensor, Tensors};
pub use tuning::{Flaw, Tuning};

use crate::error::{Error, Result};
use crate::game::{Board, Outcome};
use crate::player::{Engine, Policy};
use crate::random::Rng;

/// A built-in learner at work.
pub trait Resumable: Trainee {
    /// What has been learned so far. It plays its best and does not explore.
    fn model(&self) -> Result<Arc<dyn Learned>>;

    fn figures(&self) -> Figures;

    /// Everything that [`restore`](Self::restore) needs to go on as if never stopped.
    fn save(&self) -> Vec<u8>;

    fn restore(&mut self, saved: &[u8]) -> Result<(), String>;
}

/// A trained player.
pub trait Learned: Policy {
    fn tensors(&self) -> Tensors;

    /// The model as the guide of a tree search, if it can be one.
    fn engine(self: Arc<Self>) -> Option<Arc<dyn Engine>> {
        None
    }
}

/// A learner's own account of its progress.
pub struct Figures {
    /// A running average of a network's training loss.
    pub loss: Option<f32>,
    pub positions_seen: u64,
}

/// The list of learners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A small Q-network
    Mlp,
    /// Tabular Q-learning
    Qtable,
    /// A policy and value network trained by search-guided self-play
    Zero,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mlp => "mlp",
            Self::Qtable => "qtable",
            Self::Zero => "zero",
        }
    }

    /// Settings that suit this learner on a board, with or without opponents other than itself.
    pub fn defaults(self, board: Board, meets_others: bool) -> Tuning {
        match self {
            Self::Mlp => mlp::defaults(board),
            Self::Qtable => qtable::defaults(board, meets_others),
            Self::Zero => zero::defaults(board),
        }
    }

    /// Refuses settings that this learner cannot work with, before any work is done.
    pub fn check(self, board: Board, tuning: &Tuning) -> Result<(), Flaw> {
        tuning.check()?;
        match self {
            Self::Mlp => tuning.check_network(&mlp::layer_sizes(board, tuning)),
            Self::Qtable => qtable::check(board, tuning),
            Self::Zero => tuning.check_network(&zero::network::layer_sizes(board, tuning)),
        }
    }

    /// An untrained learner.
    pub fn start(self, board: Board, tuning: &Tuning, rng: &mut Rng) -> Result<Box<dyn Resumable>> {
        Ok(match self {
            Self::Mlp => Box::new(mlp::MlpLearner::new(board, tuning, rng)),
            Self::Qtable => Box::new(qtable::TableLearner::new(board, tuning)?),
            Self::Zero => Box::new(zero::ZeroLearner::new(board, tuning, rng)),
        })
    }

    /// The model whose [`tensors`](Model::tensors) these are.
    pub fn load(
        self,
        board: Board,
        tuning: &Tuning,
        tensors: Tensors,
    ) -> Result<Arc<dyn Learned>, String> {
        self.check(board, tuning).map_err(|flaw| format!("`{}` {}", flaw.key, flaw.problem))?;
        Ok(match self {
            Self::Mlp => Arc::new(mlp::QNetwork::load(board, tuning, tensors)?),
            Self::Qtable => Arc::new(qtable::Table::load(board, tuning, tensors)?),
            Self::Zero => Arc::new(zero::network::ZeroNetwork::load(board, tuning, tensors)?),
        })
    }
}

/// What a finished game pays the player who made its last move.
fn reward(outcome: Outcome) -> f32 {
    if outcome == Outcome::Draw { 0.0 } else { 1.0 }
}

/// Folds one batch's loss into a running average, or stops a network that has blown up.
fn track_loss(average: &mut Option<f32>, loss: f32) -> Result<()> {
    *average = Some(average.map_or(loss, |average| average + 0.02 * (loss - average)));
    if loss.is_finite() { Ok(()) } else { Err(diverged()) }
}

fn diverged() -> Error {
    Error::Failed(
        "training diverged: the loss is NaN or infinite; start a new run \
        with a lower --learning-rate"
            .into(),
    )
}

fn pack(state: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(state).expect("plain data always serialises")
}

fn unpack<T: DeserializeOwned>(saved: &[u8]) -> Result<T, String> {
    rmp_serde::from_slice(saved).map_err(|error| error.to_string())
}
