//! Learning by search-guided self-play, after AlphaZero.
//!
//! Search plays better than the network that guides it, so the network is trained to predict the
//! search: [`self_play`] makes the samples, and [`trainer`] fits them.

mod network;
mod self_play;
mod trainer;

use std::collections::VecDeque;
use std::sync::Arc;

use rand::Rng as _;
use rayon::prelude::*;

use self::network::ZeroNetwork;
use self::self_play::Played;
use self::trainer::Trainer;
use super::algorithm::{Algorithm, pack, unpack};
use super::common::{declare_discount, declare_replay, declare_symmetry};
use super::dense::{Dense, refuse_divergence};
use super::inputs::Inputs;
use super::{Figures, Learned, Learner, Resumable, Task, Tensors, Trainee};
use crate::error::Result;
use crate::form::Form;
use crate::game::{Board, Game};
use crate::nn::Network;
use crate::random::{Rng, stream};
use crate::search::Stop;

/// Games played at once with the same weights. It is fixed, and each game has its own random
/// stream, so the number of threads cannot change the result.
const ROUND: usize = 64;

#[derive(Clone)]
pub struct Zero {
    dense: Dense,
    discount: f32,
    symmetry: bool,
    steps_per_game: f64,
    replay: usize,
    simulations: u32,
    noise: f32,
    random_opening: usize,
    sampled_moves: usize,
    temperature: f64,
    lambda: f32,
}

impl Algorithm for Zero {
    const NAME: &str = "zero";
    const ABOUT: &str = "A policy and value network trained by search-guided self-play";
    const SELF_PLAY_ONLY: bool = true;

    fn declare(Task { board, .. }: Task, form: &mut Form<'_>) -> Self {
        let (width, steps, replay) =
            if board.area() <= 9 { (64, 0.5, 10_000) } else { (128, 1.0, 100_000) };
        let dense = Dense {
            learning_rate: 0.002,
            half_life: 10_000,
            batch: 128,
            inputs: Inputs::Lines,
            hidden: vec![width; 2],
            outputs: board.area() + 1,
        };
        Self {
            dense: dense.declare(board, form),
            discount: declare_discount(form, 0.98),
            symmetry: declare_symmetry(form, true),
            steps_per_game: form.within(
                "updates",
                steps,
                0.0..=1000.0,
                "Gradient steps for each game",
            ),
            replay: declare_replay(form, replay),
            simulations: form.within("simulations", 200, 1..=100_000, "Simulations for each move"),
            noise: form.share("noise", 0.25, "The share of Dirichlet noise in the root's priors")
                as f32,
            random_opening: form.within(
                "random_opening",
                4,
                0..=225,
                "A training game opens with up to this many random moves",
            ),
            sampled_moves: form.within(
                "sampled_moves",
                6,
                0..=225,
                "After those, this many moves are drawn by their visits; the rest are the best",
            ),
            temperature: form.within(
                "temperature",
                1.0,
                0.05..=100.0,
                "Above 1 those draws are more even, and below 1 less",
            ),
            lambda: form.share(
                "lambda",
                0.7,
                "How far a value target follows the rest of the game (1) and not the search (0)",
            ) as f32,
        }
    }

    fn default_games(board: Board) -> u64 {
        if board.area() <= 9 { 5_000 } else { 10_000 }
    }

    fn start(self, board: Board, rng: &mut Rng) -> Result<impl Resumable + 'static> {
        let network = Network::new(&self.dense.layer_sizes(board), rng);
        let model = ZeroNetwork { board, hyper: self, network };
        Ok(ZeroLearner { trainer: Trainer::new(&model), model, waiting: VecDeque::new() })
    }

    fn load(self, board: Board, tensors: Tensors) -> Result<impl Learned + 'static, String> {
        let network = tensors.into_network(&self.dense.layer_sizes(board))?;
        Ok(ZeroNetwork { board, hyper: self, network })
    }
}

struct ZeroLearner {
    model: ZeroNetwork,
    trainer: Trainer,
    /// Games of the current round that have not been handed out yet.
    waiting: VecDeque<Played>,
}

impl ZeroLearner {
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
        // Training runs a round behind. A copy catches up, with dice of its own, so that the model has
        // learned from every game so far and asking for it changes nothing.
        let mut rng = Rng::new(self.trainer.positions_seen);
        let model = self.trainer.catch_up(&self.model, &Stop::new(), &mut rng)?.model;
        refuse_divergence(model.network.is_finite())?;
        Ok(Arc::new(model))
    }

    fn figures(&self) -> Figures {
        Figures {
            loss: self.trainer.loss,
            draw_reward: 0.0,
            updates: Some(self.trainer.steps_earned()),
            positions_seen: Some(self.trainer.positions_seen),
        }
    }

    fn save(&self) -> Vec<u8> {
        pack(&(&self.model.network, &self.trainer, &self.waiting))
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        (self.model.network, self.trainer, self.waiting) = unpack(saved)?;
        Ok(())
    }
}
