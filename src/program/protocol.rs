//! How to talk to a program, and how that can go wrong.

use std::time::Duration;

use super::process::{Process, START_UP, Silence};
use crate::error::Result;
use crate::player::Moves;
use crate::search::Query;
use crate::wording::{Setting, excerpt};

/// A program is started again after so many crashes. A hang counts as several because it takes so
/// long, and so does any crash of a program that has never given a move, because it never will.
pub const MOST_CRASHES: u32 = 100;
pub const CRASHES_IN_A_HANG: u32 = 34;
pub const CRASHES_BEFORE_A_FIRST_MOVE: u32 = 10;

/// How to talk to a program. A clone is made for each process, and may remember what was said.
pub trait Protocol: Clone + Send + Sync {
    /// What stands before the command line in the player's name.
    const PREFIX: &str;
    const EXAMPLE: &str;

    /// Asks for the moves in a position, and waits the budget's time longer than they should take.
    fn exchange(&mut self, process: &mut Process, query: Query<'_>) -> Result<Moves, Fault>;
}

/// Why a question got no legal move.
pub struct Fault {
    pub problem: String,
    /// 0 if the program is still in step with the questions.
    pub crashes: u32,
}

impl Fault {
    pub fn crash(problem: impl Into<String>) -> Self {
        Self { problem: problem.into(), crashes: 1 }
    }

    pub fn of(silence: Silence, timeout: Duration) -> Self {
        let crashes = match silence {
            Silence::NeverStarted => MOST_CRASHES,
            Silence::TimedOut => CRASHES_IN_A_HANG,
            _ => 1,
        };
        let problem = match silence {
            Silence::Stopped => "was stopped".to_owned(),
            Silence::NeverStarted => format!(
                "had not begun to read its input after {} s; it must read positions from standard input",
                START_UP.max(timeout).as_secs_f64()
            ),
            Silence::TimedOut => format!(
                "timed out with no reply in {} s; flush the output after each line, or raise {}",
                timeout.as_secs_f64(),
                Setting("timeout")
            ),
            Silence::TooLong(start) => format!(
                "replied `{}`, which is over the limit of 64 kB; end each reply with a new line",
                excerpt(&start)
            ),
            Silence::Ended(status) => format!(
                "exited with no reply ({}); it must answer every line until its input ends",
                status.map_or("it closed its output".to_owned(), |status| status.to_string())
            ),
        };
        Self { problem, crashes }
    }
}
