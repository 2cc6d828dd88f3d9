//! What a run trains: a built-in learner, whose result is a [`Model`], or a program's own, whose result
//! is a copy of itself.

use std::sync::Arc;

use super::init;
use super::settings::RunSettings;
use crate::error::{Result, usage};
use crate::judge::metrics::Examinee;
use crate::learn::{BuiltInLearner, Learner, LearnerStats, SelfPlayLearner};
use crate::model::Model;
use crate::model::safetensors::Header;
use crate::player::{Player, Policy};
use crate::random::Rng;

pub trait Trainable {
    /// Its best play at one moment.
    type Model: Policy + Clone + 'static;

    fn learner(&mut self) -> &mut dyn SelfPlayLearner;

    /// Fails if it has diverged.
    fn model(&self, settings: &RunSettings, games: u64) -> Result<Self::Model>;

    fn examinee(model: &Self::Model) -> Examinee;

    fn learner_stats(&self) -> LearnerStats;
}

/// The learner that the settings name, before its first game.
pub fn start_learner(settings: &RunSettings, rng: &mut Rng) -> Result<Box<dyn BuiltInLearner>> {
    let mut learner = untrained_learner(settings, rng)?;
    if let Some(name) = &settings.init {
        let tensors = init::load(name, settings)?.learned.tensors.clone();
        learner.start_from(tensors).map_err(|why| usage!("cannot start from `{name}`: {why}"))?;
    }
    Ok(learner)
}

/// The same without the weights of any `init` model.
pub fn untrained_learner(settings: &RunSettings, rng: &mut Rng) -> Result<Box<dyn BuiltInLearner>> {
    settings.learner.start(settings.board, settings.values(), rng)
}

impl Trainable for Box<dyn BuiltInLearner> {
    type Model = Model;

    fn learner(&mut self) -> &mut dyn SelfPlayLearner {
        self.as_mut()
    }

    fn model(&self, settings: &RunSettings, games: u64) -> Result<Model> {
        let mut header = Header::new(settings.board, settings.learner, settings.for_model(), games);
        header.earlier_records.clone_from(&settings.earlier_records);
        Ok(Model { header, learned: Arc::new(self.learned()?) })
    }

    fn examinee(model: &Model) -> Examinee {
        Examinee {
            raw: Player::new(model.learner(), model.clone()),
            searching: model.as_it_trained(),
        }
    }

    fn learner_stats(&self) -> LearnerStats {
        self.stats()
    }
}

impl<L: Learner + Policy + Clone + 'static> Trainable for &mut L {
    type Model = L;

    fn learner(&mut self) -> &mut dyn SelfPlayLearner {
        *self
    }

    fn model(&self, _: &RunSettings, _: u64) -> Result<L> {
        Ok(L::clone(self))
    }

    fn examinee(model: &L) -> Examinee {
        Examinee { raw: Player::new("learner", model.clone()), searching: None }
    }

    fn learner_stats(&self) -> LearnerStats {
        LearnerStats::default()
    }
}
