//! What a finished run leaves for people to look at: its plots and its page.

use itertools::Itertools;

use crate::disk::atomic;
use crate::disk::folder::{Folder, GAMES, PAGE};
use crate::error::Result;
use crate::formats::logs::sample;
use crate::game::Size;
use crate::judge::metrics::Evaluation;
use crate::model::Model;
use crate::page::data::PageData;
use crate::page::{Exhibit, RunPage};
use crate::player::Player;
use crate::plot::openings::OpeningValues;
use crate::plot::{Figure, run};
use crate::train::{Logging, Origin, RunSettings, command};
use crate::wording::Setting;
use crate::{parallel, progress, spec};

/// Each adds about a tenth of a megabyte to the page.
const MOST_STAGES: usize = 50;
const REPLAYS: usize = 5;

/// `players` are the run's opponents and rivals.
pub fn write(
    settings: &RunSettings,
    metrics: &[Evaluation],
    model: &Model,
    players: &[Player],
    folder: &Folder,
) -> Result<()> {
    if !settings.plots {
        warn_of_old_page(folder);
        return Ok(());
    }
    let labels = settings.shared_labels();
    let metrics = metrics.iter().map(|one| one.renamed(&|name| labels.get(name))).collect_vec();
    let metrics = metrics.as_slice();
    let players =
        players.iter().map(|one| one.clone().renamed(labels.get(one.name()))).collect_vec();
    // The snapshots may not fit in memory together, so the page loads again those that it shows.
    let mut snapshots = Vec::new();
    let mut openings = Vec::new();
    for (_, file) in settings.snapshots.files_before(model.games(), folder.path()) {
        match Model::load(&file) {
            Ok(stage) => {
                openings.push(OpeningValues::of(&stage));
                snapshots.push(file);
            }
            Err(error) => progress::note(format!("warning: a snapshot is left out: {error}")),
        }
    }
    openings.push(OpeningValues::of(model));
    let (names, figures): (Vec<_>, Vec<_>) =
        run::figures(metrics, model, &openings).into_iter().unzip();
    let save = |(name, figure): (&&str, &Figure)| figure.save(&folder.file(name), settings.svg);
    let save_plots = || names.iter().zip(&figures).try_for_each(save);
    if !settings.has_page() {
        return save_plots();
    }
    let save_page = || {
        let exhibit = if settings.board.size() == Size::Tiny {
            let stride = snapshots.len().div_ceil(MOST_STAGES - 1).max(1);
            let mut stages = parallel::try_map(snapshots.iter().step_by(stride), Model::load)?;
            stages.push(model.clone());
            Exhibit::Play(PageData::of(settings.board, &stages, &players)?)
        } else if settings.log == Logging::NONE {
            Exhibit::Replays(Vec::new())
        } else {
            let mut games = sample::spread(&folder.file(GAMES), settings.board, REPLAYS)?;
            for name in games.iter_mut().flat_map(|game| &mut game.names.0) {
                *name = labels.get(name);
            }
            Exhibit::Replays(games)
        };
        let page = RunPage {
            model,
            init: settings.init.as_deref().map(spec::base_name),
            metrics,
            rivals: settings
                .scored_against()
                .into_iter()
                .filter(|_| settings.origin == Origin::Keys)
                .map(|name| (labels.get(spec::label_of(name)), spec::describe(name)))
                .collect(),
            figures: &figures,
            exhibit,
            command: (settings.origin == Origin::Keys).then(|| command::for_sharing(settings)),
            config: settings.shared_values().to_string(),
        };
        atomic::write(&folder.file(PAGE), page.html()?.as_bytes())
    };
    let (page, plots) = parallel::join(save_page, save_plots);
    plots.and(page)
}

fn warn_of_old_page(folder: &Folder) {
    let page = folder.file(PAGE);
    if page.is_file() {
        let fix = format!("turn {} on to write it again", Setting("plots"));
        progress::note(format!("warning: {} may be out of date; {fix}", page.display()));
    }
}
