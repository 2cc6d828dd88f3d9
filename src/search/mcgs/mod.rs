//! Monte Carlo graph search (MCGS): PUCT search in which move orders that reach the same position
//! share one node.
//!
//! A node lists only its likelier moves at first, and the rest once those are all settled. So a
//! proof always covers every legal move.

mod node;
pub mod reuse;
#[cfg(test)]
mod tests;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use web_time::Instant;

use self::node::{Edge, SearchNode, keep_likeliest};
use super::branch::Branch;
use super::budget::BETWEEN_CHECKS;
use super::only_moves;
use super::puct::add_dirichlet_noise;
use super::vcf::{Forced, defences, forced};
use super::{Evaluator, Leaf, Query, SearchResult};
use crate::error::Result;
use crate::game::{Cell, CellSet, Position};
use crate::random::Rng;

pub use self::reuse::ReusingMcgs;

/// A search ends at this many positions, which take about 1 GB.
const MOST_NODES: usize = 2_500_000;

/// The prior of a move that the evaluator left out, and that a proof now needs.
const UNLISTED_PRIOR: f32 = 0.001;

#[derive(Clone)]
pub struct Mcgs<E> {
    evaluator: E,
    /// Otherwise it only sees wins in one.
    follows_forced_moves: bool,
    /// The share of noise in the root's priors.
    root_noise: f32,
    /// The first is the root.
    positions: IndexMap<Position, (), FxBuildHasher>,
    nodes: Vec<SearchNode>,
    edges: Vec<Edge>,
    /// The nodes of the current simulation, each with the edge taken.
    path: Vec<(usize, usize)>,
    logits: Vec<(Cell, f32)>,
}

impl<E: Evaluator> Mcgs<E> {
    pub fn new(evaluator: E, follows_forced_moves: bool, root_noise: f32) -> Self {
        let (positions, nodes, edges, path, logits) = Default::default();
        Self { evaluator, follows_forced_moves, root_noise, positions, nodes, edges, path, logits }
    }

    /// Searches an unfinished position. What is left of earlier searches counts towards the budget.
    pub fn run(&mut self, query: Query<'_>, rng: &mut Rng) -> Result<SearchResult> {
        let (Query { position, budget, stop }, started) = (query, Instant::now());
        self.move_to(position, rng);
        self.add_noise(rng);
        let left = (budget.simulations + 1).saturating_sub(self.nodes[0].visits);
        for done in 0..left.max(budget.simulations / 4) {
            if self.nodes[0].proof.is_some() || self.nodes.len() >= MOST_NODES {
                break;
            }
            if done % BETWEEN_CHECKS == 0 && done > 0 {
                stop.check()?;
                if self.has_no_choice() || started.elapsed() >= budget.time {
                    break;
                }
            }
            self.simulate(rng);
        }
        Ok(self.result())
    }

    pub fn forget(&mut self) {
        self.positions.clear();
        self.nodes.clear();
        self.edges.clear();
    }

    /// Makes a position the root, and keeps only what is known of those that follow it.
    fn move_to(&mut self, root: &Position, rng: &mut Rng) {
        let Some(known) = self.positions.get_index_of(root) else {
            self.forget();
            self.add(*root, rng);
            return;
        };
        let old_positions = std::mem::take(&mut self.positions);
        let (old_nodes, old_edges) =
            (std::mem::take(&mut self.nodes), std::mem::take(&mut self.edges));
        self.positions.insert(*root, ());
        self.nodes.push(old_nodes[known].clone());
        let mut next = 0;
        while next < self.nodes.len() {
            let first = self.edges.len();
            for mut edge in old_edges[self.nodes[next].edges()].iter().cloned() {
                if let Some(old) = edge.child() {
                    let (position, ()) = old_positions.get_index(old).expect("a node's index");
                    let (child, _) = self.positions.insert_full(*position, ());
                    self.nodes.extend((child == self.nodes.len()).then(|| old_nodes[old].clone()));
                    edge.lead_to(child);
                }
                self.edges.push(edge);
            }
            self.nodes[next].set_edges(first..self.edges.len());
            next += 1;
        }
    }

    fn add_noise(&mut self, rng: &mut Rng) {
        let edges = &mut self.edges[self.nodes[0].edges()];
        let mut priors: Vec<_> = edges.iter().map(|edge| (edge.cell, edge.prior)).collect();
        add_dirichlet_noise(&mut priors, self.root_noise, rng);
        edges.iter_mut().zip(priors).for_each(|(edge, (_, prior))| edge.prior = prior);
        let tried = edges.partition_point(|edge| edge.visits > 0);
        edges[tried..].sort_by(|a, b| b.prior.total_cmp(&a.prior));
    }

    fn has_no_choice(&self) -> bool {
        let playable = self.edges[self.nodes[0].edges()].iter().filter(|edge| !edge.is_lost());
        !self.nodes[0].has_unlisted && playable.count() == 1
    }

    fn result(&self) -> SearchResult {
        let root = &self.nodes[0];
        let branch = |e: &Edge| Branch::with_mean(e.cell, e.prior, e.visits, e.value, e.proof);
        let proof = root.proof.map(|proof| -proof);
        let trunk = Branch::with_mean(Cell::from_index(0), 1.0, root.visits, -root.value, proof);
        let moves = self.edges[root.edges()].iter().map(branch).collect();
        SearchResult { trunk, moves }
    }

    /// Walks down to a position that is new or proven, and brings the way there up to date.
    fn simulate(&mut self, rng: &mut Rng) {
        let mut at = 0;
        while self.nodes[at].proof.is_none() {
            let edge = self.nodes[at].select(&self.edges);
            self.path.push((at, edge));
            if let Some(child) = self.edges[edge].child() {
                at = child;
                continue;
            }
            let position = self.position(at).play(self.edges[edge].cell);
            let known = self.positions.get_index_of(&position);
            at = known.unwrap_or_else(|| self.add(position, rng));
            self.edges[edge].lead_to(at);
            // A forced block has no value of its own yet, so the simulation passes through.
            if known.is_none() && self.nodes[at].visits > 0 {
                break;
            }
        }
        while let Some((parent, edge)) = self.path.pop() {
            self.edges[edge].visit(&self.nodes[at]);
            self.nodes[parent].visits += 1;
            self.back_up(parent);
            at = parent;
        }
    }

    /// Works a node out from its edges, and lists other moves if what is proven calls for that.
    fn back_up(&mut self, at: usize) {
        let proven = self.nodes[at].back_up(&self.edges);
        if proven == 0 || self.nodes[at].proof.is_some() {
            return;
        }
        // The first proof is often a move that ignores a threat, and then most others do too.
        if std::mem::take(&mut self.nodes[at].may_be_threatened)
            && let Some(defences) = defences(self.position(at))
        {
            self.list_only(at, defences);
        } else if proven == self.nodes[at].edges().len() {
            self.list_only(at, self.position(at).legal());
        }
    }

    /// Gives a node these moves, which must be all that do not lose, beside those already tried.
    fn list_only(&mut self, at: usize, mut cells: CellSet) {
        let first = self.edges.len();
        for index in self.nodes[at].edges() {
            let edge = self.edges[index].clone();
            if cells.contains(edge.cell) || edge.visits > 0 {
                cells = cells - edge.cell.into();
                self.edges.push(edge);
            }
        }
        self.edges.extend(cells.iter().map(|cell| Edge::new(cell, UNLISTED_PRIOR)));
        self.nodes[at].set_edges(first..self.edges.len());
        self.nodes[at].has_unlisted = false;
        self.nodes[at].back_up(&self.edges);
    }

    /// Makes the node of a position that is not in the graph.
    fn add(&mut self, position: Position, rng: &mut Rng) -> usize {
        let first = self.edges.len();
        let mut node = match position.outcome() {
            Some(outcome) => SearchNode::finished(outcome.score(position.turn())),
            None => self.expand(&position, rng),
        };
        node.set_edges(first..self.edges.len());
        self.nodes.push(node);
        self.positions.insert_full(position, ()).0
    }

    /// Adds the edges of an unfinished position.
    fn expand(&mut self, position: &Position, rng: &mut Rng) -> SearchNode {
        let forced = match self.follows_forced_moves {
            true if position.board().is_gomoku() => forced(position),
            true => only_moves::forced(position),
            false => Forced::win_in_one(position),
        };
        match forced {
            Some(Forced::Win { first, moves }) => {
                let node = SearchNode::won_in(moves);
                self.edges.push(Edge::winning(first, &node));
                node
            }
            Some(Forced::Block(cell)) => {
                self.edges.push(Edge::new(cell, 1.0));
                SearchNode::default()
            }
            None => {
                self.logits.clear();
                let leaf = Leaf { position, needs_moves: true };
                let value = self.evaluator.evaluate(leaf, &mut self.logits, rng);

                keep_likeliest(&mut self.logits, self.nodes.is_empty());
                self.edges.extend(self.logits.iter().map(|&(cell, prior)| Edge::new(cell, prior)));
                let mut node = SearchNode::evaluated(value);
                node.has_unlisted = self.logits.len() < position.legal().len();
                node.may_be_threatened = self.follows_forced_moves && position.board().is_gomoku();
                node
            }
        }
    }

    fn position(&self, at: usize) -> &Position {
        self.positions.get_index(at).expect("a node's index").0
    }
}
