//! Monte Carlo tree search (MCTS). One simulation selects a leaf, expands and evaluates it, and
//! backs its value up to the root.
//!
//! Results that the tree has proven are backed up exactly. So no simulation is spent on them again,
//! a won game is finished quickly, and a lost one is drawn out.

use std::ops::Neg;

use web_time::Instant;

use super::evaluator::{Evaluator, Leaf};
use super::playout::RandomPlayout;
use super::proof::Proof;
use super::puct::{Puct, add_dirichlet_noise};
use super::result::SearchResult;
use super::searcher::{Query, SIMULATIONS_BETWEEN_CHECKS, Searcher};
use super::tree_node::TreeNode;
use crate::error::Result;
use crate::game::{Cell, Mark, Position};
use crate::nn::softmax;
use crate::random::Rng;

/// See [`Puct::fpu_reduction`].
const FPU_REDUCTION: f32 = 0.1;

/// The tree stops growing here, at about 400 MB. Simulations then go on from its leaves.
const MOST_NODES: usize = 16_000_000;

/// The root's index among the nodes.
const ROOT: usize = 0;

#[derive(Clone)]
pub struct Mcts<E> {
    evaluator: E,
    selection: Selection,
    /// Whether a new leaf is checked for a move that wins at once, before it is evaluated.
    sees_wins_in_one: bool,
    /// The share of Dirichlet noise in the root's priors, which makes training try unlikely moves.
    root_noise: f32,
}

/// The rule that weighs a move that looks good against one that is little known.
#[derive(Clone, Copy, PartialEq)]
enum Selection {
    /// Q + √(ln N / n). Every move is tried once before any is tried twice.
    Uct,
    Puct(Puct),
}

impl Mcts<RandomPlayout> {
    /// The search that knows only the rules. Unless it sees wins in one, it is UCT with MCTS-Solver.
    pub fn with_playouts(sees_wins_in_one: bool) -> Self {
        Self {
            evaluator: RandomPlayout,
            selection: Selection::Uct,
            sees_wins_in_one,
            root_noise: 0.0,
        }
    }
}

impl<E: Evaluator> Mcts<E> {
    /// AlphaZero's search, which tries moves as a network's policy suggests.
    pub fn guided(evaluator: E, c_puct: f32, root_noise: f32) -> Self {
        let selection = Selection::Puct(Puct { c_puct, fpu_reduction: FPU_REDUCTION });
        Self { evaluator, selection, sees_wins_in_one: true, root_noise }
    }
}

impl<E: Evaluator> Searcher for Mcts<E> {
    fn search(&self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult> {
        let started = Instant::now();
        let mut tree = Tree {
            search: self.clone(),
            nodes: vec![TreeNode::root()],
            path: Vec::new(),
            priors: Vec::new(),
        };
        // Simulation 0 only expands the root, so it is not counted.
        for simulation in 0..=query.budget.simulations {
            tree.simulate(*query.position, rng);
            if simulation % SIMULATIONS_BETWEEN_CHECKS == 0 {
                query.stop.check()?;
                if simulation > 0 && started.elapsed() >= query.budget.time {
                    break;
                }
            }
            if tree.nodes[ROOT].proof.is_some() {
                break;
            }
        }
        Ok(tree.result(*query.position))
    }
}

struct Tree<E> {
    search: Mcts<E>,
    nodes: Vec<TreeNode>,
    /// The nodes that the current simulation has passed, from the root on.
    path: Vec<TreeStep>,
    /// Where the evaluator lists a leaf's moves. It is kept to save allocations.
    priors: Vec<(Cell, f32)>,
}

#[derive(Clone, Copy)]
struct TreeStep {
    node: usize,
    /// The player who moved there, and whom the node's values are for. For the root, the one not to move.
    maker: Mark,
}

/// A value or a proof for one player, as it is for another who may be the same.
fn for_player<T: Neg<Output = T>>(wanted: Mark, owner: Mark, value: T) -> T {
    if wanted == owner { value } else { -value }
}

impl<E: Evaluator> Tree<E> {
    fn simulate(&mut self, mut position: Position, rng: &mut Rng) {
        // 1. Select: go down the tree to a leaf, or to a node that is proven.
        let mut step = TreeStep { node: ROOT, maker: position.turn().other() };
        self.path.clear();
        self.path.push(step);
        while self.nodes[step.node].proof.is_none() && !self.nodes[step.node].is_leaf() {
            let mover = position.turn();
            step = TreeStep { node: self.select_child(step, mover), maker: mover };
            position.advance(self.nodes[step.node].cell);
            self.path.push(step);
        }

        // 2. Expand and evaluate it, unless the rules settle it.
        if self.nodes[step.node].proof.is_none() {
            self.prove_by_the_rules(step, &position);
        }
        let value = match self.nodes[step.node].proof {
            Some(proof) => proof.value(),
            // The evaluator speaks for the player to move, and a node for the player who has just moved.
            None => for_player(step.maker, position.turn(), self.expand(step.node, &position, rng)),
        };

        // 3. Back up.
        self.back_up(step.maker, value);
    }

    fn select_child(&self, TreeStep { node, maker }: TreeStep, mover: Mark) -> usize {
        let parent = &self.nodes[node];
        match self.search.selection {
            Selection::Uct => {
                let exploration = libm::logf(parent.visits as f32).sqrt();
                self.highest_scoring_child(parent, |child| match child.value() {
                    Some(mean) => mean + exploration / (child.visits as f32).sqrt(),
                    None => f32::INFINITY,
                })
            }
            Selection::Puct(puct) => {
                let value_for_mover = for_player(mover, maker, parent.value().unwrap_or(0.0));
                let puct = puct.scorer(value_for_mover, parent.visits);
                self.highest_scoring_child(parent, |child| {
                    puct.score(child.value(), child.prior, child.visits)
                })
            }
        }
    }

    /// The first child with the highest `score`. Proven losses come last.
    fn highest_scoring_child(&self, parent: &TreeNode, score: impl Fn(&TreeNode) -> f32) -> usize {
        let children = parent.children();
        let mut best = children.start;
        let mut best_score = f32::NEG_INFINITY;
        for (index, child) in children.clone().zip(&self.nodes[children]) {
            let score = if child.is_lost() { f32::MIN } else { score(child) };
            if score > best_score {
                best = index;
                best_score = score;
            }
            if score == f32::INFINITY {
                break;
            }
        }
        best
    }

    /// Proves a leaf whose game is over or, if the search looks for that, is won by the next move.
    /// In the tree a proof's length is the depth at which the game ends, with the root at depth 1. So backing
    /// it up changes only its sign.
    fn prove_by_the_rules(
        &mut self,
        TreeStep { node: leaf, maker }: TreeStep,
        position: &Position,
    ) {
        let depth = self.path.len();
        if let Some(outcome) = position.outcome() {
            self.nodes[leaf].proof = Some(Proof::new(outcome.score(maker), depth));
        } else if self.search.sees_wins_in_one
            && self.nodes[leaf].visits == 0
            && let Some(cell) = position.winning_cells(position.turn()).first()
        {
            let win = Proof::win_in(depth + 1);
            let mut winning_move = TreeNode::new(cell, 1.0);
            winning_move.proof = Some(win);
            self.add_children(leaf, [winning_move]);
            self.nodes[leaf].proof = Some(for_player(maker, position.turn(), win));
        }
    }

    /// Gives a leaf its children, and returns its value for the player to move.
    fn expand(&mut self, leaf: usize, position: &Position, rng: &mut Rng) -> f32 {
        let mut priors = std::mem::take(&mut self.priors);
        // With playouts, a leaf gets its children only on its second visit.
        let needs_moves = leaf == ROOT || self.nodes[leaf].visits > 0;
        let value =
            self.search.evaluator.evaluate(Leaf { position, needs_moves }, &mut priors, rng);
        // The evaluator has listed logits. UCT has no use for them.
        if self.search.selection != Selection::Uct {
            softmax(&mut priors);
        }
        if leaf == ROOT && self.search.root_noise > 0.0 {
            add_dirichlet_noise(&mut priors, self.search.root_noise, rng);
        }
        self.add_children(leaf, priors.drain(..).map(|(cell, prior)| TreeNode::new(cell, prior)));
        self.priors = priors;
        value
    }

    fn add_children(&mut self, parent: usize, children: impl IntoIterator<Item = TreeNode>) {
        let first = self.nodes.len();
        if first < MOST_NODES {
            self.nodes.extend(children);
            let added = first..self.nodes.len();
            self.nodes[parent].set_children(added);
        }
    }

    /// Adds the leaf's `value`, which is for its maker, to every node on the path. Its sign changes wherever
    /// the other player has moved.
    fn back_up(&mut self, leaf_maker: Mark, value: f32) {
        // The mover at a node, if the child that the path goes on to is proven.
        let mut prover = None;
        for &TreeStep { node: index, maker } in self.path.iter().rev() {
            if let Some(mover) = prover {
                let children = &self.nodes[self.nodes[index].children()];
                let best = children.iter().filter_map(|child| child.proof).max();
                let all_are_proven = children.iter().all(|child| child.proof.is_some());
                let proof = Proof::of_position(best, all_are_proven);
                self.nodes[index].proof = proof.map(|proof| for_player(maker, mover, proof));
            }
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.total_value += for_player(maker, leaf_maker, value);
            prover = node.proof.map(|_| maker);
        }
    }

    fn result(&self, mut position: Position) -> SearchResult {
        let mut result = self.result_at(&self.nodes[ROOT]);
        let mut node = self.nodes[ROOT].clone();
        while !node.is_leaf() {
            node = self.result_at(&node).best_child().clone();
            if node.value().is_none() {
                break;
            }
            result.principal_variation.push(node.cell);
            let maker = position.turn();
            position.advance(node.cell);
            // A result's root has its values for the player who is not to move.
            node = for_player(position.turn().other(), maker, node);
        }
        result
    }

    fn result_at(&self, node: &TreeNode) -> SearchResult {
        SearchResult::new(node.clone(), self.nodes[node.children()].to_vec())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::error::Error;
    use crate::game::Position;
    use crate::search::{Budget, MOST_SIMULATIONS};
    use crate::stop::Stop;

    fn search(budget: Budget, stop: &Stop) -> Result<SearchResult> {
        let root = Position::new("15x15".parse().unwrap());
        Mcts::with_playouts(false).search(Query { position: &root, budget, stop }, &mut Rng::new(1))
    }

    #[test]
    fn a_search_ends_at_whichever_limit_comes_first() {
        let simulations = |budget| search(budget, Stop::never()).unwrap().simulations();
        assert_eq!(simulations(Budget::simulations(40)), 40);
        assert_eq!(
            simulations(Budget { simulations: 40, ..Budget::time(Duration::from_secs(3600)) }),
            40
        );
        assert_eq!(simulations(Budget::time(Duration::ZERO)), SIMULATIONS_BETWEEN_CHECKS);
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
    fn what_it_proves_is_true_where_players_move_twice() {
        use crate::testing::{dots_and_boxes, random_positions, true_outcome};
        let [large, small] = dots_and_boxes();
        let mut proofs = 0;
        for (index, position) in random_positions(large).take(400).enumerate() {
            let budget = Budget::simulations(2000);
            let query = Query { position: &position, budget, stop: Stop::never() };
            let search = Mcts::with_playouts(index % 2 == 0);
            let result = search.search(query, &mut Rng::new(1)).unwrap();
            let Some(score) = result.proven_score() else { continue };
            let truths = [position, position.play(result.best_move())]
                .map(|at| true_outcome(&at, small).score(position.turn()));
            assert_eq!(truths.map(i16::from), [score; 2], "{position}");
            proofs += 1;
        }
        assert!(proofs > 200, "{proofs}");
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
                let result =
                    Mcts::with_playouts(sees_wins).search(query, &mut Rng::new(1)).unwrap();
                let Some(score) = result.proven_score() else { continue };
                let truths = [position, position.play(result.best_move())]
                    .map(|at| solver.value(&at).score(position.turn()));
                assert_eq!(truths.map(i16::from), [score; 2], "{name} {position}");
                proofs += 1;
            }
            assert!(proofs > 80, "{proofs} on {name}");
        }
    }
}
