//! The two seats, and how a game can end.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize, Serializer};

/// A player's mark, which is also their seat. X moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// The first player.
    X,
    /// The second player.
    O,
}

impl Mark {
    /// What a file in which `opener` moves first calls this seat.
    pub(crate) fn opened_by(self, opener: Self) -> Self {
        if self == Self::X { opener } else { opener.other() }
    }

    /// Both marks, in the order of play.
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The opponent's mark.
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// The mark that makes move number `ply`, counted from 0, where the players alternate.
    pub(crate) fn at_ply(ply: usize) -> Self {
        Self::BOTH[ply % 2]
    }

    /// The letter that files use.
    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::O => "o",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// This player has won.
    Win(Mark),
    /// Nobody has.
    Draw,
}

impl Outcome {
    /// The winner, unless the game was drawn.
    pub fn winner(self) -> Option<Mark> {
        match self {
            Self::Win(mark) => Some(mark),
            Self::Draw => None,
        }
    }

    /// 1 if `seat` won, −1 if it lost, 0 for a draw.
    pub fn score(self, seat: Mark) -> i8 {
        self.winner().map_or(0, |winner| if winner == seat { 1 } else { -1 })
    }

    /// The same outcome in a file in which `opener` moves first.
    pub(crate) fn opened_by(self, opener: Mark) -> Self {
        self.winner().map_or(self, |winner| Self::Win(winner.opened_by(opener)))
    }

    /// The word that game logs use.
    pub(crate) fn word(self) -> &'static str {
        self.winner().map_or("draw", Mark::letter)
    }

    /// For `serialize_with`: that word, or null.
    pub(crate) fn serialize_word<S: Serializer>(
        outcome: &Option<Self>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        outcome.map(Self::word).serialize(serializer)
    }

    /// The outcome as `seat` would put it.
    pub(crate) fn seen_by(self, seat: Mark) -> &'static str {
        self.winner().map_or("draw", |winner| if winner == seat { "win" } else { "loss" })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(mark) => write!(f, "{mark} wins"),
            Self::Draw => write!(f, "a draw"),
        }
    }
}

/// One value for X and one for O.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub(crate) struct BySeat<T>(pub [T; 2]);

impl<T> BySeat<T> {
    #[inline]
    pub fn from_fn(mut value: impl FnMut(Mark) -> T) -> Self {
        Self([value(Mark::X), value(Mark::O)])
    }

    /// `mine` in `seat`, and `theirs` in the other.
    pub fn with(seat: Mark, mine: T, theirs: T) -> Self {
        Self(if seat == Mark::X { [mine, theirs] } else { [theirs, mine] })
    }
}

impl<T> Index<Mark> for BySeat<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        &self.0[mark as usize]
    }
}

impl<T> IndexMut<Mark> for BySeat<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        &mut self.0[mark as usize]
    }
}
