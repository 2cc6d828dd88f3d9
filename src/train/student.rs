//! What a run trains: a built-in learner, or a program's own.

use super::settings::RunSettings;
use crate::error::{Result, usage};
use crate::learn::{Learner, LearnerStats, Resumable, Trainee};
use crate::model::Model;
use crate::model::safetensors::Header;
use crate::player::{Player, Policy};
use crate::random::Rng;
use crate::spec;

pub trait Student {
    /// Its best play at one moment.
    type Model: Policy + Clone;

    fn trainee(&mut self) -> &mut dyn Trainee;

    /// Fails if it has diverged.
    fn best_play(&self, settings: &RunSettings, games: u64) -> Result<Self::Model>;

    /// The player of any games that are sampled.
    fn as_player(model: &Self::Model) -> Player;

    fn own_stats(&self) -> LearnerStats {
        LearnerStats::default()
    }
}

pub type BuiltInLearner = Box<dyn Resumable>;

/// The learner that the settings name, before its first game.
pub fn start_learner(settings: &RunSettings, rng: &mut Rng) -> Result<BuiltInLearner> {
    let mut learner = (settings.learner.start)(settings.board, settings.values(), rng)?;
    if let Some(name) = &settings.init {
        let tensors = spec::load_model(name, Some(settings.board))?.learned.tensors();
        learner.start_from(tensors).map_err(|why| usage!("cannot start from `{name}`: {why}"))?;
    }
    Ok(learner)
}

impl Student for BuiltInLearner {
    type Model = Model;

    fn trainee(&mut self) -> &mut dyn Trainee {
        self.as_mut()
    }

    fn best_play(&self, settings: &RunSettings, games: u64) -> Result<Model> {
        let mut header = Header::new(settings.board, settings.learner, settings.for_model(), games);
        header.earlier_records.clone_from(&settings.earlier_records);
        Ok(Model { header, learned: self.model()? })
    }

    fn as_player(model: &Model) -> Player {
        model.as_measured()
    }

    fn own_stats(&self) -> LearnerStats {
        self.stats()
    }
}

impl<L: Learner + Policy + Clone + 'static> Student for &mut L {
    type Model = L;

    fn trainee(&mut self) -> &mut dyn Trainee {
        *self
    }

    fn best_play(&self, _: &RunSettings, _: u64) -> Result<L> {
        Ok(L::clone(self))
    }

    fn as_player(model: &L) -> Player {
        Player::new("learner", model.clone())
    }
}
