//! Learning by search-guided self-play, after AlphaZero.
//!
//! Search plays better than the network that guides it, so the network is trained to predict the
//! search: [`self_play`] makes the samples, and [`trainer`] fits them.

pub mod network;
mod self_play;
mod trainer;

use std::collections::VecDeque;
use std::sync::Arc;

use rand::Rng as _;
use rayon::prelude::*;

use self::network::{ZeroNetwork, layer_sizes};
use self::self_play::Played;
use self::trainer::Trainer;
use super::tuning::Tuning;
use super::{Figures, Learned, Learner, Resumable, Trainee, diverged, pack, unpack};
use crate::error::Result;
use crate::game::{Board, Game};
use crate::nn::Network;
use crate::random::{Rng, stream};
use crate::search::Stop;

/// Games played at once with the same weights. It is fixed, and each game has its own random
/// stream, so the number of threads cannot change the result.
const ROUND: usize = 64;

pub fn defaults(board: Board) -> Tuning {
    let base = Tuning {
        learning_rate: 0.002,
        discount: 0.98,
        hidden: vec![128, 128],
        batch: 128,
        updates: 1.0,
        half_life: 10_000,
        replay: 100_000,
        ..Tuning::base()
    };
    if board.area() <= 9 {
        Tuning { hidden: vec![64, 64], updates: 0.5, replay: 10_000, ..base }
    } else {
        base
    }
}

pub struct ZeroLearner {
    model: ZeroNetwork,
    trainer: Trainer,
    /// Games of the current round that have not been handed out yet.
    waiting: VecDeque<Played>,
}

impl ZeroLearner {
    pub fn new(board: Board, tuning: &Tuning, rng: &mut Rng) -> Self {
        let network = Network::new(&layer_sizes(board, tuning), rng);
        let model = ZeroNetwork { board, tuning: tuning.clone(), network };
        Self { trainer: Trainer::new(&model), model, waiting: VecDeque::new() }
    }

    /// Plays the next round with frozen weights, while one thread trains on earlier games.
    fn next_round(&mut self, stop: &Stop, rng: &mut Rng) -> Result<()> {
        let (frozen, seed) = (Arc::new(self.model.clone()), rng.next_u64());
        let game = |index| self_play::play(&frozen, stop, &mut stream(seed, index as u64));
        let (update, games) = rayon::join(
            || self.trainer.catch_up(&frozen, stop, rng),
            || (0..ROUND).into_par_iter().with_max_len(1).map(game).collect::<Result<_>>(),
        );
        let (update, games) = (update?, games?);
        (self.model, self.waiting) = (self.trainer.adopt(update), games);
        Ok(())
    }
}

impl Trainee for ZeroLearner {
    fn self_play(&mut self, game: &mut Game, stop: &Stop, rng: &mut Rng) -> Result<()> {
        loop {
            if let Some(played) = self.waiting.pop_front() {
                self.trainer.remember(played.samples, &self.model);
                return played.moves.iter().try_for_each(|&cell| game.play(cell));
            }
            self.next_round(stop, rng)?;
        }
    }

    /// Its samples are its own searches, which neither an opponent nor a log supplies.
    fn as_learner(&mut self) -> Option<&mut dyn Learner> {
        None
    }
}

impl Resumable for ZeroLearner {
    fn model(&self) -> Result<Arc<dyn Learned>> {
        if self.model.network.is_finite() {
            Ok(Arc::new(self.model.clone()))
        } else {
            Err(diverged())
        }
    }

    fn figures(&self) -> Figures {
        Figures { loss: self.trainer.loss, positions_seen: self.trainer.positions_seen }
    }

    fn save(&self) -> Vec<u8> {
        pack(&(&self.model.network, &self.trainer, &self.waiting))
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        (self.model.network, self.trainer, self.waiting) = unpack(saved)?;
        Ok(())
    }
}
