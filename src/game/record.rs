//! A game: its moves, and the positions that they pass through.

use super::{Board, Cell, Mark, Outcome, Position};
use crate::error::Result;

/// Legal moves from the empty board on. The game need not be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    moves: Vec<Cell>,
    /// The position before each move, and then the one after the last.
    positions: Vec<Position>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(board: Board) -> Self {
        Self { moves: Vec::new(), positions: vec![Position::new(board)] }
    }

    /// The game with these moves, or why one of them is illegal.
    pub fn from_moves(board: Board, moves: &[Cell]) -> Result<Self> {
        let mut game = Self::new(board);
        moves.iter().try_for_each(|&cell| game.play(cell)).map(|()| game)
    }

    /// The moves in order. X made the first.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The position before each move, and then the one after the last.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Where the game stands now.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// How the game ended, or `None` if it is unfinished.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome()
    }

    /// Each move of one seat, with the position in which it was made.
    pub fn moves_of(
        &self,
        seat: Mark,
    ) -> impl DoubleEndedIterator<Item = (Position, Cell)> + ExactSizeIterator {
        let plies = (seat as usize..self.moves.len()).step_by(2);
        plies.map(|ply| (self.positions[ply], self.moves[ply]))
    }

    /// Adds a move, or says why it is illegal.
    #[inline]
    pub fn play(&mut self, cell: Cell) -> Result<()> {
        let next = self.position().try_play(cell)?;
        self.positions.push(next);
        self.moves.push(cell);
        Ok(())
    }

    /// Takes back all but the first `length` moves.
    pub(crate) fn truncate(&mut self, length: usize) {
        self.moves.truncate(length);
        self.positions.truncate(length + 1);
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
            let cell = mover(self.position())?;
            self.play(cell)?;
        }
    }
}
