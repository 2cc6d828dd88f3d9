//! Monte Carlo tree search. An [`Evaluator`] says what a new position is worth, and a
//! [`Selection`] which move deserves the next simulation.
//!
//! [`mcgs`] is the faster search of the pattern network, and [`vcf`] follows forced moves for it.

mod budget;
pub mod mcgs;
pub mod mcts;
pub mod result;
pub mod vcf;

use std::time::Instant;

use self::mcts::playout::RandomPlayout;
use self::mcts::selection::{Selection, Uct};
use self::mcts::tree::Tree;
use crate::error::Result;
use crate::game::{Cell, Position};
use crate::random::Rng;

pub use mcgs::{Guide, LOGIT_RANGE, Mcgs, ReusingMcgs};
pub use result::SearchResult;

pub use budget::{Budget, MOST_SIMULATIONS, Stop};

/// Simulations between two looks at the clock and at the stop request.
const BETWEEN_CHECKS: u32 = 16;

pub trait Searcher: Send + Sync {
    /// Searches an unfinished position until the budget is spent or its result is proven.
    fn run(
        &self,
        root: &Position,
        budget: Budget,
        stop: &Stop,
        rng: &mut Rng,
    ) -> Result<SearchResult>;
}

/// What a search knows about positions that it has not searched yet.
pub trait Evaluator: Send + Sync {
    /// The value of an unfinished leaf for its mover. To let the tree grow here, also lists every
    /// legal move in `priors`.
    fn evaluate(&self, leaf: Leaf<'_>, priors: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32;
}

/// A position at the edge of the tree.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub position: &'a Position,
    pub is_root: bool,
    pub visits: u32,
}

pub struct Mcts<E, S> {
    pub evaluator: E,
    pub selection: S,
    /// Whether to try every move at a new leaf for one that wins at once, before evaluating it.
    pub sees_wins_in_one: bool,
    /// The share of noise in the root's priors, which makes training try what they would not.
    pub root_noise: f32,
}

impl Mcts<RandomPlayout, Uct> {
    /// The search that knows only the rules. Unless it sees wins, it is the standard algorithm.
    pub fn with_playouts(sees_wins_in_one: bool) -> Self {
        Self { evaluator: RandomPlayout, selection: Uct, sees_wins_in_one, root_noise: 0.0 }
    }
}

impl<E: Evaluator, S: Selection> Searcher for Mcts<E, S> {
    fn run(
        &self,
        root: &Position,
        budget: Budget,
        stop: &Stop,
        rng: &mut Rng,
    ) -> Result<SearchResult> {
        let (mut tree, started) = (Tree::new(self, root), Instant::now());
        // The first pass only lists the root's moves.
        for done in 0..=budget.simulations {
            tree.simulate(rng);
            if done % BETWEEN_CHECKS == 0 {
                stop.check()?;
                if done > 0 && started.elapsed() >= budget.time {
                    break;
                }
            }
            if tree.is_proven() {
                break;
            }
        }
        Ok(tree.result())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::error::Error;

    fn search(budget: Budget, stop: &Stop) -> Result<SearchResult> {
        let root = Position::new("15x15".parse().unwrap());
        Mcts::with_playouts(false).run(&root, budget, stop, &mut Rng::new(1))
    }

    #[test]
    fn a_search_ends_at_whichever_limit_comes_first() {
        let simulations = |budget| search(budget, &Stop::new()).unwrap().simulations();
        assert_eq!(simulations(Budget::simulations(40)), 40);
        assert_eq!(simulations(Budget { simulations: 40, time: Duration::from_secs(3600) }), 40);
        assert_eq!(simulations(Budget::time(Duration::ZERO)), BETWEEN_CHECKS);
    }

    #[test]
    fn a_search_can_be_stopped_from_another_thread() {
        let stop = Stop::new();
        let result = std::thread::scope(|scope| {
            let searching = scope.spawn(|| search(Budget::simulations(MOST_SIMULATIONS), &stop));
            stop.request();
            searching.join().unwrap()
        });
        assert!(matches!(result, Err(Error::Stopped)));
    }
}
