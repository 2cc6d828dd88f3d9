//! A student's Python file or notebook as a [`Script`]. The code in `adapter/` runs it, and
//! settles how to call it.

mod confinement;
pub mod game;
mod interpreter;
mod messages;
mod probes;
mod sandbox;

use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::messages::{FileTask, Greeting, LineRules, MoveRequest, Moved, Readiness, Response};
use self::sandbox::Sandbox;
use super::fault::{CRASHES_IN_A_HANG, Fault, FaultLog};
use crate::error::{Error, Result, usage};
use crate::game::{Board, Cell, KInARow, Mark, Position};
use crate::player::{HandedIn, Moves, Question, Script, ScriptAnswers, ScriptRun, Submission};
use crate::settings::Call;
use crate::solve::Solver;
use crate::stop::Stop;
use crate::wording::{Setting, given_as};

/// A plain minimax searches the whole game for a first move, and a learner trains while it loads.
/// Each may take as long as so many other moves.
const LONG_WORK: u32 = 6;
const SHORTEST_LOADING: Duration = Duration::from_secs(5);

/// Counting a move's calls slows it, by less than this factor.
const COUNTING_SLOWS: u32 = 4;

/// The typical time for an answer, and for each function that it calls.
const COST_OF_AN_ANSWER: Duration = Duration::from_micros(20);
const COST_OF_A_CALL: Duration = Duration::from_micros(1);

pub struct PythonFile {
    path: PathBuf,
    /// With all of the reading stated, so that a new process need not look for it.
    task: FileTask,
    timeout: Duration,
    /// Each is missing until it is needed, and after a crash.
    judged: Option<Sandbox>,
    control: Option<Sandbox>,
    submission: Submission,
    rests_on_dice: bool,
    /// Of the first answer in each position.
    seconds: Vec<f64>,
    faults: FaultLog,
    /// Where it has hung once, no run waits for it again.
    hangs: FxHashMap<Position, String>,
}

impl PythonFile {
    /// Loads the file, and fails unless it is clear how to ask it for a move.
    pub fn start(file: &HandedIn, call: Call, board: KInARow, timeout: Duration) -> Result<Self> {
        let board = *board;
        let path = &file.path;
        std::fs::File::open(path).map_err(Error::io("read", path))?;
        let absolute = |path: &PathBuf| std::path::absolute(path).map_err(Error::io("read", path));
        let mut task = FileTask {
            path: absolute(path)?,
            root: file.own_part.as_ref().map(absolute).transpose()?,
            function: file.function.clone(),
            call: call.line,
            marks: call.marks,
            form: call.form,
            settings: ["call", "marks", "form"].map(|key| (key, Setting(key).to_string())).into(),
            rules: LineRules::of(board),
            probes: probes::probes(board),
            seconds: timeout.as_secs_f64(),
            loading_seconds: (timeout * LONG_WORK).max(SHORTEST_LOADING).as_secs_f64(),
            endless: Vec::new(),
        };
        let mut control = Sandbox::start(&task, ScriptRun::Control)?;
        let ready = match control.greeting(Stop::never()) {
            Ok(Greeting::Ready(ready)) => ready,
            Ok(Greeting::Refused { problem, choices, not_run }) => {
                return Err(Error::file(path, refusal_text(problem, &choices, not_run)));
            }
            Ok(Greeting::WrongSetting(problem)) => return Err(usage!("{problem}")),
            Ok(Greeting::Stuck) => {
                return Err(Error::file(path, "it hangs, and cannot be stopped"));
            }
            Err(fault) => {
                return Err(Error::file(path, format!("while loading it {}", fault.problem)));
            }
        };
        let Readiness {
            settings,
            form,
            only_seat,
            seats_in_doubt,
            not_run,
            endless,
            rests_on_dice,
        } = ready;
        let Call { line, marks, form: words } = settings.clone();
        task = FileTask { function: None, call: line, marks, form: words, endless, ..task };
        let submission = Submission {
            function: settings.line.clone().unwrap_or_default(),
            form,
            reading: settings,
            example: None,
            only_seat,
            skipped: not_run,
            median_seconds: None,
            longest_seconds: None,
        };
        let mut started = Self {
            path: path.clone(),
            task,
            timeout,
            judged: None,
            control: Some(control),
            submission,
            rests_on_dice,
            seconds: Vec::new(),
            faults: FaultLog::default(),
            hangs: FxHashMap::default(),
        };
        if let Some(seat) = only_seat
            && !seats_in_doubt.is_empty()
            && !started.is_flawless_as(seat.other(), board)?
        {
            let problem = "its bot plays one mark, and the file does not show whether that mark \
                opens, which could change its verdict. Of two marks, the first is the opener's";
            return Err(Error::file(
                path,
                refusal_text(problem.into(), &seats_in_doubt, Vec::new()),
            ));
        }
        Ok(started)
    }

    /// On a board that is too large to ask about every position, that is not known.
    fn is_flawless_as(&mut self, seat: Mark, board: Board) -> Result<bool> {
        if board.area() > Board::default().area() {
            return Ok(false);
        }
        let solver = Solver::of(board)?;
        let graph = solver.graph();
        let own = graph.unfinished().filter(|&node| graph.turn(node) == seat).collect_vec();
        // Late positions are the quickest to answer.
        Ok(own.into_iter().rev().all(|node| {
            let question = Question {
                position: &graph.position(node),
                run: ScriptRun::Control,
                is_fresh: false,
                seed: node.index() as u32,
                count: 1,
                wants_cost: false,
                stop: Stop::never(),
            };
            let answers = self.answers(question, false);
            answers.is_ok_and(|answers| {
                answers.moves.iter().all(|own| solver.approves(node, own.cells()))
            })
        }))
    }

    fn exchange(&mut self, question: Question<'_>) -> Result<Moved, Fault> {
        let position = question.position;
        if let Some(problem) = self.hangs.get(position) {
            return Err(Fault { problem: problem.clone(), crashes: 0 });
        } else if self.faults.is_given_up() {
            return Err(Fault::crash("was not started again"));
        }
        let is_first_move = position.marks(Mark::O).is_empty();
        let limit = self.timeout * if is_first_move { LONG_WORK } else { 1 };
        let slowing = if question.wants_cost { COUNTING_SLOWS } else { 1 };
        let request = MoveRequest::of(question, limit * slowing, self.submission.example.is_none());
        let (place, is_usable) = match self.send(question, &request)? {
            Response::Moved(moved) => return Ok(moved),
            Response::Failed(problem) => return Err(Fault { problem, crashes: 0 }),
            Response::Hung(place) => (format!(", and was at {place}"), true),
            Response::Stuck => (String::new(), false),
        };
        if !is_usable {
            *self.sandbox(question.run) = None;
        }
        let seconds = limit.as_secs_f64();
        let fix = format!("if it is only slow, raise {}", Setting("timeout"));
        let problem = format!("had not returned after {seconds} s{place}; {fix}");
        self.hangs.insert(*position, problem.clone());
        Err(Fault { problem, crashes: CRASHES_IN_A_HANG })
    }

    fn send(&mut self, question: Question<'_>, request: &MoveRequest) -> Result<Response, Fault> {
        let mut sandbox = match self.sandbox(question.run).take() {
            Some(sandbox) => sandbox,
            None => Sandbox::ready(&self.task, question.run, question.stop)?,
        };
        let response = sandbox.ask(request, question.stop)?;
        *self.sandbox(question.run) = Some(sandbox);
        Ok(response)
    }

    fn sandbox(&mut self, run: ScriptRun) -> &mut Option<Sandbox> {
        match run {
            ScriptRun::Judged => &mut self.judged,
            ScriptRun::Control => &mut self.control,
        }
    }

    fn answers(&mut self, question: Question<'_>, is_judged: bool) -> Result<ScriptAnswers, Fault> {
        let moved = self.exchange(question)?;
        let moves =
            moved.cells.iter().map(|&cell| allowed(cell, question.position)).try_collect()?;
        self.faults.note_move();
        if is_judged && question.count == 1 {
            self.seconds.push(moved.seconds);
            self.submission.example = self.submission.example.take().or(moved.example);
        }
        let cost = COST_OF_AN_ANSWER + COST_OF_A_CALL.saturating_mul(moved.calls);
        Ok(ScriptAnswers {
            moves,
            rolled_dice: moved.rolled_dice,
            read_clock: moved.read_clock,
            loaded_with_dice: self.rests_on_dice,
            cost: if question.wants_cost { cost } else { Duration::ZERO },
        })
    }
}

impl Script for PythonFile {
    fn ask(&mut self, question: Question<'_>) -> Result<ScriptAnswers> {
        let is_judged = question.run == ScriptRun::Judged && !question.is_fresh;
        self.answers(question, is_judged).or_else(|fault| {
            question.stop.check()?;
            self.faults.count_crashes(&fault);
            let name = self.path.file_name().unwrap_or_default().to_string_lossy();
            Err(match is_judged {
                true => self.faults.record(&name, question.position, &fault),
                false => Error::Failed(fault.problem),
            })
        })
    }

    fn refusal(&self, problem: String) -> Error {
        Error::file(&self.path, format!("called as `{}`, {problem}", self.submission.function))
    }

    fn complaint(&self) -> Option<String> {
        self.faults.complaint()
    }

    fn submission(&self) -> Option<Submission> {
        let seconds = self.seconds.iter().copied().sorted_by(f64::total_cmp).collect_vec();
        Some(Submission {
            median_seconds: seconds.get(seconds.len() / 2).copied(),
            longest_seconds: seconds.last().copied(),
            ..self.submission.clone()
        })
    }
}

fn refusal_text(problem: String, choices: &[Call], not_run: Vec<String>) -> String {
    let heading = match choices {
        [] => "",
        [_] => "\nIf this is right, give:",
        _ => "\nGive the one of these that is right:",
    };
    let choices = choices.iter().map(|choice| format!("\n  {}", given_as(choice.parts())));
    let not_run = not_run.iter().map(|sentence| format!("\n{sentence}"));
    [problem, heading.to_owned()].into_iter().chain(choices).chain(not_run).collect()
}

/// The adapter only knows which cells are free, and not which of them renju forbids.
fn allowed(index: usize, position: &Position) -> Result<Moves, Fault> {
    let cell: Cell = position.board().cell(index + 1).ok_or(Fault::crash("named no cell"))?;
    match position.obstacle(cell) {
        Some(why) => Err(Fault { problem: format!("gave no legal move: {why}"), crashes: 0 }),
        None => Ok(Moves::only(cell)),
    }
}
