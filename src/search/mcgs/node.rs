//! One position of the graph and its moves: which to try next, and what they add up to.

use std::num::NonZeroU32;
use std::ops::Range;

use super::tuning::Tuning;
use crate::game::Cell;
use crate::nn::higher;
use crate::search::LOGIT_RANGE;
use crate::search::puct::Puct;
use crate::search::tree_node::PROVEN_WIN;
use crate::search::zobrist::ZobristKey;

const PUCT: Puct = Puct { exploration: 1.1, fpu_reduction: 0.05 };
/// In gomoku a node explores more and more beyond so many visits, since a winning attack often looks poor
/// at first.
const WIDENING: u32 = 256;
/// Logits are scaled by this. A network that learns from its own search grows too sure of itself.
const SHARPNESS: f32 = 0.8;
/// A node first lists at most so many moves.
const MOST_LISTED: usize = 24;

/// Values and proofs are for the player to move.
#[derive(Clone, Default)]
pub struct SearchNode {
    pub key: ZobristKey,
    /// The evaluator's own value, if it was asked.
    pub raw_value: Option<f32>,
    /// What is added to that for the evaluator's known bias.
    correction: f32,
    pub value: f32,
    pub visits: u32,
    pub proof: Option<i16>,
    /// Those that have been tried come first, and then the others from the likeliest on.
    edges: Range<u32>,
    pub has_unlisted: bool,
    pub may_be_threatened: bool,
    /// The least effort with which a search for a win by threats is worth making here, if any is.
    pub next_node_budget: Option<NonZeroU32>,
    /// About the effort that it took to refute one of its moves by threats. The others then get as much.
    pub alarm: u16,
}

impl SearchNode {
    pub fn evaluated(value: f32) -> Self {
        Self { raw_value: Some(value), value, visits: 1, ..Self::default() }
    }

    /// Corrects the evaluator's value of a new node, if it has one.
    pub fn correct(&mut self, corrected: impl FnOnce(f32) -> f32) {
        if let Some(raw_value) = self.raw_value {
            self.value = corrected(raw_value);
            self.correction = self.value - raw_value;
        }
    }

    pub fn finished(score: i8) -> Self {
        Self::proven(PROVEN_WIN * i16::from(score))
    }

    pub fn won_in(moves: u8) -> Self {
        Self::proven(PROVEN_WIN - i16::from(moves))
    }

    fn proven(proof: i16) -> Self {
        Self { value: proof.signum().into(), visits: 1, proof: Some(proof), ..Self::default() }
    }

    pub fn edges(&self) -> Range<usize> {
        self.edges.start as usize..self.edges.end as usize
    }

    pub fn set_edges(&mut self, edges: Range<usize>) {
        self.edges = edges.start as u32..edges.end as u32;
    }

    /// The edge with the highest PUCT score. An unproven node has one that is not lost.
    #[inline]
    pub fn select(&self, all_edges: &[Edge], widens: bool) -> usize {
        let mut puct = PUCT;
        if widens && self.visits > WIDENING {
            puct.exploration *= (self.visits as f32 / WIDENING as f32).sqrt().sqrt();
        }
        let puct = puct.score(self.value, self.visits);
        let mut best = (self.edges().start, f32::NEG_INFINITY);
        for (index, edge) in self.edges().zip(&all_edges[self.edges()]) {
            let score = puct((edge.visits > 0).then_some(edge.value), edge.prior, edge.visits);
            let is_better = (score > best.1) & !edge.is_lost();
            best = std::hint::select_unpredictable(is_better, (index, score), best);
            if edge.visits == 0 {
                break;
            }
        }
        best.0
    }

    /// Works out its value and proof. Returns the number of its edges that are proven.
    #[inline]
    pub fn back_up(&mut self, all_edges: &[Edge]) -> usize {
        let edges = &all_edges[self.edges()];
        let (mut total, mut weights) =
            self.raw_value.map_or((0.0, 0.0), |raw_value| (raw_value + self.correction, 1.0));
        let mut best_proof = None;
        let mut proven = 0;
        for edge in edges.iter().take_while(|edge| edge.visits > 0) {
            best_proof = best_proof.max(edge.proof);
            proven += usize::from(edge.proof.is_some());
            total += edge.weight * edge.value;
            weights += edge.weight;
        }
        let is_complete = proven == edges.len() && !self.has_unlisted;
        self.proof = best_proof.filter(|&best| best > 0 || is_complete);
        self.value = self.proof.map_or(total / weights, |proof| proof.signum().into());
        proven
    }
}

/// A move, with what was last seen of the node that it leads to. Values are for its maker.
#[derive(Clone)]
pub struct Edge {
    pub cell: Cell,
    pub prior: f32,
    pub visits: u32,
    pub value: f32,
    pub proof: Option<i16>,
    /// Its part in the value of its node.
    weight: f32,
    /// No move leads to the root, so 0 stands for none.
    child: u32,
}

impl Edge {
    pub fn new(cell: Cell, prior: f32) -> Self {
        Self { cell, prior, visits: 0, value: 0.0, proof: None, weight: 0.0, child: 0 }
    }

    /// The first move of the forced win that proves a node.
    pub fn winning(cell: Cell, node: &SearchNode) -> Self {
        Self { proof: node.proof, ..Self::new(cell, 1.0) }
    }

    pub fn child(&self) -> Option<usize> {
        (self.child > 0).then_some(self.child as usize)
    }

    pub fn lead_to(&mut self, child: usize) {
        self.child = child as u32;
    }

    pub fn forget_child(&mut self) {
        self.child = 0;
    }

    /// Counts a visit. Until it is over it counts as a loss, so that other walks go elsewhere.
    pub fn enter(&mut self) {
        self.visits += 1;
        self.value -= (self.value + 1.0) / self.visits as f32;
    }

    pub fn update(&mut self, child: &SearchNode, tuning: Tuning) {
        self.value = -child.value;
        // One move further from the end.
        self.proof = child.proof.map(|proof| proof.signum() - proof);
        self.weight = if self.is_lost() { 0.0 } else { tuning.weight(self.visits as f32) };
    }

    pub fn is_lost(&self) -> bool {
        self.proof.is_some_and(|proof| proof < 0)
    }
}

/// Turns the highest logits into priors, the likeliest first, and drops the others.
pub fn keep_likeliest(logits: &mut Vec<(Cell, f32)>, is_root: bool) {
    // Four running maxima, so that each need not wait for the last.
    let (fours, rest) = logits.as_chunks::<4>();
    let tops = fours.iter().fold([f32::MIN; 4], |tops, four| {
        std::array::from_fn(|lane| higher(tops[lane], four[lane].1))
    });
    let top = rest.iter().map(|&(_, logit)| logit).chain(tops).fold(f32::MIN, higher);
    let mut kept = 0;
    for index in 0..logits.len() {
        // Always writing and only sometimes advancing avoids a branch that cannot be predicted.
        let entry = logits[index];
        logits[kept] = entry;
        kept += usize::from(entry.1 >= top - LOGIT_RANGE);
    }
    logits.truncate(kept.max(1));
    logits.sort_by(|a, b| b.1.total_cmp(&a.1));
    // An opening position has many equal moves, and the cut would always drop the same ones.
    if !is_root {
        logits.truncate(MOST_LISTED);
    }
    logits.iter_mut().for_each(|(_, logit)| *logit = libm::expf(SHARPNESS * (*logit - top)));
    let total: f32 = logits.iter().map(|(_, weight)| weight).sum();
    logits.iter_mut().for_each(|(_, weight)| *weight /= total);
}
