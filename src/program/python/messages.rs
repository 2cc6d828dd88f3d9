//! What passes between us and `adapter/serving.py`, each as a line of JSON.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::probes::Probe;
use crate::game::{Board, Mark};
use crate::player::Question;
use crate::settings::Call;

/// The first message: which file to load, and what is known of how to call it.
#[derive(Serialize)]
pub struct FileTask {
    pub path: PathBuf,
    /// The student's own file or folder, if it is one of a class.
    pub root: Option<PathBuf>,
    pub function: Option<String>,
    pub call: Option<String>,
    pub marks: Option<String>,
    pub form: Option<String>,
    /// How a message names each of those three.
    pub settings: BTreeMap<&'static str, String>,
    pub rules: LineRules,
    pub probes: Vec<Probe>,
    /// Of processor time, for a move and for a statement at the file's top level.
    pub seconds: f64,
    pub loading_seconds: f64,
    /// The statements that are known to run out of that time.
    pub endless: Vec<String>,
}

#[derive(Serialize)]
pub struct LineRules {
    width: usize,
    height: usize,
    k: usize,
    has_gravity: bool,
    is_misere: bool,
}

impl LineRules {
    pub fn of(board: Board) -> Self {
        Self {
            width: board.width(),
            height: board.height(),
            k: board.k(),
            has_gravity: board.has_gravity(),
            is_misere: !board.line_wins(),
        }
    }
}

/// The answer to a [`FileTask`].
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Greeting {
    Ready(Readiness),
    Refused { problem: String, choices: Vec<Call>, not_run: Vec<String> },
    WrongSetting(String),
    Stuck,
}

#[derive(Deserialize)]
pub struct Readiness {
    pub settings: Call,
    pub form: String,
    pub only_seat: Option<Mark>,
    /// Empty unless the file's own game may give it the other seat. Then it states each of the two.
    pub seats_in_doubt: Vec<Call>,
    pub not_run: Vec<String>,
    pub endless: Vec<String>,
    pub rests_on_dice: bool,
}

#[derive(Serialize)]
pub struct MoveRequest {
    picture: String,
    mover: usize,
    is_fresh: bool,
    seed: u32,
    count: usize,
    seconds: f64,
    counts_calls: bool,
    wants_example: bool,
}

impl MoveRequest {
    pub fn of(question: Question<'_>, limit: Duration, wants_example: bool) -> Self {
        let position = question.position;
        Self {
            picture: position.to_string().replace('/', ""),
            mover: position.turn() as usize,
            is_fresh: question.is_fresh,
            seed: question.seed,
            count: question.count,
            seconds: limit.as_secs_f64(),
            counts_calls: question.wants_cost,
            // An example with no marks on the board would show too little.
            wants_example: wants_example && !position.marks(Mark::O).is_empty(),
        }
    }
}

/// The answer to a [`MoveRequest`].
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    Moved(Moved),
    Failed(String),
    /// It ran out of time, at this place in the code.
    Hung(String),
    /// The same, and the process has had to end.
    Stuck,
}

#[derive(Deserialize)]
pub struct Moved {
    /// Counted from 0.
    pub cells: Vec<usize>,
    /// For each of them.
    pub seconds: f64,
    pub rolled_dice: bool,
    pub read_clock: bool,
    pub example: Option<String>,
    #[serde(default)]
    pub calls: u32,
}
