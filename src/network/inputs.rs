//! A position as a network's input, always from the side of the player to move.

use multiversion::multiversion;

use crate::game::{Board, CellSet, Position};
use crate::nn::Row;
use crate::settings::Choice;

#[derive(Clone, Copy, PartialEq)]
pub enum Inputs {
    Cells,
    Lines,
    /// Here the dense network is only the head of another, and takes that one's summary.
    Patterns,
}

impl Inputs {
    pub const CHOICES: &[Choice<Self>] = &[
        ("cells", Self::Cells, "Whose mark is in each cell"),
        ("lines", Self::Lines, "Also the marks in each line that one player alone has entered"),
        (
            "patterns",
            Self::Patterns,
            "For zero: what each cell sees along each line, on any size of board",
        ),
    ];

    pub fn size(self, board: Board) -> usize {
        match self {
            Self::Cells => 2 * board.area(),
            Self::Lines => 2 * board.area() + 2 * (board.k() - 1) * board.lines().len(),
            Self::Patterns => Row::WIDTH,
        }
    }

    /// The inputs that are 1 in an unfinished position. All others are 0.
    pub fn active(self, position: &Position) -> Vec<usize> {
        let board = position.board();
        let (mine, theirs) =
            (position.marks(position.turn()), position.marks(position.turn().other()));
        let mut active = Vec::with_capacity(board.area() + board.lines().len());
        active.extend(mine.iter().map(|cell| cell.index()));
        active.extend(theirs.iter().map(|cell| board.area() + cell.index()));
        if self == Self::Lines {
            add_lines(&mut active, board, mine, theirs);
        }
        active
    }
}

/// Each line has inputs for 1 to k − 1 marks of mine alone, and then as many for theirs.
#[multiversion(targets("x86_64+avx2+popcnt"))]
fn add_lines(active: &mut Vec<usize>, board: Board, mine: CellSet, theirs: CellSet) {
    let (counts, mut length) = (board.k() - 1, active.len());
    active.resize(length + board.lines().len(), 0);
    for (index, &line) in board.lines().iter().enumerate() {
        let (mine, theirs) = ((line & mine).len(), (line & theirs).len());
        let offset = if theirs == 0 { mine } else { counts + theirs };
        active[length] = 2 * board.area() + 2 * counts * index + offset - 1;
        length += usize::from((mine == 0) != (theirs == 0));
    }
    active.truncate(length);
}
