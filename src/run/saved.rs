//! A run's `config.toml`, and whether the run that it describes is still the one asked for.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use crate::disk::folder::{CHECKPOINT, CONFIG, Folder, GAMES, METRICS, MODEL};
use crate::error::{Error, Result, usage};
use crate::formats::checkpoint::Checkpoint;
use crate::formats::config::Document;
use crate::formats::logs::files_in;
use crate::formats::model::model_file;
use crate::learn::former_values;
use crate::model::safetensors::Header;
use crate::settings::Entry;
use crate::spec::path_of;
use crate::train::{RunSettings, setup};

/// Tells a run's own config from one that a person wrote, which must never be replaced.
const FIRST_LINE: &str = "# A noughts run. `noughts train --config` on this file repeats it.\n";

/// What stands before the fingerprint of a game other than k in a row.
const RULES: &str = "# Rules: ";

/// The keys that may change under a run, because its results do not depend on them.
const FREE_KEYS: [&str; 4] = ["snapshots", "timeout", "plots", "svg"];

/// The text of `config.toml`: the settings, under a comment with each input file's checksum.
pub fn config_text(settings: &RunSettings) -> Result<String> {
    let notes: String =
        inputs(settings)?.iter().map(|(name, sum)| note(name) + sum + "\n").collect();
    let rules =
        settings.board.fingerprint().map(|rules| format!("{RULES}{rules}\n")).unwrap_or_default();
    Ok(format!("{FIRST_LINE}{rules}{notes}{}", settings.values()))
}

/// Whether a run wrote this config, and not a person.
pub fn is_a_runs_own(config: &Document) -> bool {
    config.text.starts_with(FIRST_LINE)
}

pub fn holds_run(folder: &Path) -> bool {
    config(folder).is_ok_and(|saved| is_a_runs_own(&saved) || folder.join(CHECKPOINT).exists())
}

pub fn config(folder: &Path) -> Result<Document> {
    Document::read(&folder.join(CONFIG))
}

/// The entries of a saved config, after the former values of any settings that it may be too old to have.
pub fn entries(saved: &Document) -> Result<Vec<Entry>> {
    let own = saved.entries()?;
    let recorded = own.iter().map(|entry| (entry.key.clone(), entry.value.clone())).collect();
    let entry = |(key, value)| Entry { key, value, origin: saved.name.clone() };
    Ok(former_values(&recorded).into_iter().map(entry).chain(own).collect())
}

/// The entries of a config that a run or a person wrote.
pub fn entries_of_any(config: &Document) -> Result<Vec<Entry>> {
    if is_a_runs_own(config) { entries(config) } else { config.entries() }
}

/// The settings in a saved config.
pub fn settings(saved: &Document) -> Result<RunSettings> {
    setup::settings(&entries(saved)?)
}

/// The first setting or input file that is not as it was. If the run `may_grow`, its length is free.
pub fn change_since(saved: &Document, now: &RunSettings, may_grow: bool) -> Result<Option<String>> {
    let earlier = settings(saved)?;
    let before = earlier.values();
    let after = now.values();
    let is_free =
        |key: &str| FREE_KEYS.contains(&key) || (may_grow && ["games", "minutes"].contains(&key));
    let mut keys = after.keys().chain(before.keys());
    if let Some(key) = keys.find(|&key| !is_free(key) && after.get(key) != before.get(key)) {
        let [before, after] = [before, after]
            .map(|table| table.get(key).map_or("not set".into(), ToString::to_string));
        return Ok(Some(format!("`{key}` was {before} and is now {after}")));
    }
    let old_rules = saved.text.lines().find_map(|line| line.strip_prefix(RULES));
    if old_rules.is_some() && old_rules != now.board.fingerprint() {
        return Ok(Some(format!("the rules of {} have changed", now.board)));
    }
    let has_changed = |(name, sum): &(String, String)| {
        saved.text.lines().any(|line| line.strip_prefix(&note(name)).is_some_and(|old| old != sum))
    };
    let changed = inputs(now)?.into_iter().find(has_changed);
    Ok(changed.map(|(name, _)| format!("the contents of {name} are different")))
}

fn note(name: &str) -> String {
    format!("# Input {name}: crc32 ")
}

/// The log, the model and the players' files that a run reads, each with its name in quotes and its checksum.
fn inputs(settings: &RunSettings) -> Result<Vec<(String, String)>> {
    let names = settings.scored_against().into_iter().chain(settings.init.as_deref());
    let players = names.filter_map(path_of).map(model_file).filter(|path| path.is_file());
    let add = |hasher: &mut crc32fast::Hasher, path: &Path| {
        let mut file = BufReader::new(File::open(path)?);
        while let chunk @ [_, ..] = file.fill_buf()? {
            hasher.update(chunk);
            let length = chunk.len();
            file.consume(length);
        }
        Ok(())
    };
    let input = |path: PathBuf| {
        let mut hasher = crc32fast::Hasher::new();
        for file in files_in(&path)? {
            add(&mut hasher, &file).map_err(Error::io("read", &file))?;
        }
        Ok((format!("{path:?}"), format!("{:08x}", hasher.finalize())))
    };
    settings.from.iter().cloned().chain(players).map(input).collect()
}

/// Refuses to go on in a folder whose run is not the one that `settings` describe.
pub fn check_resumable(
    settings: &RunSettings,
    state: Option<&Checkpoint>,
    folder: &Folder,
) -> Result<()> {
    let has_results = [GAMES, METRICS, MODEL].iter().any(|name| folder.file(name).exists());
    match state {
        None if has_results => {
            Err(not_resumable(folder, &format!("it has results but no {CHECKPOINT}")))
        }
        None => Ok(()),
        Some(state) if settings.games < state.games => {
            Err(not_resumable(folder, &format!("it has played {} games already", state.games)))
        }
        Some(state) => {
            check_unchanged(&Document::new(CHECKPOINT, state.config.clone()), settings, folder)
        }
    }
}

/// Refuses settings that differ from those which the run `began_with` in more than its length.
pub fn check_unchanged(began_with: &Document, now: &RunSettings, folder: &Folder) -> Result<()> {
    change_since(began_with, now, true)?
        .map_or(Ok(()), |change| Err(not_resumable(folder, &change)))
}

fn not_resumable(folder: &Folder, problem: &str) -> Error {
    let fix = "put that right, or train into a new folder";
    usage!("cannot resume {}: {problem}; {fix}", folder.path().display())
}

/// Whether a run has played all its games and written all its files. The model is written last.
pub fn is_finished(folder: &Path, settings: &RunSettings) -> bool {
    folder.join(METRICS).exists()
        && Header::load(&folder.join(MODEL)).is_ok_and(|header| header.games == settings.games)
}
