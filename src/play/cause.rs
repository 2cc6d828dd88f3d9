//! Why a game was lost.

use std::time::Duration;

use crate::game::{Cell, Game, Mark, Outcome};
use crate::judge::review::{Critique, GameAnalysis, Mistake, TurningPoint};
use crate::report::analysis::turning_point;
use crate::report::boards::blame;
use crate::solve::Oracle;
use crate::stop::Stop;

/// The time to find out, on a board that is too large to solve at once.
const TIME: Duration = Duration::from_secs(1);

pub enum Cause {
    Move(Mistake),
    /// Where nothing is proven, the network's opinion.
    Turn(TurningPoint),
    /// The loser never had a chance against this seat.
    Forced(Mark),
    Unknown,
}

impl Cause {
    pub fn find(game: &Game, winner: Mark, stop: &Stop) -> Self {
        let mut oracle = Oracle::for_position(game.position(), stop);
        let critique =
            oracle.deepen(TIME, |oracle| Critique::by(oracle, game), Critique::is_complete);
        // A game that was resigned need not have been lost.
        let is_lost = oracle.value(game.position()) == Some(Outcome::Win(winner));
        let otherwise =
            if is_lost && critique.is_complete() { Self::Forced(winner) } else { Self::Unknown };
        let losing_move = critique.losing_move(winner.other()).filter(|_| is_lost);
        let is_settled = matches!(otherwise, Self::Forced(_))
            || losing_move.as_ref().is_some_and(|one| one.proven);
        let analysis =
            (!is_settled).then(|| GameAnalysis::of(game, Mark::X, 2 * TIME, stop).ok()?);
        let turn = analysis.flatten().and_then(|analysis| analysis.downfall(winner.other()));
        turn.map(Self::Turn).or(losing_move.map(Self::Move)).unwrap_or(otherwise)
    }

    /// The move that is to blame.
    pub fn cell(&self) -> Option<Cell> {
        match self {
            Self::Move(Mistake { played, .. }) | Self::Turn(TurningPoint { played, .. }) => {
                Some(*played)
            }
            Self::Forced(_) | Self::Unknown => None,
        }
    }

    pub fn text(&self, label: impl Fn(Cell) -> String) -> Option<String> {
        match self {
            Self::Move(mistake) => Some(blame(mistake, label)),
            Self::Turn(point) => Some(turning_point(point, label)),
            Self::Forced(winner) => Some(format!("On this board {winner} can always force a win.")),
            Self::Unknown => None,
        }
    }
}
