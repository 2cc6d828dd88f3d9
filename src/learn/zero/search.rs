//! The search that each network guides: MCTS for the dense one, and MCGS for that of patterns.

use std::sync::Arc;

use super::settings::Zero;
use crate::error::Result;
use crate::game::{Board, Game};
use crate::network::{DenseEvaluator, PatternEvaluator, PatternNetwork, PolicyValue};
use crate::nn::Network;
use crate::player::Engine;
use crate::random::Rng;
use crate::search::{Mcgs, Mcts, Query, ReusingMcgs, SearchResult, Searcher};

/// A training game starts from the most even of so many random openings. Most are lopsided.
const OPENINGS_TRIED: usize = 8;

pub type NoisySearch = Box<dyn FnMut(Query<'_>, &mut Rng) -> Result<SearchResult>>;

pub trait Guide: PolicyValue {
    /// The search with which it plays.
    fn engine(self: Arc<Self>, hyper: &Zero) -> Arc<dyn Engine>;

    /// The search for the moves of one training game, with noise at its root.
    fn explorer(self: Arc<Self>, hyper: &Zero) -> NoisySearch;

    /// The start of a training game: up to so many moves that no search chose.
    fn opening(&self, board: Board, moves: usize, rng: &mut Rng) -> Result<Game>;
}

impl Guide for Network {
    fn engine(self: Arc<Self>, hyper: &Zero) -> Arc<dyn Engine> {
        Arc::new(Mcts::guided(DenseEvaluator { network: self, layout: hyper.layout.clone() }, 0.0))
    }

    fn explorer(self: Arc<Self>, hyper: &Zero) -> NoisySearch {
        let evaluator = DenseEvaluator { network: self, layout: hyper.layout.clone() };
        let mcts = Mcts::guided(evaluator, hyper.noise);
        Box::new(move |query, rng| mcts.run(query, rng))
    }

    fn opening(&self, board: Board, moves: usize, rng: &mut Rng) -> Result<Game> {
        let mut game = Game::new(board);
        while game.moves().len() < moves && game.outcome().is_none() {
            game.play(game.position().free().choose(rng))?;
        }
        Ok(game)
    }
}

impl Guide for PatternNetwork {
    fn engine(self: Arc<Self>, hyper: &Zero) -> Arc<dyn Engine> {
        let evaluator = PatternEvaluator::new(self, hyper.layout.board);
        Arc::new(ReusingMcgs::new(evaluator, hyper.follows_forced_moves()))
    }

    fn explorer(self: Arc<Self>, hyper: &Zero) -> NoisySearch {
        let evaluator = PatternEvaluator::new(self, hyper.layout.board);
        let mut mcgs = Mcgs::new(evaluator, hyper.follows_forced_moves(), hyper.noise);
        Box::new(move |query, rng| mcgs.run(query, rng))
    }

    fn opening(&self, board: Board, moves: usize, rng: &mut Rng) -> Result<Game> {
        let mut evaluator = PatternEvaluator::new(self, board);
        let weighed = (0..OPENINGS_TRIED).map(|_| {
            let game = Game::random_opening(board, moves, rng);
            (evaluator.near(game.position(), &mut Vec::new()).abs(), game)
        });
        Ok(weighed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("some are tried").1)
    }
}
