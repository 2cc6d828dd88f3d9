//! A number for each move of a small board, with or without symmetry.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use ndarray::{Array1, Array2};

use super::episode::Step;
use crate::error::Result;
use crate::game::{Board, Canonical, Cell, CellSet, Graph, Node, Position};
use crate::learn::built_in::LearnerStats;
use crate::network::Tensors;
use crate::nn::highest;

/// What the entries of a table stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum Keying {
    /// A position and a move in it: Q(s, a).
    Move,
    /// The position after a move: V(s′).
    Afterstate,
}

#[derive(Clone)]
pub struct ValueTable {
    pub graph: &'static Graph,
    keying: Keying,
    /// For each move of the graph, its place in `values`. Moves that count as one share it.
    entries: Arc<[u32]>,
    pub values: Vec<f32>,
    initial: Arc<[f32]>,
    /// How often an entry has been written.
    pub updates: u64,
}

impl ValueTable {
    /// `initial` gives the first value of the moves in a position.
    pub fn new(
        board: Board,
        keying: Keying,
        symmetry: bool,
        initial: impl Fn(&Position) -> f32,
    ) -> Result<Self> {
        let graph = Graph::of(board)?;
        let size = match keying {
            Keying::Move => graph.edge_count(),
            Keying::Afterstate => graph.len(),
        };
        let mut values = vec![0.0; size];
        let canonical_node =
            |position: &Position| graph.node(&Canonical::new(position, symmetry).position);
        let mut entries = Vec::with_capacity(graph.edge_count());
        for node in graph.unfinished() {
            let position = graph.position(node);
            let canonical = Canonical::new(&position, symmetry);
            for (cell, child) in graph.moves(node) {
                let entry = match keying {
                    Keying::Move => {
                        graph.edge(graph.node(&canonical.position), canonical.cell(cell))
                    }
                    Keying::Afterstate => canonical_node(&graph.position(child)).index(),
                };
                values[entry] = initial(&position);
                entries.push(entry as u32);
            }
        }
        let entries = entries.into();
        let initial = values[..].into();
        Ok(Self { graph, keying, entries, values, initial, updates: 0 })
    }

    /// Each move of a position, with the entry that it uses.
    #[inline]
    pub fn entries(&self, state: Node) -> impl Iterator<Item = (Cell, usize)> + Clone {
        let cells = self.graph.moves(state).map(|(cell, _)| cell);
        cells.zip(self.entries[self.graph.edges(state)].iter().map(|&entry| entry as usize))
    }

    /// Each move of a position, with its value.
    #[inline]
    pub fn row(&self, state: Node) -> impl Iterator<Item = (Cell, f32)> + Clone {
        self.entries(state).map(|(cell, entry)| (cell, self.values[entry]))
    }

    /// The value of a position's best move.
    #[inline]
    pub fn max(&self, state: Node) -> f32 {
        highest(
            self.entries[self.graph.edges(state)].iter().map(|&entry| self.values[entry as usize]),
        )
    }

    /// The moves with the highest value.
    #[inline]
    pub fn best(&self, state: Node) -> CellSet {
        let max = self.max(state);
        let bit = |(cell, value): (Cell, f32)| u16::from(value == max) << cell.index();
        CellSet::from_small(self.row(state).map(bit).sum())
    }

    /// The positions whose own entries are no longer as they began.
    pub fn changed(&self) -> impl Iterator<Item = Node> {
        let own = |node: Node| match self.keying {
            Keying::Move => self.graph.edges(node),
            Keying::Afterstate => node.index()..node.index() + 1,
        };
        self.graph.nodes().filter(move |&node| self.values[own(node)] != self.initial[own(node)])
    }

    pub fn stats(&self, draw_reward: f32) -> LearnerStats {
        let positions_seen = Some(self.changed().count() as u64);
        LearnerStats { updates: Some(self.updates), positions_seen, draw_reward, loss: None }
    }

    /// The [`changed`](Self::changed) positions, and under `name` their values.
    pub fn tensors(&self, name: &str) -> Tensors {
        let nodes: Vec<Node> = self.changed().collect();
        let mut tensors =
            Tensors::of_positions(nodes.iter().map(|&node| self.graph.code(node)).collect());
        if self.keying == Keying::Afterstate {
            let values = nodes.iter().map(|node| self.values[node.index()]);
            tensors.put_floats(name, Array1::from_iter(values));
            return tensors;
        }
        let mut rows = Array2::zeros((nodes.len(), self.graph.board().area()));
        for (mut row, &node) in rows.rows_mut().into_iter().zip(&nodes) {
            self.row(node).for_each(|(cell, value)| row[cell.index()] = value);
        }
        tensors.put_floats(name, rows);
        tensors
    }

    /// Undoes [`tensors`](Self::tensors).
    pub fn fill(&mut self, name: &str, mut tensors: Tensors) -> Result<(), String> {
        let nodes = tensors.take_positions(self.graph)?;
        if self.keying == Keying::Afterstate {
            let values = tensors.take_floats(name, nodes.len())?;
            nodes.iter().zip(values).for_each(|(node, value)| self.values[node.index()] = value);
            return Ok(());
        }
        let rows = tensors.take_floats(name, (nodes.len(), self.graph.board().area()))?;
        for (&state, row) in nodes.iter().zip(rows.rows()) {
            for (action, _) in self.graph.moves(state) {
                let entry = self.entry(Step { state, action });
                self.values[entry] = row[action.index()];
            }
        }
        Ok(())
    }

    #[inline]
    fn entry(&self, Step { state, action }: Step<Node>) -> usize {
        self.entries[self.graph.edge(state, action)] as usize
    }
}

impl Index<Step<Node>> for ValueTable {
    type Output = f32;

    #[inline(always)]
    fn index(&self, step: Step<Node>) -> &f32 {
        &self.values[self.entry(step)]
    }
}

impl IndexMut<Step<Node>> for ValueTable {
    #[inline(always)]
    fn index_mut(&mut self, step: Step<Node>) -> &mut f32 {
        let entry = self.entry(step);
        self.updates += 1;
        &mut self.values[entry]
    }
}
