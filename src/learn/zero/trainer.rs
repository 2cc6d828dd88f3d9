//! Fitting the network to recent samples.

use std::collections::VecDeque;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::model::{Architecture, ZeroModel};
use super::self_play::Sample;
use super::settings::Zero;
use crate::error::Result;
use crate::learn::dense::track_loss;
use crate::nn::Adam;
use crate::random::Rng;
use crate::search::Stop;

#[derive(Serialize, Deserialize)]
#[serde(bound = "N: Architecture")]
pub struct Trainer<N> {
    optimiser: Adam<N>,
    /// The latest samples.
    replay: VecDeque<Sample>,
    steps_owed: f64,
    pub positions_seen: u64,
    pub loss: Option<f32>,
    /// The weights that the steps move, if the model is a running average of them.
    #[serde(default)]
    online: Option<N>,
}

/// The network and the trainer's state after some gradient steps, not yet put in their place.
pub struct Update<N> {
    pub network: N,
    online: Option<N>,
    optimiser: Adam<N>,
    steps_owed: f64,
    loss: Option<f32>,
}

impl<N: Architecture> Trainer<N> {
    pub fn new(ZeroModel { network, hyper, .. }: &ZeroModel<N>) -> Self {
        Self {
            optimiser: Adam::new(network),
            replay: VecDeque::new(),
            steps_owed: 0.0,
            positions_seen: 0,
            loss: None,
            online: hyper.patterns.is_some().then(|| network.clone()),
        }
    }

    pub fn remember(&mut self, samples: Vec<Sample>, hyper: &Zero) {
        self.positions_seen += samples.len() as u64;
        self.steps_owed += hyper.steps_per_game;
        self.replay.extend(samples);
        self.replay
            .drain(..self.replay.len().saturating_sub(hyper.replay_after(self.positions_seen)));
    }

    /// The steps taken, and those that catching up would take.
    pub fn steps_earned(&self) -> u64 {
        self.optimiser.steps() + if self.replay.is_empty() { 0 } else { self.steps_owed as u64 }
    }

    /// Takes the steps that the games so far have earned, on a copy of the model.
    pub fn catch_up(&self, model: &ZeroModel<N>, stop: &Stop, rng: &mut Rng) -> Result<Update<N>> {
        let Self { mut steps_owed, mut loss, .. } = *self;
        let (mut network, mut online, mut optimiser) =
            (model.network.clone(), self.online.clone(), self.optimiser.clone());
        let (mut backprop, mut gradient) = (N::backprop(model), network.clone());
        let draw = |rng: &mut Rng| &self.replay[rng.random_range(0..self.replay.len())];
        while steps_owed >= 1.0 && !self.replay.is_empty() {
            stop.check()?;
            steps_owed -= 1.0;
            let moved = online.as_mut().unwrap_or(&mut network);
            track_loss(&mut loss, backprop(moved, &draw, rng, &mut gradient))?;
            optimiser.step(moved, &gradient, model.hyper.dense.rate_after(optimiser.steps()));
            if let Some(online) = &online {
                network.move_towards(online, averaging_share(optimiser.steps()));
            }
        }
        Ok(Update { network, online, optimiser, steps_owed, loss })
    }

    /// Goes on from an update. Returns its network.
    pub fn adopt(&mut self, update: Update<N>) -> N {
        (self.online, self.optimiser, self.steps_owed, self.loss) =
            (update.online, update.optimiser, update.steps_owed, update.loss);
        update.network
    }
}

/// The average smooths out the jitter of large steps. It looks further back as learning slows.
fn averaging_share(steps: u64) -> f32 {
    (20.0 / (20.0 + steps as f32)).max(0.002)
}
