//! A policy written out for every position of a small board.

use std::slice::ChunksMut;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Moves, Policy};
use crate::error::Result;
use crate::game::{Board, BySeat, CellSet, Graph, Mark, MoveSets, Node, Position};
use crate::{parallel, progress};

/// A policy's answer in every unfinished position, at a bit a move for most of them.
#[derive(Clone)]
pub struct PolicyTable {
    graph: &'static Graph,
    cells: MoveSets,
    /// The few answers that are not uniform over their cells.
    weighted: FxHashMap<Node, Moves>,
}

impl PolicyTable {
    /// A table with no answers yet.
    pub fn empty(graph: &'static Graph) -> Self {
        Self {
            graph,
            cells: MoveSets::new(graph.len(), graph.board().actions()),
            weighted: FxHashMap::default(),
        }
    }

    /// Asks a policy about every position, and checks that its moves are legal.
    pub fn of(policy: &dyn Policy, graph: &'static Graph) -> Result<Self> {
        const CHUNK: usize = 1 << 14;
        let mut table = Self::empty(graph);
        let bar = progress::bar_if_slow("Asking", graph.len(), Duration::from_nanos(200));
        let fill = |(chunk, sets): (usize, ChunksMut<'_, u16>)| -> Result<Vec<(Node, Moves)>> {
            let mut weighted = Vec::new();
            let length = sets.len();
            for (node, cells) in (chunk * CHUNK..).map(Node::from_index).zip(sets) {
                if graph.outcome(node).is_none() {
                    let position = graph.position(node);
                    let moves = policy.moves(&position).checked(&position)?;
                    MoveSets::pack(cells, moves.cells());
                    weighted.extend((!moves.is_uniform()).then_some((node, moves)));
                }
            }
            bar.inc(length as u64);
            Ok(weighted)
        };
        let weighted = parallel::try_map(table.cells.runs_mut(CHUNK).enumerate(), fill)?;
        table.weighted.extend(weighted.into_iter().flatten());
        Ok(table)
    }

    pub fn graph(&self) -> &'static Graph {
        self.graph
    }

    /// Its moves, or any legal one where it has none.
    pub fn at_or_any(&self, node: Node) -> Moves {
        match self.cells(node).is_empty() {
            true => Moves::uniform(self.graph.legal(node)),
            false => self.at(node),
        }
    }

    /// Records legal moves for an unfinished position.
    pub fn set(&mut self, node: Node, moves: Moves) {
        self.cells.set(node, moves.cells());
        if moves.is_uniform() {
            self.weighted.remove(&node);
        } else {
            self.weighted.insert(node, moves);
        }
    }

    /// The cells that may be played; none if the position has no answer.
    pub fn cells(&self, node: Node) -> CellSet {
        self.cells.get(node)
    }

    pub fn at(&self, node: Node) -> Moves {
        self.weighted.get(&node).cloned().unwrap_or_else(|| Moves::uniform(self.cells(node)))
    }

    /// The mean of `value` over where this policy's move may lead.
    pub fn expect(&self, node: Node, value: impl Fn(Node) -> f64) -> f64 {
        let after = |cell| value(self.graph.play(node, cell));
        match self.weighted.get(&node) {
            Some(moves) => moves.iter().map(|(cell, probability)| probability * after(cell)).sum(),
            None => {
                let add = |(sum, count), cell| (sum + after(cell), count + 1.0);
                let (sum, count) = self.cells.iter(node).fold((0.0, 0.0), add);
                sum / count
            }
        }
    }
}

impl Policy for PolicyTable {
    fn board(&self) -> Option<Board> {
        Some(self.graph.board())
    }

    fn moves(&self, position: &Position) -> Moves {
        self.at(self.graph.node(position))
    }
}

/// The positions in which the player can be on move, in either seat and against any opponent.
pub fn reachable(table: &PolicyTable) -> Vec<Node> {
    let graph = table.graph();
    let mut reached = vec![BySeat([false; 2]); graph.len()];
    reached[Node::START.index()] = BySeat([true; 2]);
    for (node, seat) in graph.unfinished().flat_map(|node| Mark::BOTH.map(|seat| (node, seat))) {
        if reached[node.index()][seat] {
            let possible = graph
                .moves(node)
                .filter(|&(cell, _)| graph.turn(node) != seat || table.cells(node).contains(cell));
            possible.for_each(|(_, child)| reached[child.index()][seat] = true);
        }
    }
    graph.unfinished().filter(|&node| reached[node.index()][graph.turn(node)]).collect()
}
