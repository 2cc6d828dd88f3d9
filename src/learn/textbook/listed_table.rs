//! A table with an entry for every move of a small board of k in a row, found through its graph.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use arrayvec::ArrayVec;
use ndarray::{Array1, Array2};

use super::episode::{Episode, Step};
use super::table::{Keying, LookupTable, TableEntry, TableShape};
use crate::error::Result;
use crate::game::{Board, Canonical, Cell, CellSet, Game, Graph, Mark, MarkIndex, Node, Position};
use crate::learn::built_in::LearnerStats;
use crate::learn::learner::Role;
use crate::network::Tensors;
use crate::nn::highest;

#[derive(Clone)]
pub struct ListedTable {
    graph: &'static Graph,
    index: &'static MarkIndex,
    keying: Keying,
    /// For each move of the graph, its place in `values`. Moves that count as one share it.
    entries: Arc<[u32]>,
    values: Vec<f32>,
    initial: Arc<[f32]>,
    /// How often an entry has been written.
    updates: u64,
}

impl ListedTable {
    /// The positions whose own entries are no longer as they began.
    fn changed(&self) -> impl Iterator<Item = Node> {
        let own = |node: Node| match self.keying {
            Keying::Move => self.graph.edges(node),
            Keying::Afterstate => node.index()..node.index() + 1,
        };
        self.graph.nodes().filter(move |&node| self.values[own(node)] != self.initial[own(node)])
    }

    #[inline]
    fn entry(&self, Step { state, action }: Step<Node>) -> usize {
        self.entries[self.graph.edge(state, action)] as usize
    }
}

impl LookupTable for ListedTable {
    type State = Node;
    type Values = Vec<f32>;

    fn new(board: Board, shape: TableShape) -> Result<Self> {
        let TableShape { keying, symmetry, .. } = shape;
        let graph = Graph::of(board)?;
        let index = graph.by_marks().expect("only k in a row gets a listed table");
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
                values[entry] = *shape.initial_value(&position);
                entries.push(entry as u32);
            }
        }
        let entries = entries.into();
        let initial = values[..].into();
        Ok(Self { graph, index, keying, entries, values, initial, updates: 0 })
    }

    #[inline]
    fn state(&self, position: &Position) -> Node {
        self.index.node(position)
    }

    /// The players alternate, so each has every second move.
    #[inline]
    fn episodes(
        &self,
        game: &Game,
        role: Role,
        draw_reward: f32,
    ) -> impl Iterator<Item = Episode<Node>> + use<> {
        let path = self.index.path(game.moves());
        let episode = |&seat: &Mark| {
            let own_plies = (seat as usize..game.moves().len()).step_by(2);
            let steps = own_plies.map(|ply| Step { state: path[ply], action: game.moves()[ply] });
            Episode::new(seat, steps.collect(), game.outcome(), draw_reward)
        };
        role.seats().iter().map(episode).collect::<ArrayVec<_, 2>>().into_iter()
    }

    #[inline]
    fn entries(&self, state: Node) -> impl Iterator<Item = TableEntry> {
        let entries = self.graph.moves(state).zip(&self.entries[self.graph.edges(state)]);
        entries.map(|((action, _), &entry)| TableEntry {
            action,
            value: self.values[entry as usize],
            id: entry.into(),
        })
    }

    #[inline]
    fn max(&self, state: Node) -> f32 {
        highest(
            self.entries[self.graph.edges(state)].iter().map(|&entry| self.values[entry as usize]),
        )
    }

    #[inline]
    fn best(&self, state: Node) -> CellSet {
        let max = self.max(state);
        let bit = |(cell, value): (Cell, f32)| u16::from(value == max) << cell.index();
        CellSet::from_small(self.row(state).map(bit).sum())
    }

    fn stats(&self) -> LearnerStats {
        let positions_seen = Some(self.changed().count() as u64);
        LearnerStats { updates: Some(self.updates), positions_seen, ..LearnerStats::default() }
    }

    fn saved(&self) -> (&Vec<f32>, u64) {
        (&self.values, self.updates)
    }

    fn restore(&mut self, values: Vec<f32>, updates: u64) {
        self.values = values;
        self.updates = updates;
    }

    fn tensors(&self, name: &str) -> Tensors {
        let nodes: Vec<Node> = self.changed().collect();
        let mut tensors =
            Tensors::of_positions(nodes.iter().map(|&node| self.index.code(node)).collect());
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

    fn fill(&mut self, name: &str, mut tensors: Tensors) -> Result<(), String> {
        let nodes = tensors.take_positions(self.index)?;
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
}

impl Index<Step<Node>> for ListedTable {
    type Output = f32;

    #[inline(always)]
    fn index(&self, step: Step<Node>) -> &f32 {
        &self.values[self.entry(step)]
    }
}

impl IndexMut<Step<Node>> for ListedTable {
    #[inline(always)]
    fn index_mut(&mut self, step: Step<Node>) -> &mut f32 {
        let entry = self.entry(step);
        self.updates += 1;
        &mut self.values[entry]
    }
}
