//! An outside program as a player. It may fail in any way, and is then started again.

pub mod gomocup;
pub mod plain;
pub mod process;
use std::process::Command;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use rustc_hash::FxHashSet;

use self::process::{Process, START_UP, Silence};
use crate::error::{Error, Result, usage};
use crate::game::{Board, Position};
use crate::parallel::lock;
use crate::player::{Engine, Moves, Thought};
use crate::random::Rng;
use crate::search::{Budget, Stop};
use crate::wording::{Setting, counted, excerpt};

/// A program is started again after so many crashes. A hang counts as several because it takes so
/// long, and so does any crash of a program that has never given a move, because it never will.
const MOST_CRASHES: u32 = 100;
const CRASHES_IN_A_HANG: u32 = 34;
const CRASHES_BEFORE_A_FIRST_MOVE: u32 = 10;

/// How to talk to a program. A clone is made for each process, and may remember what was said.
pub trait Protocol: Clone + Send + Sync {
    /// What stands before the command line in the player's name.
    const PREFIX: &str;
    const EXAMPLE: &str;

    /// Asks for the moves in a position, and waits `timeout` longer than they should take.
    fn exchange(
        &mut self,
        process: &mut Process,
        position: &Position,
        timeout: Duration,
        stop: &Stop,
    ) -> Result<Moves, Fault>;
}

/// A running program.
pub struct Program<P> {
    name: String,
    words: Vec<String>,
    board: Board,
    protocol: P,
    state: Mutex<ProgramState<P>>,
}

struct ProgramState<P> {
    /// Missing after a crash: later replies could belong to any question.
    running: Option<(Process, P)>,
    has_moved: bool,
    crashes: u32,
    first_fault: Option<String>,
    faulty: FxHashSet<Position>,
}

/// Why a question got no legal move.
pub struct Fault {
    pub problem: String,
    /// 0 if the program is still in step with the questions.
    pub crashes: u32,
}

impl<P: Protocol> Program<P> {
    /// Starts a program. Its command line is split into words, but no shell sees it.
    pub fn start(command_line: &str, board: Board, protocol: P) -> Result<Self> {
        let name = format!("{}:{command_line}", P::PREFIX);
        let words = words_of(command_line, cfg!(windows))
            .ok_or_else(|| usage!("`{name}` has a quote that is never closed"))?;
        if words.is_empty() {
            return Err(usage!("`{}:` needs a program, as in {}", P::PREFIX, P::EXAMPLE));
        }
        let state = ProgramState {
            running: None,
            has_moved: false,
            crashes: 0,
            first_fault: None,
            faulty: FxHashSet::default(),
        };
        let program = Self { name, words, board, protocol, state: Mutex::new(state) };
        program.state().running = Some(program.spawn(false)?);
        Ok(program)
    }

    fn spawn(&self, is_restart: bool) -> Result<(Process, P)> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env("NOUGHTS_BOARD", self.board.to_string());
        let process = Process::start(command, is_restart).map_err(|error| {
            Error::Failed(format!(
                "cannot start `{}`: {error}; give a program on the PATH or its path, as in {}",
                self.words[0],
                P::EXAMPLE
            ))
        })?;
        Ok((process, self.protocol.clone()))
    }

    fn state(&self) -> MutexGuard<'_, ProgramState<P>> {
        lock(&self.state)
    }
}

impl<P: Protocol> Engine for Program<P> {
    /// Only the budget's time counts, and running out of it is the program's fault.
    fn think(
        &self,
        position: &Position,
        budget: Budget,
        stop: &Stop,
        _: &mut Rng,
    ) -> Result<Thought> {
        let state = &mut *self.state();
        if state.running.is_none() && state.crashes < MOST_CRASHES {
            state.running = self.spawn(true).ok();
        }
        let answer = match &mut state.running {
            Some((process, protocol)) => protocol.exchange(process, position, budget.time, stop),
            None => Err(Fault { problem: "was not started again".to_owned(), crashes: 1 }),
        };
        state.has_moved |= answer.is_ok();
        let Fault { problem, crashes } = match answer {
            Ok(moves) => return Ok(Thought { moves, reason: None }),
            Err(fault) => stop.check().map(|()| fault)?,
        };
        if crashes > 0 {
            let least = if state.has_moved { 1 } else { CRASHES_BEFORE_A_FIRST_MOVE };
            state.crashes = state.crashes.saturating_add(crashes.max(least));
            state.running.take().iter_mut().for_each(|(process, _)| process.give_up());
        }
        let message = match position.board().area() {
            ..=36 => format!("`{}`, asked about {position}, {problem}", self.name),
            _ => format!("`{}` {problem}\n  It was asked about {position}", self.name),
        };
        state.first_fault.get_or_insert_with(|| message.clone());
        state.faulty.insert(*position);
        Err(Error::Failed(message))
    }

    fn is_program(&self) -> bool {
        true
    }

    fn complaint(&self) -> Option<String> {
        let state = self.state();
        let given_up = if state.crashes < MOST_CRASHES {
            ""
        } else {
            ", counting all after it failed too often to be started again"
        };
        Some(format!(
            "{}\n  It gave no legal move in {}{given_up}.",
            state.first_fault.as_ref()?,
            counted(state.faulty.len() as u64, "position")
        ))
    }
}

impl Fault {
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

/// A command line's words, split as a shell would, except that the backslashes of a path stay.
/// One that is kept is any on Windows, and elsewhere any before a letter or digit.
fn words_of(line: &str, is_windows: bool) -> Option<Vec<String>> {
    let (mut escaped, mut quote, mut letters) = (String::new(), None, line.chars().peekable());
    while let Some(letter) = letters.next() {
        escaped.push(letter);
        match (letter, quote) {
            ('\'' | '"', None) => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            ('\\', None | Some('"')) => {
                let escapee = letters.next_if(|next| !is_windows && !next.is_alphanumeric());
                escaped.push(escapee.unwrap_or('\\'));
            }
            _ => {}
        }
    }
    shlex::split(&escaped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_backslashes_of_a_path_are_kept() {
        let words = |line, is_windows| words_of(line, is_windows).unwrap();
        assert_eq!(
            words(r#"..\py.exe "\\share\my bots\" 'C:\a b'"#, true),
            [r"..\py.exe", r"\\share\my bots\", r"C:\a b"]
        );
        assert_eq!(
            words(r#"py bots\a.py my\ bot "a\"b""#, false),
            ["py", r"bots\a.py", "my bot", "a\"b"]
        );
    }
}
