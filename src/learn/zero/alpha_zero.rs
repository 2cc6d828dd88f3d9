//! The AlphaZero loop: play games by search, store their positions, fit the network to them, and
//! average its weights. The search plays better than the network that guides it, so the network learns
//! from the search, and then makes the search better in turn.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::Rng as _;

use super::hyperparameters::Hyperparameters;
use super::self_play::{self, SelfPlayGame};
use crate::error::Result;
use crate::game::Cell;
use crate::learn::optimiser::Optimiser;
use crate::network::{PolicyValueNetwork, Sample};
use crate::parallel;
use crate::random::{Rng, stream};
use crate::stop::Stop;

pub struct AlphaZero<N> {
    pub hyper: Hyperparameters,
    pub trainer: Trainer<N>,
    /// The latest samples, from which the batches are drawn.
    pub replay: VecDeque<Sample>,
    pub samples_seen: u64,
    /// The games of the current round that have not been stored yet.
    pub round: VecDeque<SelfPlayGame>,
}

/// All that gradient steps change.
#[derive(Clone)]
pub struct Trainer<N> {
    /// The network that plays.
    pub network: Arc<N>,
    /// If these exist, Adam moves them, and the `network` is their moving average.
    pub raw_weights: Option<N>,
    pub optimiser: Optimiser<N>,
    /// Each game earns some gradient steps. These have not been taken yet.
    pub steps_owed: f64,
}

/// The games that are played at once with the same weights. Each has its own random stream, so the
/// number of threads cannot change the result.
const GAMES_PER_ROUND: u64 = 64;

/// After n steps the moving average has the rate `AVERAGING_STEPS` / (`AVERAGING_STEPS` + n), but never
/// less than `LEAST_AVERAGING_RATE`. So it looks further back as learning slows.
const AVERAGING_STEPS: f32 = 20.0;
const LEAST_AVERAGING_RATE: f32 = 0.002;

impl<N: PolicyValueNetwork> AlphaZero<N> {
    /// Goes through the loop as far as the next game, and returns that game's moves.
    pub fn next_game(&mut self, stop: &Stop, rng: &mut Rng) -> Result<Vec<Cell>> {
        if self.round.is_empty() {
            // Step 1 plays a new round. Steps 3 and 4 run beside it, on what earlier rounds have stored.
            let seed = rng.next_u64();
            let (trainer, round) =
                parallel::join(|| self.fit(stop, rng), || self.play_round(seed, stop));
            // Nothing changes unless both have ended, so a run that is stopped can resume.
            let round = round?;
            self.trainer = trainer?;
            self.round = round;
        }
        // Step 2, for one game.
        let game = self.round.pop_front().expect("a round has games");
        self.store(game.samples);
        self.keep_latest(self.hyper.replay_window(self.samples_seen));
        Ok(game.moves)
    }

    /// 1. Self-play: a round of games, on every core.
    fn play_round(&self, seed: u64, stop: &Stop) -> Result<VecDeque<SelfPlayGame>> {
        let network = &self.trainer.network;
        let play = |index| {
            self_play::play(network, &self.hyper, self.samples_seen, stop, &mut stream(seed, index))
        };
        Ok(parallel::try_map(0..GAMES_PER_ROUND, play)?.into())
    }

    /// 2. Store: one game's samples go into the replay buffer.
    pub fn store(&mut self, samples: Vec<Sample>) {
        self.samples_seen += samples.len() as u64;
        self.replay.extend(samples);
        self.trainer.steps_owed += self.hyper.steps_per_game;
    }

    pub fn keep_latest(&mut self, samples: usize) {
        let excess = self.replay.len().saturating_sub(samples);
        self.replay.drain(..excess);
    }

    /// 3. Fit: a copy of the trainer takes the steps that are owed, each on a batch from the replay buffer.
    pub fn fit(&self, stop: &Stop, rng: &mut Rng) -> Result<Trainer<N>> {
        let Hyperparameters { ref layout, schedule, value_weight, .. } = self.hyper;
        let mut trainer = self.trainer.clone();
        let mut workspace = trainer.network.workspace(layout, schedule.batch_size);
        while trainer.steps_owed >= 1.0 && !self.replay.is_empty() {
            stop.check()?;
            let weights = match &mut trainer.raw_weights {
                Some(raw_weights) => raw_weights,
                None => Arc::make_mut(&mut trainer.network),
            };
            let gradient =
                weights.gradient(layout, &self.replay, value_weight, &mut workspace, rng);
            trainer.optimiser.step(weights, gradient, schedule)?;
            trainer.steps_owed -= 1.0;
            trainer.average();
        }
        Ok(trainer)
    }
}

impl<N: PolicyValueNetwork> Trainer<N> {
    /// 4. Average: the network follows the raw weights, which smooths out their large steps.
    fn average(&mut self) {
        let Some(raw_weights) = &self.raw_weights else { return };
        let steps = self.optimiser.steps() as f32;
        let rate = (AVERAGING_STEPS / (AVERAGING_STEPS + steps)).max(LEAST_AVERAGING_RATE);
        let network = Arc::make_mut(&mut self.network);
        network.combine(raw_weights, |average, raw| average + rate * (raw - average));
    }
}

impl<N: PolicyValueNetwork> AlphaZero<N> {
    pub fn untrained(hyper: Hyperparameters, rng: &mut Rng) -> Self {
        Self::starting_from(N::untrained(&hyper.layout, rng), hyper)
    }

    pub fn starting_from(network: N, hyper: Hyperparameters) -> Self {
        let trainer = Trainer {
            raw_weights: hyper.averages_weights.then(|| network.clone()),
            optimiser: Optimiser::new(&network),
            network: Arc::new(network),
            steps_owed: 0.0,
        };
        Self { hyper, trainer, replay: VecDeque::new(), samples_seen: 0, round: VecDeque::new() }
    }
}
