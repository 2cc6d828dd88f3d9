//! The positions that a search knows, and the moves between them.

use rustc_hash::FxHashMap;

use super::expand::Expansion;
use super::node::{Edge, SearchNode};
use super::tuning::{CorrectionHistory, Tuning};
use crate::game::{Cell, CellSet, Position};
use crate::search::SearchResult;
use crate::search::tree_node::TreeNode;
use crate::search::vcf::defences;
use crate::search::vct::Win;
use crate::search::zobrist::ZobristKey;

/// The prior of a move that the evaluator left out, and that a proof now needs.
const UNLISTED_PRIOR: f32 = 0.001;

/// What a node takes of the index, which has room to spare and grows by doubling.
const INDEX_BYTES: usize = 60;

#[derive(Clone, Default)]
pub struct SearchGraph {
    /// The first is the root.
    pub nodes: Vec<SearchNode>,
    pub edges: Vec<Edge>,
    index: FxHashMap<ZobristKey, u32>,
    pub tuning: Tuning,
    pub bias: CorrectionHistory,
}

impl SearchGraph {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.index.clear();
        self.bias = CorrectionHistory::default();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]) + INDEX_BYTES * self.nodes.len()
    }

    pub fn find(&self, key: ZobristKey) -> Option<usize> {
        self.index.get(&key).map(|&at| at as usize)
    }

    pub fn insert(&mut self, key: ZobristKey, Expansion { node, edges }: &Expansion) -> usize {
        let at = self.nodes.len();
        let first = self.edges.len();
        self.edges.extend_from_slice(edges);
        let node = self.nodes.push_mut(node.clone());
        node.key = key;
        node.set_edges(first..self.edges.len());
        self.index.insert(key, at as u32);
        at
    }

    /// Settles a node by a win that was found outside the graph.
    pub fn prove(&mut self, at: usize, Win { first, moves }: Win) {
        let node = &mut self.nodes[at];
        let proven = SearchNode::won_in(moves);
        node.proof = proven.proof;
        node.value = proven.value;
        node.set_edges(self.edges.len()..self.edges.len() + 1);
        self.edges.push(Edge::winning(first, node));
    }

    /// What follows a node, as a graph of its own. If that could take more than `bytes`, it leaves
    /// out the nodes with the fewest visits. The edges that led to them keep what they have learned.
    pub fn below(&self, root: usize, bytes: usize) -> Self {
        let fewest_visits = self.fewest_visits_within(bytes);
        let mut kept = Self { tuning: self.tuning, bias: self.bias.faded(), ..Self::default() };
        let mut next = 0;
        kept.nodes.push(self.nodes[root].clone());
        kept.index.insert(self.nodes[root].key, 0);
        while next < kept.nodes.len() {
            let first = kept.edges.len();
            for mut edge in self.edges[kept.nodes[next].edges()].iter().cloned() {
                match edge.child().map(|child| &self.nodes[child]) {
                    Some(child) if child.visits >= fewest_visits => {
                        let at = *kept.index.entry(child.key).or_insert_with(|| {
                            kept.nodes.push(child.clone());
                            kept.nodes.len() as u32 - 1
                        });
                        edge.lead_to(at as usize);
                    }
                    _ => edge.forget_child(),
                }
                kept.edges.push(edge);
            }
            kept.nodes[next].set_edges(first..kept.edges.len());
            next += 1;
        }
        kept
    }

    fn fewest_visits_within(&self, bytes: usize) -> u32 {
        let size = |node: &SearchNode| {
            size_of_val(node) + INDEX_BYTES + size_of_val(&self.edges[node.edges()])
        };
        let kept = |fewest| self.nodes.iter().filter(move |node| node.visits >= fewest).map(size);
        let fits = |&fewest: &u32| kept(fewest).sum::<usize>() <= bytes;
        if self.bytes() <= bytes {
            0
        } else {
            (1..32).map(|power| 1 << power).find(fits).unwrap_or(u32::MAX)
        }
    }

    /// Works a node out from its edges, and lists other moves if what is proven calls for that.
    #[inline]
    pub fn back_up(&mut self, at: usize, position: impl Fn() -> Position) {
        let proven = self.nodes[at].back_up(&self.edges);
        if proven == 0 || self.nodes[at].proof.is_some() {
            return;
        }
        // The first proof is often a move that ignores a threat, and then most others do too.
        if std::mem::take(&mut self.nodes[at].may_be_threatened)
            && let Some(defences) = defences(&position())
        {
            self.list_only(at, defences.cells);
        } else if proven == self.nodes[at].edges().len() {
            self.list_only(at, position().legal());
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

    pub fn has_no_choice(&self) -> bool {
        let playable = self.edges[self.nodes[0].edges()].iter().filter(|edge| !edge.is_lost());
        !self.nodes[0].has_unlisted && playable.count() == 1
    }

    /// What is known of an unfinished node's moves.
    pub fn result(&self, at: usize) -> SearchResult {
        let node = &self.nodes[at];
        let branch = |e: &Edge| TreeNode::with_mean(e.cell, e.prior, e.visits, e.value, e.proof);
        let proof = node.proof.map(|proof| -proof);
        let trunk = TreeNode::with_mean(Cell::from_index(0), 1.0, node.visits, -node.value, proof);
        let moves = self.edges[node.edges()].iter().map(branch).collect();
        SearchResult { value_trust: self.tuning.value_trust(), ..SearchResult::new(trunk, moves) }
    }

    /// The best move, the best answer to it, and so on, as far as the search has looked.
    pub fn principal_variation(&self) -> Vec<Cell> {
        let mut line = Vec::new();
        let mut at = Some(0);
        while let Some(node) = at.filter(|&at| !self.nodes[at].edges().is_empty()) {
            let best = self.result(node).best();
            let edge = self.edges[self.nodes[node].edges()].iter().find(|edge| edge.cell == best);
            let is_known = |edge: &&Edge| edge.visits > 0 || edge.proof.is_some();
            // The root's move is played even if it has not been tried.
            let Some(edge) = edge.filter(|edge| node == 0 || is_known(edge)) else { break };
            line.push(best);
            at = edge.child();
        }
        line
    }
}
