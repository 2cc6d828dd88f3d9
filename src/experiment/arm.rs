//! One arm of an experiment, and the folders of its runs.

use std::path::{Path, PathBuf};

use super::former_defaults;
use crate::error::Result;
use crate::run::saved;
use crate::settings::Entry;
use crate::train::{Origin, RunSettings, setup};

/// One combination of settings, run once for each seed.
pub struct Arm {
    /// Also the name of the arm's folder.
    pub name: String,
    /// The same with every swept value in full, as a study may have begun with it.
    pub(super) full_name: String,
    pub(super) settings: RunSettings,
    pub seeds: Vec<u64>,
    /// The swept keys and this arm's values for them.
    pub swept: Vec<(String, String)>,
    pub audits: Audits,
    /// What the file says about it.
    pub(super) entries: Vec<Entry>,
}

/// The hunts for a loss of each of an arm's models.
#[derive(Clone)]
pub struct Audits {
    /// One hunt for each. With 0 the model does not search.
    pub simulations: Vec<u32>,
    pub positions: u64,
}

impl Arm {
    pub fn settings(&self, seed: u64) -> RunSettings {
        let mut settings = self.settings.with_seed(seed);
        settings.origin = Origin::ExperimentReport;
        settings
    }

    /// Keeps to the defaults with which the arm began in `out`, where they are not today's.
    pub fn keep_defaults(&mut self, out: &Path) -> Result<()> {
        let config_of = |&seed| saved::config(&out.join(run_folder(&self.name, seed))).ok();
        let mut configs = self.seeds.iter().filter_map(config_of);
        if let Some(earlier) = configs.find_map(|config| former_defaults::of(&config)) {
            self.settings = setup::resolve_begun(&[&earlier[..], &self.entries].concat(), &[])?;
        }
        Ok(())
    }
}

/// A run's folder, inside the experiment's.
pub fn run_folder(arm: &str, seed: u64) -> PathBuf {
    Path::new(arm).join(format!("seed-{seed}"))
}

/// Whether a letter may stand in a folder's name on every system.
pub fn is_safe(letter: char) -> bool {
    !letter.is_control() && !r#"/\:*?"<>|"#.contains(letter)
}
