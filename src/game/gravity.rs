//! Falling marks: where one lands, and which stacks of them a game can build.

use rustc_hash::FxHashSet;

use super::{Board, Cell, CellSet, Mark, Marks, Position};

/// Marks that are still in doubt after so many steps are given the benefit of it.
const MOST_UNSTACKINGS: usize = 100_000;

impl Position {
    /// The move that naming `cell` means. Under gravity a cell of the top row, whose number is that
    /// of its column, means the lowest free cell below it. Any other cell means itself.
    pub fn landing(&self, cell: Cell) -> Cell {
        let board = self.board();
        if !board.has_gravity() || cell.index() >= board.width() {
            return cell;
        }
        let column = (0..board.height()).filter_map(|row| board.cell_at(cell.index(), row));
        column.rev().find(|&below| self.free().contains(below)).unwrap_or(cell)
    }

    /// Says why falling marks cannot have come to this, if the last was one of `last_moves`.
    pub(super) fn check_stacking(&self, last_moves: CellSet) -> Result<(), String> {
        let board = self.board();
        let taken = self.board().cells() - self.free();
        if let Some(cell) = (taken & self.free().earlier(board.width())).first() {
            return Err(format!(
                "a mark in column {} has a free cell below it",
                board.cell_name(cell)
            ));
        }
        let last = self.turn().other();
        let seen = &mut FxHashSet::default();
        match can_be_unstacked(board, self.all_marks(), last, last_moves, seen) {
            true => Ok(()),
            false => Err("no order of turns stacks the marks like that".into()),
        }
    }
}

/// Whether all marks can be lifted off by turns, beginning with one of `last`'s among these cells.
fn can_be_unstacked(
    board: Board,
    marks: Marks,
    last: Mark,
    among: CellSet,
    seen: &mut FxHashSet<Marks>,
) -> bool {
    let taken = marks[Mark::X] | marks[Mark::O];
    if taken.is_empty() || seen.len() > MOST_UNSTACKINGS {
        return true;
    }
    let uncovered = taken - taken.later(board.width());
    (uncovered & marks[last] & among).iter().any(|cell| {
        let before = Marks::with(last, marks[last] - cell.into(), marks[last.other()]);
        seen.insert(before) && can_be_unstacked(board, before, last.other(), board.cells(), seen)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::Graph;

    fn read(text: &str) -> Result<String, String> {
        let position = Position::parse(text, "connect-four".parse().unwrap());
        position
            .map(|position| position.to_string()[24..].to_owned())
            .map_err(|error| error.to_string())
    }

    #[test]
    fn columns_and_cells_name_the_same_moves() {
        for text in [
            "4453",
            "4 4 5 3",
            "[4, 4, 5, 3]",
            "44 53",
            "39 32 40 38",
            "d6 d5 e6 c6",
            "1. 4 4 2. 5 3",
        ] {
            assert_eq!(read(text).unwrap(), "......./...o.../..oxx..", "{text}");
        }
    }

    #[test]
    fn a_move_that_cannot_fall_there_is_refused() {
        for (text, why) in [
            ("4444444", "column 4 is full"),
            ("48", "`8` is no column; they run from 1 to 7"),
            ("3340", "`0` is no column"),
            ("d5", "cell 32 has a free cell below it"),
            ("......./......./......./......./...x.../.......", "column 4 has a free cell below"),
            ("......./......./......./......./...x.../...o...", "no order of turns"),
        ] {
            assert!(read(text).unwrap_err().contains(why), "{text}: {:?}", read(text));
        }
    }

    #[test]
    fn just_the_pictures_that_a_game_reaches_are_positions() {
        let board: Board = "4x3-gravity".parse().unwrap();
        let graph = Graph::of(board).unwrap();
        let reached: HashSet<_> = graph.nodes().map(|node| graph.position(node)).collect();
        let sets = || (0..1 << 12).map(CellSet::from_small);
        let apart = itertools::iproduct!(sets(), sets()).filter(|&(x, o)| (x & o).is_empty());
        let read = apart.filter_map(|(x, o)| {
            Position::from_marks(board, Marks::with(Mark::X, x, o), Mark::X).ok()
        });
        assert_eq!(read.collect::<HashSet<_>>(), reached);
    }
}
