//! The protocol of `cmd:` players: a position goes in on one line, and moves come back on one.

use super::Protocol;
use super::fault::Fault;
use super::process::Process;
use crate::error::{Result, usage};
use crate::game::{Cell, Position};
use crate::player::Moves;
use crate::search::Query;
use crate::wording::excerpt;

#[derive(Clone)]
pub struct Plain;

impl Protocol for Plain {
    const PREFIX: &str = "cmd";
    const EXAMPLE: &str = "\"cmd:python3 bot.py\" or cmd:./bot";

    fn exchange(&mut self, process: &mut Process, query: Query<'_>) -> Result<Moves, Fault> {
        if let Some(line) = process.stray_line() {
            let fix = "print one line for each position, and send anything else to standard error";
            return Err(Fault::crash(format!("had already printed `{}`; {fix}", excerpt(&line))));
        }
        let Query { position, budget, stop } = query;
        let reply = process.ask(&position.to_string(), budget.time, stop)?;
        read_reply(&reply, position).map_err(|why| Fault {
            problem: format!("replied `{}`: {why}", excerpt(reply.trim())),
            // A line that is not even meant as a move may be followed by the one that is.
            crashes: u32::from(reply.trim().parse::<i64>().is_err() && reply.trim() != "None"),
        })
    }
}

/// Reads `5`, `1 3 7 9` or `5:0.8 1:0.2`.
fn read_reply(reply: &str, position: &Position) -> Result<Moves> {
    let weighted_cell = |word: &str| -> Result<(Cell, f64)> {
        let (cell, weight) = word.split_once(':').unwrap_or((word, "1"));
        let cell = position.landing(position.board().parse_cell(cell)?);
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
