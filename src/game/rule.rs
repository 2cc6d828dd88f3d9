//! The rules that a board can have, and all that follows from them. Other code asks these
//! questions, and does not match on the rule.

use std::ops::Deref;

use super::{Board, CellSet, Mark};
use crate::error::{Result, usage};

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
    /// Only a line of exactly `k` wins. A longer one, an overline, does not.
    Exact,
    /// X wins only by exactly `k`, and may not make an overline, a double four or a double three
    /// unless the same move wins. O has no such limits.
    Renju,
    /// The game is not k in a row, but has [`Rules`](super::Rules) of its own.
    Other,
}

/// A board that is known to be k in a row. Whatever needs lines asks for one.
#[derive(Clone, Copy)]
pub(crate) struct KInARow(Board);

impl Deref for KInARow {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.0
    }
}

impl Rule {
    /// Those of k in a row.
    pub(crate) const ALL: [Self; 5] =
        [Self::Freestyle, Self::Misere, Self::Gravity, Self::Exact, Self::Renju];

    /// What follows the size in a board's name.
    pub(crate) fn name(self) -> &'static str {
        ["freestyle", "misere", "gravity", "exact", "renju", "other"][self as usize]
    }

    #[inline(always)]
    pub(super) fn counts_overlines(self, mark: Mark) -> bool {
        !matches!((self, mark), (Self::Exact, _) | (Self::Renju, Mark::X))
    }

    /// The rule with this number in the Gomocup protocol and in its managers' records.
    pub(crate) fn from_gomocup(number: u64) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.gomocup_number() == Some(number))
    }

    pub(crate) fn gomocup_number(self) -> Option<u64> {
        [Some(0), None, None, Some(1), Some(4), None][self as usize]
    }
}

impl Board {
    /// Whether it is k in a row.
    #[inline(always)]
    pub(crate) fn has_lines(self) -> bool {
        self.rule() != Rule::Other
    }

    /// The board as k in a row, or else the error which says that `what` needs that.
    pub(crate) fn for_lines(self, what: impl std::fmt::Display) -> Result<KInARow> {
        self.has_lines().then_some(KInARow(self)).ok_or_else(|| {
            usage!("{what} is only for k in a row, and {self} is another game; docs/games.md says what works on every game")
        })
    }

    /// Whether one more mark can never harm its owner. Zones and pairings rest on it.
    #[inline(always)]
    pub(crate) fn marks_never_hurt(self) -> bool {
        self.rule() == Rule::Freestyle
    }

    /// Whether it is a kind of gomoku: marks stay where they are put, and a line wins.
    #[inline(always)]
    pub(crate) fn is_gomoku(self) -> bool {
        matches!(self.rule(), Rule::Freestyle | Rule::Exact | Rule::Renju)
    }

    /// Whether more than `k` in a row are a line for this mark. One in a row always is.
    #[inline(always)]
    pub(crate) fn counts_overlines(self, mark: Mark) -> bool {
        self.rule().counts_overlines(mark) || self.k() == 1
    }

    /// Whether some moves are forbidden to this mark. With two in a row, all would be.
    #[inline(always)]
    pub(crate) fn restricts(self, mark: Mark) -> bool {
        self.rule() == Rule::Renju && mark == Mark::X && self.k() > 2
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

    /// Whether what is learned of lines on one board carries over to another, whatever its size.
    pub(crate) fn is_akin_to(self, other: Self) -> bool {
        self.has_lines()
            && self.k() == other.k()
            && (self.rule() == other.rule() || self.is_gomoku() && other.is_gomoku())
    }

    /// Whether a list this long has an item for each move: for each cell or, under gravity, each column.
    pub(crate) fn has_a_move_for_each_of(self, items: usize) -> bool {
        items == self.area() || self.has_gravity() && items == self.width()
    }

    /// Those of a position's free cells in which a mark would rest.
    #[inline(always)]
    pub(super) fn playable(self, free: CellSet) -> CellSet {
        if self.has_gravity() { free - free.earlier(self.width()) } else { free }
    }

    /// What a line is worth, such as "3 in a row wins".
    pub(crate) fn rule_in_short(self) -> String {
        let k = self.k();
        match self.rule() {
            Rule::Freestyle | Rule::Gravity => format!("{k} in a row wins"),
            Rule::Misere => format!("{k} in a row loses"),
            Rule::Exact => format!("exactly {k} in a row wins"),
            Rule::Renju => format!("{k} in a row wins (renju)"),
            Rule::Other => format!("the game is {self}"),
        }
    }

    /// The rule in full sentences.
    pub(crate) fn rule_in_words(self) -> String {
        let k = self.k();
        let result = if self.line_wins() { "wins" } else { "loses" };
        let line = |length: String| {
            format!("Whoever first has {length} in a row {result}: across, down or diagonally.")
        };
        let [at_least, exactly] = [format!("{k} or more"), format!("exactly {k}")].map(line);
        match self.rule() {
            Rule::Other => match self.rules().map_or("", |rules| rules.about()) {
                "" => format!("The game is {self}."),
                about => about.to_owned(),
            },
            Rule::Freestyle | Rule::Misere => at_least,
            Rule::Gravity => {
                format!("A mark falls to the lowest free cell of its column. {at_least}")
            }
            Rule::Exact => format!("{exactly} A longer row does not win."),
            Rule::Renju if !self.restricts(Mark::X) => format!("{exactly} O also wins with more."),
            Rule::Renju => {
                let threes = (k > 3).then(|| format!(", or two open {}s at once", k - 2));
                format!(
                    "{exactly} O also wins with more. Unless the move wins, X may not make a longer \
                     row, or two {}s at once{}.",
                    k - 1,
                    threes.unwrap_or_default()
                )
            }
        }
    }
}
