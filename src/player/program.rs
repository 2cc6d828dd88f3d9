//! The user's own program as a player: a position goes in on one line, and moves come back.

use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::process::{Process, Silence};
use super::{Moves, PolicyTable};
use crate::error::{Error, Result, excerpt, usage};
use crate::game::graph::{Graph, Node};
use crate::game::{Board, Cell, Position};
use crate::progress;

/// A running `cmd:` player.
pub struct Program {
    command_line: String,
    timeout: Duration,
    /// After a failure only its message is left: later replies could belong to any question.
    process: Mutex<Result<Process, String>>,
}

/// A program's answers in every position.
pub struct Survey {
    /// Where answers differed, their average.
    pub table: PolicyTable,
    /// The first position that got different answers. If there is one, the table is a sample.
    pub wavers_at: Option<Position>,
}

impl Program {
    /// Starts a program. Its command line is split into words, but no shell sees it.
    pub fn start(command_line: &str, board: Board, timeout: Duration) -> Result<Self> {
        let words = shlex::split(command_line)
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
        Ok(Self {
            command_line: command_line.to_owned(),
            timeout,
            process: Mutex::new(Ok(process)),
        })
    }

    /// The program's legal moves in an unfinished position.
    pub fn ask(&self, position: &Position) -> Result<Moves> {
        let mut state = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        let process = state.as_mut().map_err(|message| Error::Failed(message.clone()))?;
        self.exchange(process, position).map_err(|problem| {
            let message = format!("`cmd:{}`, asked about {position}, {problem}", self.command_line);
            *state = Err(message.clone());
            Error::Failed(message)
        })
    }

    fn exchange(&self, process: &mut Process, position: &Position) -> Result<Moves, String> {
        if let Some(line) = process.stray_line() {
            return Err(format!(
                "had already printed `{}`; print one line for each position, and send anything \
                 else to standard error",
                excerpt(line.trim())
            ));
        }
        match process.ask(&position.to_string(), self.timeout) {
            Ok(reply) => read_reply(&reply, position)
                .map_err(|why| format!("replied `{}`: {why}", excerpt(reply.trim()))),
            Err(Silence::TimedOut) => Err(format!(
                "timed out with no reply in {} s; flush the output after each line, or raise \
                 --timeout",
                self.timeout.as_secs_f64()
            )),
            Err(Silence::Ended(status)) => Err(format!(
                "exited with no reply ({}); it must answer every line until its input ends",
                status.map_or("it closed its output".to_owned(), |status| status.to_string())
            )),
        }
    }

    /// Asks about every position more than once, to find out whether the program is a policy.
    pub fn survey(&self, graph: &'static Graph) -> Result<Survey> {
        /// Programs often roll dice only in the opening, where two askings can agree by luck.
        const OPENING: usize = 100;
        let mut survey = Survey { table: PolicyTable::empty(graph), wavers_at: None };
        let nodes: Vec<Node> = graph.unfinished().collect();
        let bar = progress::bar("Asking the program", 2 * nodes.len() as u64);
        for &node in bar.wrap_iter(nodes.iter()) {
            survey.table.set(node, self.ask(&graph.position(node))?);
        }
        // A separate pass in another order also catches programs that remember the game so far.
        for &node in bar.wrap_iter(nodes.iter().rev()) {
            let position = graph.position(node);
            let mut answers = vec![survey.table.at(node)];
            for _ in 0..if node.index() < OPENING { 15 } else { 1 } {
                answers.push(self.ask(&position)?);
            }
            if answers.iter().any(|answer| *answer != answers[0]) {
                survey.wavers_at = Some(position);
                let total = |cell| (cell, answers.iter().map(|answer| answer.chance(cell)).sum());
                survey.table.set(node, Moves::weighted(position.free().iter().map(total))?);
            }
        }
        Ok(survey)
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
