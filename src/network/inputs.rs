//! A position as a network's input, always from the side of the player to move.

use multiversion::multiversion;

use crate::game::{Board, CellSet, Mark, Position, Threats};
use crate::nn::Vector;
use crate::settings::Choice;

#[derive(Clone, Copy, PartialEq)]
pub enum Inputs {
    Cells,
    Lines,
    Threats,
    /// Here the dense network is only the head of another, and takes that one's summary.
    Patterns,
}

impl Inputs {
    pub const CHOICES: &[Choice<Self>] = &[
        ("cells", Self::Cells, "Whose mark is in each cell"),
        ("lines", Self::Lines, "Also the marks in each line that one player alone has entered"),
        (
            "threats",
            Self::Threats,
            "Also the cells that would complete a line, the legal moves, and who is X",
        ),
        (
            "patterns",
            Self::Patterns,
            "For zero: what each cell sees along each line, on any size of board",
        ),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let choice =
            Self::CHOICES.iter().find(|(known, ..)| name.trim().eq_ignore_ascii_case(known));
        choice.map(|&(_, inputs, _)| inputs)
    }

    pub fn size(self, board: Board) -> usize {
        match self {
            Self::Cells => 2 * board.area(),
            Self::Lines => 2 * board.area() + 2 * (board.k() - 1) * board.lines().len(),
            Self::Threats => Self::Lines.size(board) + 6 * board.area(),
            Self::Patterns => Vector::WIDTH,
        }
    }

    /// The inputs that are 1 in an unfinished position. All others are 0.
    pub fn active(self, position: &Position) -> Vec<usize> {
        let board = position.board();
        let mine = position.marks(position.turn());
        let theirs = position.marks(position.turn().other());
        let mut active = Vec::with_capacity(board.area() + board.lines().len());
        active.extend(mine.iter().map(|cell| cell.index()));
        active.extend(theirs.iter().map(|cell| board.area() + cell.index()));
        if self != Self::Cells {
            add_lines(&mut active, board, mine, theirs);
        }
        if self == Self::Threats {
            add_threats(&mut active, position);
        }
        active
    }
}

/// X and O have inputs of their own, since under gravity a gap is worth more in every other row.
fn add_threats(active: &mut Vec<usize>, position: &Position) {
    let board = position.board();
    let me = position.turn();
    let Threats { gaps, .. } = Threats::of(position);
    let first = Inputs::Lines.size(board) + if me == Mark::X { 0 } else { 3 * board.area() };
    for (plane, cells) in [gaps[me], gaps[me.other()], position.legal()].into_iter().enumerate() {
        active.extend(cells.iter().map(|cell| first + plane * board.area() + cell.index()));
    }
}

/// Each line has inputs for 1 to k − 1 marks of mine alone, and then as many for theirs.
#[multiversion(targets("x86_64+avx2+popcnt"))]
fn add_lines(active: &mut Vec<usize>, board: Board, mine: CellSet, theirs: CellSet) {
    let counts = board.k() - 1;
    let mut length = active.len();
    active.resize(length + board.lines().len(), 0);
    for (index, &line) in board.lines().iter().enumerate() {
        let mine = (line & mine).len();
        let theirs = (line & theirs).len();
        let offset = if theirs == 0 { mine } else { counts + theirs };
        active[length] = 2 * board.area() + 2 * counts * index + offset - 1;
        length += usize::from((mine == 0) != (theirs == 0));
    }
    active.truncate(length);
}
