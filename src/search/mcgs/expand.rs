//! What the rules and the evaluator say of a new position. This needs no graph, so threads can do it
//! side by side.

use std::num::NonZeroU32;

use super::edge::Edge;
use super::node::GraphNode;
use super::priors::logits_to_priors;
use crate::game::{Cell, Position};
use crate::random::Rng;
use crate::search::evaluator::{Evaluator, Leaf};
use crate::search::forced::Forced;
use crate::search::proof::Proof;
use crate::search::vct::Vct;
use crate::search::{only_moves, vcf};

/// A search by threats seldom finds anything in fewer nodes.
const LEAST_VCT_BUDGET: Option<NonZeroU32> = NonZeroU32::new(100);

/// As a multiple for [`forced_move`].
const USUAL_BUDGET: u32 = 1;

/// How far a search looks ahead by the rules alone. Each includes those before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Tactics {
    WinsInOne,
    /// Forced blocks, and wins by threats that each leave one answer. In gomoku those are fours.
    ForcedMoves,
    /// In gomoku, also wins by threes. These take much longer to find.
    WinsByThrees,
}

/// What one thread has for looking at positions.
#[derive(Clone)]
pub struct Expander<E> {
    evaluator: E,
    tactics: Tactics,
    /// Where the evaluator lists the moves. It is kept to save allocations.
    moves: Vec<(Cell, f32)>,
    pub vct: Vct,
}

/// A node and its edges, which are not yet in the graph.
#[derive(Clone, Default)]
pub struct Expansion {
    pub node: GraphNode,
    pub edges: Vec<Edge>,
}

impl<E: Evaluator> Expander<E> {
    pub fn new(evaluator: E, tactics: Tactics) -> Self {
        Self { evaluator, tactics, moves: Vec::new(), vct: Vct::default() }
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
            *node = GraphNode::proven(Proof::new(outcome.score(position.turn()), 0));
            return;
        }

        let is_gomoku = position.board().is_gomoku();
        let forced = match self.tactics {
            Tactics::WinsInOne => Forced::win_in_one(position),
            Tactics::ForcedMoves | Tactics::WinsByThrees => forced_move(position, USUAL_BUDGET),
        };
        match forced {
            Some(Forced::Win(win)) => {
                let proof = Proof::win_in(win.moves.into());
                *node = GraphNode::proven(proof);
                edges.push(Edge::winning(win.first, proof));
            }
            // It needs no evaluation: it is worth whatever follows the block.
            Some(Forced::Block(cell)) => {
                *node = GraphNode::default();
                edges.push(Edge::new(cell, 1.0));
            }
            None => {
                self.moves.clear();
                let leaf = Leaf { position, needs_moves: true };
                *node = GraphNode::evaluated(self.evaluator.evaluate(leaf, &mut self.moves, rng));
                logits_to_priors(&mut self.moves, is_root);
                edges.extend(self.moves.iter().map(|&(cell, prior)| Edge::new(cell, prior)));
                // This counts renju's forbidden moves too, which are slow to find. That only delays a proof.
                node.has_unlisted_moves = edges.len() < position.resting_cells().len();
                node.may_be_threatened = is_gomoku && self.tactics != Tactics::WinsInOne;
            }
        }
        if is_gomoku && self.tactics == Tactics::WinsByThrees {
            node.next_vct_budget = LEAST_VCT_BUDGET;
        }
    }
}

/// Looks for a forced win or block by the search that suits the board, with a `multiple` of its usual
/// node budget.
pub fn forced_move(position: &Position, multiple: u32) -> Option<Forced> {
    match position.board().is_gomoku() {
        true => vcf::forced(position, multiple * vcf::NODE_BUDGET),
        false => only_moves::forced(position, multiple * only_moves::NODE_BUDGET),
    }
}
