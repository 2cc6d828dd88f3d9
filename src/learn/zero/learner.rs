//! AlphaZero as a run sees it.

use std::sync::Arc;

use super::alpha_zero::AlphaZero;
use super::raw_policy::{Priors, RawPolicy};
use super::{checkpoint, records, search};
use crate::error::Result;
use crate::game::{Game, Outcome};
use crate::learn::built_in::{BuiltInLearner, GuidedSearch, Learned, LearnerStats};
use crate::learn::dense_model::{DenseModel, Readout};
use crate::learn::learner::SelfPlayLearner;
use crate::learn::optimiser::check_finite;
use crate::network::{Inputs, PolicyValueNetwork, Tensors};
use crate::random::Rng;
use crate::stop::Stop;

impl<N: PolicyValueNetwork> SelfPlayLearner for AlphaZero<N> {
    fn self_play(&mut self, game: &mut Game, stop: &Stop, rng: &mut Rng) -> Result<()> {
        self.next_game(stop, rng)?.into_iter().try_for_each(|cell| game.play(cell))
    }

    fn fit_to_record(
        &mut self,
        game: &Game,
        result: Option<Outcome>,
        stop: &Stop,
        rng: &mut Rng,
    ) -> Result<()> {
        records::fit_to_record(self, game, result, stop, rng)
    }
}

impl<N: PolicyValueNetwork> BuiltInLearner for AlphaZero<N> {
    /// Fitting runs a round behind the games. A copy catches up, so that the model has learned from all
    /// of them. It has its own random numbers, so that asking for a model changes nothing.
    fn learned(&self) -> Result<Learned> {
        let network = self.fit(Stop::never(), &mut Rng::new(self.samples_seen))?.network;
        check_finite(network.as_ref())?;
        let engine = search::for_play(&network, &self.hyper);
        let layout = self.hyper.layout.clone();
        let is_dense = layout.inputs != Inputs::Patterns;
        let priors = Arc::new(Priors { network: network.clone(), layout: layout.clone() });
        Ok(Learned {
            tensors: network.tensors(),
            policy: Box::new(RawPolicy { network, layout: layout.clone() }),
            dense: is_dense.then_some(DenseModel { layout, readout: Readout::LogitsAndValue }),
            search: Some(GuidedSearch { engine, priors, simulations: self.hyper.simulations }),
            fits_any_size: N::FITS_ANY_SIZE,
        })
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        let network = N::from_tensors(&self.hyper.layout, tensors)?;
        *self = Self::starting_from(network, self.hyper.clone());
        Ok(())
    }

    /// The updates include those with which the model catches up.
    fn stats(&self) -> LearnerStats {
        let optimiser = &self.trainer.optimiser;
        let owed = if self.replay.is_empty() { 0 } else { self.trainer.steps_owed as u64 };
        LearnerStats {
            updates: Some(optimiser.steps() + owed),
            positions_seen: Some(self.samples_seen),
            ..optimiser.stats()
        }
    }

    fn save(&self) -> Vec<u8> {
        checkpoint::save(self)
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        checkpoint::restore(self, saved)
    }
}
