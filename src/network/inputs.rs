//! A position as a network's input: features that are mostly 0, from the side of the player to move.

use multiversion::multiversion;

use crate::error::{Result, usage};
use crate::game::{Board, CellSet, Mark, Position, Threats};
use crate::nn::{SparseInput, Vector};
use crate::settings::Choice;

/// The mover's gaps, the other player's gaps, and the legal moves.
const THREAT_PLANES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Inputs {
    Cells,
    Lines,
    Threats,
    /// For the pattern network. Its dense part sees a summary of the position, and no features.
    Patterns,
    /// For games other than k in a row.
    Features,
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
        (
            "features",
            Self::Features,
            "For games other than k in a row: the numbers that their rules give",
        ),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let choice =
            Self::CHOICES.iter().find(|(known, ..)| name.trim().eq_ignore_ascii_case(known));
        choice.map(|&(_, inputs, _)| inputs)
    }

    /// These inputs for k in a row, and for any other game its own features.
    pub fn or_features(self, board: Board) -> Self {
        if board.has_lines() { self } else { Self::Features }
    }

    /// Says why a board cannot be shown in this way, if it cannot.
    pub fn fit(self, board: Board) -> Result<()> {
        match self {
            Self::Lines | Self::Threats | Self::Patterns => board.for_lines("that").map(drop),
            Self::Features if board.has_lines() => Err(usage!("k in a row has none; try `lines`")),
            Self::Cells if board.grid().is_none() => Err(usage!("{board} has no grid of cells")),
            Self::Features | Self::Cells => Ok(()),
        }
    }

    pub fn size(self, board: Board) -> usize {
        match self {
            Self::Features => Position::new(board).features().len(),
            Self::Cells if !board.has_lines() => Position::new(board).raw_features().len(),
            Self::Cells => 2 * board.area(),
            Self::Lines => 2 * board.area() + 2 * (board.k() - 1) * board.lines().len(),
            Self::Threats => Self::Lines.size(board) + 2 * THREAT_PLANES * board.area(),
            Self::Patterns => Vector::WIDTH,
        }
    }

    /// The inputs of an unfinished position.
    pub fn of(self, position: &Position) -> SparseInput {
        let dense = match self {
            Self::Features => position.features(),
            Self::Cells if !position.board().has_lines() => position.raw_features(),
            _ => return self.active(position).into_iter().map(|index| (index, 1.0)).collect(),
        };
        sparse(&dense)
    }

    /// For k in a row, the inputs that are 1. All others are 0.
    fn active(self, position: &Position) -> Vec<usize> {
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

/// A mask for each run of values is worked out with vector instructions, and only its bits are visited.
#[multiversion(targets("x86_64+avx2+bmi1"))]
fn sparse(dense: &[f32]) -> SparseInput {
    const RUN: usize = u32::BITS as usize;
    let mut kept = Vec::with_capacity(dense.len() / 2);
    for (index, run) in dense.chunks(RUN).enumerate() {
        let bits = run.iter().enumerate().map(|(bit, &value)| u32::from(value != 0.0) << bit);
        let mut mask = bits.fold(0, |mask, bit| mask | bit);
        while mask != 0 {
            let bit = mask.trailing_zeros() as usize;
            kept.push((index * RUN + bit, run[bit]));
            mask &= mask - 1;
        }
    }
    kept
}

/// Adds the cells that would complete a line for either player, and the legal moves. X and O have
/// planes of their own, since under gravity each does best with gaps in different rows.
fn add_threats(active: &mut Vec<usize>, position: &Position) {
    let board = position.board();
    let me = position.turn();
    let gaps = Threats::of(position).gaps;
    let planes: [CellSet; THREAT_PLANES] = [gaps[me], gaps[me.other()], position.legal()];
    let first_plane = if me == Mark::X { 0 } else { THREAT_PLANES };
    for (plane, cells) in (first_plane..).zip(planes) {
        let start = Inputs::Lines.size(board) + plane * board.area();
        active.extend(cells.iter().map(|cell| start + cell.index()));
    }
}

/// Adds a feature for each line that only one player has entered. A line has a feature for each
/// count of my marks from 1 to k − 1, and then as many for theirs.
#[multiversion(targets("x86_64+avx2+popcnt"))]
fn add_lines(active: &mut Vec<usize>, board: Board, mine: CellSet, theirs: CellSet) {
    match board.fits_one_word() {
        true => add_each_line(active, board, mine.within::<1>(), theirs.within::<1>()),
        false => add_each_line(active, board, mine, theirs),
    }
}

#[inline(always)]
fn add_each_line(active: &mut Vec<usize>, board: Board, mine: CellSet, theirs: CellSet) {
    let counts = board.k() - 1;
    let mut length = active.len();
    active.resize(length + board.lines().len(), 0);
    for (index, &line) in board.lines().iter().enumerate() {
        let my_count = (line & mine).len();
        let their_count = (line & theirs).len();
        let start = 2 * board.area() + 2 * counts * index;
        let feature = if their_count == 0 { my_count } else { counts + their_count };
        // Always writing and only sometimes advancing avoids a branch that cannot be predicted.
        active[length] = start + feature - 1;
        length += usize::from((my_count == 0) != (their_count == 0));
    }
    active.truncate(length);
}
