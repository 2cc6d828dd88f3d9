//! One training run, where learning meets judging: its settings, its loop and its folder.

pub mod command;
pub mod config;
pub mod document;
mod earnings;
pub mod on_disk;
mod presentation;
mod runner;
pub mod saved;
pub mod settings;
mod snapshots;
mod source;
pub mod training;

use std::path::Path;
use std::sync::Arc;

use self::document::Document;
use crate::error::{Error, Result};
use crate::player::Policy;
use crate::search::Stop;
use crate::store::folder::Folder;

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
    let entries = document.entries()?;
    let settings = config::resolve(&entries)?;
    if !saved::is_a_runs_own(&document) {
        config::warn_of_ignored(&entries, &settings);
    }
    let players = on_disk::start_players(&settings)?;
    let folder = Folder::lock_empty(out, "choose a new one")?;
    let summary = on_disk::train(&settings, &players, &folder, &Stop::new())?;
    Ok(Arc::new(summary.model.ok_or(Error::Stopped)?))
}
