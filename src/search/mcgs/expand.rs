//! What the rules and the evaluator say of a new position. It needs no graph, so threads do it apart.

use std::num::NonZeroU32;

use super::node::{Edge, SearchNode, keep_likeliest};
use super::simulation::{LeafRequest, Simulation};
use crate::game::{Cell, Position};
use crate::random::Rng;
use crate::search::vcf::{self, Forced};
use crate::search::vct::Vct;
use crate::search::{Evaluator, Leaf, Stop, only_moves};

/// A search by threats seldom finds anything with less.
const LEAST_NODE_BUDGET: u32 = 100;

#[derive(Clone)]
pub struct Expander<E> {
    evaluator: E,
    /// Otherwise it only sees wins in one.
    follows_forced_moves: bool,
    logits: Vec<(Cell, f32)>,
    pub vct: Vct,
}

/// A node that is not yet in the graph.
#[derive(Clone, Default)]
pub struct Expansion {
    pub node: SearchNode,
    pub edges: Vec<Edge>,
}

impl<E: Evaluator> Expander<E> {
    pub fn new(evaluator: E, follows_forced_moves: bool) -> Self {
        Self { evaluator, follows_forced_moves, logits: Vec::new(), vct: Vct::default() }
    }

    pub fn run_errand(
        &mut self,
        simulation: &mut Simulation,
        root: &Position,
        stop: &Stop,
        rng: &mut Rng,
    ) {
        match simulation.request {
            Some(LeafRequest::Expand(_)) => {
                self.expand(&simulation.position(root), false, &mut simulation.expansion, rng)
            }
            Some(LeafRequest::SearchThreats { node_budget }) => {
                simulation.threats = self.vct.search(&simulation.position(root), node_budget, stop);
            }
            None => {}
        }
    }

    pub fn expand(
        &mut self,
        position: &Position,
        is_root: bool,
        into: &mut Expansion,
        rng: &mut Rng,
    ) {
        let Expansion { node, edges } = into;
        edges.clear();
        if let Some(outcome) = position.outcome() {
            *node = SearchNode::finished(outcome.score(position.turn()));
            return;
        }
        let follows_threats = self.follows_forced_moves && position.board().is_gomoku();
        match if self.follows_forced_moves {
            forced(position, 1)
        } else {
            Forced::win_in_one(position)
        } {
            Some(Forced::Win { first, moves }) => {
                *node = SearchNode::won_in(moves);
                edges.push(Edge::winning(first, node));
            }
            Some(Forced::Block(cell)) => {
                *node = SearchNode::default();
                edges.push(Edge::new(cell, 1.0));
            }
            None => {
                self.logits.clear();
                let leaf = Leaf { position, needs_moves: true };
                *node = SearchNode::evaluated(self.evaluator.evaluate(leaf, &mut self.logits, rng));
                keep_likeliest(&mut self.logits, is_root);
                edges.extend(self.logits.iter().map(|&(cell, prior)| Edge::new(cell, prior)));
                node.has_unlisted = edges.len() < position.resting_cells().len();
                node.may_be_threatened = follows_threats;
            }
        }
        node.next_node_budget = NonZeroU32::new(LEAST_NODE_BUDGET).filter(|_| follows_threats);
    }
}

pub fn forced(position: &Position, efforts: u32) -> Option<Forced> {
    match position.board().is_gomoku() {
        true => vcf::forced(position, efforts),
        false => only_moves::forced(position, efforts),
    }
}
