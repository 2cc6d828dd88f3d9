//! The AlphaZero loop: play games by search, store their positions, fit the network to them, and
//! average its weights. Search plays better than the network that guides it, so each teaches the other.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::Rng as _;
use serde::{Deserialize, Serialize};

use super::model::ZeroModel;
use super::search::Guide;
use super::self_play::{self, Played};
use super::settings::Zero;
use crate::error::Result;
use crate::game::{Cell, Game, Outcome, Position};
use crate::learn::algorithm::checkpoint_holds;
use crate::learn::common::{refuse_divergence, track_loss};
use crate::learn::{Learned, LearnerStats, Resumable, Trainee};
use crate::network::{Sample, Tensors};
use crate::nn::Adam;
use crate::parallel;
use crate::random::{Rng, stream};
use crate::search::Stop;

/// Games played at once with the same weights. It is fixed, and each game has its own random
/// stream, so the number of threads cannot change the result.
const ROUND: u64 = 64;

impl<N: Guide> Trainee for AlphaZero<N> {
    fn self_play(&mut self, game: &mut Game, stop: &Stop, rng: &mut Rng) -> Result<()> {
        if self.unstored.is_empty() {
            // 1. Play a round with frozen weights, while one thread fits a copy to earlier games.
            let seed = rng.next_u64();
            let play = |index| self_play::play(&self.model, stop, &mut stream(seed, index));
            let (fitted, games) =
                parallel::join(|| self.fit(stop, rng), || parallel::try_map(0..ROUND, play));
            ((self.model, self.trainer), self.unstored) = (fitted?, games?.into());
        }
        // 2. Store the next game's samples in the replay buffer, in place of the oldest.
        let Played { moves, samples, .. } = self.unstored.pop_front().expect("a round has games");
        let hyper = &self.model.hyper;
        self.trainer.store(samples, hyper, |seen| hyper.replay_after(seen));
        moves.into_iter().try_for_each(|cell| game.play(cell))
    }

    /// Records do not go out of date as its own early games do, so it keeps as many as it may.
    fn fit_to_record(
        &mut self,
        game: &Game,
        result: Option<Outcome>,
        stop: &Stop,
        rng: &mut Rng,
    ) -> Result<()> {
        if self.trainer.steps_owed >= ROUND as f64 {
            (self.model, self.trainer) = self.fit(stop, rng)?;
        }
        let hyper = &self.model.hyper;
        if let Some(result) = result {
            self.trainer
                .store(samples_of_record(game, result, hyper.discount), hyper, |_| hyper.replay);
        }
        Ok(())
    }
}

/// The policy's target is the move that was made, and the value's the result.
fn samples_of_record(game: &Game, result: Outcome, discount: f32) -> Vec<Sample> {
    let sample = |(ply, (position, cell)): (usize, (Position, Cell))| {
        let distance = (game.moves().len() - 1 - ply) as f32;
        let value = f32::from(result.score(position.turn())) * libm::powf(discount, distance);
        Sample { marks: position.all_marks(), policy: vec![(cell, 1.0)], value }
    };
    game.steps().enumerate().map(sample).collect()
}

impl<N> Trainer<N> {
    /// `capacity` says how many samples to keep, once it has seen so many.
    fn store(&mut self, samples: Vec<Sample>, hyper: &Zero, capacity: impl Fn(u64) -> usize) {
        self.positions_seen += samples.len() as u64;
        self.steps_owed += hyper.steps_per_game;
        let buffer = Arc::make_mut(&mut self.replay_buffer);
        buffer.extend(samples);
        buffer.drain(..buffer.len().saturating_sub(capacity(self.positions_seen)));
    }
}

impl<N: Guide> AlphaZero<N> {
    /// Takes the gradient steps that the stored games have earned, on a copy of the learner.
    fn fit(&self, stop: &Stop, rng: &mut Rng) -> Result<(ZeroModel<N>, Trainer<N>)> {
        let mut model = self.model.clone();
        let mut trainer = self.trainer.clone();
        let network = Arc::make_mut(&mut model.network);
        let Zero { layout, schedule, .. } = &model.hyper;
        let mut workspace = network.workspace(layout, schedule.batch);
        while trainer.steps_owed >= 1.0 && !trainer.replay_buffer.is_empty() {
            stop.check()?;
            trainer.steps_owed -= 1.0;
            // 3. Fit the weights to a batch from the replay buffer.
            let weights = trainer.online.as_mut().unwrap_or(network);
            let (loss, gradient) = weights.gradient(&trainer.replay_buffer, &mut workspace, rng);
            track_loss(&mut trainer.loss, loss)?;
            trainer.adam.step(weights, gradient, schedule.rate_after(trainer.adam.steps()));
            // 4. Average them, to smooth out large steps. It looks further back as learning slows.
            if let Some(online) = &trainer.online {
                let share = (20.0 / (20.0 + trainer.adam.steps() as f32)).max(0.002);
                network.combine(online, |average, online| average + share * (online - average));
            }
        }
        Ok((model, trainer))
    }

    pub fn new(hyper: Zero, rng: &mut Rng) -> Self {
        Self::starting_from(N::untrained(&hyper.layout, rng), hyper)
    }

    fn starting_from(network: N, hyper: Zero) -> Self {
        let trainer = Trainer {
            adam: Adam::new(&network),
            replay_buffer: Arc::default(),
            steps_owed: 0.0,
            positions_seen: 0,
            loss: None,
            online: hyper.graph_search.is_some().then(|| network.clone()),
        };
        let model = ZeroModel { hyper, network: Arc::new(network) };
        Self { model, trainer, unstored: VecDeque::new() }
    }
}

pub struct AlphaZero<N> {
    model: ZeroModel<N>,
    trainer: Trainer<N>,
    /// Games of the current round that have not been handed out yet.
    unstored: VecDeque<Played>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "N: Guide")]
struct Trainer<N> {
    adam: Adam<N>,
    /// The latest samples. Copies of the trainer share them.
    replay_buffer: Arc<VecDeque<Sample>>,
    steps_owed: f64,
    positions_seen: u64,
    loss: Option<f32>,
    /// The online weights, which the steps move, if the model is an exponential moving average of them.
    #[serde(default)]
    online: Option<N>,
}

impl<N: Guide> Resumable for AlphaZero<N> {
    fn model(&self) -> Result<Arc<dyn Learned>> {
        // Fitting runs a round behind. A copy catches up, with dice of its own, so that the model has
        // learned from every game so far and asking for it changes nothing.
        let (model, _) = self.fit(Stop::never(), &mut Rng::new(self.trainer.positions_seen))?;
        refuse_divergence(model.network.is_finite())?;
        Ok(Arc::new(model))
    }

    fn stats(&self) -> LearnerStats {
        let Trainer { loss, positions_seen, steps_owed, .. } = self.trainer;
        let owed = if self.trainer.replay_buffer.is_empty() { 0 } else { steps_owed as u64 };
        let updates = Some(self.trainer.adam.steps() + owed);
        LearnerStats { loss, updates, positions_seen: Some(positions_seen), draw_reward: 0.0 }
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        let hyper = self.model.hyper.clone();
        *self = Self::starting_from(N::from_tensors(&hyper.layout, tensors)?, hyper);
        Ok(())
    }

    checkpoint_holds!(model.network, trainer, unstored);
}
