//! Can a player be beaten, on a board of any size? Only its own moves are followed, against every
//! reply, so this works where the positions are far too many to list.

mod promising;
pub mod search;
pub mod target;
#[cfg(test)]
mod tests;
mod verdict;

use std::time::Duration;

use serde::Serialize;

use self::search::CounterexampleSearch;
use self::target::Target;
use crate::error::{Result, usage};
use crate::game::{Board, BySeat, Mark, Outcome, Position};
use crate::judge::Variation;
use crate::parallel;
use crate::player::Player;
use crate::solve::{Prover, Solver};
use crate::stop::Stop;

pub use self::target::HuntLimits;
pub use self::verdict::{SeatHunt, Verdict};

/// The node budget to find out whether a seat loses whoever takes it.
const NODE_BUDGET_ON_THE_BOARD: u64 = 10_000;

/// What came of following a player's moves against every reply.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hunt {
    /// The seed with which a player that searches began each move. The verdicts hold for it alone.
    pub seed: Option<u64>,
    /// False for a program whose answers vary, or come from dice. Nothing can be proven about it.
    pub exact: bool,
    pub(crate) variation: Variation,
    /// How the player holds up when it moves first.
    #[serde(skip_serializing_if = "SeatHunt::is_left_out")]
    pub as_x: SeatHunt,
    /// How it holds up when it moves second.
    #[serde(skip_serializing_if = "SeatHunt::is_left_out")]
    pub as_o: SeatHunt,
}

impl Hunt {
    pub(crate) fn of(player: &Player, board: Board, limits: HuntLimits<'_>) -> Result<Self> {
        player.check_board(board)?;
        if player.goes_by_the_clock() {
            return Err(usage!(
                "`{}` searches by the clock, so its moves do not repeat; give it a number of simulations, as in zero@100",
                player.name
            ));
        }
        let start = Position::new(board);
        let value = match board.is_small() && !board.has_lines() {
            true => Some(Solver::of(board)?.value(&start)),
            false => Prover::new(NODE_BUDGET_ON_THE_BOARD, limits.stop).value(&start),
        };
        let in_seat = |seat: Mark, time: Duration| -> Result<(SeatHunt, bool)> {
            if !player.seats().contains(&seat) {
                return Ok((SeatHunt::LEFT_OUT, false));
            }
            let mut target = Target::new(player, seat, HuntLimits { time, ..limits });
            let hunt = CounterexampleSearch::new(&mut target, board).run()?;
            let lost_by_force = value == Some(Outcome::Win(seat.other()));
            Ok((SeatHunt { lost_by_force, ..hunt }, target.has_wavered))
        };
        // A program has one game in hand at a time.
        let ((as_x, x_wavered), (as_o, o_wavered)) = if player.is_program() {
            let share = limits.time / player.seats().len() as u32;
            (in_seat(Mark::X, share)?, in_seat(Mark::O, share)?)
        } else {
            let (as_x, as_o) =
                parallel::join(|| in_seat(Mark::X, limits.time), || in_seat(Mark::O, limits.time));
            (as_x?, as_o?)
        };
        let variation = Variation::of(player, x_wavered || o_wavered);
        let exact = variation.is_exact();
        let [as_x, as_o] = [as_x, as_o].map(|hunt| match hunt.verdict {
            verdict if exact || verdict == Verdict::Loses => hunt,
            _ => SeatHunt { verdict: Verdict::Unknown, safe_for_moves: None, ..hunt },
        });
        Ok(Self { seed: player.searches().then_some(limits.seed), exact, variation, as_x, as_o })
    }

    /// What came of it in one seat.
    pub fn seat(&self, seat: Mark) -> &SeatHunt {
        BySeat([&self.as_x, &self.as_o])[seat]
    }

    /// The seats that the player knows.
    pub(crate) fn seats(&self) -> impl Iterator<Item = Mark> {
        Mark::BOTH.into_iter().filter(|&seat| !self.seat(seat).is_left_out())
    }

    /// Whether it cannot lose in any seat that the game does not lose by force, if that is known.
    pub fn is_unbeatable(&self) -> Option<bool> {
        let seats: Vec<_> = self.seats().map(|seat| self.seat(seat)).collect();
        let has = |verdict| seats.iter().any(|seat| !seat.lost_by_force && seat.verdict == verdict);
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
    Hunt::of(player, board, HuntLimits::time(time, seed, Stop::never()))
}
