//! Training into a folder, and how far that got.

use serde::{Serialize, Serializer};

use super::keeper::Keeper;
use super::plots_and_page;
use crate::disk::folder::{Folder, MODEL, PAGE};
use crate::error::{Error, Result};
use crate::game::Board;
use crate::judge::metrics::{Evaluation, MetricsTable};
use crate::learn::LearnerKind;
use crate::model::Model;
use crate::search::Stop;
use crate::train::{Run, RunSettings, Setup};

/// How far a run got.
#[derive(Serialize)]
pub struct Summary {
    pub out: String,
    pub games: u64,
    /// Spent by this process on playing, learning and logging, but not on judging or plots.
    pub learning_seconds: f64,
    pub board: Board,
    pub learner: LearnerKind,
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
    let (mut keeper, mut run) = Keeper::open(setup, folder, stop)?;
    let model = match run.train(&mut keeper) {
        Ok(model) => {
            run.settings.snapshots.keep(&model, folder.path())?;
            plots_and_page::write(&run, &model, &setup.players, folder)?;
            keeper.publish(&run, &model).map(|()| Some(model))?
        }
        Err(Error::Stopped) => keeper.save(&mut run).map(|()| None)?,
        // After a fault in the learner or an opponent, the last evaluation is still worth having.
        Err(Error::Failed(problem)) if let Some((games, model)) = &run.last_good => {
            keeper.publish(&run, model)?;
            let file = folder.file(MODEL);
            let rescue = format!("The last good model, after {games} games, is {}", file.display());
            return Err(Error::Failed(format!("{problem}\n{rescue}")));
        }
        Err(error) => return Err(error),
    };
    let RunSettings { board, learner, seed, .. } = run.settings;
    let Run { games, metrics, learning_time, .. } = run;
    let (out, learning_seconds) =
        (folder.path().display().to_string(), learning_time.as_secs_f64());
    let page = setup.settings.has_page().then(|| folder.file(PAGE).display().to_string());
    Ok(Summary { out, games, learning_seconds, board, learner, seed, metrics, page, model })
}
