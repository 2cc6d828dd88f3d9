//! Rotations and reflections, and the canonical form of a position.

use std::cmp::Ordering;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::{Cell, CellSet, Mark, Marks, Position};

/// A way to turn a game, such as a rotation or a reflection: where it takes each move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(Vec<Cell>);

impl Symmetry {
    /// It takes the move with index 0 to the first of these indices, and so on. Later moves, such as a
    /// pass, stay as they are.
    pub fn new(images: impl IntoIterator<Item = usize>) -> Self {
        Self(images.into_iter().map(Cell::new).collect())
    }

    /// Where it takes a cell.
    #[inline(always)]
    pub fn cell(&self, cell: Cell) -> Cell {
        self.0.get(cell.index()).copied().unwrap_or(cell)
    }

    /// Where it takes some cells.
    pub fn cells(&self, cells: CellSet) -> CellSet {
        let mut images = CellSet::EMPTY;
        cells.for_each(|cell| images.insert(self.cell(cell)));
        images
    }

    /// The same, written out for at least so many moves.
    pub(super) fn over(mut self, actions: usize) -> Self {
        self.0.extend((self.0.len()..actions).map(Cell::from_index));
        self
    }

    /// Whether it only reorders the first so many moves.
    pub(super) fn permutes(&self, actions: usize) -> bool {
        self.0.iter().map(|cell| cell.index()).sorted().eq(0..actions)
    }

    #[inline]
    pub(crate) fn position(&self, position: &Position) -> Position {
        if let Some(rules) = position.board().rules() {
            let state = rules.turned(&position.state(), self);
            return Position::of_state(position.board(), state, position.outcome());
        }
        let mut marks = Marks::default();
        for mark in Mark::BOTH {
            position.marks(mark).for_each(|cell| marks[mark].insert(self.cell(cell)));
        }
        position.turned(marks)
    }
}

/// A position turned to its canonical form: the one orientation that all its mirror images share.
pub(crate) struct Canonical {
    pub position: Position,
    /// The indices of those of the board's symmetries that turn the original into `position`.
    turns: SmallVec<[u8; 8]>,
}

impl Canonical {
    /// The canonical form or, without `symmetry`, the position as it stands.
    pub fn new(original: &Position, symmetry: bool) -> Self {
        let mut canonical = Self { position: *original, turns: smallvec![0] };
        if !symmetry {
            return canonical;
        }
        for (index, turn) in original.board().symmetries().iter().enumerate().skip(1) {
            let image = turn.position(original);
            match image.order().cmp(&canonical.position.order()) {
                Ordering::Less => {
                    canonical = Self { position: image, turns: smallvec![index as u8] }
                }
                Ordering::Equal => canonical.turns.push(index as u8),
                Ordering::Greater => {}
            }
        }
        canonical
    }

    /// Where a cell of the original lies now. Moves that mirror each other get the same cell.
    pub fn cell(&self, original: Cell) -> Cell {
        let symmetries = self.position.board().symmetries();
        let images = self.turns.iter().map(|&turn| symmetries[usize::from(turn)].cell(original));
        images.min().unwrap_or(original)
    }

    /// Each legal move of the `original`, with what `read` gives for its index here.
    pub fn of_legal_moves<T>(
        &self,
        original: &Position,
        read: impl Fn(usize) -> T,
    ) -> Vec<(Cell, T)> {
        original.legal().iter().map(|cell| (cell, read(self.cell(cell).index()))).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, unfinished_position};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn mirror_images_share_their_canonical_form_and_their_moves(position in unfinished_position()) {
            let board = position.board();
            let canonical = Canonical::new(&position, true);
            for turn in board.symmetries() {
                prop_assert!(board.lines().iter().all(|&line| board.lines().contains(&turn.cells(line))));
                let image = Canonical::new(&turn.position(&position), true);
                prop_assert_eq!(image.position, canonical.position);
                for cell in position.free().iter() {
                    prop_assert_eq!(image.cell(turn.cell(cell)), canonical.cell(cell));
                    prop_assert!(canonical.position.free().contains(canonical.cell(cell)));
                }
            }
        }
    }
}
