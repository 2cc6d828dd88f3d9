//! Whether a move is legal, and the words for why it is not.

use itertools::Itertools;

use super::{Cell, Mark, Position};
use crate::error::{Error, Result, usage};

/// A refusal lists the legal moves if there are at most so many.
const MOST_MOVES_NAMED: usize = 12;

impl Position {
    /// Says why a move is illegal, if it is.
    #[inline]
    pub(super) fn check(&self, cell: Cell) -> Result<()> {
        if !self.board().has_lines() {
            return if self.legal().contains(cell) { Ok(()) } else { Err(self.refusal(cell)) };
        }
        let is_legal = self.outcome().is_none()
            && cell.index() < self.board().area()
            && !self.marks(Mark::X).contains(cell)
            && !self.marks(Mark::O).contains(cell)
            && (!self.board().has_gravity() || self.has_support(cell))
            && (!self.board().restricts(self.turn()) || self.foul(cell).is_none());
        if is_legal { Ok(()) } else { Err(self.refusal(cell)) }
    }

    fn has_support(&self, cell: Cell) -> bool {
        let below = cell.index() + self.board().width();
        below >= self.board().area() || self.mark_at(Cell::from_index(below)).is_some()
    }

    #[cold]
    fn refusal(&self, cell: Cell) -> Error {
        if self.outcome().is_some() {
            let is_on_the_board = self.board().cells().contains(cell);
            let name =
                if is_on_the_board { self.board().cell_name(cell) } else { cell.to_string() };
            usage!("{} {name} is played after the game has ended", self.board().move_noun())
        } else if !self.board().cells().contains(cell) {
            usage!(
                "there is no {} {cell} on {}",
                if self.board().grid().is_some() { "cell" } else { "move" },
                self.board()
            )
        } else if let Some(obstacle) = self.obstacle(cell) {
            usage!("{obstacle}")
        } else if !self.board().has_gravity() {
            usage!("cell {} is taken", self.board().cell_name(cell))
        } else if cell.index() < self.board().width() {
            usage!("column {cell} is full")
        } else {
            usage!("cell {cell} is taken")
        }
    }

    /// Why the mover may not play in a cell although it is free, if that is so.
    pub(crate) fn obstacle(&self, cell: Cell) -> Option<String> {
        if !self.board().has_lines() {
            let is_illegal = self.board().cells().contains(cell) && !self.legal().contains(cell);
            is_illegal.then(|| {
                let legal = self.legal().iter().map(|cell| self.board().cell_name(cell));
                let choices = match self.legal().len() {
                    1..=MOST_MOVES_NAMED => format!("; choose from {}", legal.format(" ")),
                    _ => String::new(),
                };
                format!("{} is not a legal move{choices}", self.board().cell_name(cell))
            })
        } else if !self.free().contains(cell) {
            None
        } else if let Some(foul) = self.foul(cell) {
            Some(format!("{} is forbidden, as it makes {foul}", self.board().cell_name(cell)))
        } else {
            let is_afloat = self.board().has_gravity() && !self.has_support(cell);
            is_afloat.then(|| format!("cell {cell} has a free cell below it"))
        }
    }
}
