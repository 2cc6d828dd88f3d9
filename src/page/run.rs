//! The page of one run.

use itertools::Itertools;
use serde_json::json;

use super::arena::arena;
use super::data::PageData;
use super::replays::replays;
use super::{ARENA, TRAINING_GAMES, render, script};
use crate::error::Result;
use crate::formats::logs::sample::SampledGame;
use crate::game::Board;
use crate::judge::metrics::Evaluation;
use crate::model::Model;
use crate::plot::Figure;
use crate::report::text::row;
use crate::report::view::contrast;
use crate::report::{glossary, learning_curve, run_summary};
use crate::wording::counted;

pub struct RunPage<'a> {
    pub model: &'a Model,
    /// The saved model that the run began with, if any.
    pub init: Option<&'a str>,
    pub metrics: &'a [Evaluation],
    /// Each rival's label, and what it does.
    pub rivals: Vec<(String, String)>,
    pub figures: &'a [Figure],
    pub exhibit: Exhibit,
    /// The command that repeats the run, if one can.
    pub command: Option<String>,
    pub config: String,
}

/// What the reader can do on the page's board.
pub enum Exhibit {
    Play(PageData),
    Replays(Vec<SampledGame>),
}

impl RunPage<'_> {
    pub fn html(self) -> Result<String> {
        let Self { model, init, metrics, rivals, figures, exhibit, command, config } = self;
        let board = model.header.board;
        let last = metrics.last().cloned().unwrap_or_default();
        let mut notes = run_summary::notes(&last);
        if board != Board::default() {
            notes.insert(0, board.rule_in_words());
        }
        notes.extend(init.map(|name| format!("The run began with the saved model {name}.")));
        if !matches!(exhibit, Exhibit::Play(_)) && board.is_built_in() {
            notes.push("To play it, drop the run's model.safetensors on the lab, which is docs/lab.html in noughts.".into());
        }
        let mut code = None;
        let mut contrasts = Vec::new();
        match &exhibit {
            Exhibit::Play(data) => {
                code = Some(script(ARENA, &arena(data, metrics)));
                contrasts.extend(data.diffs.iter().map(contrast));
            }
            Exhibit::Replays(games) if games.is_empty() => {
                notes.push("The run logged no games, so there are none to step through.".into())
            }
            Exhibit::Replays(games) => code = Some(script(TRAINING_GAMES, &replays(board, games))),
        }
        let verdict = run_summary::soundness(model, &last)?.unwrap_or_else(|| results(&last));
        let verdict = row![verdict, ..run_summary::arrival(metrics)];
        let terms = glossary::notes(&[&verdict[..], &notes].concat().join(" "));
        notes.splice(..0, terms.into_iter().map(str::to_owned));
        let games = counted(model.games(), "game");
        let page = json!({
            "title": format!("{} on {board}, after {games}", model.learner()),
            "verdict": verdict,
            "rivals": rivals,
            "notes": notes,
            "script": code,
            "playable": matches!(exhibit, Exhibit::Play(_)),
            "has_lines": board.has_lines(),
            "width": board.width(),
            "scores": run_summary::scores(&last),
            "contrasts": contrasts,
            "pictures": figures.iter().map(Figure::parts).collect::<Result<Vec<_>>>()?,
            "command": command,
            "config": config,
        });
        render("run.html", &page)
    }
}

/// The verdict on a board that is too large to solve: how it fares against its first rival.
fn results(last: &Evaluation) -> String {
    let sentence = |own: &Evaluation| {
        let rival = own.rivals().next()?;
        let [wins, draws, losses] = learning_curve::results(own, rival)?;
        let subject = run_summary::subject(own);
        Some(format!(
            "{subject} won {wins}, drew {draws} and lost {losses} of its sampled games against {rival}."
        ))
    };
    match last.without_and_with_search().filter_map(sentence).join(" ") {
        sentences if sentences.is_empty() => "It was trained, but scored against no rival.".into(),
        sentences => sentences,
    }
}
