//! The search tree, and one simulation: select, evaluate, expand and back up.
//!
//! Wins, draws and losses that the tree has proven are backed up exactly, so no simulation is
//! spent on them again, a won game is finished and a lost one is drawn out.

use std::ops::Range;

use rand_distr::{Distribution, Gamma, Open01};

use super::selection::Selection;
use crate::game::{Cell, Position};
use crate::random::Rng;
use crate::search::result::SearchResult;
use crate::search::{Evaluator, Leaf, Mcts};

/// The tree stops growing here, at about 400 MB. Simulations go on from its leaves.
const MOST_BRANCHES: usize = 16_000_000;

/// A proven win is worth this, less the number of moves that it takes from the root.
pub const PROVEN_WIN: i16 = 1000;

/// A move in the tree. Values are for the player who makes it.
#[derive(Clone)]
pub struct Branch {
    pub cell: Cell,
    pub prior: f32,
    pub visits: u32,
    total: f32,
    pub proof: Option<i16>,
    first_child: u32,
    child_count: u8,
}

impl Branch {
    fn new(cell: Cell, prior: f32) -> Self {
        Self { cell, prior, visits: 0, total: 0.0, proof: None, first_child: 0, child_count: 0 }
    }

    /// A move as another search found it.
    pub fn with_mean(cell: Cell, prior: f32, visits: u32, value: f32, proof: Option<i16>) -> Self {
        Self { visits, total: value * visits as f32, proof, ..Self::new(cell, prior) }
    }

    /// The proven result, or else the mean of the simulations, if there were any.
    pub fn value(&self) -> Option<f32> {
        let mean = || (self.visits > 0).then(|| self.total / self.visits as f32);
        self.proof.map(|proof| f32::from(proof.signum())).or_else(mean)
    }

    pub fn is_lost(&self) -> bool {
        self.proof.is_some_and(|proof| proof < 0)
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }
}

pub struct Tree<'a, E, S> {
    search: &'a Mcts<E, S>,
    root: &'a Position,
    /// The first is the trunk, a made-up move that leads to the root.
    branches: Vec<Branch>,
    path: Vec<usize>,
    priors: Vec<(Cell, f32)>,
}

impl<'a, E: Evaluator, S: Selection> Tree<'a, E, S> {
    pub fn new(search: &'a Mcts<E, S>, root: &'a Position) -> Self {
        let trunk = Branch::new(Cell::from_index(0), 1.0);
        Self { search, root, branches: vec![trunk], path: Vec::new(), priors: Vec::new() }
    }

    pub fn is_proven(&self) -> bool {
        self.branches[0].proof.is_some()
    }

    pub fn result(&self) -> SearchResult {
        let trunk = self.branches[0].clone();
        SearchResult { moves: self.branches[trunk.children()].to_vec(), trunk, last_hope: None }
    }

    pub fn simulate(&mut self, rng: &mut Rng) {
        let (mut at, mut position) = (0, *self.root);
        self.path.clear();
        self.path.push(at);
        while self.branches[at].proof.is_none() && self.branches[at].child_count > 0 {
            at = self.select(at);
            position = position.play(self.branches[at].cell);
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
        let children = self.branches[parent].children();
        let score = self.search.selection.score(&self.branches[parent]);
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
            self.branches[leaf].proof = Some(outcome.winner().map_or(0, |_| won_now));
        } else if self.search.sees_wins_in_one
            && self.branches[leaf].visits == 0
            && let Some(cell) = position.winning_cells(position.turn()).first()
        {
            self.grow(leaf, [Branch { proof: Some(won_now - 1), ..Branch::new(cell, 1.0) }]);
            self.branches[leaf].proof = Some(1 - won_now);
        }
    }

    fn expand(&mut self, at: usize, position: &Position, rng: &mut Rng) -> f32 {
        let mut priors = std::mem::take(&mut self.priors);
        let leaf = Leaf { position, is_root: at == 0, visits: self.branches[at].visits };
        let value = self.search.evaluator.evaluate(leaf, &mut priors, rng);
        if leaf.is_root && self.search.root_noise > 0.0 {
            add_noise(&mut priors, self.search.root_noise, rng);
        }
        self.grow(at, priors.drain(..).map(|(cell, prior)| Branch::new(cell, prior)));
        self.priors = priors;
        value
    }

    fn grow(&mut self, parent: usize, children: impl IntoIterator<Item = Branch>) {
        let first = self.branches.len();
        if first < MOST_BRANCHES {
            self.branches.extend(children);
            self.branches[parent].first_child = first as u32;
            self.branches[parent].child_count = (self.branches.len() - first) as u8;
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

/// Mixes Dirichlet noise into the priors, so that it makes up this `share` of them.
pub fn add_noise(priors: &mut [(Cell, f32)], share: f32, rng: &mut Rng) {
    /// The noise favours about this many moves.
    const CONCENTRATION: f64 = 8.0;
    // Gamma draws over their sum are a Dirichlet draw, for a length known only at run time.
    let shape = CONCENTRATION / priors.len() as f64;
    // The library would take this power itself, with the system's `pow`.
    let gamma = Gamma::new(shape + 1.0, 1.0).expect("the shape is above 0");
    let mut draw = || gamma.sample(rng) * libm::pow(Open01.sample(rng), 1.0 / shape);
    let draws: Vec<f64> = priors.iter().map(|_| draw()).collect();
    let total: f64 = draws.iter().sum();
    for ((_, prior), draw) in priors.iter_mut().zip(draws) {
        *prior += share * ((draw / total) as f32 - *prior);
    }
}
