//! Can a player be beaten, on a board of any size? Only its own moves are followed, against every
//! reply, so this works where the positions are far too many to list.

pub mod search;
pub mod target;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use serde::Serialize;

use self::search::CounterexampleSearch;
use self::target::Target;
use crate::error::{Result, usage};
use crate::game::{Board, BySeat, Cell, Mark, Outcome, Position};
use crate::parallel;
use crate::player::{Player, check_board};
use crate::search::Stop;
use crate::solve::prover::Prover;

/// The effort to find out whether a seat loses whoever takes it.
const EFFORT_ON_THE_BOARD: u64 = 10_000;

/// What came of following a player's moves against every reply.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hunt {
    /// The seed with which a player that searches began each move. The verdicts hold for it alone.
    pub seed: Option<u64>,
    /// False for a program whose answers were seen to vary. Nothing can be proven about it.
    pub exact: bool,
    /// How the player holds up when it moves first.
    pub as_x: SeatHunt,
    /// How it holds up when it moves second.
    pub as_o: SeatHunt,
}

/// What came of it in one seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatHunt {
    /// The worst that can happen to the player, as far as that is known.
    pub verdict: Verdict,
    /// The moves of a game that it can lose.
    pub losing_line: Option<Vec<Cell>>,
    /// Whether this seat is known to lose even under best play.
    pub lost_by_force: bool,
    /// If the verdict is unknown: no opponent wins with so many moves of its own, or fewer.
    pub safe_for_moves: Option<u8>,
    /// If it is safe: whether a game was found that it does not win.
    pub can_be_held: bool,
    /// How often the player was asked for its move.
    pub positions: u64,
}

/// The worst that can happen to a player in one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// There is a game that it loses.
    Loses,
    /// It is proven never to lose.
    Safe,
    /// It is proven always to win.
    Wins,
    /// The budget ran out first.
    Unknown,
}

impl Verdict {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Loses => "loses",
            Self::Safe => "safe",
            Self::Wins => "wins",
            Self::Unknown => "unknown",
        }
    }
}

/// When a hunt gives up. A limit on positions alone makes it repeatable.
#[derive(Clone, Copy)]
pub struct HuntLimits {
    pub time: Duration,
    /// For each seat.
    pub positions: u64,
}

impl HuntLimits {
    pub fn time(time: Duration) -> Self {
        Self { time, positions: u64::MAX }
    }
}

impl Hunt {
    pub(crate) fn of(
        player: &Player,
        board: Board,
        limits: HuntLimits,
        seed: u64,
        stop: &Stop,
    ) -> Result<Self> {
        check_board(player.board(), board)?;
        if player.goes_by_the_clock() {
            return Err(usage!(
                "`{}` searches by the clock, so its moves do not repeat; give it a number of simulations, as in zero@100",
                player.name
            ));
        }
        let value = Prover::new(EFFORT_ON_THE_BOARD, stop).value(&Position::new(board));
        let in_seat = |seat: Mark, time: Duration| -> Result<(SeatHunt, bool)> {
            let mut target = Target::new(player, seat, seed, HuntLimits { time, ..limits }, stop);
            let hunt = CounterexampleSearch::new(&mut target, board).run()?;
            Ok((
                SeatHunt { lost_by_force: value == Some(Outcome::Win(seat.other())), ..hunt },
                target.has_wavered,
            ))
        };
        // A program has one game in hand at a time.
        let ((as_x, x_wavered), (as_o, o_wavered)) = if player.is_program() {
            let started = Instant::now();
            let as_x = in_seat(Mark::X, limits.time / 2)?;
            (as_x, in_seat(Mark::O, limits.time.saturating_sub(started.elapsed()))?)
        } else {
            let (as_x, as_o) =
                parallel::join(|| in_seat(Mark::X, limits.time), || in_seat(Mark::O, limits.time));
            (as_x?, as_o?)
        };
        let exact = !x_wavered && !o_wavered;
        let [as_x, as_o] = [as_x, as_o].map(|hunt| match hunt.verdict {
            verdict if exact || verdict == Verdict::Loses => hunt,
            _ => SeatHunt { verdict: Verdict::Unknown, safe_for_moves: None, ..hunt },
        });
        Ok(Self { seed: player.searches().then_some(seed), exact, as_x, as_o })
    }

    /// What came of it in one seat.
    pub fn seat(&self, seat: Mark) -> &SeatHunt {
        BySeat([&self.as_x, &self.as_o])[seat]
    }

    /// Whether it cannot lose in any seat that the game does not lose by force, if that is known.
    pub fn is_unbeatable(&self) -> Option<bool> {
        let has = |verdict| {
            [&self.as_x, &self.as_o]
                .iter()
                .any(|seat| !seat.lost_by_force && seat.verdict == verdict)
        };
        if has(Verdict::Loses) { Some(false) } else { (!has(Verdict::Unknown)).then_some(true) }
    }
}

/// Looks for a game that a player loses, on any board, or else for a proof that there is none.
/// A player that searches begins each move with this `seed`.
///
/// ```
/// use std::time::Duration;
///
/// let board = "5x5k4".parse()?;
/// let found = noughts::hunt(&noughts::player("expert", board)?, board, Duration::from_secs(60), 1)?;
/// assert_eq!(found.as_x.verdict, noughts::Verdict::Loses);
/// # Ok::<(), noughts::Error>(())
/// ```
pub fn hunt(player: &Player, board: Board, time: Duration, seed: u64) -> Result<Hunt> {
    Hunt::of(player, board, HuntLimits::time(time), seed, &Stop::new())
}
