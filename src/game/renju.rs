//! The moves that renju forbids to X, by the definition of the Renju International Federation.
//!
//! A *five* is exactly `k` in a row. A *four* lacks one mark of a five, and a *straight* four can be
//! completed at either end. A *three* becomes a straight four by one more mark, which must itself be
//! allowed and make no five. That makes the definition recursive.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Board, Cell, CellSet, Mark, OpenLines, Position};

/// Why a move is forbidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["an overline", "a double four", "a double three"][*self as usize])
    }
}

impl Position {
    /// The free cells in which the mover may not play. Only X has any, and only under renju.
    pub fn forbidden(&self) -> CellSet {
        if self.outcome().is_some() || !self.board().restricts(self.turn()) {
            return CellSet::EMPTY;
        }
        let umpire = Umpire::of(self);
        umpire.suspects().filter(|cell| umpire.foul(cell).is_some())
    }

    /// Whether the game has ended because every free cell is forbidden to X.
    pub(crate) fn is_lost_to_bans(&self) -> bool {
        self.board().restricts(Mark::X)
            && self.outcome().is_some_and(|outcome| outcome.winner().is_some())
            && self.cells_in_a_row().is_empty()
    }

    /// Why the mover may not play in this free cell, if that is so.
    pub(crate) fn foul(&self, cell: Cell) -> Option<Foul> {
        self.board().restricts(self.turn()).then(|| Umpire::of(self).foul(cell))?
    }
}

/// It judges X's moves by X's marks and the free cells, whoever is to move.
#[derive(Clone, Copy)]
pub(crate) struct Umpire {
    pub board: Board,
    pub x: CellSet,
    pub free: CellSet,
}

/// What a move makes, as far as its four lines show.
enum MoveShape {
    Five,
    Foul(Foul),
    /// For each line with a three, the cells that would make that a straight four.
    Threes(ArrayVec<ArrayVec<Cell, 2>, 4>),
}

impl Umpire {
    fn of(position: &Position) -> Self {
        Self { board: position.board(), x: position.marks(Mark::X), free: position.free() }
    }

    pub fn foul(&self, cell: Cell) -> Option<Foul> {
        self.foul_of(cell, self.shape(cell))
    }

    /// Whether a move is forbidden, or would be if all its threes were real. More marks of O's
    /// cannot turn a move that looks fair into a foul.
    pub fn looks_foul(&self, cell: Cell) -> bool {
        match self.shape(cell) {
            MoveShape::Five => false,
            MoveShape::Foul(_) => true,
            MoveShape::Threes(threes) => threes.len() > 1,
        }
    }

    fn foul_of(&self, cell: Cell, shape: MoveShape) -> Option<Foul> {
        let threes = match shape {
            MoveShape::Foul(foul) => return Some(foul),
            MoveShape::Threes(threes) if threes.len() > 1 => threes,
            _ => return None,
        };
        let after = Self { x: self.x.with(cell), free: self.free - cell.into(), ..*self };
        let is_allowed = |next| match after.shape(next) {
            MoveShape::Five => false,
            shape => after.foul_of(next, shape).is_none(),
        };
        threes
            .iter()
            .filter(|cells| cells.iter().copied().any(is_allowed))
            .nth(1)
            .map(|_| Foul::DoubleThree)
    }

    /// The cells that lie in enough of X's lines to be forbidden, and a few more.
    fn suspects(&self) -> CellSet {
        let lines = OpenLines::<4>::with_overlines(self.board, self.x, self.free);
        let mut ways = [CellSet::EMPTY; 4];
        lines
            .lacking::<3>()
            .for_each(|line| ways[line.direction] = ways[line.direction] | *line.cells);
        let [a, b, c, d] = ways;
        let crossings = (a | b) & (c | d) | a & b | c & d;
        crossings & self.free
            | lines.gaps_of_those_lacking::<2>()
            | lines.gaps_of_those_lacking::<1>()
    }

    fn shape(&self, cell: Cell) -> MoveShape {
        let k = self.board.k() as u32;
        let lines = [0, 1, 2, 3].map(|direction| self.through(cell, direction));
        if lines.iter().any(|line| line.run() == k) {
            return MoveShape::Five;
        } else if lines.iter().any(|line| line.run() > k) {
            return MoveShape::Foul(Foul::Overline);
        }
        let mut fours = 0;
        let mut threes = ArrayVec::new();
        for (line, stride) in lines.into_iter().zip(self.board.strides()) {
            if line.x.count_ones() + 2 < k {
                continue;
            }
            let here = if line.is_straight_four(k) { 1 } else { line.completions(k) };
            fours += here;
            let cell_at = |bit| {
                Cell::from_index(cell.index() + bit as usize * stride - CENTRE as usize * stride)
            };
            let straightens = |&bit: &u32| line.with(bit).is_straight_four(k);
            let cells: ArrayVec<_, 2> = line.next_gaps().filter(straightens).map(cell_at).collect();
            // With three in a row every lone mark would be a three.
            if here == 0 && k > 3 && !cells.is_empty() {
                threes.push(cells);
            }
        }
        if fours > 1 { MoveShape::Foul(Foul::DoubleFour) } else { MoveShape::Threes(threes) }
    }

    /// What lies within `k` steps of a move, in one direction.
    fn through(&self, cell: Cell, direction: usize) -> Strip {
        let sight = self.board.sight(cell, direction);
        let stride = self.board.strides()[direction] as i32;
        let bits = |cells: CellSet| {
            let mut bits = 0;
            (cells & sight).for_each(|seen| {
                bits |= 1 << (CENTRE as i32 + (seen.index() as i32 - cell.index() as i32) / stride);
            });
            bits
        };
        let x: u64 = bits(self.x) | 1 << CENTRE;
        // Most lines have too few marks for the free cells to matter.
        let has_a_three = x.count_ones() as usize + 2 >= self.board.k();
        Strip { x, free: if has_a_three { bits(self.free) } else { 0 } }
    }
}

/// The bit of the move itself in a [`Strip`].
const CENTRE: u32 = 32;

/// The cells on one line through a move that has just been made, a bit each.
#[derive(Clone, Copy)]
struct Strip {
    x: u64,
    free: u64,
}

impl Strip {
    fn with(self, bit: u32) -> Self {
        Self { x: self.x | 1 << bit, ..self }
    }

    /// The cells just beyond each end of the unbroken row through the move.
    fn ends(self) -> [u32; 2] {
        [
            CENTRE - 1 - (self.x << CENTRE).leading_ones(),
            CENTRE + (self.x >> CENTRE).trailing_ones(),
        ]
    }

    fn run(self) -> u32 {
        let [behind, ahead] = self.ends();
        ahead - behind - 1
    }

    /// Those of its ends that are free. Only a mark there makes the row longer.
    fn next_gaps(self) -> impl Iterator<Item = u32> {
        self.ends().into_iter().filter(move |bit| self.free >> bit & 1 == 1)
    }

    /// How many cells would make a five with the move in it.
    fn completions(self, k: u32) -> usize {
        self.next_gaps().filter(|&bit| self.with(bit).run() == k).count()
    }

    fn is_straight_four(self, k: u32) -> bool {
        self.run() + 1 == k && self.completions(k) == 2
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::{Outcome, Rule};
    use crate::testing::{seeded, unfinished_position};

    fn foul(x: &str, o: &str, cell: &str) -> Option<Foul> {
        let board = Board::gomoku().with_rule(Rule::Renju);
        let [x, o] = [x, o].map(|cells| CellSet::from_iter(board.parse_moves(cells).unwrap()));
        Umpire { board, x, free: board.cells() - x - o }.foul(board.parse_cell(cell).unwrap())
    }

    #[test]
    fn it_knows_the_textbook_cases() {
        for (x, o, expected, case) in [
            ("f8 g8 h6 h7", "", Some(Foul::DoubleThree), "two open threes"),
            ("e8 g8 h5 h6", "", Some(Foul::DoubleThree), "two split threes"),
            ("f8 g8 h6 h7", "e8", None, "one is closed"),
            ("f8 g8 h6 h7", "d8 j8", None, "one has no room to be straight"),
            ("f8 g8 h6 h7 c8 k8", "", None, "one leads only to overlines"),
            ("e8 f8 g8 h6 h7", "", None, "a four and a three"),
            ("e8 f8 g8 h5 h6 h7", "d8 h4", Some(Foul::DoubleFour), "two closed fours"),
            ("e8 g8 i8 k8", "", Some(Foul::DoubleFour), "two fours in one line"),
            ("d8 e8 g8 j8 k8", "", Some(Foul::DoubleFour), "and with two marks at each end"),
            ("e8 f8 g8 i8 j8", "", Some(Foul::Overline), "six"),
            ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", None, "five wins at once"),
        ] {
            assert_eq!(foul(x, o, "h8"), expected, "{case}");
        }
    }

    #[test]
    fn a_three_is_none_if_its_straight_four_is_forbidden() {
        // Only i8 would straighten the row.
        assert_eq!(foul("f8 g8 h6 h7", "d8", "h8"), Some(Foul::DoubleThree));
        assert_eq!(foul("f8 g8 h6 h7 i10 i11 i12", "d8", "h8"), None, "i8 would be a double four");
    }

    #[test]
    fn x_loses_with_only_forbidden_cells_left() {
        let position = Position::parse("oxx.xoxoo", "9x1k3-renju".parse().unwrap()).unwrap();
        assert_eq!(position.outcome(), Some(Outcome::Win(Mark::O)));
        assert!(position.is_lost_to_bans());
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn no_forbidden_cell_escapes_suspicion(position in unfinished_position()) {
            let umpire = Umpire { board: position.board().with_rule(Rule::Renju), ..Umpire::of(&position) };
            let fouls = position.free().filter(|cell| umpire.foul(cell).is_some());
            prop_assert_eq!(fouls - umpire.suspects(), CellSet::EMPTY);
        }
    }
}
