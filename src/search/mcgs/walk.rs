//! One simulation: a walk down to a position that is new or proven, and back up again.

use super::expand::Expansion;
use super::graph::SearchGraph;
use super::zobrist::{self, Key};
use crate::game::{Cell, Position};

#[derive(Clone, Default)]
pub struct Walk {
    path: Vec<Step>,
    /// The node at its end.
    at: usize,
    /// The new position at its end, if it waits for that to be expanded.
    pub waits_for: Option<Key>,
    pub expansion: Expansion,
}

#[derive(Clone, Copy)]
struct Step {
    node: usize,
    /// The edge's place among the node's, which stays the same if they are listed anew.
    place: usize,
    cell: Cell,
}

impl Walk {
    /// Walks on until it must wait for an expansion, or is back at the root.
    pub fn go_on(&mut self, graph: &mut SearchGraph, root: &Position) {
        if let Some(key) = self.waits_for.take() {
            let known = graph.find(key);
            let child = known.unwrap_or_else(|| graph.insert(key, &self.expansion));
            self.arrive(graph, child);
            // A forced block has no value of its own yet, so the walk passes through.
            if known.is_none() && graph.nodes[self.at].visits > 0 {
                return self.back_up(graph, root);
            }
        }
        while graph.nodes[self.at].proof.is_none() {
            let node = &mut graph.nodes[self.at];
            let index = node.select(&graph.edges);
            let edge = &mut graph.edges[index];
            node.visits += 1;
            edge.enter();
            self.path.push(Step {
                node: self.at,
                place: index - node.edges().start,
                cell: edge.cell,
            });
            if let Some(child) = edge.child() {
                self.at = child;
                continue;
            }
            let mover = if self.path.len() % 2 == 1 { root.turn() } else { root.turn().other() };
            let key = node.key ^ zobrist::of_move(mover, edge.cell);
            let Some(known) = graph.find(key) else {
                self.waits_for = Some(key);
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

    fn arrive(&mut self, graph: &mut SearchGraph, child: usize) {
        let Step { node, place, .. } = self.path[self.path.len() - 1];
        graph.edges[graph.nodes[node].edges().start + place].lead_to(child);
        self.at = child;
    }

    fn back_up(&mut self, graph: &mut SearchGraph, root: &Position) {
        while let Some(Step { node, place, .. }) = self.path.pop() {
            graph.edges[graph.nodes[node].edges().start + place].update(&graph.nodes[self.at]);
            graph.back_up(node, || self.position(root));
            self.at = node;
        }
    }
}
