//! The true value of every position, and the player that keeps it.

use std::sync::{Mutex, OnceLock};

use super::induction::{Later, sweep};
use crate::error::Result;
use crate::game::{Board, Cell, CellSet, Graph, Mark, Node, Outcome, Position, Size};
use crate::parallel::lock;
use crate::player::{Moves, Policy, Reason};
use crate::progress;

/// A solved board. As a policy it is `perfect`.
#[derive(Clone, Copy)]
pub struct Solver {
    graph: &'static Graph,
    /// X's score under best play.
    scores: &'static [i8],
    moves_to_win: &'static OnceLock<Vec<u16>>,
}

impl Solver {
    /// Solves a board, or recalls its solution.
    pub fn of(board: Board) -> Result<Self> {
        static SOLVED: Mutex<Vec<Solver>> = Mutex::new(Vec::new());

        if let Some(solver) = lock(&SOLVED).iter().find(|solver| solver.graph.board() == board) {
            return Ok(*solver);
        }
        // The lock is not held meanwhile: a waiting rayon thread may take up a task that wants it.
        let _notice =
            (board.size() == Size::Slow).then(|| progress::bar("Listing positions", None));
        let graph = Graph::of(board)?;
        let best = |node, later: &Later<'_, i8>| {
            let scores = graph.children(node).iter().map(|&child| later.of(child));
            match graph.turn(node) {
                Mark::X => scores.fold(-1, i8::max),
                Mark::O => scores.fold(1, i8::min),
            }
        };
        let scores = sweep(graph, |outcome| outcome.score(Mark::X), best);
        let solver = Self { graph, scores: scores.leak(), moves_to_win: Box::leak(Box::default()) };
        lock(&SOLVED).push(solver);
        Ok(solver)
    }

    pub fn graph(&self) -> &'static Graph {
        self.graph
    }

    /// How the game ends under best play.
    pub fn value_at(&self, node: Node) -> Outcome {
        match self.scores[node.index()] {
            0 => Outcome::Draw,
            1 => Outcome::Win(Mark::X),
            _ => Outcome::Win(Mark::O),
        }
    }

    pub fn value(&self, position: &Position) -> Outcome {
        self.value_at(self.graph.node(position))
    }

    /// The seat's score from the empty board under best play.
    pub fn due(&self, seat: Mark) -> i8 {
        self.value_at(Node::START).score(seat)
    }

    /// Each move that keeps the value, and where it leads.
    pub fn optimal_moves(&self, node: Node) -> impl Iterator<Item = (Cell, Node)> {
        let score = self.scores[node.index()];
        self.graph.moves(node).filter(move |(_, child)| self.scores[child.index()] == score)
    }

    pub fn optimal_cells(&self, node: Node) -> CellSet {
        self.optimal_moves(node).map(|(cell, _)| cell).collect()
    }

    /// The moves of its own that the winner needs after a move from `node` to `child`, counting that one if it
    /// is the winner's. The winner hurries and the loser lingers.
    pub fn moves_to_win(&self, node: Node, child: Node) -> u16 {
        let is_the_winners =
            |node, child| u16::from(self.value_at(child) == Outcome::Win(self.graph.turn(node)));
        let best = |node, later: &Later<'_, u16>| {
            let moves = self.optimal_moves(node);
            let lengths = moves.map(|(_, child)| is_the_winners(node, child) + later.of(child));
            let hurries = is_the_winners(node, node) == 1;
            if hurries { lengths.min() } else { lengths.max() }.unwrap_or(0)
        };
        let all = match self.moves_to_win.get() {
            Some(all) => all,
            // Not inside the lock, for the same reason as above.
            None => {
                let all = sweep(self.graph, |_| 0, best);
                self.moves_to_win.get_or_init(|| all)
            }
        };
        is_the_winners(node, child) + all[child.index()]
    }

    /// Whether each of these moves keeps the value.
    pub fn approves(&self, node: Node, cells: CellSet) -> bool {
        (cells - self.optimal_cells(node)).is_empty()
    }
}

impl Policy for Solver {
    fn board(&self) -> Option<Board> {
        Some(self.graph.board())
    }

    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.optimal_cells(self.graph.node(position)))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let me = position.turn();
        let moves = self.graph.moves(self.graph.node(position));
        let values =
            moves.map(|(cell, child)| (cell, self.value_at(child).score(me).into())).collect();
        let text = format!("any move that keeps the {}", self.value(position).seen_by(me));
        Some(Reason { values, ..Reason::new(text) })
    }
}

/// How a position ends under best play, on a [small](Board::is_small) board.
///
/// ```
/// use noughts::game::{Board, Mark, Outcome, Position};
///
/// let position = Position::parse("xo./.../...", Board::default())?;
/// assert_eq!(noughts::solve(&position)?, Outcome::Win(Mark::X));
/// # Ok::<(), noughts::Error>(())
/// ```
pub fn solve(position: &Position) -> Result<Outcome> {
    Ok(Solver::of(position.board())?.value(position))
}
