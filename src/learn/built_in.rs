//! What a built-in learner can do beyond learning: hand over a model, and be saved and resumed.

use std::sync::Arc;

use super::dense_model::DenseModel;
use super::learner::{Role, SelfPlayLearner};
use super::worked_updates::WorkedUpdates;
use crate::error::Result;
use crate::game::Game;
use crate::network::Tensors;
use crate::player::{Engine, Policy};

/// Every [`Learner`](super::learner::Learner) is a [`SelfPlayLearner`] already.
pub trait BuiltInLearner: SelfPlayLearner {
    /// A copy of what it has learned so far. Fails if training has diverged.
    fn learned(&self) -> Result<Learned>;

    /// Takes over what a model with these tensors has learned.
    fn start_from(&mut self, tensors: Tensors) -> Result<(), String>;

    fn stats(&self) -> LearnerStats;

    /// Everything that [`restore`](Self::restore) needs to go on as if it had never stopped.
    fn save(&self) -> Vec<u8>;

    fn restore(&mut self, saved: &[u8]) -> Result<(), String>;

    /// Shows how it learns from a game, if that can be followed by hand. Call it only on a copy that
    /// is then thrown away.
    fn work_through(&mut self, _game: &Game, _role: Role) -> Option<WorkedUpdates> {
        None
    }
}

/// What training has made. A [`Model`](crate::Model) adds the board and the settings.
pub struct Learned {
    /// Its best play, without exploration.
    pub policy: Box<dyn Policy>,
    /// The same as named arrays, which is how a file holds it.
    pub tensors: Tensors,
    pub search: Option<GuidedSearch>,
    /// Set if the policy is a dense network.
    pub dense: Option<DenseModel>,
    /// Whether the tensors also load for other boards with the same length of line.
    pub fits_any_size: bool,
}

impl Learned {
    /// A policy for one board, which guides no search.
    pub fn new(policy: impl Policy + 'static, tensors: Tensors) -> Self {
        Self { policy: Box::new(policy), tensors, search: None, dense: None, fits_any_size: false }
    }
}

/// A search that a learned network guides.
pub struct GuidedSearch {
    pub engine: Arc<dyn Engine>,
    /// The probabilities with which it begins.
    pub priors: Arc<dyn Policy>,
    /// The simulations that it had for a move in training.
    pub simulations: u32,
}

/// A learner's own account of its progress.
#[derive(Default)]
pub struct LearnerStats {
    /// A running average of a network's training loss.
    pub loss: Option<f32>,
    /// A network's gradient steps, or the changes to a table's entries.
    pub updates: Option<u64>,
    pub positions_seen: Option<u64>,
    /// Whether it is a table that has no room for more positions.
    pub is_full: bool,
    /// Its reward for a draw.
    pub draw_reward: f32,
}
