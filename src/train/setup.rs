//! From the entries of config files and flags to checked [`RunSettings`], with each error traced to
//! the entry behind it.

use std::path::PathBuf;
use std::sync::LazyLock;

use itertools::Itertools;

use super::settings::RunSettings;
use super::{init, logs};
use crate::error::{Error, Result, usage};
use crate::game::Graph;
use crate::learn::{ALGORITHMS, STEP_SIZES};
use crate::player::Player;
use crate::progress;
use crate::settings::{Entry, SettingType};
use crate::spec::{self, PlayerSpec, is_self, label_of, refuse_shared_labels};
use crate::wording::{counted, unknown};

/// Every key that a run or any learner takes.
pub fn keys() -> &'static [&'static str] {
    static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let of_learners = ALGORITHMS.iter().flat_map(|kind| kind.declarations());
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

/// Like [`settings`], and also checks the model, the players and the log that they name, starting no
/// program. A name may stand for one of the `given` players.
pub fn resolve(entries: &[Entry], given: &[Player]) -> Result<RunSettings> {
    let run = resolve_begun(entries, given)?;
    if let Some(name) = &run.init {
        traced(init::load(name, &run), last(entries, "init"))?;
    }
    Ok(run)
}

/// The same for a run that has begun. Its weights are in its checkpoint, so it need not fit its `init` model:
/// a built-in one may have changed since.
pub fn resolve_begun(entries: &[Entry], given: &[Player]) -> Result<RunSettings> {
    let entries = &init::with_defaults(&with_board_of_log(entries))?;
    let run = settings(entries)?;
    for (key, names) in [("opponents", &run.opponents), ("rivals", &run.judging.rivals)] {
        for name in names.iter().filter(|name| !is_self(name)) {
            match given.iter().find(|player| player.name == *name) {
                Some(player) => player.check_board(run.board)?,
                None => drop(traced(PlayerSpec::parse(name, Some(run.board)), last(entries, key))?),
            }
        }
    }
    with_length_of_log(run, entries)
}

/// Lists any game in Python that the entries name. Only code that the user has asked for may call this.
pub fn load_game(entries: &[Entry]) -> Result<()> {
    let name = last(entries, "board").and_then(|entry| entry.value.as_str());
    name.filter(|name| spec::is_a_python_game(name))
        .map_or(Ok(()), |name| spec::board(name).map(drop))
}

/// A run that is ready to begin.
pub struct Setup {
    pub settings: RunSettings,
    /// Its opponents and rivals, in the order of [`RunSettings::scored_against`].
    pub players: Vec<Player>,
}

impl Setup {
    /// Starts the players that the settings name, but for those that are `given`.
    pub fn start(mut settings: RunSettings, given: &[Player]) -> Result<Self> {
        if let Some(name) = &settings.init {
            let records = spec::load_model(name, Some(settings.board))?.header.records();
            settings.earlier_records =
                records.iter().map(|path| spec::base_name(path).to_owned()).collect();
        }
        warn_of_look_alikes(&settings);
        let names = settings.scored_against();
        let board = settings.board;
        let find = |name: &str| given.iter().find(|player| player.name == name);
        refuse_shared_labels(
            names.iter().map(|name| find(name).map_or(label_of(name), Player::name)),
        )?;
        let start = |name| match find(name) {
            Some(player) => Ok(player.clone()),
            None => PlayerSpec::parse(name, Some(board))?.start(name, board, &settings.launch()),
        };
        Ok(Self { players: names.into_iter().map(start).collect::<Result<_>>()?, settings })
    }
}

/// A network that cannot see the position fails, and the learner would get the blame.
fn warn_of_look_alikes(settings: &RunSettings) {
    let sees_features =
        settings.values().get("inputs").is_some_and(|inputs| inputs.as_str() == Some("features"));
    let graph = sees_features.then(|| Graph::of(settings.board).ok()).flatten();
    if let Some(alike @ 1..) = graph.map(Graph::look_alikes) {
        progress::note(format!(
            "warning: a network cannot tell {} from others. If they differ in what matters, show that in \
             features(), or else in the picture",
            counted(alike, "position")
        ));
    }
}

/// Says where a wrong value was given.
pub(super) fn traced<T>(result: Result<T>, entry: Option<&Entry>) -> Result<T> {
    match (result, entry) {
        (Err(Error::Usage(problem)), Some(entry)) => Err(entry.error(problem)),
        (result, _) => result,
    }
}

/// Puts the board of a `from` log before the entries.
fn with_board_of_log(entries: &[Entry]) -> Vec<Entry> {
    let from = last(entries, "from").filter(|_| last(entries, "board").is_none());
    let board = |from: &Entry| logs::board_of_log(&from.parse::<PathBuf>().ok()?);
    let implied = from.and_then(|from| Some(from.beside("board", board(from)?.write())));
    [implied.as_slice(), entries].concat()
}

/// A run that learns from a log reads it once, unless it is given a length.
fn with_length_of_log(run: RunSettings, entries: &[Entry]) -> Result<RunSettings> {
    let Some((path, from)) = run.from.as_ref().zip(last(entries, "from")) else { return Ok(run) };
    let games = logs::count_games(path, run.board, &run.hints, run.learner.self_play_only)?;
    let games = from.beside("games", games.write());
    if run.minutes.is_some() { Ok(run) } else { settings(&[&[games], entries].concat()) }
}

/// Refuses what the user has typed in vain, and warns of a snapshot that will never be due.
pub fn check_typed(entries: &[Entry], settings: &RunSettings) -> Result<()> {
    entries.iter().try_for_each(|entry| refuse_unused(entry, settings))?;
    let late = settings.snapshots.first_after(settings.games);
    if let Some((Entry { origin, .. }, late)) = last(entries, "snapshots").zip(late) {
        progress::note(format!(
            "warning: {origin}: the run ends before a snapshot at {late} games"
        ));
    }
    Ok(())
}

/// A setting that changes nothing would pass for one that makes no difference.
pub fn refuse_unused(entry: &Entry, settings: &RunSettings) -> Result<()> {
    let key = &entry.key;
    if settings.values().contains_key(key) {
        return Ok(());
    }
    let learner = settings.learner;
    let own = learner.declarations().iter().map(|declaration| declaration.key).join(", ");
    let problem = format!("{} has no use for `{key}` here; leave it out", learner.name);
    Err(entry.error(format!("{problem}. Its settings are {own}.")))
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
pub(super) fn last<'a>(entries: &'a [Entry], key: &str) -> Option<&'a Entry> {
    entries.iter().rfind(|entry| entry.key == key)
}
