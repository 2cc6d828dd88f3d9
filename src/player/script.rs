//! Someone's code that we load ourselves, and so can run twice and watch for dice.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use super::Moves;
use crate::error::{Error, Result};
use crate::game::{Mark, Position};
use crate::settings::Call;
use crate::stop::Stop;

/// A student's Python file, or a bot in the lab.
pub trait Script: Send {
    /// [`Error::Failed`] means that it gave no legal move.
    fn ask(&mut self, question: Question<'_>) -> Result<ScriptAnswers>;

    /// The error which says that it cannot be judged.
    fn refusal(&self, problem: String) -> Error;

    /// The first time that the judged run failed to give a legal move, and how often it has.
    fn complaint(&self) -> Option<String> {
        None
    }

    fn submission(&self) -> Option<Submission> {
        None
    }
}

/// One of two separate runs of a script, which load with different dice.
#[derive(Clone, Copy, PartialEq)]
pub enum ScriptRun {
    /// Its answers are the ones that count.
    Judged,
    /// Its answers are only compared with those.
    Control,
}

#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub position: &'a Position,
    pub run: ScriptRun,
    /// Whether to load the code anew for this question, as the run itself was loaded.
    pub is_fresh: bool,
    /// Of all the dice that the script may roll.
    pub seed: u32,
    /// How many answers are wanted.
    pub count: usize,
    pub wants_cost: bool,
    pub stop: &'a Stop,
}

pub struct ScriptAnswers {
    /// As many as were wanted.
    pub moves: Vec<Moves>,
    pub rolled_dice: bool,
    pub read_clock: bool,
    /// Whether it plays by something that it worked out with dice while it loaded.
    pub loaded_with_dice: bool,
    /// If it was wanted: the work, as the time that it takes on a typical machine.
    pub cost: Duration,
}

/// Where a student's Python is.
pub struct HandedIn {
    pub path: PathBuf,
    /// The function that was named after the path.
    pub function: Option<String>,
    /// For one of a class, the file or folder that is this student's. It may read no other.
    pub own_part: Option<PathBuf>,
}

/// How a student's file was asked for its moves, and how long they took.
#[derive(Clone, Serialize)]
pub struct Submission {
    /// The line of Python.
    pub function: String,
    /// The board and the answer, in words.
    pub form: String,
    /// The settings that state all of that.
    pub reading: Call,
    /// One position as it was passed, and what came back.
    pub example: Option<String>,
    /// The one seat that it knows. For the other it is shown the board with the marks swapped.
    pub only_seat: Option<Mark>,
    /// Each part of the file that did not run to its end.
    pub skipped: Vec<String>,
    pub median_seconds: Option<f64>,
    pub longest_seconds: Option<f64>,
}
