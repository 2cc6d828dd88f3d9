//! From the entries of config files and flags to checked [`RunSettings`], with each error traced to
//! the entry behind it.

use std::path::PathBuf;
use std::sync::LazyLock;

use itertools::Itertools;

use super::settings::RunSettings;
use super::source;
use crate::error::{Error, Result, usage};
use crate::formats::logs;
use crate::learn::{LEARNERS, STEP_SIZES};
use crate::model::safetensors::Header;
use crate::progress;
use crate::settings::{Entry, SettingType};
use crate::spec::{self, Spec, is_self};
use crate::wording::unknown;

/// Every key that a run or any learner takes.
pub fn keys() -> &'static [&'static str] {
    static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let of_learners = LEARNERS.iter().flat_map(|kind| kind.declarations());
        let all = RunSettings::declarations().into_iter().chain(of_learners);
        all.map(|declaration| declaration.key).unique().collect()
    });
    &KEYS
}

/// The defaults, overridden by each entry in turn, and checked. Reads no other file.
pub fn settings(entries: &[Entry]) -> Result<RunSettings> {
    if let Some(entry) = entries.iter().find(|entry| !keys().contains(&entry.key.as_str())) {
        return Err(entry.error(unknown("key", &entry.key, keys())));
    }
    let given = entries.iter().map(|entry| (entry.key.clone(), entry.value.clone())).collect();
    RunSettings::new(&given).map_err(|flaw| match last(entries, flaw.key) {
        Some(entry) => entry.error(flaw),
        None => usage!("{flaw}"),
    })
}

/// Like [`settings`], and also checks the players and the log that they name, starting no program.
pub fn resolve(entries: &[Entry]) -> Result<RunSettings> {
    let entries = &with_defaults_of_files(entries)?;
    let run = settings(entries)?;
    for (key, names) in [("opponents", &run.opponents), ("rivals", &run.rivals)] {
        for name in names.iter().filter(|name| !is_self(name)) {
            Spec::parse(name, Some(run.board)).map_err(|error| {
                match (error, last(entries, key)) {
                    (Error::Usage(problem), Some(entry)) => entry.error(problem),
                    (error, _) => error,
                }
            })?;
        }
    }
    with_length_of_log(run, entries)
}

/// The entries, after those that the files which they name imply.
pub fn with_defaults_of_files(entries: &[Entry]) -> Result<Vec<Entry>> {
    let board =
        last(entries, "from").filter(|_| last(entries, "board").is_none()).and_then(|from| {
            let value = logs::board_of_record(&from.parse::<PathBuf>().ok()?)?.write();
            Some(Entry { key: "board".to_owned(), value, origin: from.origin.clone() })
        });
    with_defaults_of_init(&[board.as_slice(), entries].concat())
}

/// Puts the board, the learner and the learning settings of any `init` model before the entries,
/// and checks that it fits the run that they then describe.
fn with_defaults_of_init(entries: &[Entry]) -> Result<Vec<Entry>> {
    let Some(init) = last(entries, "init") else { return Ok(entries.to_vec()) };
    let board = last(entries, "board").map(Entry::parse).transpose()?;
    let model = spec::load_model(&init.parse::<String>()?, board).map_err(|error| match error {
        Error::Usage(problem) => init.error(problem),
        other => other,
    })?;
    let Header { board, learner, settings: mut inherited, .. } = model.header.clone();
    let learning = learner.declarations();
    inherited.retain(|key, _| learning.iter().any(|declaration| declaration.key == key));
    inherited
        .extend([("board".to_owned(), board.write()), ("learner".to_owned(), learner.name.into())]);
    let inherited =
        inherited.into_iter().map(|(key, value)| Entry { key, value, origin: init.origin.clone() });
    let inherited = inherited.collect_vec();
    let (own, entries) = (settings(&inherited)?, [&inherited, entries].concat());
    let asked = settings(&entries)?;
    let differs = |key: &&str| own.values().get(*key) != asked.values().get(*key);
    match ["learner", "inputs", "hidden", "symmetry"].into_iter().find(differs) {
        Some(key) => Err(init.error(format!(
            "the model was trained with `{key}` = {}; leave that setting out",
            own.values()[key]
        ))),
        None => Ok(entries),
    }
}

/// A run that learns from a log reads it once, unless it is given a length.
pub fn with_length_of_log(run: RunSettings, entries: &[Entry]) -> Result<RunSettings> {
    let Some((path, from)) = run.from.as_ref().zip(last(entries, "from")) else {
        return Ok(run);
    };
    let value = source::count_games(path, &run)?.write();
    if run.minutes.is_some() {
        return Ok(run);
    }
    settings(
        &[&[Entry { key: "games".to_owned(), value, origin: from.origin.clone() }], entries]
            .concat(),
    )
}

pub fn warn_of_ignored(entries: &[Entry], settings: &RunSettings) {
    entries.iter().filter_map(|entry| ignored(entry, settings)).for_each(progress::note);
    if let Some((entry, late)) =
        last(entries, "snapshots").zip(settings.snapshots.first_after(settings.games))
    {
        progress::note(format!(
            "warning: {}: the run ends before a snapshot at {late} games",
            entry.origin
        ));
    }
}

/// A warning, if the learner has no use for this entry.
pub fn ignored(entry: &Entry, settings: &RunSettings) -> Option<String> {
    let (Entry { key, origin, .. }, learner) = (entry, settings.learner.name);
    let warning =
        || format!("warning: {origin}: `{key}` is ignored, as {learner} has no such setting");
    (!settings.values().contains_key(key)).then(warning)
}

/// Refuses to carry the step sizes of a config over to the other learner that `overrides` name.
pub fn refuse_borrowed_steps(config: &[Entry], overrides: &[Entry]) -> Result<()> {
    let learner =
        |entries| last(entries, "learner").map(|entry| entry.value.to_string().to_lowercase());
    let borrowed = |key: &&str| last(config, key).filter(|_| last(overrides, key).is_none());
    match (learner(config), learner(overrides), STEP_SIZES.iter().find_map(borrowed)) {
        (Some(before), Some(now), Some(entry)) if before != now => Err(entry.error(format!(
            "`{}` was chosen for {before}, not {now}; remove the learning settings from a copy of \
             the file",
            entry.key
        ))),
        _ => Ok(()),
    }
}

/// The entry that decides a key.
fn last<'a>(entries: &'a [Entry], key: &str) -> Option<&'a Entry> {
    entries.iter().rfind(|entry| entry.key == key)
}
