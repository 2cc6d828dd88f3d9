//! Rotations and reflections, and the canonical form of a position.

use super::{Cell, CellSet, Mark, Marks, Position, Rule};

/// A rotation or reflection: where it takes each cell.
pub(crate) struct Symmetry(Vec<Cell>);

impl Symmetry {
    /// The 8 symmetries of a square or the 4 of a rectangle, the identity first. Gravity leaves
    /// only the mirror.
    pub(super) fn all(width: usize, height: usize, rule: Rule) -> Vec<Self> {
        let symmetry = |steps: u8| {
            let [mirror, flip, transpose] = [1, 2, 4].map(|bit| steps & bit != 0);
            let image = |index: usize| {
                let column = index % width;
                let row = index / width;
                let column = if mirror { width - 1 - column } else { column };
                let row = if flip { height - 1 - row } else { row };
                let (column, row) = if transpose { (row, column) } else { (column, row) };
                Cell::from_index(row * width + column)
            };
            Self((0..width * height).map(image).collect())
        };
        let count = match rule {
            Rule::Gravity => 2,
            _ if width == height => 8,
            _ => 4,
        };
        (0..count).map(symmetry).collect()
    }

    pub fn cell(&self, cell: Cell) -> Cell {
        self.0[cell.index()]
    }

    #[inline]
    fn marks(&self, position: &Position) -> Marks {
        let mut marks = Marks::default();
        for mark in Mark::BOTH {
            position.marks(mark).for_each(|cell| marks[mark].insert(self.cell(cell)));
        }
        marks
    }

    pub fn cells(&self, cells: CellSet) -> CellSet {
        cells.iter().map(|cell| self.cell(cell)).collect()
    }

    pub fn position(&self, position: &Position) -> Position {
        position.turned(self.marks(position))
    }
}

/// A position turned to its canonical form: the one orientation that all its mirror images share.
pub(crate) struct Canonical {
    pub position: Position,
    /// A bit for each of the board's symmetries that turns the original into `position`.
    turns: u8,
}

impl Canonical {
    /// The canonical form or, without `symmetry`, the position as it stands.
    pub fn new(original: &Position, symmetry: bool) -> Self {
        let mut canonical = Self { position: *original, turns: 1 };
        if !symmetry {
            return canonical;
        }
        for (index, turn) in original.board().symmetries().iter().enumerate().skip(1) {
            let marks = turn.marks(original);
            match marks.cmp(&canonical.position.all_marks()) {
                std::cmp::Ordering::Less => {
                    canonical = Self { position: original.turned(marks), turns: 1 << index }
                }
                std::cmp::Ordering::Equal => canonical.turns |= 1 << index,
                std::cmp::Ordering::Greater => {}
            }
        }
        canonical
    }

    /// Where a cell of the original lies now. Moves that mirror each other get the same cell.
    pub fn cell(&self, original: Cell) -> Cell {
        let symmetries = self.position.board().symmetries();
        let image = |turns: u8| symmetries[turns.trailing_zeros() as usize].cell(original);
        let without_lowest = |&turns: &u8| Some(turns & (turns - 1)).filter(|&rest| rest != 0);
        std::iter::successors(Some(self.turns), without_lowest).map(image).min().unwrap_or(original)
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
