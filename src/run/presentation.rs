//! What a finished run leaves for people to look at: its plots and its page.

use itertools::Itertools;

use super::command;
use super::settings::{Logging, Origin, Settings};
use crate::error::Result;
use crate::judge::evaluation::Evaluation;
use crate::judge::showcase::{self, Showcase};
use crate::player::Player;
use crate::report::openings::Opening;
use crate::report::page::{Exhibit, RunPage};
use crate::report::run_plots;
use crate::store::folder::{Folder, GAMES, PAGE};
use crate::store::model::Model;
use crate::store::{atomic, log_sample};

/// Each adds about a tenth of a megabyte to the page.
const MOST_STAGES: usize = 50;
const REPLAYS: usize = 5;

/// `players` are the run's opponents and rivals.
pub fn write(
    settings: &Settings,
    metrics: &[Evaluation],
    model: &Model,
    players: &[Player],
    folder: &Folder,
) -> Result<()> {
    let snapshots = settings.snapshots.files_before(model.games(), folder.path());
    let stages = snapshots.iter().map(Model::load).chain([Ok(model.clone())]);
    let openings: Vec<_> = stages.map_ok(|stage| Opening::of(&stage)).try_collect()?;
    let (names, figures): (Vec<_>, Vec<_>) =
        run_plots::figures(metrics, model, &openings).into_iter().unzip();
    for (name, figure) in names.iter().zip(&figures) {
        figure.save(&folder.file(name), settings.svg)?;
    }
    if !settings.has_page() {
        return Ok(());
    }
    let exhibit = if settings.board.area() <= showcase::MOST_CELLS {
        let stride = snapshots.len().div_ceil(MOST_STAGES - 1).max(1);
        let stages = snapshots.iter().step_by(stride).map(Model::load).chain([Ok(model.clone())]);
        let stages = stages.map_ok(|stage| (stage.games(), stage));
        Exhibit::Play(Showcase::of(settings.board, stages, players)?)
    } else if settings.log == Logging::NONE {
        Exhibit::Replays(Vec::new())
    } else {
        Exhibit::Replays(log_sample::spread(&folder.file(GAMES), settings.board, REPLAYS)?)
    };
    let command = (settings.origin == Origin::Keys).then(|| command::repeating(settings));
    let config = settings.values().to_string();
    let sampled_games = settings.eval_games;
    let page =
        RunPage { model, metrics, sampled_games, figures: &figures, exhibit, command, config };
    atomic::write(&folder.file(PAGE), page.html()?.as_bytes())
}
