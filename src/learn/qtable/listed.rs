//! A row for every position of a small board of k in a row, found through its graph.

use std::ops::Deref;

use ndarray::Array1;
use rand::RngExt;

use super::afterstates::Afterstates;
use crate::error::Result;
use crate::game::{Board, Cell, Game, Graph, MOST_CELLS, Mark, MarkIndex, Node, Position};
use crate::network::Tensors;
use crate::random::Rng;

#[derive(Clone)]
pub struct ListedAfterstates {
    graph: &'static Graph,
    index: &'static MarkIndex,
    /// With symmetry, each position's row. Without, every position has its own.
    shared_rows: Option<&'static [u32]>,
    rows: usize,
}

impl Afterstates for ListedAfterstates {
    type Id = Node;

    fn new(board: Board, symmetry: bool, _: usize) -> Result<Self> {
        let graph = Graph::of(board)?;
        let index = graph.by_marks().expect("only k in a row gets listed rows");
        let shared_rows = symmetry.then(|| graph.symmetry_classes());
        let last_shared_row = shared_rows.and_then(|rows| rows.iter().max());
        let rows = last_shared_row.map_or(graph.len(), |&last| last as usize + 1);
        Ok(Self { graph, index, shared_rows, rows })
    }

    #[inline]
    fn of(&self, position: &Position) -> Node {
        self.index.node(position)
    }

    fn start(&self) -> Node {
        Node::START
    }

    #[inline]
    fn path(&self, game: &Game) -> impl Deref<Target = [Node]> + use<> {
        self.index.path(game.moves())
    }

    #[inline]
    fn moves(&self, node: Node) -> impl Iterator<Item = (Cell, Node)> + Clone {
        self.graph.moves(node)
    }

    #[inline]
    fn children(&self, node: Node) -> impl Iterator<Item = Node> + Clone {
        self.graph.children(node).iter().copied()
    }

    #[inline]
    fn choose(&self, node: Node, passes: impl Fn(Node) -> bool, rng: &mut Rng) -> Cell {
        let mut passed = [node; MOST_CELLS];
        let mut count = 0;
        for child in self.children(node) {
            // Always writing and only sometimes advancing avoids a branch that cannot be predicted.
            passed[count] = child;
            count += usize::from(passes(child));
        }
        self.index.move_between(node, passed[rng.random_range(0..count as u32) as usize])
    }

    #[inline]
    fn maker(&self, node: Node) -> Mark {
        self.graph.turn(node).other()
    }

    #[inline]
    fn moves_again(&self, _: Node) -> bool {
        false
    }

    #[inline]
    fn reward(&self, node: Node) -> Option<f32> {
        Some(self.graph.outcome(node)?.score(self.maker(node)).into())
    }

    fn len(&self) -> usize {
        self.rows
    }

    #[inline]
    fn row(&self, node: Node) -> usize {
        self.shared_rows.map_or(node.index(), |rows| rows[node.index()] as usize)
    }

    #[inline]
    fn add(&mut self, _: Node) -> bool {
        true
    }

    fn is_full(&self) -> bool {
        false
    }

    /// A shared row is stored under the lowest code of its positions.
    fn keys(&self) -> Tensors {
        let mut codes = Array1::from_elem(self.rows, u32::MAX);
        for node in self.graph.nodes() {
            let lowest = &mut codes[self.row(node)];
            *lowest = self.index.code(node).min(*lowest);
        }
        Tensors::of_positions(codes)
    }

    fn take_keys(&mut self, tensors: &mut Tensors) -> Result<Vec<usize>, String> {
        Ok(tensors.take_positions(self.index)?.into_iter().map(|node| self.row(node)).collect())
    }
}
