//! The one place that chooses between the solver and the prover.

use std::time::Duration;

use super::prover::{GLANCE, Proven, Prover};
use super::solver::Solver;
use crate::game::{Board, Outcome, Position, Size};
use crate::stop::Stop;

/// Knows how positions end under best play: always on a small board, and on a large
/// one as far as it can prove.
pub enum Oracle<'a> {
    Solver(Solver),
    Prover(Box<Prover<'a>>),
}

impl<'a> Oracle<'a> {
    /// For many questions, which repay the solving of a whole board.
    pub fn for_board(board: Board, stop: &'a Stop) -> Self {
        Solver::of(board).map_or_else(|_| Self::proving(stop), Self::Solver)
    }

    /// For one position, which on 4×4 is proven long before its board is solved.
    pub fn for_position(position: &Position, stop: &'a Stop) -> Self {
        let board = position.board();
        if board.size() <= Size::Quick || !board.has_lines() {
            Self::for_board(board, stop)
        } else {
            Self::proving(stop)
        }
    }

    fn proving(stop: &'a Stop) -> Self {
        Self::Prover(Box::new(Prover::new(GLANCE, stop)))
    }

    pub fn prove(&mut self, position: &Position) -> Option<Proven> {
        match self {
            Self::Solver(solver) => Some(Proven::bare(solver.value(position), position)),
            Self::Prover(prover) => prover.prove(position),
        }
    }

    pub fn value(&mut self, position: &Position) -> Option<Outcome> {
        self.prove(position).map(|proven| proven.value)
    }

    pub fn is_out_of_time(&self) -> bool {
        matches!(self, Self::Prover(prover) if prover.is_out_of_time())
    }

    /// Does `work` again and again with a larger node budget, until it is `settled` or the time is up.
    pub fn deepen<T>(
        &mut self,
        time: Duration,
        mut work: impl FnMut(&mut Self) -> T,
        settled: impl Fn(&T) -> bool,
    ) -> T {
        if let Self::Prover(prover) = self {
            prover.start_clock(time);
        }
        loop {
            let result = work(self);
            let Self::Prover(prover) = self else { return result };
            if settled(&result) || !prover.try_harder() {
                return result;
            }
        }
    }
}

/// How a position ends under best play, on any board, if that can be proven in the time.
///
/// ```
/// use std::time::Duration;
/// use noughts::game::{Mark, Outcome, Position};
///
/// let start = Position::new("6x6k4".parse()?);
/// assert_eq!(noughts::prove(&start, Duration::from_secs(60)), Some(Outcome::Win(Mark::X)));
/// # Ok::<(), noughts::Error>(())
/// ```
pub fn prove(position: &Position, time: Duration) -> Option<Outcome> {
    Oracle::proving(Stop::never()).deepen(time, |oracle| oracle.value(position), Option::is_some)
}
