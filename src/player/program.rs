//! The user's own program as a player: a position goes in on one line, and moves come back.

use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::process::{Process, START_UP, Silence};
use super::{Engine, Moves, Thought};
use crate::error::{Error, Result, usage};
use crate::game::{Board, Cell, Position};
use crate::random::Rng;
use crate::search::{Budget, Stop};
use crate::wording::{counted, excerpt};

/// A program is started again after so many crashes, of which a hang counts as several, because
/// it takes so long.
const MOST_CRASHES: u32 = 100;
const CRASHES_IN_A_HANG: u32 = 34;

/// A running `cmd:` player.
pub struct Program {
    command_line: String,
    words: Vec<String>,
    board: Board,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Missing after a crash: later replies could belong to any question.
    process: Option<Process>,
    crashes: u32,
    first_fault: Option<String>,
    faulty: FxHashSet<Position>,
}

/// Why a question got no legal move.
struct Fault {
    problem: String,
    /// 0 if the program is still in step with the questions.
    crashes: u32,
}

impl Program {
    /// Starts a program. Its command line is split into words, but no shell sees it.
    pub fn start(command_line: &str, board: Board) -> Result<Self> {
        let words = words_of(command_line, cfg!(windows))
            .ok_or_else(|| usage!("`cmd:{command_line}` has a quote that is never closed"))?;
        if words.is_empty() {
            return Err(usage!("`cmd:` needs a program, as in \"cmd:python3 bot.py\""));
        }
        let program =
            Self { command_line: command_line.to_owned(), words, board, state: Mutex::default() };
        program.state().process = Some(program.spawn(false)?);
        Ok(program)
    }

    fn spawn(&self, is_restart: bool) -> Result<Process> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env("NOUGHTS_BOARD", self.board.to_string());
        Process::start(command, is_restart).map_err(|error| {
            Error::Failed(format!(
                "cannot start `{}`: {error}; give a program on the PATH or its path, as in \
                 \"cmd:python3 bot.py\" or cmd:./bot",
                self.words[0]
            ))
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Engine for Program {
    /// Only the budget's time counts, and running out of it is the program's fault.
    fn think(
        &self,
        position: &Position,
        budget: Budget,
        stop: &Stop,
        _: &mut Rng,
    ) -> Result<Thought> {
        let state = &mut *self.state();
        if state.process.is_none() && state.crashes < MOST_CRASHES {
            state.process = self.spawn(true).ok();
        }
        let gone = Fault { problem: "was not started again".to_owned(), crashes: 1 };
        let answer = state
            .process
            .as_mut()
            .map_or(Err(gone), |process| exchange(process, position, budget.time, stop));
        let Fault { problem, crashes } = match answer {
            Ok(moves) => return Ok(Thought { moves, reason: None }),
            Err(fault) => stop.check().map(|()| fault)?,
        };
        if crashes > 0 {
            state.crashes = state.crashes.saturating_add(crashes);
            state.process.take().iter_mut().for_each(Process::give_up);
        }
        let message = format!("`cmd:{}`, asked about {position}, {problem}", self.command_line);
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

fn exchange(
    process: &mut Process,
    position: &Position,
    timeout: Duration,
    stop: &Stop,
) -> Result<Moves, Fault> {
    if let Some(line) = process.stray_line() {
        let fix = "print one line for each position, and send anything else to standard error";
        return Err(Fault {
            problem: format!("had already printed `{}`; {fix}", excerpt(&line)),
            crashes: 1,
        });
    }
    let reply = process
        .ask(&position.to_string(), timeout, stop)
        .map_err(|silence| fault_of(silence, timeout))?;
    read_reply(&reply, position).map_err(|why| Fault {
        problem: format!("replied `{}`: {why}", excerpt(reply.trim())),
        // A line that is not even meant as a move may be followed by the one that is.
        crashes: u32::from(reply.trim().parse::<i64>().is_err() && reply.trim() != "None"),
    })
}

fn fault_of(silence: Silence, timeout: Duration) -> Fault {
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
            "timed out with no reply in {} s; flush the output after each line, or raise the \
             `timeout` setting",
            timeout.as_secs_f64()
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
    Fault { problem, crashes }
}

/// Reads `5`, `1 3 7 9` or `5:0.8 1:0.2`.
fn read_reply(reply: &str, position: &Position) -> Result<Moves> {
    let weighted_cell = |word: &str| -> Result<(Cell, f64)> {
        let (cell, weight) = word.split_once(':').unwrap_or((word, "1"));
        let cell = position.board().parse_cell(cell)?;
        let weight: f64 =
            weight.parse().map_err(|_| usage!("the weight of {cell} is no number"))?;
        if weight != 0.0 {
            position.try_play(cell)?;
        }
        Ok((cell, weight))
    };
    let words = reply.split(|c: char| c.is_whitespace() || c == ',' || c == '\u{feff}');
    let weights: Vec<_> =
        words.filter(|word| !word.is_empty()).map(weighted_cell).collect::<Result<_>>()?;
    if weights.is_empty() {
        return Err(usage!("that names no cell; answer like `5`, `1 3 7 9` or `5:0.8 1:0.2`"));
    }
    Moves::weighted(weights)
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
