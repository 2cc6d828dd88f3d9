//! The front end behind `docs/lab.html`: requests and answers as JSON, so that the page's script needs no
//! rules, learner or judge. `page/scripts/lab/types.js` describes each answer.

mod bot;
mod comparing;
mod form;
mod lesson;
mod opening;
mod own_game;
mod playing;
mod training;

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use self::comparing::Entrant;
use self::form::Typed;
use self::playing::LabSession;
use self::training::LabRun;
use crate::error::{Result, usage};
use crate::game::Board;
use crate::model::Model;
use crate::player::RulePolicy;

pub use self::bot::Bot;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    Form { typed: Typed },
    Strangers { keys: Vec<String> },
    Start { typed: Typed },
    Train,
    Step,
    Pause,
    Opponents { board: Board, models: Vec<String> },
    Position(LabSession),
    Reply(LabSession),
    Hint(LabSession),
    Cause(LabSession),
    Values(LabSession),
    Open { board: Board, file: Option<String>, text: String },
    Rules,
    Game { listing: String },
    Compare { board: Board, entrant: Entrant, learner: Option<String> },
}

/// What one worker of the page keeps between requests.
#[derive(Default)]
pub struct Lab {
    run: Option<LabRun>,
    models: HashMap<String, Model>,
}

impl Lab {
    /// Answers a request. `bot` speaks for the student's function.
    pub fn answer(&mut self, request: &str, bot: Bot) -> Result<String> {
        let answer = match serde_json::from_str(request).map_err(|why| usage!("{why}"))? {
            Request::Form { typed } => form::fields(&typed),
            Request::Strangers { keys } => form::strangers(&keys),
            Request::Start { typed } => self.run.insert(LabRun::start(&typed)?).progress()?,
            Request::Train => self.run()?.train()?,
            Request::Step => self.run()?.step()?,
            Request::Pause => self.run()?.pause()?,
            Request::Opponents { board, models } => playing::opponents(
                board,
                models.iter().filter_map(|name| self.models.get_key_value(name)),
            ),
            Request::Position(session) => session.position()?,
            Request::Reply(session) => session.reply(self.models.get(&session.opponent))?,
            Request::Hint(session) => session.hint()?,
            Request::Cause(session) => session.cause()?,
            Request::Values(session) => session.values()?,
            Request::Open { board, file, text } => opening::open(board, file.as_deref(), text)?,
            Request::Rules => Value::from_iter(RulePolicy::all_rules().map(|rule| json!(rule))),
            Request::Game { listing } => own_game::take(&listing)?,
            Request::Compare { board, entrant, learner } => comparing::report(
                board,
                entrant,
                learner.and_then(|name| self.models.get(&name)),
                bot,
            )?,
        };
        Ok(answer.to_string())
    }

    /// Keeps a model under a name that requests can use, and returns its board.
    pub fn keep(&mut self, name: String, file: &[u8]) -> Result<String> {
        let model = Model::decode(file).map_err(|problem| usage!("{name}: {problem}"))?;
        let board = model.header.board.to_string();
        self.models.insert(name, model);
        Ok(board)
    }

    /// The file of the model in training, if there is a newer one than when this was last asked.
    pub fn new_model(&mut self) -> Option<Vec<u8>> {
        self.run.as_mut()?.unsent.take().map(|(model, _)| model.to_bytes())
    }

    fn run(&mut self) -> Result<&mut LabRun> {
        self.run.as_mut().ok_or_else(|| usage!("no run has been started"))
    }
}
