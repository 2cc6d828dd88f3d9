//! One simulation: down the graph to a position that is new or proven, and back up again.
//!
//! The slow work needs no graph: expanding a new position, or searching an old one for a win by
//! threats. So a simulation pauses there with a [`LeafRequest`], and lets go of the graph until that is
//! answered. A thread calls [`advance`](Simulation::advance) and [`answer`](Simulation::answer) in turn.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use super::correction_history::LastMove;
use super::expand::{Expander, Expansion};
use super::graph::SearchGraph;
use super::node::GraphNode;
use crate::game::{Cell, Position};
use crate::random::Rng;
use crate::search::evaluator::Evaluator;
use crate::search::vct::{ThreatReport, ThreatResult};
use crate::search::zobrist::{self, ZobristKey};
use crate::stop::Stop;

// A node's VCT budget is the number of positions that a search by threats may look at from there. It grows
// with the node's visits, and the node gets another such search each time that its budget has tripled.
const VCT_BUDGET_GROWTH: u32 = 3;
/// The least budget of the root.
const VCT_BUDGET_OF_THE_ROOT: u32 = 600;
/// The least budget of a child of the root, once it has so many visits that it may well be played.
const VCT_BUDGET_OF_A_LIKELY_MOVE: u32 = 200;
const VISITS_OF_A_LIKELY_MOVE: u32 = 32;
/// The limits of [`GraphNode::vct_budget_of_children`].
const VCT_BUDGET_OF_CHILDREN: RangeInclusive<u32> = 200..=3000;

/// The correction history observes a node at this many visits, and each time that they have doubled.
const VISITS_TO_OBSERVE: u32 = 4;

#[derive(Clone, Default)]
pub struct Simulation {
    /// The edges that it has followed from the root.
    path: Vec<PathStep>,
    /// The node that it has reached. Between two simulations this is the root.
    node: usize,
    request: Option<LeafRequest>,
    /// The answer to [`LeafRequest::Expand`].
    expansion: Expansion,
    /// The answer to [`LeafRequest::SearchThreats`].
    threats: ThreatReport,
}

/// Work on the position at the end of the path.
#[derive(Clone, Copy)]
enum LeafRequest {
    Expand(ZobristKey),
    SearchThreats { node_budget: u32 },
}

#[derive(Clone, Copy)]
struct PathStep {
    parent: usize,
    /// The edge's place among the parent's, which stays the same if they are listed anew.
    place: usize,
    cell: Cell,
}

impl Simulation {
    pub fn is_paused(&self) -> bool {
        self.request.is_some()
    }

    /// Goes on from its pause, or else begins at the root. It runs until it pauses or has backed up.
    pub fn advance(&mut self, graph: &mut SearchGraph, root: &Position) {
        let is_at_a_new_leaf = match self.request {
            Some(LeafRequest::Expand(key)) => self.add_expansion(key, graph, root),
            Some(LeafRequest::SearchThreats { .. }) => self.add_threat_report(graph),
            None => false,
        };
        self.request = self.select(is_at_a_new_leaf, graph, root);
        if self.request.is_none() {
            self.back_up(graph, root);
        }
    }

    /// Does the work for which it has paused, if it has.
    pub fn answer<E: Evaluator>(
        &mut self,
        expander: &mut Expander<E>,
        root: &Position,
        stop: &Stop,
        rng: &mut Rng,
    ) {
        match self.request {
            Some(LeafRequest::Expand(_)) => {
                let is_root = false;
                expander.expand(&self.position(root), is_root, &mut self.expansion, rng);
            }
            Some(LeafRequest::SearchThreats { node_budget }) => {
                self.threats = expander.vct.search(&self.position(root), node_budget, stop);
            }
            None => {}
        }
    }

    /// Follows the best edges down. Returns a request if it must pause, and `None` once it is at a node
    /// that is proven, or at a new leaf, below which it does not go.
    #[inline(always)]
    fn select(
        &mut self,
        is_at_a_new_leaf: bool,
        graph: &mut SearchGraph,
        root: &Position,
    ) -> Option<LeafRequest> {
        let is_gomoku = root.board().is_gomoku();
        while graph.nodes[self.node].proof.is_none() {
            if let Some(request) = self.threat_search_if_due(graph) {
                return Some(request);
            }
            if is_at_a_new_leaf {
                break;
            }

            // 1. Take the edge with the highest PUCT score.
            let node = &mut graph.nodes[self.node];
            let index = node.select(&graph.edges, graph.c_puct, is_gomoku);
            let edge = &mut graph.edges[index];
            node.visits += 1;
            edge.add_virtual_loss();
            let place = index - node.edges().start;
            self.path.push(PathStep { parent: self.node, place, cell: edge.cell });

            // 2. If it has been taken before, go on from where it leads.
            if let Some(child) = edge.child() {
                self.node = child;
                continue;
            }

            // 3. Else its position must be expanded, unless another order of moves has reached it.
            let LastMove { player, cell } = self.last_move(root);
            let key = node.key ^ zobrist::of_move(player, cell);
            match graph.find(key) {
                Some(transposition) => self.link_to(transposition, graph),
                None => return Some(LeafRequest::Expand(key)),
            }
        }
        None
    }

    /// Asks for a search by threats if the current node's budget has grown enough since its last.
    #[inline(always)]
    fn threat_search_if_due(&self, graph: &mut SearchGraph) -> Option<LeafRequest> {
        let node_budget = self.vct_budget(graph);
        let next = &mut graph.nodes[self.node].next_vct_budget;
        if node_budget < (*next)?.get() {
            return None;
        }
        *next = NonZeroU32::new(VCT_BUDGET_GROWTH * node_budget);
        Some(LeafRequest::SearchThreats { node_budget })
    }

    /// Puts the expanded position into the graph, and returns whether it is a new leaf.
    fn add_expansion(&mut self, key: ZobristKey, graph: &mut SearchGraph, root: &Position) -> bool {
        if graph.tuning.uses_correction_history() {
            let last_move = self.last_move(root);
            self.expansion.node.correct(|value| graph.corrections.corrected(last_move, value));
        }
        // Another simulation may have added it during the pause.
        let known = graph.find(key);
        let child = known.unwrap_or_else(|| graph.insert(key, &self.expansion));
        self.link_to(child, graph);
        // A node with a forced block has no value of its own, and no visit yet, so it is passed through.
        known.is_none() && graph.nodes[child].visits > 0
    }

    /// Notes what the search by threats has found, and returns whether the node counts as a new leaf.
    fn add_threat_report(&mut self, graph: &mut SearchGraph) -> bool {
        match self.threats.result {
            ThreatResult::Win(win) => {
                graph.prove(self.node, win);
                if let Some(step) = self.path.last() {
                    let (least, most) = VCT_BUDGET_OF_CHILDREN.into_inner();
                    let needed = self.threats.nodes_used.clamp(least, most) as u16;
                    let budget = &mut graph.nodes[step.parent].vct_budget_of_children;
                    *budget = needed.max(*budget);
                }
            }
            ThreatResult::Nothing => graph.nodes[self.node].next_vct_budget = None,
            ThreatResult::Unknown => {}
        }
        // Its one visit is its evaluation, so no simulation has gone below it yet.
        !self.path.is_empty() && graph.nodes[self.node].visits == 1
    }

    /// Updates each edge of the path and the node that it leaves, from the leaf up to the root.
    fn back_up(&mut self, graph: &mut SearchGraph, root: &Position) {
        while let Some(step) = self.path.pop() {
            if let Some(edge) = step.edge(graph) {
                graph.update_edge(edge, self.node);
                graph.update_node(step.parent, || self.position(root));

                let GraphNode { evaluation, value, visits, .. } = graph.nodes[step.parent];
                let is_due = visits.is_power_of_two() && visits >= VISITS_TO_OBSERVE;
                if is_due
                    && !self.path.is_empty()
                    && let Some(evaluation) = evaluation
                {
                    graph.corrections.observe(self.last_move(root), value - evaluation, visits);
                }
            }
            self.node = step.parent;
        }
    }

    /// That of the current node.
    #[inline(always)]
    fn vct_budget(&self, graph: &SearchGraph) -> u32 {
        let visits = graph.nodes[self.node].visits;
        let by_depth = match self.path.len() {
            0 => VCT_BUDGET_OF_THE_ROOT,
            1 if visits >= VISITS_OF_A_LIKELY_MOVE => VCT_BUDGET_OF_A_LIKELY_MOVE,
            _ => 0,
        };
        let parent = self.path.last().map(|step| &graph.nodes[step.parent]);
        let by_parent = parent.map_or(0, |parent| parent.vct_budget_of_children);
        graph.tuning.vct_budget(visits).max(by_depth).max(by_parent.into())
    }

    /// Makes the last edge of the path lead to this node, and moves there.
    fn link_to(&mut self, child: usize, graph: &mut SearchGraph) {
        if let Some(edge) = self.last_step().edge(graph) {
            graph.edges[edge].set_child(child);
        }
        self.node = child;
    }

    /// The position at the end of the path.
    fn position(&self, root: &Position) -> Position {
        let mut position = *root;
        let Some((last, earlier)) = self.path.split_last() else { return position };
        // Only the last move can have ended the game, so the others skip that test.
        for step in earlier {
            position.advance_quietly(step.cell);
        }
        position.play(last.cell)
    }

    fn last_move(&self, root: &Position) -> LastMove {
        let player = if self.path.len() % 2 == 1 { root.turn() } else { root.turn().other() };
        LastMove { player, cell: self.last_step().cell }
    }

    fn last_step(&self) -> PathStep {
        *self.path.last().expect("the simulation has left the root")
    }
}

impl PathStep {
    /// The edge's index in the graph, or `None` if another simulation has proven the parent meanwhile.
    #[inline(always)]
    fn edge(self, graph: &SearchGraph) -> Option<usize> {
        let parent = &graph.nodes[self.parent];
        parent.proof.is_none().then(|| parent.edges().start + self.place)
    }
}
