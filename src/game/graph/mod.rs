//! Every position of a small board, numbered, with its moves cached.
//!
//! The graph holds the rules of the game and nothing more: no values and no advice.

mod by_keys;
mod by_marks;
mod move_sets;

use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use self::by_keys::KeyIndex;
use super::{Board, Cell, CellSet, Mark, Outcome, Position};
use crate::error::{Result, usage};

pub use self::by_keys::{MOST_POSITIONS, too_many_positions};
pub use self::by_marks::MarkIndex;
pub use self::move_sets::MoveSets;

/// The largest board of k in a row to list. 4×4 has 9.7 million positions; 5×4 would have 741 million.
pub const MOST_CELLS: usize = 16;

/// A position's number in its [`Graph`]. A move always leads to a higher one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Node(u32);

impl Node {
    /// The start of the game.
    pub const START: Self = Self(0);

    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// All positions of one board, in order of the most moves that lead to them.
pub struct Graph {
    board: Board,
    turns: Vec<Mark>,
    outcomes: Vec<Option<Outcome>>,
    legal: MoveSets,
    /// The moves of node `n` are `edges[first_edge[n]..first_edge[n + 1]]`, in cell order.
    first_edge: Vec<u32>,
    edges: Vec<Node>,
    layers: Vec<Range<usize>>,
    index: Index,
    classes: OnceLock<Vec<u32>>,
}

/// The way from a position to its node, and back.
enum Index {
    Marks(MarkIndex),
    Keys(KeyIndex),
}

/// Every unfinished position of a [small](Board::is_small) board, in a fixed order, the earliest first.
pub fn positions(board: Board) -> Result<impl Iterator<Item = Position>> {
    let graph = Graph::of(board)?;
    Ok(graph.unfinished().map(|node| graph.position(node)))
}

impl Graph {
    /// The board's graph, built on first use and then shared.
    pub fn of(board: Board) -> Result<&'static Self> {
        let built = board.graph();
        if let Some(graph) = built.get() {
            return Ok(graph);
        }
        let sample = "`noughts compare` samples games on any board";
        match (board.rules(), board.is_small()) {
            (None, true) => Ok(built.get_or_init(|| by_marks::list(board))),
            (Some(rules), true) => {
                by_keys::list(board, rules).map(|graph| built.get_or_init(|| graph))
            }
            (None, false) => Err(usage!(
                "{board} is too large for exact answers, which reach {MOST_CELLS} cells (4x4); {sample}"
            )),
            (Some(_), false) => Err(usage!("{board} is too large for exact answers; {sample}")),
        }
    }

    fn empty(board: Board) -> Self {
        Self {
            board,
            turns: Vec::new(),
            outcomes: Vec::new(),
            legal: MoveSets::new(0, board.actions()),
            first_edge: vec![0],
            edges: Vec::new(),
            layers: Vec::new(),
            index: Index::Keys(KeyIndex::default()),
            classes: OnceLock::new(),
        }
    }

    fn push(&mut self, position: &Position) -> Node {
        self.turns.push(position.turn());
        self.outcomes.push(position.outcome());
        self.legal.push(position.legal());
        Node::from_index(self.len() - 1)
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// The number of positions, finished or not.
    pub fn len(&self) -> usize {
        self.turns.len()
    }

    /// Whether a sweep over the graph takes milliseconds, as on 4×3, and not seconds, as on 4×4.
    pub fn is_quick(&self) -> bool {
        self.len() <= 200_000
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        (0..self.len()).map(Node::from_index)
    }

    pub fn unfinished(&self) -> impl Iterator<Item = Node> {
        self.nodes().filter(|&node| self.outcome(node).is_none())
    }

    /// Ranges of nodes, such that every move leads to a later range. The first holds the start alone.
    pub fn layers(&self) -> &[Range<usize>] {
        &self.layers
    }

    pub fn outcome(&self, node: Node) -> Option<Outcome> {
        self.outcomes[node.index()]
    }

    pub fn turn(&self, node: Node) -> Mark {
        self.turns[node.index()]
    }

    pub fn legal(&self, node: Node) -> CellSet {
        self.legal.get(node)
    }

    pub fn position(&self, node: Node) -> Position {
        match &self.index {
            Index::Marks(index) => index.position(self.board, node, self.outcome(node)),
            Index::Keys(index) => index.position(self.board, node, self.outcome(node)),
        }
    }

    /// The node of a position on this graph's board.
    #[inline]
    pub fn node(&self, position: &Position) -> Node {
        match &self.index {
            Index::Marks(index) => index.node(position),
            Index::Keys(index) => index.find(position).expect("every position is in the graph"),
        }
    }

    /// For k in a row, the faster ways about the graph that its marks allow.
    pub fn by_marks(&self) -> Option<&MarkIndex> {
        if let Index::Marks(index) = &self.index { Some(index) } else { None }
    }

    /// For any other game, the fewest moves that lead to a position, if any do.
    pub fn moves_to(&self, position: &Position) -> Option<Vec<Cell>> {
        let Index::Keys(index) = &self.index else { return None };
        Some(index.moves_to(index.find(position)?))
    }

    /// Where each legal move leads, in cell order. Empty if the game is over.
    pub fn children(&self, node: Node) -> &[Node] {
        &self.edges[self.edges(node)]
    }

    /// The number of moves in all positions.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The places of a position's moves among all moves.
    #[inline]
    pub fn edges(&self, node: Node) -> Range<usize> {
        self.first_edge[node.index()] as usize..self.first_edge[node.index() + 1] as usize
    }

    /// The place of one legal move among all moves.
    #[inline(always)]
    pub fn edge(&self, node: Node, cell: Cell) -> usize {
        self.first_edge[node.index()] as usize + self.legal.rank(node, cell)
    }

    /// Each legal move and where it leads.
    #[inline]
    pub fn moves(&self, node: Node) -> impl Iterator<Item = (Cell, Node)> + Clone {
        self.legal.iter(node).zip(self.children(node).iter().copied())
    }

    /// Every move in every position, in the order of their places.
    pub fn all_moves(&self) -> impl Iterator<Item = (Node, Cell)> {
        self.nodes().flat_map(|node| self.moves(node).map(move |(cell, _)| (node, cell)))
    }

    /// Where a legal move leads.
    #[inline]
    pub fn play(&self, node: Node, cell: Cell) -> Node {
        self.edges[self.edge(node, cell)]
    }

    /// For each node, a number that it shares with its mirror images alone, counted from 0.
    pub fn symmetry_classes(&self) -> &[u32] {
        let symmetries = self.board.symmetries().iter();
        self.classes.get_or_init(|| match &self.index {
            Index::Marks(index) => {
                self.classes(symmetries.map(|turn| index.turning(self.board, turn)))
            }
            Index::Keys(index) => self.classes(
                symmetries.map(|turn| move |node| index.find(&turn.position(&self.position(node)))),
            ),
        })
    }

    /// Each of the `turnings` finds where one symmetry takes a node.
    fn classes(&self, turnings: impl Iterator<Item = impl Fn(Node) -> Option<Node>>) -> Vec<u32> {
        let turnings: Vec<_> = turnings.collect();
        let mut classes = vec![u32::MAX; self.len()];
        let mut count = 0;
        for node in self.nodes() {
            if classes[node.index()] == u32::MAX {
                for image in turnings.iter().filter_map(|turning| turning(node)) {
                    classes[image.index()] = count;
                }
                count += 1;
            }
        }
        classes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(board: &str) -> (usize, usize, u32) {
        let graph = Graph::of(board.parse().unwrap()).unwrap();
        let classes = graph.symmetry_classes().iter().max().unwrap() + 1;
        (graph.len(), graph.unfinished().count(), classes)
    }

    #[test]
    fn position_counts_are_the_known_ones() {
        assert_eq!(counts("3x3"), (5_478, 4_520, 765));
        assert_eq!(counts("4x3"), counts("3x4"));
        assert_eq!(counts("3x3-misere"), counts("3x3"));
        assert!(matches!(counts("3x3-gravity"), (694, 505, _)));
        assert!(matches!(counts("4x3-gravity"), (7_157, 4_631, _)));
        assert!(matches!(counts("4x4-gravity"), (161_029, 134_289, _)));
        assert!(matches!(counts("4x3"), (111_973, 79_563, _)));
        assert_eq!(counts("4x4k3"), (6_036_001, 3_463_541, 756_387));
        assert_eq!(counts("4x4"), (9_722_011, 9_062_619, 1_217_977));
    }

    #[test]
    fn game_and_final_board_counts_are_the_known_ones() {
        fn games(graph: &Graph, node: Node) -> u32 {
            graph.children(node).iter().map(|&child| games(graph, child)).sum::<u32>().max(1)
        }
        let graph = Graph::of(Board::default()).unwrap();
        assert_eq!(games(graph, Node::START), 255_168);
        let finals = [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw]
            .map(|end| graph.nodes().filter(|&node| graph.outcome(node) == Some(end)).count());
        assert_eq!(finals, [626, 316, 16]);
    }

    #[test]
    fn cached_edges_agree_with_playing_the_move() {
        let graphs = ["4x3", "4x4-gravity"].map(|name| Graph::of(name.parse().unwrap()).unwrap());
        for (graph, node) in
            graphs.into_iter().flat_map(|graph| graph.unfinished().map(move |node| (graph, node)))
        {
            for (cell, child) in graph.moves(node) {
                assert_eq!(graph.position(child), graph.position(node).try_play(cell).unwrap());
                assert_eq!(graph.play(node, cell), child);
                assert_eq!(graph.by_marks().unwrap().move_between(node, child), cell);
            }
        }
    }

    #[test]
    fn a_picture_is_accepted_exactly_if_a_game_reaches_it() {
        let graph = Graph::of("4x3".parse().unwrap()).unwrap();
        for code in 0..3u32.pow(12) {
            let symbol = |cell| ['.', 'x', 'o'][(code / 3u32.pow(cell) % 3) as usize];
            let parsed = Position::parse(&(0..12).map(symbol).collect::<String>(), graph.board());
            assert_eq!(
                parsed.ok(),
                graph.by_marks().unwrap().decode(code).map(|node| graph.position(node))
            );
        }
    }
}
