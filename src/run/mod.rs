//! One training run, where learning meets judging: its settings, its loop and its folder.

pub mod config;
pub mod document;
pub mod judge;
pub mod on_disk;
pub mod saved;
pub mod settings;
mod source;

use std::path::Path;
use std::sync::Arc;

use self::document::Document;
use crate::error::{Result, usage};
use crate::game::Board;
use crate::player::Policy;
use crate::roster;
use crate::search::Stop;
use crate::store::folder::{Folder, MODEL};
use crate::store::model;

/// The policy that the command line knows by this name: `forks`, `rules:win,block`, `perfect`,
/// `mlp`, or the path of a run folder, a model or a policy CSV.
///
/// Players that search or run a program are no policies, and are refused.
pub fn policy(name: &str, board: Board) -> Result<Arc<dyn Policy>> {
    match roster::Spec::parse(name, Some(board))? {
        spec @ (roster::Spec::Ready(_) | roster::Spec::Perfect) => {
            spec.start(name, board, std::time::Duration::ZERO)?.policy().cloned()
        }
        roster::Spec::Program(_) => None,
    }
    .ok_or_else(|| usage!("`{name}` searches or runs a program, so it is no policy"))
}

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
    let document = Document { name: "the config".to_owned(), text: config.to_owned() };
    let settings = config::resolve(&document.entries()?)?;
    let players = on_disk::start_players(&settings)?;
    let folder = Folder::lock_empty(out, "choose a new one")?;
    on_disk::train(&settings, &players, &folder, &Stop::new())?;
    Ok(model::load(&folder.file(MODEL))?.1)
}
