//! Why a game was lost.

use std::time::Duration;

use crate::game::{Cell, Game, Mark};
use crate::judge::review::{Critique, Mistake};
use crate::report::boards::blame;
use crate::search::Stop;
use crate::solve::Oracle;

/// The time to find out, on a board that is too large to solve at once.
const TIME: Duration = Duration::from_secs(1);

pub enum Cause {
    Move(Mistake),
    /// The loser never had a chance against this seat.
    Forced(Mark),
    Unknown,
}

impl Cause {
    pub fn find(game: &Game, winner: Mark, stop: &Stop) -> Self {
        let mut oracle = Oracle::for_position(game.position(), stop);
        let critique =
            oracle.deepen(TIME, |oracle| Critique::by(oracle, game), Critique::is_complete);
        let otherwise = if critique.is_complete() { Self::Forced(winner) } else { Self::Unknown };
        critique.losing_move(winner.other()).map_or(otherwise, Self::Move)
    }

    pub fn text(&self, label: impl Fn(Cell) -> String) -> Option<String> {
        match self {
            Self::Move(mistake) => Some(blame(mistake, label)),
            Self::Forced(winner) => Some(format!("On this board {winner} can always force a win.")),
            Self::Unknown => None,
        }
    }
}
