//! The rules that a board can have, and all that follows from them. Other code asks these
//! questions, and does not match on the rule.

use super::{Board, CellSet};

/// Which moves are legal, and what a line is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// A mark goes in any free cell, and whoever completes a line wins.
    #[default]
    Freestyle,
    /// Whoever completes a line loses.
    Misere,
    /// A mark falls to the lowest free cell of its column, as in Connect Four.
    Gravity,
}

impl Rule {
    pub(crate) const ALL: [Self; 3] = [Self::Freestyle, Self::Misere, Self::Gravity];

    /// What follows the size in a board's name.
    pub(crate) fn name(self) -> &'static str {
        ["freestyle", "misere", "gravity"][self as usize]
    }
}

impl Board {
    /// Whether one more mark can never harm its owner. Threat search, zones and pairings rest on it.
    #[inline(always)]
    pub(crate) fn marks_never_hurt(self) -> bool {
        self.rule() == Rule::Freestyle
    }

    /// Whether a line wins for its maker. If not, it loses.
    #[inline(always)]
    pub(crate) fn line_wins(self) -> bool {
        self.rule() != Rule::Misere
    }

    /// Whether marks fall, so that a move is the choice of a column.
    #[inline(always)]
    pub(crate) fn has_gravity(self) -> bool {
        self.rule() == Rule::Gravity
    }

    /// Whether another board is the same game, whatever its size.
    pub(crate) fn differs_only_in_size(self, other: Self) -> bool {
        (self.k(), self.rule()) == (other.k(), other.rule())
    }

    /// Whether a list this long has an item for each move: for each cell or, under gravity, each column.
    pub(crate) fn has_a_move_for_each_of(self, items: usize) -> bool {
        items == self.area() || self.has_gravity() && items == self.width()
    }

    /// Those of a position's free cells in which a mark may be put.
    #[inline(always)]
    pub(super) fn playable(self, free: CellSet) -> CellSet {
        if self.has_gravity() { free - free.earlier(self.width()) } else { free }
    }

    /// What a line is worth, such as "3 in a row wins".
    pub(crate) fn rule_in_short(self) -> String {
        format!("{} in a row {}", self.k(), if self.line_wins() { "wins" } else { "loses" })
    }

    /// The rule in full sentences.
    pub(crate) fn rule_in_words(self) -> String {
        let falling = if self.has_gravity() {
            "A mark falls to the lowest free cell of its column. "
        } else {
            ""
        };
        let (k, result) = (self.k(), if self.line_wins() { "wins" } else { "loses" });
        format!(
            "{falling}Whoever first has {k} or more in a row {result}: across, down or diagonally."
        )
    }
}
