//! What the search is asked, and what it can answer.

use super::zone::Zone;
use crate::game::{Cell, CellSet};

pub const MOST_ORDER: u8 = 3;

/// Which of the attacker's moves are tried. Every defence always is.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Everything,
    /// Up to so many moves, each a threat. One of order 1 would complete a line if the defender
    /// passed. One of a higher order would then win by threats of the order below.
    Threats {
        order: u8,
        moves: u8,
    },
}

#[derive(Clone, Copy)]
pub enum Answer {
    /// The attacker wins. If it is to move, then by this move.
    Wins(Option<Cell>, Zone),
    /// It does not, even if it were given every free cell but these.
    Holds(CellSet),
    /// It has no win within the reach.
    Open,
}
