//! Learning by search-guided self-play, after AlphaZero.
//!
//! Search plays better than the network that guides it, so the network is trained to predict the
//! search: [`self_play`] makes the samples, and [`trainer`] fits them. The network is [`dense`] on
//! small boards and made of [`patterns`] on large ones.

mod dense;
mod loss;
mod model;
mod patterns;
mod self_play;
mod settings;
mod trainer;

use std::collections::VecDeque;
use std::sync::Arc;

use rand::Rng as _;

use self::model::{Architecture, ZeroModel};
use self::patterns::PatternNetwork;
use self::self_play::Played;
use self::trainer::Trainer;
use super::algorithm::{Algorithm, Learned, LearnerStats, Resumable, Task, pack, unpack};
use super::dense::refuse_divergence;
use super::learner::{Learner, Trainee};
use crate::error::Result;
use crate::game::{Board, Game};
use crate::network::tensors::Tensors;
use crate::nn::Network;
use crate::parallel;
use crate::random::{Rng, stream};
use crate::search::Stop;
use crate::settings::Settings;

pub use self::settings::Zero;

/// Games played at once with the same weights. It is fixed, and each game has its own random
/// stream, so the number of threads cannot change the result.
const ROUND: usize = 64;

impl Algorithm for Zero {
    const NAME: &str = "zero";
    const ABOUT: &str = "A policy and value network trained by search-guided self-play";
    const SELF_PLAY_ONLY: bool = true;

    fn declare(Task { board, .. }: Task, settings: &mut Settings<'_>) -> Self {
        Self::new(board, settings)
    }

    fn default_games(board: Board) -> u64 {
        if board.area() <= 9 { 5_000 } else { 10_000 }
    }

    fn start(self, board: Board, rng: &mut Rng) -> Result<Box<dyn Resumable>> {
        Ok(match self.patterns {
            Some(_) => Box::new(ZeroLearner::<PatternNetwork>::new(self, board, rng)),
            None => Box::new(ZeroLearner::<Network>::new(self, board, rng)),
        })
    }

    fn load(self, board: Board, tensors: Tensors) -> Result<Arc<dyn Learned>, String> {
        fn load<N: Architecture>(
            hyper: Zero,
            board: Board,
            tensors: Tensors,
        ) -> Result<Arc<dyn Learned>, String> {
            Ok(Arc::new(ZeroModel {
                network: N::from_tensors(&hyper, board, tensors)?,
                board,
                hyper,
            }))
        }
        match self.patterns {
            Some(_) => load::<PatternNetwork>(self, board, tensors),
            None => load::<Network>(self, board, tensors),
        }
    }
}

struct ZeroLearner<N> {
    model: ZeroModel<N>,
    trainer: Trainer<N>,
    /// Games of the current round that have not been handed out yet.
    waiting: VecDeque<Played>,
}

impl<N: Architecture> ZeroLearner<N> {
    fn new(hyper: Zero, board: Board, rng: &mut Rng) -> Self {
        let model = ZeroModel { network: N::untrained(&hyper, board, rng), board, hyper };
        Self { trainer: Trainer::new(&model), model, waiting: VecDeque::new() }
    }
    /// Plays the next round with frozen weights, while one thread trains on earlier games.
    fn next_round(&mut self, stop: &Stop, rng: &mut Rng) -> Result<()> {
        let (frozen, seed) = (Arc::new(self.model.clone()), rng.next_u64());
        let game = |index| self_play::play(&frozen, stop, &mut stream(seed, index as u64));
        let (update, games) = parallel::join(
            || self.trainer.catch_up(&frozen, stop, rng),
            || parallel::try_map(0..ROUND, game),
        );
        let (update, games) = (update?, games?);
        (self.model.network, self.waiting) = (self.trainer.adopt(update), games.into());
        Ok(())
    }
}

impl<N: Architecture> Trainee for ZeroLearner<N> {
    fn self_play(&mut self, game: &mut Game, stop: &Stop, rng: &mut Rng) -> Result<()> {
        loop {
            if let Some(played) = self.waiting.pop_front() {
                self.trainer.remember(played.samples, &self.model.hyper);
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

impl<N: Architecture> Resumable for ZeroLearner<N> {
    fn model(&self) -> Result<Arc<dyn Learned>> {
        // Training runs a round behind. A copy catches up, with dice of its own, so that the model has
        // learned from every game so far and asking for it changes nothing.
        let mut rng = Rng::new(self.trainer.positions_seen);
        let network = self.trainer.catch_up(&self.model, &Stop::new(), &mut rng)?.network;
        refuse_divergence(network.is_finite())?;
        Ok(Arc::new(ZeroModel {
            board: self.model.board,
            hyper: self.model.hyper.clone(),
            network,
        }))
    }

    fn figures(&self) -> LearnerStats {
        LearnerStats {
            loss: self.trainer.loss,
            draw_reward: 0.0,
            updates: Some(self.trainer.steps_earned()),
            positions_seen: Some(self.trainer.positions_seen),
        }
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.model.network = N::from_tensors(&self.model.hyper, self.model.board, tensors)?;
        self.trainer = Trainer::new(&self.model);
        Ok(())
    }

    fn save(&self) -> Vec<u8> {
        pack(&(&self.model.network, &self.trainer, &self.waiting))
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        (self.model.network, self.trainer, self.waiting) = unpack(saved)?;
        Ok(())
    }
}
