//! Where learning meets judging: settings, player names, runs, comparisons and studies.

pub mod config;
pub mod judge;
pub mod names;
pub mod plan;
pub mod records;
pub mod run;
pub mod saved;
pub mod settings;
mod source;
pub mod study;
pub mod tournament;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::error::{Result, usage};
use crate::game::Board;
use crate::player::{Player, Policy};
use crate::store::folder::{Folder, MODEL};
use crate::store::model;

/// The policy that the command line knows by this name: `forks`, `rules:win,block`, `perfect`,
/// `mlp`, or the path of a run folder, a model or a policy CSV.
///
/// Players that search or run a program are no policies, and are refused.
pub fn policy(name: &str, board: Board) -> Result<Arc<dyn Policy>> {
    match names::Spec::parse(name, Some(board))? {
        names::Spec::Ready(Player::Policy(policy), _) => Ok(policy),
        names::Spec::Perfect => Ok(Arc::new(crate::exact::Solver::of(board)?)),
        _ => Err(usage!("`{name}` searches or runs a program, so it is no policy")),
    }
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
    let document = config::Document { name: "the config".to_owned(), text: config.to_owned() };
    let settings = config::resolve(&document.entries()?)?;
    let players = run::start_players(&settings)?;
    let folder = Folder::lock_empty(out, "choose a new one")?;
    run::train(&settings, &players, &folder, &AtomicBool::new(false))?;
    Ok(model::load(&folder.file(MODEL))?.1)
}
