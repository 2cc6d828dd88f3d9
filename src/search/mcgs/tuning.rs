//! What differs between the short searches of self-play and the long ones of a gomoku match.

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tuning {
    /// For self-play, and for every board that is no gomoku.
    #[default]
    Plain,
    /// Tuned by paired games of freestyle on 15×15.
    GomokuMatch,
}

impl Tuning {
    /// An edge's weight in the value of its node: visits^1.5, or in a match visits^1.25. The mover will pick
    /// a good move, so the most visited should count for more than in a plain mean.
    #[inline(always)]
    pub fn edge_weight(self, visits: f32) -> f32 {
        match self {
            Self::Plain => visits * visits.sqrt(),
            Self::GomokuMatch => visits * visits.sqrt().sqrt(),
        }
    }

    /// The positions that a search by threats may look at from a node with so many visits: one for every
    /// two visits, or in a match for every three.
    #[inline(always)]
    pub fn vct_budget(self, visits: u32) -> u32 {
        match self {
            Self::Plain => visits / 2,
            Self::GomokuMatch => visits / 3,
        }
    }

    /// How far the choice of a move follows its value, and not only its visits.
    pub fn value_trust(self) -> f32 {
        match self {
            Self::Plain => 0.0,
            Self::GomokuMatch => 15.0,
        }
    }

    pub fn uses_correction_history(self) -> bool {
        self == Self::GomokuMatch
    }
}
