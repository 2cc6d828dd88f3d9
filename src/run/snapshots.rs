//! The models that a run keeps on its way, each as a run of that length would have left it.

use std::path::{Path, PathBuf};

use crate::disk::folder::remove_partial_files;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::settings::SettingType;
use crate::train::Snapshots;

const FOLDER: &str = "snapshots";

impl Snapshots {
    /// Keeps the model, if its snapshot is due.
    pub fn keep(&self, model: &Model, run: &Path) -> Result<()> {
        if self.next_due(model.games()) != model.games() {
            return Ok(());
        }
        let folder = run.join(FOLDER);
        std::fs::create_dir_all(&folder).map_err(Error::io("create the folder", &folder))?;
        let mut model = model.clone();
        model.header.settings.insert("games".to_owned(), model.games().write());
        model.header.settings.retain(|key, _| key != "minutes");
        model.save(file(run, model.games()))
    }

    /// Those that a run's folder holds from before `games`, each with its own number of games.
    pub fn files_before(&self, games: u64, run: &Path) -> Vec<(u64, PathBuf)> {
        let due = self.all().into_iter().filter(|&due| due < games);
        due.map(|due| (due, file(run, due))).filter(|(_, file)| file.exists()).collect()
    }
}

/// Removes any that a killed run had half written.
pub fn tidy(run: &Path) -> Result<()> {
    let folder = run.join(FOLDER);
    if folder.is_dir() { remove_partial_files(&folder) } else { Ok(()) }
}

fn file(run: &Path, games: u64) -> PathBuf {
    run.join(FOLDER).join(format!("{games}.safetensors"))
}
