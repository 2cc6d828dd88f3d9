//! A position, and the moves that lead on from it.

use rand::RngExt;

use super::{Board, BySeat, Cell, CellSet, Mark, Outcome};
use crate::error::{Result, usage};
use crate::random::Rng;

/// The marks on a board. Every `Position` can arise in a legal game.
///
/// It prints as rows joined by `/`, such as `x../.o./...`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    marks: BySeat<CellSet>,
    turn: Mark,
    outcome: Option<Outcome>,
}

impl Position {
    /// The empty board.
    pub fn new(board: Board) -> Self {
        Self::from_parts(board, BySeat::default(), None)
    }

    /// For callers that already know the parts to be legal.
    pub(crate) fn from_parts(
        board: Board,
        marks: BySeat<CellSet>,
        outcome: Option<Outcome>,
    ) -> Self {
        let turn = Mark::at_ply((marks[Mark::X] | marks[Mark::O]).len());
        Self { board, marks, turn, outcome }
    }

    /// The position with these marks, or the reason why no game reaches it.
    pub(crate) fn from_marks(board: Board, marks: BySeat<CellSet>) -> Result<Self, String> {
        let [xs, os] = marks.0.map(CellSet::len);
        if xs != os && xs != os + 1 {
            return Err(format!(
                "X has {xs} marks and O has {os}, but X moves first and they take turns"
            ));
        }
        let mut position = Self::from_parts(board, marks, None);
        let (next, last) = (position.turn, position.turn.other());
        let [next_has_line, last_has_line] =
            [next, last].map(|mark| position.lines_of(mark).next().is_some());
        if next_has_line && last_has_line {
            return Err("both players have a line, but the first line ends the game".into());
        }
        if next_has_line {
            return Err(format!("{last} has moved after {next} completed a line"));
        }
        if position.lines_of(last).fold(board.cells(), |shared, line| shared & line).is_empty() {
            return Err(format!("{last} has lines that no single last move completes"));
        }
        position.outcome = position.outcome_if(last_has_line);
        Ok(position)
    }

    /// The position after these moves from the empty board.
    pub fn after(board: Board, moves: &[Cell]) -> Result<Self> {
        moves.iter().try_fold(Self::new(board), |position, &cell| position.try_play(cell))
    }

    /// The board that the position is on.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The player to move.
    pub fn turn(&self) -> Mark {
        self.turn
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The cells that hold `mark`.
    pub fn marks(&self, mark: Mark) -> CellSet {
        self.marks[mark]
    }

    /// The mark in `cell`, if there is one.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.marks[mark].contains(cell))
    }

    /// The cells that hold no mark.
    pub fn free(&self) -> CellSet {
        self.board.cells() - self.marks[Mark::X] - self.marks[Mark::O]
    }

    /// The free cells that would complete a line for `mark`.
    pub fn winning_cells(&self, mark: Mark) -> CellSet {
        self.gaps(mark).filter(|gap| gap.len() == 1).fold(CellSet::EMPTY, |all, gap| all | gap)
    }

    /// The position after a move, or why the move is illegal.
    pub fn try_play(&self, cell: Cell) -> Result<Self> {
        if self.outcome.is_some() {
            Err(usage!("cell {cell} is played after the game has ended"))
        } else if !self.board.cells().contains(cell) {
            Err(usage!("there is no cell {cell} on {}", self.board))
        } else if !self.free().contains(cell) {
            Err(usage!("cell {} is taken", self.board.cell_name(cell)))
        } else {
            Ok(self.play(cell))
        }
    }

    /// The position after a move that the caller knows to be legal.
    pub(crate) fn play(&self, cell: Cell) -> Self {
        debug_assert!(self.outcome.is_none() && self.free().contains(cell));
        let mine = self.marks[self.turn].with(cell);
        let mut next = Self { turn: self.turn.other(), ..*self };
        next.marks[self.turn] = mine;
        next.outcome = next.outcome_if(self.board.has_line_through(cell, mine));
        next
    }

    /// How the game ends if both players move at random from here.
    pub(crate) fn random_playout(&self, rng: &mut Rng) -> Outcome {
        if let Some(outcome) = self.outcome {
            return outcome;
        }
        let mut free = Vec::with_capacity(self.board.area());
        free.extend(self.free().iter());
        let (mut turn, mut marks) = (self.turn, self.marks);
        while !free.is_empty() {
            let cell = free.swap_remove(rng.random_range(0..free.len() as u32) as usize);
            marks[turn] = marks[turn].with(cell);
            if self.board.has_line_through(cell, marks[turn]) {
                return Outcome::Win(turn);
            }
            turn = turn.other();
        }
        Outcome::Draw
    }

    pub(crate) fn all_marks(&self) -> BySeat<CellSet> {
        self.marks
    }

    /// For each line that `mark` can still complete, the cells that it lacks.
    pub(crate) fn gaps(&self, mark: Mark) -> impl Iterator<Item = CellSet> {
        let (mine, theirs) = (self.marks[mark], self.marks[mark.other()]);
        let open = self.board.lines().iter().filter(move |&&line| (line & theirs).is_empty());
        open.map(move |&line| line - mine)
    }

    /// The lines that `mark` has completed.
    pub(crate) fn lines_of(&self, mark: Mark) -> impl Iterator<Item = CellSet> {
        let marks = self.marks[mark];
        self.board.lines().iter().copied().filter(move |&line| (line - marks).is_empty())
    }

    fn outcome_if(&self, last_mover_has_line: bool) -> Option<Outcome> {
        if last_mover_has_line {
            Some(Outcome::Win(self.turn.other()))
        } else {
            self.free().is_empty().then_some(Outcome::Draw)
        }
    }
}
