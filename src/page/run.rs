//! The page of one run.

use itertools::Itertools;
use serde_json::json;

use super::arena::arena;
use super::data::PageData;
use super::replays::replays;
use super::{ARENA, REPLAY, render, script};
use crate::error::Result;
use crate::formats::logs::sample::SampledGame;
use crate::game::{Board, Mark};
use crate::judge::metrics::{Evaluation, Score};
use crate::model::Model;
use crate::plot::Figure;
use crate::report::run_summary;
use crate::report::text::{percent, row};
use crate::report::view::contrast;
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
            Exhibit::Replays(games) => code = Some(script(REPLAY, &replays(board, games))),
        }
        let verdict = match run_summary::soundness(model, &last)? {
            Some(soundness) => {
                notes.insert(0, "It is optimal in a position if no move that it may play there throws away a win or a draw.".into());
                soundness
            }
            None => results(&last),
        };
        let games = counted(model.games(), "game");
        let page = json!({
            "title": format!("{} on {board}, after {games}", model.learner()),
            "verdict": row![verdict, ..run_summary::arrival(metrics)],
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
        let both = [own.against(rival, Mark::X)?, own.against(rival, Mark::O)?];
        let mean =
            |share: fn(&Score) -> f64| percent(f64::midpoint(share(both[0]), share(both[1])));
        Some(format!(
            "{} won {}, drew {} and lost {} of its sampled games against {rival}.",
            run_summary::subject(own),
            mean(|score| score.wins),
            mean(|score| score.draws),
            mean(|score| score.losses),
        ))
    };
    match last.without_and_with_search().filter_map(sentence).join(" ") {
        sentences if sentences.is_empty() => "It was trained, but scored against no rival.".into(),
        sentences => sentences,
    }
}
