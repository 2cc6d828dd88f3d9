//! Every position of a small board, numbered, with its moves cached.
//!
//! The graph holds the rules of the game and nothing more: no values and no advice.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Board, BySeat, Cell, CellSet, Mark, Outcome, Position, Symmetry};
use crate::error::{Result, usage};
use crate::parallel::lock;

/// The largest board to enumerate. 4×4 has 9.7 million positions; 5×4 would have 741 million.
pub const MOST_CELLS: usize = 16;

/// A position's number in its [`Graph`]. A move always leads to a higher one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Node(u32);

impl Node {
    /// The empty board.
    pub const START: Self = Self(0);

    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// All positions of one board in order of their number of marks.
pub struct Graph {
    board: Board,

    marks: Vec<BySeat<u16>>,
    /// A bit for each legal move.
    legal: Vec<u16>,
    outcomes: Vec<Option<Outcome>>,
    /// The moves of node `n` are `edges[first_edge[n]..first_edge[n + 1]]`, in cell order.
    first_edge: Vec<u32>,
    edges: Vec<Node>,
    /// The nodes with 0 marks, with 1 mark, and so on.
    layers: Vec<Range<usize>>,
    codes: Codes,
    /// One more than the node with each code, or 0 if no game reaches it.
    by_code: Vec<u32>,
    classes: OnceLock<Vec<u32>>,
}

/// Every unfinished position of a board of at most 16 cells, in a fixed order, fewest marks first.
pub fn positions(board: Board) -> Result<impl Iterator<Item = Position>> {
    let graph = Graph::of(board)?;
    Ok(graph.unfinished().map(|node| graph.position(node)))
}

impl Graph {
    /// Whether the board is small enough to have a graph.
    pub fn fits(board: Board) -> bool {
        board.area() <= MOST_CELLS
    }

    /// The board's graph, built on first use and then shared.
    pub fn of(board: Board) -> Result<&'static Self> {
        static BUILT: Mutex<Vec<&'static Graph>> = Mutex::new(Vec::new());
        if !Self::fits(board) {
            return Err(usage!(
                "{board} is too large for exact answers, which reach {MOST_CELLS} cells (4x4); \
                 `noughts compare` samples games on any board"
            ));
        }
        let mut built = lock(&BUILT);
        if let Some(graph) = built.iter().find(|graph| graph.board == board) {
            return Ok(graph);
        }
        let graph = Box::leak(Box::new(Self::build(board)));
        built.push(graph);
        Ok(graph)
    }

    fn build(board: Board) -> Self {
        let mut graph = Self {
            board,

            marks: Vec::new(),
            legal: Vec::new(),
            outcomes: Vec::new(),
            first_edge: vec![0],
            edges: Vec::new(),
            layers: Vec::new(),
            codes: Codes::new(board, &board.symmetries()[0]),
            by_code: vec![0; 3usize.pow(board.area() as u32)],
            classes: OnceLock::new(),
        };
        graph.add(&Position::new(board));

        let mut layer = 0..1;
        while !layer.is_empty() {
            layer.clone().for_each(|index| graph.expand(Node::from_index(index)));
            graph.layers.push(layer.clone());
            layer = layer.end..graph.len();
        }
        graph
    }

    fn add(&mut self, position: &Position) -> Node {
        let marks = small_marks(position);
        self.marks.push(marks);
        self.legal.push(position.legal().small());
        self.outcomes.push(position.outcome());
        self.by_code[self.codes.of(marks) as usize] = self.len() as u32;
        Node::from_index(self.len() - 1)
    }

    fn expand(&mut self, node: Node) {
        if self.outcome(node).is_none() {
            let position = self.position(node);
            let code = self.code(node);
            for cell in CellSet::from_small(self.legal[node.index()]).iter() {
                let known = self.decode(code + self.codes.of_move(position.turn(), cell));
                let child = known.unwrap_or_else(|| self.add(&position.play(cell)));
                self.edges.push(child);
            }
        }
        self.first_edge.push(self.edges.len() as u32);
    }

    pub fn board(&self) -> Board {
        self.board
    }

    /// The number of positions, finished or not.
    pub fn len(&self) -> usize {
        self.marks.len()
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

    /// The ranges of nodes with the same number of marks, the empty board first.
    pub fn layers(&self) -> &[Range<usize>] {
        &self.layers
    }

    pub fn outcome(&self, node: Node) -> Option<Outcome> {
        self.outcomes[node.index()]
    }

    pub fn turn(&self, node: Node) -> Mark {
        let [x, o] = self.marks[node.index()].0;
        Mark::at_ply((x | o).count_ones() as usize)
    }

    pub fn position(&self, node: Node) -> Position {
        let marks = BySeat(self.marks[node.index()].0.map(CellSet::from_small));
        Position::from_parts(self.board, marks, self.outcome(node))
    }

    /// The node of a position on this graph's board.
    pub fn node(&self, position: &Position) -> Node {
        self.decode(self.codes.of(small_marks(position))).expect("every position is in the graph")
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
        let legal_before = self.legal[node.index()] & ((1 << cell.index()) - 1);
        self.first_edge[node.index()] as usize + legal_before.count_ones() as usize
    }

    /// Each legal move and where it leads.
    #[inline]
    pub fn moves(&self, node: Node) -> impl Iterator<Item = (Cell, Node)> + Clone {
        let mut legal = self.legal[node.index()];
        self.children(node).iter().map(move |&child| {
            let cell = Cell::from_index(legal.trailing_zeros() as usize);
            legal &= legal.wrapping_sub(1);
            (cell, child)
        })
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

    /// The nodes that a game's legal moves pass through, from the empty board to the last.
    #[inline]
    pub fn path(&self, moves: &[Cell]) -> ArrayVec<Node, { MOST_CELLS + 1 }> {
        let mut path = ArrayVec::new();
        let mut code = 0;
        path.push(Node::START);
        for (ply, &cell) in moves.iter().enumerate() {
            code += self.codes.of_move(Mark::at_ply(ply), cell);
            path.push(self.decode(code).expect("the moves are legal"));
        }
        path
    }

    /// The move that leads from a node to one of its children.
    pub fn move_between(&self, node: Node, child: Node) -> Cell {
        Cell::from_index((self.taken(node) ^ self.taken(child)).trailing_zeros() as usize)
    }

    /// The position as a number in base 3: cell 1 is the lowest digit, X is 1 and O is 2.
    pub fn code(&self, node: Node) -> u32 {
        self.codes.of(self.marks[node.index()])
    }

    /// The node with this [`code`](Self::code), if a game can reach it.
    pub fn decode(&self, code: u32) -> Option<Node> {
        self.by_code.get(code as usize)?.checked_sub(1).map(Node)
    }

    /// For each node, a number that it shares with its mirror images alone, counted from 0.
    pub fn symmetry_classes(&self) -> &[u32] {
        self.classes.get_or_init(|| {
            let symmetries = self.board.symmetries().iter();
            let turned: Vec<Codes> = symmetries.map(|turn| Codes::new(self.board, turn)).collect();
            let mut classes = vec![u32::MAX; self.len()];
            let mut count = 0;
            for (index, &marks) in self.marks.iter().enumerate() {
                if classes[index] == u32::MAX {
                    for image in turned.iter().filter_map(|codes| self.decode(codes.of(marks))) {
                        classes[image.index()] = count;
                    }
                    count += 1;
                }
            }
            classes
        })
    }

    fn taken(&self, node: Node) -> u16 {
        let [x, o] = self.marks[node.index()].0;
        x | o
    }
}

fn small_marks(position: &Position) -> BySeat<u16> {
    BySeat(position.all_marks().0.map(CellSet::small))
}

/// For every set of cells, turned by one symmetry, the base-3 number with a 1 in each.
struct Codes(Vec<u32>);

impl Codes {
    fn new(board: Board, turn: &Symmetry) -> Self {
        let digit = |cell| 3u32.pow(turn.cell(cell).index() as u32);
        let code = |bits| CellSet::from_small(bits).iter().map(digit).sum();
        Self((0..=board.cells().small()).map(code).collect())
    }

    fn of(&self, marks: BySeat<u16>) -> u32 {
        self.0[usize::from(marks[Mark::X])] + 2 * self.0[usize::from(marks[Mark::O])]
    }

    fn of_move(&self, mark: Mark, cell: Cell) -> u32 {
        self.of(BySeat::with(mark, 1 << cell.index(), 0))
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
                assert_eq!(graph.move_between(node, child), cell);
            }
        }
    }

    #[test]
    fn a_picture_is_accepted_exactly_if_a_game_reaches_it() {
        let graph = Graph::of("4x3".parse().unwrap()).unwrap();
        for code in 0..3u32.pow(12) {
            let symbol = |cell| ['.', 'x', 'o'][(code / 3u32.pow(cell) % 3) as usize];
            let parsed = Position::parse(&(0..12).map(symbol).collect::<String>(), graph.board());
            assert_eq!(parsed.ok(), graph.decode(code).map(|node| graph.position(node)));
        }
    }
}
