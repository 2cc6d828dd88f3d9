//! Listing k in a row. Each position has a code, by which an array finds its node.

use arrayvec::ArrayVec;

use super::{Graph, Index, MOST_CELLS, Node};
use crate::game::{Board, BySeat, Cell, CellSet, Mark, Outcome, Position, Symmetry};

pub struct MarkIndex {
    marks: Vec<BySeat<u16>>,
    codes: Codes,
    /// One more than the node with each code, or 0 if no game reaches it.
    by_code: Vec<u32>,
}

/// Every move adds a mark, so each layer holds the children of the one before.
pub fn list(board: Board) -> Graph {
    let mut graph = Graph::empty(board);
    let mut index = MarkIndex {
        marks: Vec::new(),
        codes: Codes::new(board, &board.symmetries()[0]),
        by_code: vec![0; 3usize.pow(board.area() as u32)],
    };
    index.add(&mut graph, &Position::new(board));

    let mut layer = 0..1;
    while !layer.is_empty() {
        layer.clone().for_each(|node| index.expand(&mut graph, Node::from_index(node)));
        graph.layers.push(layer.clone());
        layer = layer.end..graph.len();
    }
    Graph { index: Index::Marks(index), ..graph }
}

impl MarkIndex {
    fn add(&mut self, graph: &mut Graph, position: &Position) -> Node {
        let marks = small_marks(position);
        self.marks.push(marks);
        self.by_code[self.codes.of(marks) as usize] = self.marks.len() as u32;
        graph.push(position)
    }

    fn expand(&mut self, graph: &mut Graph, node: Node) {
        if graph.outcome(node).is_none() {
            let position = self.position(graph.board, node, None);
            let code = self.code(node);
            for cell in graph.legal(node).iter() {
                let known = self.decode(code + self.codes.of_move(position.turn(), cell));
                let child = known.unwrap_or_else(|| self.add(graph, &position.play(cell)));
                graph.edges.push(child);
            }
        }
        graph.first_edge.push(graph.edges.len() as u32);
    }

    pub fn position(&self, board: Board, node: Node, outcome: Option<Outcome>) -> Position {
        let marks = BySeat(self.marks[node.index()].0.map(CellSet::from_small));
        Position::from_parts(board, marks, outcome)
    }

    #[inline]
    pub fn node(&self, position: &Position) -> Node {
        self.decode(self.codes.of(small_marks(position))).expect("every position is in the graph")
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

    /// A function that finds where a symmetry takes a node.
    pub fn turning(&self, board: Board, symmetry: &Symmetry) -> impl Fn(Node) -> Option<Node> {
        let codes = Codes::new(board, symmetry);
        move |node| self.decode(codes.of(self.marks[node.index()]))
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
