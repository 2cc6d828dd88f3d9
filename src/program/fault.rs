//! The ways in which a program can fail to give a move.

use std::process::ExitStatus;
use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::game::Position;
use crate::wording::{Setting, counted, excerpt};

/// A program is started again after so many crashes. A hang counts as several because it takes so
/// long, and so does any crash of a program that has never given a move, because it never will.
const MOST_CRASHES: u32 = 100;
pub const CRASHES_IN_A_HANG: u32 = 34;
const CRASHES_BEFORE_A_FIRST_MOVE: u32 = 10;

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
        let seconds = limit.as_secs_f64();
        let fix = "it must read positions from standard input";
        let problem = format!("had not begun to read its input after {seconds} s; {fix}");
        Self { problem, crashes: MOST_CRASHES }
    }

    pub fn timed_out(limit: Duration) -> Self {
        let fix = format!("flush the output after each line, or raise {}", Setting("timeout"));
        let problem = format!("timed out with no reply in {} s; {fix}", limit.as_secs_f64());
        Self { problem, crashes: CRASHES_IN_A_HANG }
    }

    pub fn too_long(start: &str) -> Self {
        let start = excerpt(start);
        let fix = "end each reply with a new line";
        Self::crash(format!("replied `{start}`, which is over the limit of 64 kB; {fix}"))
    }

    /// With no `status`, the program has only closed its output.
    pub fn ended(status: Option<ExitStatus>) -> Self {
        let how = status.map_or("it closed its output".to_owned(), |status| status.to_string());
        let fix = "it must answer every line until its input ends";
        Self::crash(format!("exited with no reply ({how}); {fix}"))
    }
}

/// All that has gone wrong with one program.
#[derive(Default)]
pub struct FaultLog {
    has_moved: bool,
    crashes: u32,
    first: Option<String>,
    positions: FxHashSet<Position>,
}

impl FaultLog {
    pub fn note_move(&mut self) {
        self.has_moved = true;
    }

    pub fn count_crashes(&mut self, fault: &Fault) {
        if fault.crashes > 0 {
            let least = if self.has_moved { 1 } else { CRASHES_BEFORE_A_FIRST_MOVE };
            self.crashes = self.crashes.saturating_add(fault.crashes.max(least));
        }
    }

    /// Whether it has crashed too often to be asked again.
    pub fn is_given_up(&self) -> bool {
        self.crashes >= MOST_CRASHES
    }

    /// Gives the error that tells of the fault.
    pub fn record(&mut self, name: &str, position: &Position, fault: &Fault) -> Error {
        let problem = &fault.problem;
        let message = match position.board().area() {
            ..=36 => format!("`{name}`, asked about {position}, {problem}"),
            _ => format!("`{name}` {problem}\n  It was asked about {position}"),
        };
        self.first.get_or_insert_with(|| message.clone());
        self.positions.insert(*position);
        Error::Failed(message)
    }

    pub fn complaint(&self) -> Option<String> {
        let first = self.first.as_ref()?;
        let positions = counted(self.positions.len(), "position");
        let given_up = match self.is_given_up() {
            false => "",
            true => ", counting all after it failed too often to be started again",
        };
        Some(format!("{first}\n  It gave no legal move in {positions}{given_up}."))
    }
}
