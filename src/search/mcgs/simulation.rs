//! One simulation: a walk down to a position that is new or proven, and back up again.
//!
//! On its way it stops at nodes that have become important enough for a search by threats.

use super::expand::Expansion;
use super::graph::SearchGraph;
use super::node::SearchNode;
use super::tuning::Tuning;
use crate::game::{Cell, Mark, Position};
use crate::search::vct::ThreatResult;
use crate::search::zobrist::{self, ZobristKey};

/// The positions that a search by threats may look at in the root, before it has any visits.
const ROOT_NODE_BUDGET: u32 = 600;
/// The answers to a move of the root with so many visits get a part of that.
const VISITS_OF_A_MAIN_MOVE: u32 = 32;
/// The least and the most that a node's [`alarm`](SearchNode::alarm) can be.
const ALARMS: [u32; 2] = [200, 3000];

#[derive(Clone, Default)]
pub struct Simulation {
    path: Vec<PathStep>,
    /// The node at its end.
    at: usize,
    /// What it waits for, and the answer to either kind.
    pub request: Option<LeafRequest>,
    pub expansion: Expansion,
    pub threats: (ThreatResult, u32),
}

#[derive(Clone, Copy)]
pub enum LeafRequest {
    Expand(ZobristKey),
    SearchThreats { node_budget: u32 },
}

#[derive(Clone, Copy)]
struct PathStep {
    node: usize,
    /// The edge's place among the node's, which stays the same if they are listed anew.
    place: usize,
    cell: Cell,
}

impl Simulation {
    /// Walks on until it has an errand, or is back at the root.
    pub fn go_on(&mut self, graph: &mut SearchGraph, root: &Position) {
        let is_new = match self.request.take() {
            Some(LeafRequest::Expand(key)) => {
                if graph.tuning == Tuning::GomokuMatch {
                    let last_move = self.last_move(root);
                    self.expansion.node.correct(|value| graph.bias.corrected(last_move, value));
                }
                let known = graph.find(key);
                let child = known.unwrap_or_else(|| graph.insert(key, &self.expansion));
                self.arrive(graph, child);
                // A forced block has no value of its own yet, so the walk passes through.
                known.is_none() && graph.nodes[child].visits > 0
            }
            Some(LeafRequest::SearchThreats { .. }) => self.note_threats(graph),
            None => false,
        };
        let widens = root.board().is_gomoku();
        while graph.nodes[self.at].proof.is_none() {
            let node_budget = self.effort_due(graph);
            let node = &mut graph.nodes[self.at];
            if node.next_node_budget.is_some_and(|least| node_budget >= least.get()) {
                node.next_node_budget = (3 * node_budget).try_into().ok();
                self.request = Some(LeafRequest::SearchThreats { node_budget });
                return;
            } else if is_new {
                break;
            }
            let index = node.select(&graph.edges, widens);
            let edge = &mut graph.edges[index];
            node.visits += 1;
            edge.enter();
            self.path.push(PathStep {
                node: self.at,
                place: index - node.edges().start,
                cell: edge.cell,
            });
            if let Some(child) = edge.child() {
                self.at = child;
                continue;
            }
            let (mover, cell) = self.last_move(root);
            let key = node.key ^ zobrist::of_move(mover, cell);
            let Some(known) = graph.find(key) else {
                self.request = Some(LeafRequest::Expand(key));
                return;
            };
            self.arrive(graph, known);
        }
        self.back_up(graph, root);
    }

    /// The position at its end.
    pub fn position(&self, root: &Position) -> Position {
        let mut position = *root;
        let Some((last, earlier)) = self.path.split_last() else { return position };
        earlier.iter().for_each(|step| position.advance_quietly(step.cell));
        position.play(last.cell)
    }

    /// Who made it, and where. The walk must have left the root.
    fn last_move(&self, root: &Position) -> (Mark, Cell) {
        let mover = if self.path.len() % 2 == 1 { root.turn() } else { root.turn().other() };
        (mover, self.path[self.path.len() - 1].cell)
    }

    #[inline(always)]
    fn effort_due(&self, graph: &SearchGraph) -> u32 {
        let SearchNode { visits, .. } = graph.nodes[self.at];
        let least = match self.path.len() {
            0 => ROOT_NODE_BUDGET,
            1 if visits >= VISITS_OF_A_MAIN_MOVE => ROOT_NODE_BUDGET / 3,
            _ => 0,
        };
        let alarm = self.path.last().map_or(0, |step| graph.nodes[step.node].alarm);
        graph.tuning.node_budget(visits).max(least).max(alarm.into())
    }

    /// Returns whether the node is new, so that the walk ends there.
    fn note_threats(&mut self, graph: &mut SearchGraph) -> bool {
        match self.threats {
            (ThreatResult::Win(win), node_budget) => {
                graph.prove(self.at, win);
                if let Some(parent) = self.path.last().map(|step| &mut graph.nodes[step.node]) {
                    parent.alarm = parent.alarm.max(node_budget.clamp(ALARMS[0], ALARMS[1]) as u16);
                }
            }
            (ThreatResult::Nothing, _) => graph.nodes[self.at].next_node_budget = None,
            (ThreatResult::Unknown, _) => {}
        }
        !self.path.is_empty() && graph.nodes[self.at].visits == 1
    }

    fn arrive(&mut self, graph: &mut SearchGraph, child: usize) {
        let step = self.path[self.path.len() - 1];
        if let Some(edge) = step.edge(graph) {
            graph.edges[edge].lead_to(child);
        }
        self.at = child;
    }

    fn back_up(&mut self, graph: &mut SearchGraph, root: &Position) {
        while let Some(step) = self.path.pop() {
            if let Some(edge) = step.edge(graph) {
                graph.edges[edge].update(&graph.nodes[self.at], graph.tuning);
                graph.back_up(step.node, || self.position(root));
                let SearchNode { raw_value, value, visits, .. } = graph.nodes[step.node];
                let is_due = visits.is_power_of_two() && visits >= 4 && !self.path.is_empty();
                if let Some(raw_value) = raw_value.filter(|_| is_due) {
                    graph.bias.note(self.last_move(root), value - raw_value, visits);
                }
            }
            self.at = step.node;
        }
    }
}

impl PathStep {
    /// `None` if another walk has settled the node in the meantime.
    #[inline(always)]
    fn edge(self, graph: &SearchGraph) -> Option<usize> {
        let node = &graph.nodes[self.node];
        node.proof.is_none().then(|| node.edges().start + self.place)
    }
}
