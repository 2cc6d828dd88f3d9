//! Monte Carlo tree search (MCTS). One simulation selects, evaluates, expands and backs up.
//!
//! Wins, draws and losses that the tree has proven are backed up exactly, so no simulation is
//! spent on them again, a won game is finished and a lost one is drawn out.

use web_time::Instant;

use super::budget::BETWEEN_CHECKS;
use super::playout::RandomPlayout;
use super::puct::{Puct, add_dirichlet_noise};
use super::tree_node::{PROVEN_WIN, TreeNode};
use super::{Evaluator, Leaf, Query, SearchResult, Searcher};
use crate::error::Result;
use crate::game::{Cell, Position};
use crate::nn::softmax;
use crate::random::Rng;

/// The tree stops growing here, at about 400 MB. Simulations go on from its leaves.
const MOST_BRANCHES: usize = 16_000_000;

/// Which move gets the next simulation: one that looks good, or one that is little known.
#[derive(Clone, Copy)]
enum Selection {
    /// The upper confidence bound. Every move is tried once before any is tried twice.
    Uct,
    Puct(Puct),
}

#[derive(Clone)]
pub struct Mcts<E> {
    evaluator: E,
    selection: Selection,
    /// Whether to try every move at a new leaf for one that wins at once, before evaluating it.
    sees_wins_in_one: bool,
    /// The share of noise in the root's priors, which makes training try what they would not.
    root_noise: f32,
    /// The first is the trunk, a made-up move that leads to the root.
    branches: Vec<TreeNode>,
    path: Vec<usize>,
    priors: Vec<(Cell, f32)>,
}

impl Mcts<RandomPlayout> {
    /// The search that knows only the rules. Unless it sees wins, it is the standard algorithm.
    pub fn with_playouts(sees_wins_in_one: bool) -> Self {
        Self::new(RandomPlayout, Selection::Uct, sees_wins_in_one, 0.0)
    }
}

impl<E: Evaluator> Searcher for Mcts<E> {
    fn run(&self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult> {
        let mut tree = self.clone();
        let started = Instant::now();
        // The first pass only lists the root's moves.
        for done in 0..=query.budget.simulations {
            tree.simulate(*query.position, rng);
            if done % BETWEEN_CHECKS == 0 {
                query.stop.check()?;
                if done > 0 && started.elapsed() >= query.budget.time {
                    break;
                }
            }
            if tree.branches[0].proof.is_some() {
                break;
            }
        }
        let result = |trunk: &TreeNode| {
            let moves = tree.branches[trunk.children()].to_vec();
            (!moves.is_empty()).then(|| SearchResult::new(trunk.clone(), moves))
        };
        let next = |before: &SearchResult| result(before.best_branch());
        let line = std::iter::successors(result(&tree.branches[0]), next);
        let line =
            line.take_while(|step| step.best_branch().value().is_some()).map(|step| step.best());
        let root = result(&tree.branches[0]).expect("the first pass lists the moves");
        Ok(SearchResult { line: line.collect(), ..root })
    }
}

impl<E: Evaluator> Mcts<E> {
    /// AlphaZero's search, which tries moves as a network's policy suggests.
    pub fn guided(evaluator: E, root_noise: f32) -> Self {
        Self::new(
            evaluator,
            Selection::Puct(Puct { exploration: 1.5, fpu_reduction: 0.1 }),
            true,
            root_noise,
        )
    }

    fn new(evaluator: E, selection: Selection, sees_wins_in_one: bool, root_noise: f32) -> Self {
        let branches = vec![TreeNode::new(Cell::from_index(0), 1.0)];
        Self {
            evaluator,
            selection,
            sees_wins_in_one,
            root_noise,
            branches,
            path: Vec::new(),
            priors: Vec::new(),
        }
    }

    fn simulate(&mut self, mut position: Position, rng: &mut Rng) {
        let mut at = 0;
        self.path.clear();
        self.path.push(at);
        while self.branches[at].proof.is_none() && self.branches[at].child_count > 0 {
            at = self.select(at);
            position.advance(self.branches[at].cell);
            self.path.push(at);
        }
        if self.branches[at].proof.is_none() {
            self.prove_if_plain(at, &position);
        }
        let value = match self.branches[at].proof {
            Some(proof) => f32::from(proof.signum()),
            None => -self.expand(at, &position, rng),
        };
        self.back_up(value);
    }

    fn select(&self, parent: usize) -> usize {
        let parent = &self.branches[parent];
        match self.selection {
            Selection::Uct => {
                let doubt = libm::logf(parent.visits as f32).sqrt();
                self.highest(parent, |branch| match branch.value() {
                    Some(mean) => mean + doubt / (branch.visits as f32).sqrt(),
                    None => f32::INFINITY,
                })
            }
            Selection::Puct(puct) => {
                let score = puct.score(-parent.value().unwrap_or(0.0), parent.visits);
                self.highest(parent, |branch| score(branch.value(), branch.prior, branch.visits))
            }
        }
    }

    fn highest(&self, parent: &TreeNode, score: impl Fn(&TreeNode) -> f32) -> usize {
        let children = parent.children();
        let mut best = (children.start, f32::NEG_INFINITY);
        for (index, branch) in children.clone().zip(&self.branches[children]) {
            let score = if branch.is_lost() { f32::MIN } else { score(branch) };
            if score > best.1 {
                best = (index, score);
            }
            if score == f32::INFINITY {
                break;
            }
        }
        best.0
    }

    /// Settles a leaf whose game is over or, if the search looks for that, ends with the next move.
    fn prove_if_plain(&mut self, leaf: usize, position: &Position) {
        let won_now = PROVEN_WIN - self.path.len() as i16;
        if let Some(outcome) = position.outcome() {
            self.branches[leaf].proof =
                Some(won_now * i16::from(outcome.score(position.turn().other())));
        } else if self.sees_wins_in_one
            && self.branches[leaf].visits == 0
            && let Some(cell) = position.winning_cells(position.turn()).first()
        {
            self.grow(leaf, [TreeNode { proof: Some(won_now - 1), ..TreeNode::new(cell, 1.0) }]);
            self.branches[leaf].proof = Some(1 - won_now);
        }
    }

    fn expand(&mut self, at: usize, position: &Position, rng: &mut Rng) -> f32 {
        let mut priors = std::mem::take(&mut self.priors);
        let leaf = Leaf { position, needs_moves: at == 0 || self.branches[at].visits > 0 };
        let value = self.evaluator.evaluate(leaf, &mut priors, rng);
        if let Selection::Puct(_) = self.selection {
            softmax(&mut priors);
        }
        if at == 0 && self.root_noise > 0.0 {
            add_dirichlet_noise(&mut priors, self.root_noise, rng);
        }
        self.grow(at, priors.drain(..).map(|(cell, prior)| TreeNode::new(cell, prior)));
        self.priors = priors;
        value
    }

    fn grow(&mut self, parent: usize, children: impl IntoIterator<Item = TreeNode>) {
        let first = self.branches.len();
        if first < MOST_BRANCHES {
            self.branches.extend(children);
            self.branches[parent].first_child = first as u32;
            self.branches[parent].child_count = (self.branches.len() - first) as u16;
        }
    }

    fn back_up(&mut self, mut value: f32) {
        let mut child_is_proven = false;
        for &at in self.path.iter().rev() {
            if child_is_proven {
                let replies = &self.branches[self.branches[at].children()];
                let best = replies.iter().filter_map(|reply| reply.proof).max();
                let all_proven = replies.iter().all(|reply| reply.proof.is_some());
                self.branches[at].proof =
                    best.filter(|&best| best > 0 || all_proven).map(|best| -best);
            }
            let branch = &mut self.branches[at];
            branch.visits += 1;
            branch.total += value;
            child_is_proven = branch.proof.is_some();
            value = -value;
        }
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
        assert_eq!(
            simulations(Budget { simulations: 40, ..Budget::time(Duration::from_secs(3600)) }),
            40
        );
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

    #[test]
    fn what_it_proves_is_true_under_every_rule() {
        for (name, sees_wins) in
            itertools::iproduct!(["3x3", "3x3-misere", "4x3-gravity"], [false, true])
        {
            let board = name.parse().unwrap();
            let solver = crate::solve::Solver::of(board).unwrap();
            let mut proofs = 0;
            for position in crate::testing::random_positions(board).take(200) {
                let query = Query {
                    position: &position,
                    budget: Budget::simulations(2000),
                    stop: Stop::never(),
                };
                let result = Mcts::with_playouts(sees_wins).run(query, &mut Rng::new(1)).unwrap();
                let Some(score) = result.proven_score() else { continue };
                let truths = [position, position.play(result.best())]
                    .map(|at| solver.value(&at).score(position.turn()));
                assert_eq!(truths.map(i16::from), [score; 2], "{name} {position}");
                proofs += 1;
            }
            assert!(proofs > 80, "{proofs} on {name}");
        }
    }
}
