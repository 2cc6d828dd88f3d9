//! The searches that the networks guide, and how each network opens a training game.

use std::sync::Arc;

use super::settings::Zero;
use crate::error::Result;
use crate::game::{Board, Game};
use crate::network::{DenseEvaluator, Layout, PatternEvaluator, PatternNetwork, PolicyValue};
use crate::nn::DenseNetwork;
use crate::player::Engine;
use crate::random::Rng;
use crate::search::{Evaluator, Mcgs, Mcts, Query, ReusingMcgs, SearchResult, Searcher};

/// A training game starts from the most even of so many random openings. Most are lopsided.
const OPENINGS_TRIED: usize = 8;
/// This share of games starts oddly instead, so that the network has seen what people try. Most are short.
const ODD_OPENINGS: f64 = 0.35;

pub type NoisySearch = Box<dyn FnMut(Query<'_>, &mut Rng) -> Result<SearchResult>>;

pub trait Guide: PolicyValue {
    type Evaluator: Evaluator + 'static;

    fn evaluator(self: Arc<Self>, layout: &Layout) -> Self::Evaluator;

    /// The start of a training game: up to so many moves that no search chose.
    fn opening(&self, board: Board, moves: usize, rng: &mut Rng) -> Result<Game>;

    /// The search with which it plays.
    fn engine(self: Arc<Self>, hyper: &Zero) -> Arc<dyn Engine> {
        let evaluator = self.evaluator(&hyper.layout);
        match hyper.graph_search {
            Some(own) => Arc::new(ReusingMcgs::new(evaluator, own.forced_moves)),
            None => Arc::new(Mcts::guided(evaluator, 0.0)),
        }
    }

    /// The search for the moves of one training game, with noise at its root.
    fn explorer(self: Arc<Self>, hyper: &Zero) -> NoisySearch {
        let evaluator = self.evaluator(&hyper.layout);
        match hyper.graph_search {
            Some(own) => {
                let mut mcgs = Mcgs::new(evaluator, own.forced_moves, hyper.noise);
                Box::new(move |query, rng| mcgs.run(query, rng))
            }
            None => {
                let mcts = Mcts::guided(evaluator, hyper.noise);
                Box::new(move |query, rng| mcts.run(query, rng))
            }
        }
    }
}

impl Guide for DenseNetwork {
    type Evaluator = DenseEvaluator;

    fn evaluator(self: Arc<Self>, layout: &Layout) -> DenseEvaluator {
        DenseEvaluator { network: self, layout: layout.clone() }
    }

    fn opening(&self, board: Board, moves: usize, rng: &mut Rng) -> Result<Game> {
        let mut game = Game::new(board);
        while game.moves().len() < moves && game.outcome().is_none() {
            game.play(game.position().legal().choose(rng))?;
        }
        Ok(game)
    }
}

impl Guide for PatternNetwork {
    type Evaluator = PatternEvaluator;

    fn evaluator(self: Arc<Self>, layout: &Layout) -> PatternEvaluator {
        PatternEvaluator::new(self, layout.board)
    }

    fn opening(&self, board: Board, moves: usize, rng: &mut Rng) -> Result<Game> {
        if moves > 0 && rng.chance(ODD_OPENINGS) {
            return Ok(Game::odd_opening(board, rng));
        }
        let mut evaluator = PatternEvaluator::new(self, board);
        let weighed = (0..OPENINGS_TRIED).map(|_| {
            let game = Game::random_opening(board, moves, rng);
            (evaluator.near(game.position(), &mut Vec::new()).abs(), game)
        });
        Ok(weighed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("some are tried").1)
    }
}
