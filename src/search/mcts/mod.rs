//! Monte Carlo tree search (MCTS), by random playouts or guided by a network.

mod playout;
mod tree;

use web_time::Instant;

use self::playout::RandomPlayout;
use self::tree::{Selection, Tree, TreeOptions};
use super::budget::BETWEEN_CHECKS;
use super::puct::Puct;
use super::{Evaluator, Query, SearchResult, Searcher};
use crate::error::Result;
use crate::random::Rng;

pub struct Mcts<E> {
    evaluator: E,
    options: TreeOptions,
}

impl Mcts<RandomPlayout> {
    /// The search that knows only the rules. Unless it sees wins, it is the standard algorithm.
    pub fn with_playouts(sees_wins_in_one: bool) -> Self {
        let options = TreeOptions { selection: Selection::Uct, sees_wins_in_one, root_noise: 0.0 };
        Self { evaluator: RandomPlayout, options }
    }
}

impl<E> Mcts<E> {
    /// AlphaZero's search, which tries moves as a network's policy suggests.
    pub fn guided(evaluator: E, root_noise: f32) -> Self {
        let selection = Selection::Puct(Puct { exploration: 1.5, fpu_reduction: 0.1 });
        Self { evaluator, options: TreeOptions { selection, sees_wins_in_one: true, root_noise } }
    }
}

impl<E: Evaluator> Searcher for Mcts<E> {
    fn run(&self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult> {
        let Query { position, budget, stop } = query;
        let mut tree = Tree::new(self.evaluator.clone(), self.options, position);
        let started = Instant::now();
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
    use crate::game::Position;
    use crate::search::{Budget, MOST_SIMULATIONS, Stop};

    fn search(budget: Budget, stop: &Stop) -> Result<SearchResult> {
        let root = Position::new("15x15".parse().unwrap());
        Mcts::with_playouts(false).run(Query { position: &root, budget, stop }, &mut Rng::new(1))
    }

    #[test]
    fn a_search_ends_at_whichever_limit_comes_first() {
        let simulations = |budget| search(budget, Stop::never()).unwrap().simulations();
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
