//! A run in its folder: checkpoints, resuming, snapshots, plots and the page.

mod checkpointer;
pub mod on_disk;
pub mod plots_and_page;
pub mod saved;
pub mod snapshots;
pub mod stopwatch;

use std::path::Path;
use std::sync::Arc;

use crate::disk::folder::Folder;
use crate::error::{Error, Result};
use crate::formats::config::Document;
use crate::player::Policy;
use crate::stop::Stop;
use crate::train::{Setup, Trained, Training, Watcher, setup};

/// Trains into a new run folder, as `noughts train` does, and returns the trained policy.
///
/// `config` is the text of a `config.toml`. Keys that it leaves out take their defaults.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let table = noughts::train("learner = 'qtable'\nplots = false", folder.path())?;
/// assert!(noughts::audit(table.as_ref(), Default::default())?.is_flawless());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn train(config: &str, out: &Path) -> Result<Arc<dyn Policy>> {
    let document = Document::new("the config", config.to_owned());
    let entries = saved::entries_of_any(&document)?;
    setup::load_game(&entries)?;
    let settings = setup::resolve(&entries, &[])?;
    if !saved::is_a_runs_own(&document) {
        setup::check_typed(&entries, &settings)?;
    }
    Ok(Arc::new(train_anew(&Setup::start(settings, &[])?, out, None, None)?.model))
}

impl Training<'_> {
    /// Like [`run`](Self::run), and fills a new run folder as `noughts train` does. If a watcher ends the
    /// run, the folder is that of a run with so many games.
    pub fn run_in(mut self, folder: impl AsRef<Path>) -> Result<Trained> {
        train_anew(&self.prepare()?, folder.as_ref(), self.stop, self.watcher)
    }
}

fn train_anew(
    setup: &Setup,
    out: &Path,
    stop: Option<&Stop>,
    watcher: Option<Watcher<'_>>,
) -> Result<Trained> {
    let folder = Folder::lock_empty(out, "choose a new one")?;
    let summary = on_disk::train_watched(setup, &folder, stop.unwrap_or(Stop::never()), watcher)?;
    Ok(Trained { model: summary.model.ok_or(Error::Stopped)?, metrics: summary.metrics })
}
