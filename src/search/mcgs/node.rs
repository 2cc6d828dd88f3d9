//! A node of the graph: one position, which of its moves to try next, and what they add up to.

use std::num::NonZeroU32;
use std::ops::Range;

use super::edge::Edge;
use crate::search::proof::Proof;
use crate::search::puct::Puct;
use crate::search::zobrist::ZobristKey;

/// See [`Puct::fpu_reduction`].
const FPU_REDUCTION: f32 = 0.05;

/// In gomoku a winning attack often looks poor at first. So beyond this many visits, a node's `c_puct`
/// grows with their fourth root.
const VISITS_BEFORE_C_PUCT_GROWS: u32 = 256;

/// Its value and proof are for the player to move.
#[derive(Clone, Default)]
pub struct GraphNode {
    pub key: ZobristKey,
    /// What the evaluator said, if it was asked.
    pub evaluation: Option<f32>,
    /// What the correction history added to that.
    correction: f32,
    pub value: f32,
    pub visits: u32,
    pub proof: Option<Proof>,
    /// Its place in the graph's list of edges. Those that have been tried come first, and then the
    /// others from the likeliest on.
    edges: Range<u32>,
    /// Whether some legal moves were too unlikely to get an edge.
    pub has_unlisted_moves: bool,
    /// Whether it has still to be checked for an opponent's threat to win by fours.
    pub may_be_threatened: bool,
    /// It gets its next search by threats once its VCT budget has grown to this, or with `None` never.
    pub next_vct_budget: Option<NonZeroU32>,
    /// The least VCT budget of its children. Once threats have refuted one of
    /// its moves, they are likely to refute the others.
    pub vct_budget_of_children: u16,
}

impl GraphNode {
    pub fn evaluated(value: f32) -> Self {
        Self { evaluation: Some(value), value, visits: 1, ..Self::default() }
    }

    pub fn proven(proof: Proof) -> Self {
        Self { value: proof.value(), visits: 1, proof: Some(proof), ..Self::default() }
    }

    /// Replaces the value of a new node by a function of its evaluation, if it has one.
    pub fn correct(&mut self, corrected: impl FnOnce(f32) -> f32) {
        if let Some(evaluation) = self.evaluation {
            self.value = corrected(evaluation);
            self.correction = self.value - evaluation;
        }
    }

    pub fn edges(&self) -> Range<usize> {
        self.edges.start as usize..self.edges.end as usize
    }

    pub fn set_edges(&mut self, edges: Range<usize>) {
        self.edges = edges.start as u32..edges.end as u32;
    }

    /// The index of its edge with the highest PUCT score. An unproven node has one that is not lost.
    #[inline]
    pub fn select(&self, all_edges: &[Edge], c_puct: f32, is_gomoku: bool) -> usize {
        let mut puct = Puct { c_puct, fpu_reduction: FPU_REDUCTION };
        if is_gomoku && self.visits > VISITS_BEFORE_C_PUCT_GROWS {
            puct.c_puct *= (self.visits as f32 / VISITS_BEFORE_C_PUCT_GROWS as f32).sqrt().sqrt();
        }
        let puct = puct.scorer(self.value, self.visits);
        let mut best = (self.edges().start, f32::NEG_INFINITY);
        for (index, edge) in self.edges().zip(&all_edges[self.edges()]) {
            let score =
                puct.score((edge.visits > 0).then_some(edge.value), edge.prior, edge.visits);
            let is_better = (score > best.1) & !edge.is_lost();
            best = std::hint::select_unpredictable(is_better, (index, score), best);
            // The untried edges are sorted by their priors, so no later one can score higher.
            if edge.visits == 0 {
                break;
            }
        }
        best.0
    }

    /// Works out its proof, or else its value as the weighted mean of its evaluation and its edges.
    /// Returns how many of its edges are proven.
    #[inline]
    pub fn recompute(&mut self, all_edges: &[Edge]) -> usize {
        let edges = &all_edges[self.edges()];
        let mut total_value = 0.0;
        let mut total_weight = 0.0;
        if let Some(evaluation) = self.evaluation {
            total_value = evaluation + self.correction;
            total_weight = 1.0;
        }
        let mut best_proof = None;
        let mut proven_edges = 0;
        for edge in edges.iter().take_while(|edge| edge.visits > 0) {
            best_proof = best_proof.max(edge.proof);
            proven_edges += usize::from(edge.proof.is_some());
            total_value += edge.weight * edge.value;
            total_weight += edge.weight;
        }
        let all_moves_are_proven = proven_edges == edges.len() && !self.has_unlisted_moves;
        self.proof = Proof::of_position(best_proof, all_moves_are_proven);
        self.value = self.proof.map_or(total_value / total_weight, Proof::value);
        proven_edges
    }
}
