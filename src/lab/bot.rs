//! A student's JavaScript function as a [`Script`].

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use crate::error::{Error, Result, usage};
use crate::game::{Cell, CellSet, Position};
use crate::player::{Moves, Question, Script, ScriptAnswers, ScriptRun};
use crate::wording::excerpt;

/// Takes a question as JSON. Gives what came of it as JSON, or what the student's code threw.
/// `page/scripts/lab/bot.js` is the other end.
pub type Bot = fn(&str) -> Result<String, String>;

pub struct JavaScript {
    bot: Bot,
    first_fault: Option<String>,
}

#[derive(Deserialize)]
struct Returned {
    /// Each as JSON.
    values: Vec<String>,
    rolled_dice: bool,
    read_clock: bool,
    loaded_with_dice: bool,
    seconds: f64,
}

impl Script for JavaScript {
    /// The second fault ends the audit, since the page shows only the first and each may take seconds.
    /// After the first, a fresh copy must still show whether earlier questions caused it.
    fn ask(&mut self, question: Question<'_>) -> Result<ScriptAnswers> {
        self.call(question).map_err(|fault| match &self.first_fault {
            Some(first) => usage!("{first}"),
            None => {
                self.first_fault = Some(fault.to_string());
                fault
            }
        })
    }

    fn complaint(&self) -> Option<String> {
        self.first_fault.clone()
    }

    fn refusal(&self, problem: String) -> Error {
        usage!("your bot is not judged: {problem}")
    }
}

impl JavaScript {
    pub fn new(bot: Bot) -> Self {
        Self { bot, first_fault: None }
    }

    fn call(&self, question: Question<'_>) -> Result<ScriptAnswers> {
        let position = question.position;
        let request = json!({
            "position": position,
            "mover": position.turn().to_string(),
            "legal": Vec::from_iter(position.legal().iter().map(Cell::index)),
            "run": u8::from(question.run == ScriptRun::Control),
            "isFresh": question.is_fresh,
            "seed": question.seed,
            "count": question.count,
        });
        let fault = |problem: String| {
            Error::Failed(format!(
                "asked about {position} as {}, your bot {problem}",
                position.turn()
            ))
        };
        let returned =
            (self.bot)(&request.to_string()).map_err(|error| fault(format!("threw {error}")))?;
        let returned: Returned = serde_json::from_str(&returned).map_err(|why| usage!("{why}"))?;
        let moves = returned.values.iter().map(|value| moves_of(value, position).map_err(fault));
        Ok(ScriptAnswers {
            moves: moves.collect::<Result<_>>()?,
            rolled_dice: returned.rolled_dice,
            read_clock: returned.read_clock,
            loaded_with_dice: returned.loaded_with_dice,
            cost: Duration::from_secs_f64(returned.seconds),
        })
    }
}

/// The cell or cells that the function returned, counted from 0, or else what is wrong with them.
fn moves_of(value: &str, position: &Position) -> Result<Moves, String> {
    let last = position.board().area() - 1;
    let indices = serde_json::from_str(value)
        .or_else(|_| serde_json::from_str(value).map(|one: usize| vec![one]))
        .unwrap_or_default();
    let value = excerpt(value);
    if indices.is_empty() || indices.iter().any(|&index| index > last) {
        return Err(format!(
            "returned {value}; return a number from 0 to {last}, or an array of them"
        ));
    }
    let cells: CellSet =
        indices.into_iter().map(|index| position.landing(Cell::from_index(index))).collect();
    let Some(illegal) = (cells - position.legal()).first() else {
        return Ok(Moves::uniform(cells));
    };
    let why = match position.free().contains(illegal) {
        true if position.board().has_gravity() => "has a free cell below it",
        true => "is forbidden",
        false => "is taken",
    };
    Err(format!("returned {value}, but board[{}] {why}", illegal.index()))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use serde_json::{Value, json};

    use super::Bot;
    use crate::lab::Lab;

    thread_local! {
        static FAULTS: Cell<usize> = const { Cell::new(0) };
    }

    /// Plays the first legal move, unless the question is one that makes it throw.
    fn answer(question: &str, throws: fn(&Value) -> bool) -> Result<String, String> {
        let question: Value = serde_json::from_str(question).unwrap();
        if throws(&question) {
            FAULTS.set(FAULTS.get() + 1);
            return Err(format!("fault {}", FAULTS.get()));
        }
        let answer = json!({
            "values": [question["legal"][0].to_string()],
            "rolled_dice": false,
            "read_clock": false,
            "loaded_with_dice": false,
            "seconds": 0.1,
        });
        Ok(answer.to_string())
    }

    fn refusal(bot: Bot) -> String {
        FAULTS.set(0);
        let request = json!({"ask": "compare", "board": "3x3", "entrant": "bot"});
        Lab::default().answer(&request.to_string(), bot).unwrap_err().to_string()
    }

    fn is_late(question: &Value) -> bool {
        question["legal"].as_array().unwrap().len() <= 3
    }

    #[test]
    fn a_faulty_bot_is_not_asked_about_every_position() {
        let always: Bot = |question| answer(question, |_| true);
        let late: Bot = |question| answer(question, is_late);
        for bot in [always, late] {
            let message = refusal(bot);
            assert!(message.ends_with("your bot threw fault 1"), "{message}");
            assert_eq!(FAULTS.get(), 2);
        }
    }

    #[test]
    fn a_fault_that_no_fresh_copy_makes_is_put_down_to_memory() {
        let message =
            refusal(|question| answer(question, |own| is_late(own) && own["isFresh"] == false));
        assert!(message.contains("depends on earlier questions"), "{message}");
    }
}
