//! The ways in which a program can fail to give a move.

use std::process::ExitStatus;
use std::time::Duration;

use crate::wording::{Setting, excerpt};

/// A program is started again after so many crashes. A hang counts as several because it takes so
/// long, and so does any crash of a program that has never given a move, because it never will.
pub const MOST_CRASHES: u32 = 100;
const CRASHES_IN_A_HANG: u32 = 34;
pub const CRASHES_BEFORE_A_FIRST_MOVE: u32 = 10;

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

    pub fn stopped() -> Self {
        Self::crash("was stopped")
    }

    pub fn never_started(limit: Duration) -> Self {
        let (seconds, fix) = (limit.as_secs_f64(), "it must read positions from standard input");
        let problem = format!("had not begun to read its input after {seconds} s; {fix}");
        Self { problem, crashes: MOST_CRASHES }
    }

    pub fn timed_out(limit: Duration) -> Self {
        let fix = format!("flush the output after each line, or raise {}", Setting("timeout"));
        let problem = format!("timed out with no reply in {} s; {fix}", limit.as_secs_f64());
        Self { problem, crashes: CRASHES_IN_A_HANG }
    }

    pub fn too_long(start: &str) -> Self {
        let (start, fix) = (excerpt(start), "end each reply with a new line");
        Self::crash(format!("replied `{start}`, which is over the limit of 64 kB; {fix}"))
    }

    /// With no `status`, the program has only closed its output.
    pub fn ended(status: Option<ExitStatus>) -> Self {
        let how = status.map_or("it closed its output".to_owned(), |status| status.to_string());
        let fix = "it must answer every line until its input ends";
        Self::crash(format!("exited with no reply ({how}); {fix}"))
    }
}
