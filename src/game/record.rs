//! A game: its moves, and the position that they lead to.

use super::{Board, BySeat, Cell, Mark, Outcome, Position};
use crate::error::Result;

/// Legal moves from the start on. The game need not be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    moves: Vec<Cell>,
    position: Position,
}

/// A game that two players have finished, if only by a forfeit.
#[derive(Clone, Copy)]
pub(crate) struct PlayedGame<'a> {
    pub names: BySeat<&'a str>,
    pub game: &'a Game,
    pub outcome: Outcome,
}

/// How a recorded game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    /// By the rules.
    Played(Outcome),
    /// Before that, by the record's word. It may not tell who won.
    Declared {
        outcome: Option<Outcome>,
        how: &'static str,
    },
    Unfinished,
}

impl Ending {
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Played(outcome) => Some(outcome),
            Self::Declared { outcome, .. } => outcome,
            Self::Unfinished => None,
        }
    }
}

impl Game {
    /// A game with no moves yet.
    pub fn new(board: Board) -> Self {
        Self { moves: Vec::new(), position: Position::new(board) }
    }

    /// The game with these moves, or why one of them is illegal.
    pub fn from_moves(board: Board, moves: &[Cell]) -> Result<Self> {
        Ok(Self { moves: moves.to_vec(), position: Position::after(board, moves)? })
    }

    /// The moves in order. X made the first.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Where the game stands now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How the game ended, or `None` if it is unfinished.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    /// Each move, with the position in which it was made.
    pub fn steps(&self) -> impl Iterator<Item = (Position, Cell)> {
        self.moves.iter().scan(Position::new(self.position.board()), |position, &cell| {
            Some((std::mem::replace(position, position.play(cell)), cell))
        })
    }

    /// The [`steps`](Self::steps) of one seat.
    pub fn steps_of(&self, seat: Mark) -> impl Iterator<Item = (Position, Cell)> {
        self.steps().filter(move |(position, _)| position.turn() == seat)
    }

    /// The player of each move.
    pub(crate) fn movers(&self) -> impl Iterator<Item = Mark> {
        self.steps().map(|(position, _)| position.turn())
    }

    /// How many moves one seat has made.
    pub(crate) fn moves_by(&self, seat: Mark) -> usize {
        match self.position.board().has_lines() {
            true => (self.moves.len() + usize::from(seat == Mark::X)) / 2,
            false => self.steps_of(seat).count(),
        }
    }

    /// Adds a move, or says why it is illegal.
    #[inline(always)]
    pub fn play(&mut self, cell: Cell) -> Result<()> {
        self.position.check(cell)?;
        self.position.advance(cell);
        self.moves.push(cell);
        Ok(())
    }

    /// Keeps only the first so many moves.
    pub(crate) fn take_back_to(&mut self, moves: usize) {
        self.moves.truncate(moves);
        self.position = Position::new(self.position.board());
        self.moves.iter().for_each(|&cell| self.position.advance(cell));
    }

    /// The one game loop: asks `mover` for each move until the game is over.
    #[inline]
    pub(crate) fn play_out(
        &mut self,
        mut mover: impl FnMut(&Position) -> Result<Cell>,
    ) -> Result<Outcome> {
        loop {
            if let Some(outcome) = self.outcome() {
                return Ok(outcome);
            }
            self.play(mover(&self.position)?)?;
        }
    }
}
