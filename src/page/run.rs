//! The page of one run.

use itertools::Itertools;
use serde::Serialize;

use super::arena::Arena;
use super::contrasts::Contrast;
use super::data::PageData;
use super::replays::Replays;
use super::{ARENA, Page, Picture, REPLAY, Script};
use crate::error::Result;
use crate::formats::logs::sample::SampledGame;
use crate::game::Mark;
use crate::judge::metrics::Evaluation;
use crate::model::Model;
use crate::plot::Figure;
use crate::report::run_summary::{self, Scores};
use crate::report::text::{percent, shortened};
use crate::wording::counted;

pub struct RunPage<'a> {
    pub model: &'a Model,
    /// The saved model that the run began with, if any.
    pub init: Option<&'a str>,
    pub metrics: &'a [Evaluation],
    /// In each seat, for a score that is sampled.
    pub sampled_games: u64,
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

/// What `run.html` shows.
#[derive(Serialize)]
struct RunContent {
    playable: bool,
    width: usize,
    scores: Scores,
    contrasts: Vec<Contrast>,
    pictures: Vec<Picture>,
    command: Option<String>,
    config: String,
}

impl RunPage<'_> {
    pub fn html(self) -> Result<String> {
        let Self { model, init, metrics, sampled_games, figures, exhibit, command, config } = self;
        let (board, last) = (model.header.board, metrics.last().cloned().unwrap_or_default());
        let mut notes = run_summary::notes(model, &last);
        notes.extend(init.map(|name| format!("The run began with the saved model {name}.")));
        let (script, contrasts) = match &exhibit {
            Exhibit::Play(data) => {
                let script = Script::new(ARENA, &Arena::of(data, metrics));
                (Some(script), data.diffs.iter().map(Contrast::of).collect())
            }
            Exhibit::Replays(games) if games.is_empty() => {
                notes.push("The run logged no games, so there are none to step through.".into());
                (None, Vec::new())
            }
            Exhibit::Replays(games) => {
                (Some(Script::new(REPLAY, &Replays::of(board, games))), Vec::new())
            }
        };
        let verdict = match run_summary::soundness(model, &last)? {
            Some(soundness) => {
                notes.insert(0, "It is optimal in a position if no move that it may play there throws away a win or a draw.".into());
                soundness
            }
            None => wins(&last, sampled_games),
        };
        let content = RunContent {
            playable: matches!(exhibit, Exhibit::Play(_)),
            width: board.width(),
            scores: run_summary::scores(&last),
            contrasts,
            pictures: figures.iter().map(Picture::of).try_collect()?,
            command,
            config,
        };
        let title =
            format!("{} on {board}, after {}", model.learner(), counted(model.games(), "game"));
        Page { title, verdict: vec![verdict], notes, script, content }.render("run.html")
    }
}

/// The verdict on a board that is too large to solve: how often it beats its first rivals.
fn wins(last: &Evaluation, games_in_each_seat: u64) -> String {
    let against = |rival: &str| {
        let seats = Mark::BOTH.into_iter().filter_map(|seat| last.against(rival, seat));
        let share = percent(seats.map(|score| score.wins).sum::<f64>() / 2.0);
        let games = counted(2 * games_in_each_seat, "game");
        format!("{share} of {games} against {}", shortened(rival, 30))
    };
    match last.rivals().take(2).map(against).join(", and ") {
        wins if wins.is_empty() => "It was trained, but scored against no rival.".to_owned(),
        wins => format!("It won {wins}."),
    }
}
