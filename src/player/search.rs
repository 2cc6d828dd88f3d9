//! The tree search behind `mcts` and `zero`. A [`Guide`] supplies what differs between them.
//!
//! Wins, draws and losses that the tree has proven are backed up exactly, so no simulation is
//! spent on them again, a won game is finished and a lost one is drawn out.

use std::ops::Range;

use super::Reason;
use crate::game::{Cell, Position};
use crate::random::Rng;

/// The most simulations for one move.
pub const MOST_SIMULATIONS: u32 = 10_000_000;

/// The tree stops growing here, at about 400 MB. Simulations go on from its leaves.
const MOST_BRANCHES: usize = 16_000_000;

/// A proven win is worth this, less the number of moves that it takes from the root.
const PROVEN_WIN: i16 = 1000;

/// How a search judges new positions and picks among the moves of known ones.
pub trait Guide {
    /// The value of an unfinished leaf for its mover. To let the tree grow here, also lists every
    /// legal move in `priors`.
    fn evaluate(&self, leaf: Leaf<'_>, priors: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32;

    /// Whether to try every move at a new leaf for one that wins at once, before evaluating it.
    fn is_sharp(&self) -> bool;

    /// A function that says how much each move out of `parent` deserves the next simulation.
    fn urgency(&self, parent: &Branch) -> impl Fn(&Branch) -> f32;
}

/// A position at the edge of the tree.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub position: &'a Position,
    pub is_root: bool,
    pub visits: u32,
}

/// A move in the tree. Values are for the player who makes it.
#[derive(Clone)]
pub struct Branch {
    pub cell: Cell,
    pub prior: f32,
    pub visits: u32,
    total: f32,
    proof: Option<i16>,
    first_child: u32,
    child_count: u8,
}

impl Branch {
    fn new(cell: Cell, prior: f32) -> Self {
        Self { cell, prior, visits: 0, total: 0.0, proof: None, first_child: 0, child_count: 0 }
    }

    /// The proven result, or else the mean of the simulations, if there were any.
    pub fn value(&self) -> Option<f32> {
        let mean = || (self.visits > 0).then(|| self.total / self.visits as f32);
        self.proof.map(|proof| f32::from(proof.signum())).or_else(mean)
    }

    fn is_lost(&self) -> bool {
        self.proof.is_some_and(|proof| proof < 0)
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }
}

/// Searches an unfinished position.
pub fn search(guide: &impl Guide, root: &Position, simulations: u32, rng: &mut Rng) -> Findings {
    let trunk = Branch::new(Cell::from_index(0), 1.0);
    let mut tree = Tree { branches: vec![trunk], path: Vec::new(), priors: Vec::new() };
    // The first pass only lists the root's moves.
    for _ in 0..=simulations {
        tree.simulate(guide, root, rng);
        if tree.branches[0].proof.is_some() {
            break;
        }
    }
    let trunk = tree.branches[0].clone();
    Findings { moves: tree.branches[trunk.children()].to_vec(), trunk }
}

struct Tree {
    branches: Vec<Branch>,
    path: Vec<usize>,
    priors: Vec<(Cell, f32)>,
}

impl Tree {
    fn simulate(&mut self, guide: &impl Guide, root: &Position, rng: &mut Rng) {
        let (mut at, mut position) = (0, *root);
        self.path.clear();
        self.path.push(at);
        while self.branches[at].proof.is_none() && self.branches[at].child_count > 0 {
            at = self.select(guide, at);
            position = position.play(self.branches[at].cell);
            self.path.push(at);
        }
        if self.branches[at].proof.is_none() {
            self.prove_if_plain(at, &position, guide.is_sharp());
        }
        let value = match self.branches[at].proof {
            Some(proof) => f32::from(proof.signum()),
            None => -self.expand(guide, at, &position, rng),
        };
        self.back_up(value);
    }

    fn select(&self, guide: &impl Guide, parent: usize) -> usize {
        let children = self.branches[parent].children();
        let urgency = guide.urgency(&self.branches[parent]);
        let mut best = (children.start, f32::NEG_INFINITY);
        for (index, branch) in children.clone().zip(&self.branches[children]) {
            let urgency = if branch.is_lost() { f32::MIN } else { urgency(branch) };
            if urgency > best.1 {
                best = (index, urgency);
            }
            if urgency == f32::INFINITY {
                break;
            }
        }
        best.0
    }

    /// Settles a leaf whose game is over or, in a sharp search, ends with the next move.
    fn prove_if_plain(&mut self, leaf: usize, position: &Position, is_sharp: bool) {
        let won_now = PROVEN_WIN - self.path.len() as i16;
        if let Some(outcome) = position.outcome() {
            self.branches[leaf].proof = Some(outcome.winner().map_or(0, |_| won_now));
        } else if is_sharp
            && self.branches[leaf].visits == 0
            && let Some(cell) = position.winning_cells(position.turn()).first()
        {
            self.grow(leaf, [Branch { proof: Some(won_now - 1), ..Branch::new(cell, 1.0) }]);
            self.branches[leaf].proof = Some(1 - won_now);
        }
    }

    fn expand(&mut self, guide: &impl Guide, at: usize, position: &Position, rng: &mut Rng) -> f32 {
        let mut priors = std::mem::take(&mut self.priors);
        let leaf = Leaf { position, is_root: at == 0, visits: self.branches[at].visits };
        let value = guide.evaluate(leaf, &mut priors, rng);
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

/// What a search learned about the moves of its root.
pub struct Findings {
    trunk: Branch,
    moves: Vec<Branch>,
}

impl Findings {
    /// The root's value for its mover.
    pub fn value(&self) -> f32 {
        -self.trunk.value().unwrap_or(0.0)
    }

    /// The moves still worth playing, each weighted by the attention that it got.
    pub fn weights(&self) -> impl Iterator<Item = (Cell, f32)> {
        let worth_playing = |branch: &&Branch| match self.trunk.proof {
            Some(proof) => branch.proof == Some(-proof),
            None => !branch.is_lost(),
        };
        // Less than one visit's worth, so the prior only decides among equally visited moves.
        let weight = |branch: &Branch| branch.visits as f32 + 1e-3 + branch.prior / 2.0;
        self.moves.iter().filter(worth_playing).map(move |branch| (branch.cell, weight(branch)))
    }

    /// The move to play.
    pub fn best(&self) -> Cell {
        self.weights()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(self.moves[0].cell, |(cell, _)| cell)
    }

    pub fn reason(&self) -> Reason {
        let verdict = match self.trunk.proof.map(i16::signum) {
            None => "",
            Some(-1) => ", and found a forced win",
            Some(0) => ", and found a forced draw",
            Some(_) => ", and found every move lost",
        };
        let valued = |branch: &Branch| Some((branch.cell, f64::from(branch.value()?)));
        let text = format!("searched {} simulations{verdict}", (self.trunk.visits - 1).max(1));
        Reason { values: self.moves.iter().filter_map(valued).collect(), ..Reason::new(text) }
    }
}
