//! What a mark threatens, as the rules of the game imply it.

use super::{Board, BySeat, Cell, CellSet, Mark, OpenLines, Outcome, Position, Umpire};

impl Position {
    /// The cells with which `mark` would win at once if it were to move. Under misère there are none.
    ///
    /// Only k in a row can tell that for the player who is not to move. In other games it gets none.
    pub fn winning_cells(&self, mark: Mark) -> CellSet {
        if !self.board().has_lines() {
            let moves = if mark == self.turn() { self.legal() } else { CellSet::EMPTY };
            return moves.filter(|cell| self.play(cell).outcome() == Some(Outcome::Win(mark)));
        }
        if self.board().line_wins() { self.completing_cells(mark) } else { CellSet::EMPTY }
    }

    /// The cells with which `mark` would complete a line if it were to move.
    pub(crate) fn completing_cells(&self, mark: Mark) -> CellSet {
        completing(self.board(), mark, self.marks(mark), self.free())
    }

    /// The moves after which the opponent has not won, and cannot win with its answer.
    pub(crate) fn safe_moves(&self) -> CellSet {
        if !self.board().has_lines() {
            let opponent = self.turn().other();
            return self.legal().filter(|cell| {
                let next = self.play(cell);
                next.outcome() != Some(Outcome::Win(opponent))
                    && next.winning_cells(opponent).is_empty()
            });
        }
        let threats = Threats::of(self);
        threats.wins() | threats.safe_moves()
    }

    /// The moves that would leave `mark` with two or more different completing cells.
    pub(crate) fn forks(&self, mark: Mark) -> CellSet {
        let board = self.board();
        let free = self.free();
        if board.has_gravity() || !board.counts_overlines(mark) {
            let after =
                |cell| completing(board, mark, self.marks(mark).with(cell), free - cell.into());
            let umpire = Umpire { board, x: self.marks(Mark::X), free };
            let is_allowed = |cell| !board.restricts(mark) || umpire.foul(cell).is_none();
            return board.playable(free).filter(|cell| after(cell).len() >= 2 && is_allowed(cell));
        }
        let winning = self.completing_cells(mark);
        // A line with two gaps turns each of them into a threat at the other.
        let lines = OpenLines::<3>::new(board, mark, self.marks(mark), free);
        let pairs: Vec<CellSet> = lines.lacking::<2>().map(|line| *line.cells & free).collect();
        let candidates = match winning.len() {
            0 | 1 => pairs.iter().fold(CellSet::EMPTY, |all, &pair| all | pair),
            _ => free,
        };
        candidates.filter(|cell| {
            let made = pairs.iter().filter(|pair| pair.contains(cell));
            (made.fold(winning, |all, &pair| all | pair) - cell.into()).len() >= 2
        })
    }
}

/// The free cells that would complete a line, whether or not a mark can be put there yet.
fn gaps(board: Board, mark: Mark, marks: CellSet, free: CellSet) -> CellSet {
    OpenLines::<2>::new(board, mark, marks, free).gaps_of_those_lacking::<1>()
}

/// The cell that a line lacks, for each of the lines that lacks only one.
#[inline(always)]
fn lone_gaps(lines: impl Iterator<Item = CellSet>, marks: CellSet) -> CellSet {
    let mut gaps = CellSet::EMPTY;
    for line in lines {
        let lacking = line - marks;
        gaps = gaps | std::hint::select_unpredictable(lacking.len() == 1, lacking, CellSet::EMPTY);
    }
    gaps
}

fn completing(board: Board, mark: Mark, marks: CellSet, free: CellSet) -> CellSet {
    gaps(board, mark, marks, free) & board.playable(free)
}

/// A position and each side's gaps, which a search carries from move to move.
#[derive(Clone, Copy)]
pub(crate) struct Threats {
    pub position: Position,
    /// The free cells that would complete a line, now or once a mark can be put there.
    pub gaps: BySeat<CellSet>,
}

impl Threats {
    pub fn of(position: &Position) -> Self {
        let gaps = BySeat::from_fn(|mark| {
            gaps(position.board(), mark, position.marks(mark), position.free())
        });
        Self { position: *position, gaps }
    }

    #[inline(always)]
    pub fn play(&self, cell: Cell) -> Self {
        let position = self.position.play(cell);
        let me = self.position.turn();
        if !position.board().counts_overlines(me) {
            return Self::of(&position);
        }
        let lines = position.board().lines_through(cell).iter();
        let made = match position.board().fits_one_word() {
            true => lone_gaps(lines.map(CellSet::within::<1>), position.marks(me)),
            false => lone_gaps(lines.copied(), position.marks(me)),
        };
        let mine = self.gaps[me] | made;
        let gaps =
            BySeat::with(me, mine & position.free(), self.gaps[me.other()] & position.free());
        Self { position, gaps }
    }

    /// The moves that win at once by a line, in an unfinished position.
    #[inline(always)]
    pub fn wins(&self) -> CellSet {
        let board = self.position.board();
        let gaps = self.gaps[self.position.turn()];
        if board.line_wins() { gaps & self.position.resting_cells() } else { CellSet::EMPTY }
    }

    /// The moves that lose the game or hand the opponent a win that it did not have: under misère a
    /// line, and under gravity a step up to its gap.
    #[inline(always)]
    pub fn blunders(&self) -> CellSet {
        let board = self.position.board();
        let me = self.position.turn();
        if !board.line_wins() {
            self.position.legal() & self.gaps[me]
        } else if board.has_gravity() {
            self.position.legal() & self.gaps[me.other()].later(board.width())
        } else {
            CellSet::EMPTY
        }
    }

    /// If no move wins at once, those that do not lose at once or to the answer.
    #[inline(always)]
    pub fn safe_moves(&self) -> CellSet {
        let board = self.position.board();
        let legal = self.position.legal();
        let theirs = self.gaps[self.position.turn().other()] & self.position.resting_cells();
        let to_block = if board.line_wins() { theirs } else { CellSet::EMPTY };
        match to_block.len() {
            0 => legal - self.blunders(),
            1 => (to_block & legal) - self.blunders(),
            _ => CellSet::EMPTY,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, unfinished_position_under_any_rule};

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn threats_agree_with_playing_the_moves(position in unfinished_position_under_any_rule()) {
            let me = position.turn();
            let legal = position.legal();
            let is_won_by = |position: Position, mark| position.outcome() == Some(Outcome::Win(mark)) && !position.is_lost_to_bans();
            let wins = legal.filter(|cell| is_won_by(position.play(cell), me));
            let safe = legal.filter(|cell| {
                let next = position.play(cell);
                let answers = next.legal().iter().map(|answer| next.play(answer));
                !answers.chain([next]).any(|later| is_won_by(later, me.other()))
            });
            prop_assert_eq!((position.winning_cells(me), Threats::of(&position).wins()), (wins, wins));
            prop_assert_eq!(position.safe_moves(), safe);
            for cell in legal.iter() {
                prop_assert_eq!(Threats::of(&position).play(cell).gaps, Threats::of(&position.play(cell)).gaps);
            }
        }
    }
}
