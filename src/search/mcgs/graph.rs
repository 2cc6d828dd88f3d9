//! The positions that a search knows, and the moves between them.

use rustc_hash::FxHashMap;

use super::correction_history::CorrectionHistory;
use super::edge::Edge;
use super::expand::Expansion;
use super::node::GraphNode;
use super::tuning::Tuning;
use crate::game::{Cell, CellSet, Position};
use crate::search::forced::Win;
use crate::search::proof::Proof;
use crate::search::result::SearchResult;
use crate::search::tree_node::TreeNode;
use crate::search::vcf::defences;
use crate::search::zobrist::ZobristKey;

/// The root's index among the nodes.
pub const ROOT: usize = 0;

/// The prior of a move that was too unlikely to be listed, and that a proof now needs.
const UNLISTED_PRIOR: f32 = 0.001;

/// What a node takes in the transposition table, which has room to spare and grows by doubling.
const TABLE_BYTES_PER_NODE: usize = 60;

#[derive(Clone, Default)]
pub struct SearchGraph {
    pub nodes: Vec<GraphNode>,
    pub edges: Vec<Edge>,
    /// The transposition table: the index of each position's node.
    table: FxHashMap<ZobristKey, u32>,
    /// The exploration constant.
    pub c_puct: f32,
    pub tuning: Tuning,
    pub corrections: CorrectionHistory,
}

impl SearchGraph {
    pub fn new(c_puct: f32) -> Self {
        Self { c_puct, ..Self::default() }
    }

    pub fn find(&self, key: ZobristKey) -> Option<usize> {
        self.table.get(&key).map(|&index| index as usize)
    }

    /// Adds a node, and returns its index.
    pub fn insert(&mut self, key: ZobristKey, expansion: &Expansion) -> usize {
        let index = self.nodes.len();
        let first_edge = self.edges.len();
        self.edges.extend_from_slice(&expansion.edges);
        let node = self.nodes.push_mut(expansion.node.clone());
        node.key = key;
        node.set_edges(first_edge..self.edges.len());
        self.table.insert(key, index as u32);
        index
    }

    /// Proves a node by a win that a search by threats has found. The winning move becomes its only edge.
    pub fn prove(&mut self, index: usize, win: Win) {
        let proof = Proof::win_in(win.moves.into());
        let node = &mut self.nodes[index];
        node.proof = Some(proof);
        node.value = proof.value();
        node.set_edges(self.edges.len()..self.edges.len() + 1);
        self.edges.push(Edge::winning(win.first, proof));
    }

    /// Copies a child's value and proof into an edge that leads to it, for the player who moves there.
    #[inline(always)]
    pub fn update_edge(&mut self, edge: usize, child: usize) {
        let edge = &mut self.edges[edge];
        let child = &self.nodes[child];
        edge.value = -child.value;
        edge.proof = child.proof.map(|proof| -proof.one_move_earlier());
        edge.weight =
            if edge.is_lost() { 0.0 } else { self.tuning.edge_weight(edge.visits as f32) };
    }

    /// Recomputes a node from its edges. If some are proven, that may change which moves it lists.
    #[inline]
    pub fn update_node(&mut self, index: usize, position: impl Fn() -> Position) {
        let node = &mut self.nodes[index];
        let proven_edges = node.recompute(&self.edges);
        if proven_edges == 0 || node.proof.is_some() {
            return;
        }
        // A first proven loss hints that the opponent threatens to win by fours. That is checked once, and if
        // it is so only the defences are kept. Else the unlisted moves are added once all others are proven.
        let must_check_for_a_threat = std::mem::replace(&mut node.may_be_threatened, false);
        if must_check_for_a_threat && let Some(defences) = defences(&position()) {
            self.list_anew(index, defences.cells);
        } else if proven_edges == node.edges().len() {
            self.list_anew(index, position().legal());
        }
    }

    /// Gives a node edges for these moves, and keeps any that it has tried. The caller must know
    /// that all other moves lose.
    fn list_anew(&mut self, index: usize, mut cells: CellSet) {
        let first_edge = self.edges.len();
        for old in self.nodes[index].edges() {
            let edge = self.edges[old].clone();
            if cells.contains(edge.cell) || edge.visits > 0 {
                cells = cells - edge.cell.into();
                self.edges.push(edge);
            }
        }
        self.edges.extend(cells.iter().map(|cell| Edge::new(cell, UNLISTED_PRIOR)));
        let node = &mut self.nodes[index];
        node.set_edges(first_edge..self.edges.len());
        node.has_unlisted_moves = false;
        node.recompute(&self.edges);
    }

    /// Whether all moves of the root but one are proven to lose.
    pub fn has_only_one_move(&self) -> bool {
        let root = &self.nodes[ROOT];
        let playable = self.edges[root.edges()].iter().filter(|edge| !edge.is_lost());
        !root.has_unlisted_moves && playable.count() == 1
    }

    /// An unfinished node and its edges, in the form in which the tree search reports its root.
    pub fn result(&self, index: usize) -> SearchResult {
        let node = &self.nodes[index];
        // A tree node speaks for the player who moved to it, so the signs change.
        let proof = node.proof.map(|proof| -proof);
        let root = TreeNode::root().with_findings(node.visits, -node.value, proof);
        let child = |edge: &Edge| {
            TreeNode::new(edge.cell, edge.prior).with_findings(edge.visits, edge.value, edge.proof)
        };
        let moves = self.edges[node.edges()].iter().map(child).collect();
        SearchResult { value_trust: self.tuning.value_trust(), ..SearchResult::new(root, moves) }
    }

    /// The best move, the best answer to it, and so on, as far as the search has looked.
    pub fn principal_variation(&self) -> Vec<Cell> {
        let mut line = Vec::new();
        let mut next = Some(ROOT);
        while let Some(index) = next.filter(|&index| !self.nodes[index].edges().is_empty()) {
            let best = self.result(index).best_move();
            let mut edges = self.edges[self.nodes[index].edges()].iter();
            let edge = edges.find(|edge| edge.cell == best).expect("it is one of them");
            // The root's move is played even if it has not been tried.
            if index != ROOT && edge.visits == 0 && edge.proof.is_none() {
                break;
            }
            line.push(best);
            next = edge.child();
        }
        line
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.table.clear();
        self.corrections = CorrectionHistory::default();
    }

    pub fn bytes(&self) -> usize {
        let table = TABLE_BYTES_PER_NODE * self.nodes.len();
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]) + table
    }

    /// A copy of all that can follow a node, with that node as its `root`. If the copy could take more
    /// than `bytes`, it leaves out the least visited nodes. The edges that led to them keep their values.
    pub fn subgraph(&self, root: usize, bytes: usize) -> Self {
        let fewest_visits = self.fewest_visits_within(bytes);
        let mut copy = Self {
            c_puct: self.c_puct,
            tuning: self.tuning,
            corrections: self.corrections.decayed(),
            ..Self::default()
        };
        copy.find_or_add(&self.nodes[root]);
        // Breadth first. Until its turn comes, a copied node still points to the old edges.
        let mut index = ROOT;
        while index < copy.nodes.len() {
            let first_edge = copy.edges.len();
            for mut edge in self.edges[copy.nodes[index].edges()].iter().cloned() {
                match edge.child().map(|child| &self.nodes[child]) {
                    Some(child) if child.visits >= fewest_visits => {
                        edge.set_child(copy.find_or_add(child));
                    }
                    _ => edge.forget_child(),
                }
                copy.edges.push(edge);
            }
            copy.nodes[index].set_edges(first_edge..copy.edges.len());
            index += 1;
        }
        copy
    }

    fn find_or_add(&mut self, node: &GraphNode) -> usize {
        let add = || {
            self.nodes.push(node.clone());
            self.nodes.len() as u32 - 1
        };
        *self.table.entry(node.key).or_insert_with(add) as usize
    }

    /// The visits that a node needs to be kept, if all that are kept must fit in `bytes`.
    fn fewest_visits_within(&self, bytes: usize) -> u32 {
        if self.bytes() <= bytes {
            return 0;
        }
        let size = |node: &GraphNode| {
            size_of_val(node) + TABLE_BYTES_PER_NODE + size_of_val(&self.edges[node.edges()])
        };
        let fits = |&fewest: &u32| {
            let kept = self.nodes.iter().filter(|node| node.visits >= fewest);
            kept.map(size).sum::<usize>() <= bytes
        };
        (1..u32::BITS).map(|power| 1 << power).find(fits).unwrap_or(u32::MAX)
    }
}
