//! The user's own program as a player: a position goes in on one line, and moves come back.

use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::process::{Process, START_UP, Silence};
use super::{Engine, Moves, Thought};
use crate::error::{Error, Result, usage};
use crate::game::{Board, Cell, Position};
use crate::random::Rng;
use crate::search::{Budget, Stop};
use crate::wording::excerpt;

/// A running `cmd:` player.
pub struct Program {
    command_line: String,
    /// After a failure only its message is left: later replies could belong to any question.
    process: Mutex<Result<Process, String>>,
}

impl Program {
    /// Starts a program. Its command line is split into words, but no shell sees it.
    pub fn start(command_line: &str, board: Board) -> Result<Self> {
        let words = words_of(command_line, cfg!(windows))
            .ok_or_else(|| usage!("`cmd:{command_line}` has a quote that is never closed"))?;
        let Some((name, arguments)) = words.split_first() else {
            return Err(usage!("`cmd:` needs a program, as in \"cmd:python3 bot.py\""));
        };
        let mut command = Command::new(name);
        command.args(arguments).env("NOUGHTS_BOARD", board.to_string());
        let process = Process::start(command).map_err(|error| {
            Error::Failed(format!(
                "cannot start `{name}`: {error}; give a program on the PATH or its path, \
                 as in \"cmd:python3 bot.py\" or cmd:./bot"
            ))
        })?;
        Ok(Self { command_line: command_line.to_owned(), process: Mutex::new(Ok(process)) })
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
        let mut state = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        let process = state.as_mut().map_err(|message| Error::Failed(message.clone()))?;
        let problem = match exchange(process, position, budget.time, stop) {
            Ok(moves) => return Ok(Thought { moves, reason: None }),
            Err(Error::Stopped) => return Err(Error::Stopped),
            Err(problem) => problem,
        };
        process.give_up();
        let message = format!("`cmd:{}`, asked about {position}, {problem}", self.command_line);
        *state = Err(message.clone());
        Err(Error::Failed(message))
    }

    fn is_program(&self) -> bool {
        true
    }
}

fn exchange(
    process: &mut Process,
    position: &Position,
    timeout: Duration,
    stop: &Stop,
) -> Result<Moves> {
    if let Some(line) = process.stray_line() {
        return Err(usage!(
            "had already printed `{}`; print one line for each position, and send anything else \
             to standard error",
            excerpt(line.trim())
        ));
    }
    match process.ask(&position.to_string(), timeout, stop) {
        Ok(reply) => read_reply(&reply, position)
            .map_err(|why| usage!("replied `{}`: {why}", excerpt(reply.trim()))),
        Err(Silence::Stopped) => Err(Error::Stopped),
        Err(Silence::NeverStarted) => Err(usage!(
            "had not begun to read its input after {} s; it must read positions from standard input",
            START_UP.max(timeout).as_secs_f64()
        )),
        Err(Silence::TooLong(start)) => Err(usage!(
            "replied `{}`, which is over the limit of 64 kB; end each reply with a new line",
            excerpt(&start)
        )),
        Err(Silence::TimedOut) => Err(usage!(
            "timed out with no reply in {} s; flush the output after each line, or raise \
             the `timeout` setting",
            timeout.as_secs_f64()
        )),
        Err(Silence::Ended(status)) => Err(usage!(
            "exited with no reply ({}); it must answer every line until its input ends",
            status.map_or("it closed its output".to_owned(), |status| status.to_string())
        )),
    }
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
