//! Training into a folder, and how far that got.

use serde::{Serialize, Serializer};

use super::checkpointer::Checkpointer;
use super::{plots_and_page, saved, snapshots};
use crate::disk::atomic;
use crate::disk::folder::{CHECKPOINT, CONFIG, Folder, METRICS, MODEL, PAGE};
use crate::error::{Error, Result};
use crate::formats::config::Document;
use crate::formats::{checkpoint, metrics};
use crate::game::Board;
use crate::judge::metrics::{Evaluation, MetricsTable};
use crate::learn::Algorithm;
use crate::model::Model;
use crate::spec;
use crate::stop::Stop;
use crate::train::{RunSettings, Setup, Watcher};

/// How far a run got.
#[derive(Serialize)]
pub struct Summary {
    pub out: String,
    pub games: u64,
    /// Spent by this process on playing, learning and logging, but not on judging or plots.
    pub learning_seconds: f64,
    pub board: Board,
    pub learner: Algorithm,
    pub seed: u64,
    #[serde(serialize_with = "last_row")]
    pub metrics: Vec<Evaluation>,
    /// The path of its page, if it has one.
    pub page: Option<String>,
    /// Missing if the run was stopped.
    #[serde(skip)]
    pub model: Option<Model>,
}

fn last_row<S: Serializer>(metrics: &[Evaluation], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(MetricsTable::of(metrics).last_row())
}

/// Trains from the folder's checkpoint, or else from the start, until done or told to `stop`.
pub fn train(setup: &Setup, folder: &Folder, stop: &Stop) -> Result<Summary> {
    train_watched(setup, folder, stop, None)
}

pub fn train_watched(
    setup: &Setup,
    folder: &Folder,
    stop: &Stop,
    watcher: Option<Watcher<'_>>,
) -> Result<Summary> {
    let (mut checkpointer, mut run) = Checkpointer::open(setup, folder, stop, watcher)?;
    let model = match run.train(&mut checkpointer) {
        Ok(model) => {
            run.settings.snapshots.keep(&model, folder.path())?;
            plots_and_page::write(&run.settings, &run.metrics, &model, &setup.players, folder)?;
            checkpointer.publish(&run, &model).map(|()| Some(model))?
        }
        Err(Error::Stopped) => checkpointer.save(&mut run).map(|()| None)?,
        // After a fault in the learner or an opponent, the last evaluation is still worth having.
        Err(Error::Failed(problem)) if let Some((games, model)) = &run.last_good => {
            checkpointer.publish(&run, model)?;
            let file = folder.file(MODEL);
            let rescue = format!("The last good model, after {games} games, is {}", file.display());
            return Err(Error::Failed(format!("{problem}\n{rescue}")));
        }
        Err(error) => return Err(error),
    };
    let learning_seconds = run.learning_time.as_secs_f64();
    let summary = Summary::new(&setup.settings, folder, run.games, run.metrics);
    Ok(Summary { learning_seconds, model, ..summary })
}

/// Writes the plots and the page of a finished run from its files. It starts no program, which
/// could not sit at the page's board anyway.
pub fn redraw(settings: &RunSettings, folder: &Folder) -> Result<Summary> {
    let stored = folder.file(CHECKPOINT);
    let began_with = match stored.exists() {
        true => Document::new(CHECKPOINT, checkpoint::load(&stored)?.0.config),
        false => saved::config(folder.path())?,
    };
    saved::check_unchanged(&began_with, settings, folder)?;
    atomic::write(&folder.file(CONFIG), saved::config_text(settings)?.as_bytes())?;

    let model = Model::load(folder.path())?;
    let metrics = settings.evaluations(&metrics::load(&folder.file(METRICS))?);
    let mut names = settings.scored_against();
    names.retain(|name| !spec::is_program(name));
    let (_, players) = spec::players(&names, Some(settings.board), &settings.launch())?;
    snapshots::tidy(folder.path())?;
    settings.snapshots.keep(&model, folder.path())?;
    plots_and_page::write(settings, &metrics, &model, &players, folder)?;
    let summary = Summary::new(settings, folder, settings.games, metrics);
    Ok(Summary { model: Some(model), ..summary })
}

impl Summary {
    fn new(settings: &RunSettings, folder: &Folder, games: u64, metrics: Vec<Evaluation>) -> Self {
        Self {
            out: folder.path().display().to_string(),
            games,
            learning_seconds: 0.0,
            board: settings.board,
            learner: settings.learner,
            seed: settings.seed,
            metrics,
            page: settings.has_page().then(|| folder.file(PAGE).display().to_string()),
            model: None,
        }
    }
}
