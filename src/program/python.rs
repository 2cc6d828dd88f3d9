//! A student's Python file or notebook as a player. The code in `adapter/` runs it, and finds its move
//! function and that function's form.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::fault::Fault;
use super::probes::probes;
use super::process::{Process, START_UP};
use super::{Program, Protocol};
use crate::error::{Error, Result, usage};
use crate::game::{Board, Cell, Mark, Position};
use crate::parallel::lock;
use crate::player::{Moves, Submission};
use crate::search::{Query, Stop};
use crate::wording::{Setting, excerpt};

/// Each after those that it imports. They travel in the environment, so no file is written.
const MODULES: [(&str, &str); 4] = [
    ("noughts_loading", include_str!("adapter/noughts_loading.py")),
    ("noughts_forms", include_str!("adapter/noughts_forms.py")),
    ("noughts_probing", include_str!("adapter/noughts_probing.py")),
    ("noughts_serving", include_str!("adapter/noughts_serving.py")),
];
const BOOTSTRAP: &str = "import os, sys
sys.path = [folder for folder in sys.path if folder]
for name in sys.argv[1:]:
    module = sys.modules[name] = type(sys)(name)
    exec(compile(os.environ.pop(name), '<adapter>', 'exec'), vars(module))
del sys.argv[1:]
module.main()";

/// A plain minimax searches the whole game from the first two positions.
const OPENING_ALLOWANCE: u32 = 6;

/// The answers that are fetched at once from a function that rolls dice.
const BATCH: usize = 24;

static PYTHON: LazyLock<Option<&str>> = LazyLock::new(|| {
    let names = if cfg!(windows) { ["py", "python"] } else { ["python3", "python"] };
    names.into_iter().find(|name| {
        let check = Command::new(name)
            .args(["-c", "import sys; sys.exit(sys.version_info < (3, 9))"])
            .stdin(Stdio::null())
            .output();
        check.is_ok_and(|ended| ended.status.success())
    })
});

#[derive(Clone)]
pub struct Python {
    /// The first line that the adapter reads.
    task: String,
    has_begun: bool,
    /// Shared by all its processes.
    observed: Arc<Mutex<Observed>>,
    /// For each position, the first answer and those that have been fetched ahead.
    answers: FxHashMap<Position, (Cell, Vec<Cell>)>,
    rolls_dice: bool,
}

#[derive(Default)]
struct Observed {
    greeting: Option<Greeting>,
    /// Of the first answer in each position.
    seconds: Vec<f64>,
}

#[derive(Deserialize)]
struct Greeting {
    function: String,
    form: String,
    only_seat: Option<Mark>,
    skipped: Vec<String>,
}

#[derive(Deserialize)]
struct TimedCells {
    cells: Vec<usize>,
    seconds: f64,
}

/// Starts the file, and fails unless it is clear how to ask it for a move.
pub fn start(path: &Path, function: Option<&str>, board: Board) -> Result<Program<Python>> {
    std::fs::File::open(path).map_err(Error::io("read", path))?;
    let python = PYTHON.ok_or_else(|| usage!("`python:` needs Python 3.9 or later on the PATH"))?;
    let task = json!({ "path": path.to_string_lossy(), "function": function.unwrap_or_default(), "probes": probes(board) });
    let protocol = Python {
        task: task.to_string(),
        has_begun: false,
        observed: Arc::default(),
        answers: FxHashMap::default(),
        rolls_dice: false,
    };
    let words = [python, "-c", BOOTSTRAP].into_iter().chain(MODULES.map(|(name, _)| name));
    let program = Program::of_words(
        format!("python:{}", path.display()),
        words.map(str::to_owned).collect(),
        board,
        protocol,
    )?;
    if let Some((process, protocol)) = &mut lock(&program.state).running {
        protocol.begin(process, Stop::never()).map_err(|fault| {
            process.give_up();
            Error::file(path, fault.problem)
        })?;
    }
    Ok(program)
}

impl Python {
    fn begin(&mut self, process: &mut Process, stop: &Stop) -> Result<(), Fault> {
        if !std::mem::replace(&mut self.has_begun, true) {
            let late = format!(
                "it had not loaded and made a move after {} s; look for a loop that never ends",
                START_UP.as_secs()
            );
            lock(&self.observed).greeting = Some(ask(process, &self.task, START_UP, stop, late)?);
        }
        Ok(())
    }
}

impl Protocol for Python {
    const PREFIX: &str = "python";
    const EXAMPLE: &str = "python:bot.py";
    const ENVIRONMENT: &[(&str, &str)] = &MODULES;

    fn exchange(&mut self, process: &mut Process, query: Query<'_>) -> Result<Moves, Fault> {
        let Query { position, budget, stop } = query;
        if let Some(cell) = self.answers.get_mut(position).and_then(|(_, ahead)| ahead.pop()) {
            return allowed(cell, position);
        }
        self.begin(process, stop).map_err(|fault| Fault::crash(fault.problem))?;
        let is_opening = position.marks(Mark::O).is_empty();
        let limit = budget.time.saturating_mul(if is_opening { OPENING_ALLOWANCE } else { 1 });
        let late = format!(
            "had not returned after {} s; if it is only slow, raise {}",
            limit.as_secs_f64(),
            Setting("timeout")
        );
        let question = format!("{position} {}", if self.rolls_dice { BATCH } else { 1 });
        let TimedCells { cells, seconds } = ask(process, &question, limit, stop, late)?;

        let free = |&index: &usize| position.free().iter().find(|cell| cell.index() == index);
        let mut ahead = cells.iter().filter_map(free).collect_vec();
        let cell = ahead.pop().ok_or_else(|| Fault::crash("gave no legal move"))?;
        let (first, kept) = self.answers.entry(*position).or_insert_with(|| {
            lock(&self.observed).seconds.push(seconds);
            (cell, Vec::new())
        });
        self.rolls_dice |= *first != cell;
        *kept = ahead;
        allowed(cell, position)
    }

    fn submission(&self) -> Option<Submission> {
        let Observed { greeting, seconds } = &mut *lock(&self.observed);
        let Greeting { function, form, only_seat, skipped } = greeting.as_ref()?;
        seconds.sort_by(f64::total_cmp);
        Some(Submission {
            function: function.clone(),
            form: form.clone(),
            only_seat: *only_seat,
            skipped: skipped.clone(),
            median_seconds: seconds.get(seconds.len() / 2).copied(),
            longest_seconds: seconds.last().copied(),
        })
    }
}

/// The adapter only knows which cells are free, and not which of them renju forbids.
fn allowed(cell: Cell, position: &Position) -> Result<Moves, Fault> {
    match position.obstacle(cell) {
        Some(why) => Err(Fault { problem: format!("gave no legal move: {why}"), crashes: 0 }),
        None => Ok(Moves::only(cell)),
    }
}

/// The adapter outlives a function that crashes, so that costs no restart.
fn ask<T: DeserializeOwned>(
    process: &mut Process,
    question: &str,
    limit: Duration,
    stop: &Stop,
    late: String,
) -> Result<T, Fault> {
    let asked = Instant::now();
    let line = process.ask(question, limit, stop).map_err(|fault| {
        if asked.elapsed() >= limit { Fault { problem: late, ..fault } } else { fault }
    })?;
    match serde_json::from_str::<Result<T, String>>(&line) {
        Ok(reply) => reply.map_err(|problem| Fault { problem, crashes: 0 }),
        Err(_) => Err(Fault::crash(format!("printed `{}` past the adapter", excerpt(&line)))),
    }
}
