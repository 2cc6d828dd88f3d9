//! The first moves of a training game, which no search chooses. They give self-play its variety.

use std::sync::Arc;

use rand::RngExt;

use super::hyperparameters::Hyperparameters;
use crate::error::Result;
use crate::game::{Board, Game};
use crate::network::{Inputs, PolicyValueNetwork};
use crate::random::Rng;
use crate::search::{Evaluator, Leaf};

/// Most random openings of gomoku are lopsided, so a game starts from the most even of this many.
const OPENINGS_TRIED: usize = 8;

/// This share of gomoku games starts as no good player would, so that the network has seen what
/// people try.
const ODD_OPENINGS: f64 = 0.35;

pub fn opening(
    network: &Arc<impl PolicyValueNetwork>,
    hyper: &Hyperparameters,
    rng: &mut Rng,
) -> Result<Game> {
    let board = hyper.layout.board;
    let moves = rng.random_range(0..=hyper.random_opening);
    if hyper.layout.inputs != Inputs::Patterns {
        return uniformly_random(board, moves, rng);
    }
    if moves > 0 && rng.chance(ODD_OPENINGS) {
        return Ok(Game::odd_opening(board, rng));
    }
    let mut evaluator = Arc::clone(network).evaluator(&hyper.layout);
    let candidates = (0..OPENINGS_TRIED).map(|_| {
        let game = Game::random_opening(board, moves, rng);
        let leaf = Leaf { position: game.position(), needs_moves: false };
        let imbalance = evaluator.evaluate(leaf, &mut Vec::new(), rng).abs();
        (imbalance, game)
    });
    let (_, most_even) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)).expect("some are tried");
    Ok(most_even)
}

fn uniformly_random(board: Board, moves: usize, rng: &mut Rng) -> Result<Game> {
    let mut game = Game::new(board);
    while game.moves().len() < moves && game.outcome().is_none() {
        game.play(game.position().legal().choose(rng))?;
    }
    Ok(game)
}
