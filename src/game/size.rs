//! How many positions a board has, which decides what can be done on it and many defaults.

use super::{Board, Graph, MOST_CELLS};

/// K in a row is sized by its cells, so that nothing has to be listed: a cell has three states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    /// Up to 3⁹ positions, as on 3×3.
    Tiny,
    /// Up to 3¹², as on 4×3. They are listed and solved in a moment.
    Quick,
    /// Few enough to list, as on 4×4.
    Slow,
    /// Too many to list.
    Large,
}

impl Board {
    /// Whether its positions can be listed, so that every answer about it is exact.
    pub fn is_small(self) -> bool {
        self.rules().map_or(self.area() <= MOST_CELLS, |rules| rules.is_small())
    }

    pub(crate) fn size(self) -> Size {
        if !self.is_small() {
            return Size::Large;
        }
        let most_positions = match self.rules() {
            None => 3usize.pow(self.area() as u32),
            Some(_) => Graph::of(self).map_or(usize::MAX, Graph::len),
        };
        match most_positions {
            ..=19_683 => Size::Tiny,
            19_684..=531_441 => Size::Quick,
            _ => Size::Slow,
        }
    }
}
