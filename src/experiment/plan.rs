//! An experiment file, checked and spread out into its runs.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use toml::Value;
use toml::de::{DeTable, DeValue};

use super::report::is_report_file;
use crate::disk::folder::PAGE;
use crate::error::{Result, usage};
use crate::formats::config::Document;
use crate::progress;
use crate::run::saved;
use crate::search::MOST_SIMULATIONS;
use crate::settings::Entry;
use crate::spec::{SharedLabels, label_of};
use crate::train::{Origin, RunSettings, setup};
use crate::wording::{count, excerpt, unknown};

const MOST_RUNS: usize = 100_000;
const DEFAULT_SEEDS: u64 = 5;

/// The keys that ask for an audit of each run's model.
const AUDIT_KEYS: [&str; 2] = ["audit", "audit_positions"];
const DEFAULT_AUDIT_POSITIONS: u64 = 1_000_000;
/// The keys whose defaults were different in an earlier release.
const CHANGED_DEFAULTS: [&str; 2] = ["inputs", "rivals"];

/// Every run that an experiment asks for.
pub struct Plan {
    pub title: Option<String>,
    pub arms: Vec<Arm>,
}

/// One combination of settings, run once for each seed.
pub struct Arm {
    /// Also the name of the arm's folder.
    pub name: String,
    /// The same with every swept value in full, as a study may have begun with it.
    full_name: String,
    settings: RunSettings,
    pub seeds: Vec<u64>,
    /// The swept keys and this arm's values for them.
    pub swept: Vec<(String, String)>,
    pub audits: Audits,
    /// What the file says about it.
    entries: Vec<Entry>,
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
        let Some(began_with) = self.seeds.iter().find_map(config_of) else { return Ok(()) };
        let now = self.settings.values();
        let mut earlier = began_with.entries().unwrap_or_default();
        earlier.retain(|Entry { key, value, .. }| {
            CHANGED_DEFAULTS.contains(&key.as_str()) && now.get(key).is_some_and(|now| now != value)
        });
        if !earlier.is_empty() {
            self.settings = setup::resolve(&[&earlier[..], &self.entries].concat(), &[])?;
        }
        Ok(())
    }
}

/// The top of the file, or one `[[arm]]`.
#[derive(Clone, Default)]
struct Section {
    entries: Vec<Entry>,
    /// Keys whose values are lists of alternatives.
    sweep: Vec<Entry>,
    seeds: Option<Entry>,
    name: Option<Entry>,
    audit: Option<Entry>,
    audit_positions: Option<Entry>,
}

impl Section {
    /// Reads a table on top of what it inherits. The caller deals with the `own` keys.
    fn read(mut self, document: &Document, table: &DeTable<'_>, own: &[&str]) -> Result<Self> {
        let known = [setup::keys(), &["seeds", "sweep"][..], &AUDIT_KEYS, own].concat();
        for (entry, value) in document.entries_of(table)?.into_iter().zip(table.values()) {
            // A setting of the arm's own takes the place of a sweep at the top.
            self.sweep.retain(|swept| swept.key != entry.key);
            match (entry.key.as_str(), value.get_ref()) {
                (key, _) if !known.contains(&key) => {
                    return Err(entry.error(unknown("key", key, &known)));
                }
                ("sweep", DeValue::Table(sweep)) => {
                    for swept in document.entries_of(sweep)? {
                        self.sweep.retain(|earlier| earlier.key != swept.key);
                        self.sweep.push(swept);
                    }
                }
                ("sweep", _) => {
                    let example = "sweep = { epsilon = [0.1, 0.5] }";
                    return Err(entry.error(format!("`sweep` must be a table, such as {example}")));
                }
                ("seeds", _) => self.seeds = Some(entry),
                ("audit", _) => self.audit = Some(entry),
                ("audit_positions", _) => self.audit_positions = Some(entry),
                ("name", _) => self.name = Some(entry),
                (key, _) if own.contains(&key) => {}
                _ => self.entries.push(entry),
            }
        }
        Ok(self)
    }

    /// Each swept key with its list of values.
    fn swept(&self) -> impl Iterator<Item = Result<(&Entry, &Vec<Value>)>> {
        self.sweep.iter().map(|swept| {
            if swept.key.starts_with("seed") {
                let problem = "seeds are not swept; write `seeds = 20` or a list of them";
                return Err(swept.error(problem));
            }
            let values = swept.value.as_array().filter(|values| !values.is_empty());
            let wrong =
                || swept.error(format!("a sweep needs a list of values for `{}`", swept.key));
            Ok((swept, values.ok_or_else(wrong)?))
        })
    }

    /// The number of its runs, worked out without listing them.
    fn size(&self) -> Result<usize> {
        let seeds = self.seeds(0)?.len();
        self.swept().try_fold(seeds, |runs, swept| Ok(runs.saturating_mul(swept?.1.len())))
    }

    /// Every combination of the swept values.
    fn combinations(&self) -> Result<Vec<Vec<Entry>>> {
        let alternatives = self.swept().map_ok(|(swept, values)| {
            values.iter().map(|value| swept.beside(&swept.key, value.clone())).collect_vec()
        });
        let alternatives: Vec<_> = alternatives.collect::<Result<_>>()?;
        Ok(alternatives.into_iter().multi_cartesian_product().collect())
    }

    fn seeds(&self, first: u64) -> Result<Vec<u64>> {
        let counted = |count: u64| match first + count <= 1 << 63 {
            true => Ok((first..first + count).collect()),
            false => Err(usage!(
                "{count} seeds from {first} on would pass the largest seed, {}; lower `seed`",
                i64::MAX
            )),
        };
        let Some(entry) = &self.seeds else { return counted(DEFAULT_SEEDS) };
        let mut seeds: Vec<u64> = match entry.value {
            Value::Array(_) => entry.parse()?,
            _ => counted(entry.parse::<u64>()?.min(MOST_RUNS as u64 + 1))?,
        };
        seeds.sort_unstable();
        let is_sound = (1..=MOST_RUNS).contains(&seeds.len()) && seeds.iter().all_unique();
        let problem =
            format!("`seeds` must be a count from 1 to {MOST_RUNS}, or a list of different seeds");
        if is_sound { Ok(seeds) } else { Err(entry.error(problem)) }
    }

    fn audits(&self, settings: &RunSettings) -> Result<Audits> {
        let positions =
            self.audit_positions.as_ref().map_or(Ok(DEFAULT_AUDIT_POSITIONS), Entry::parse)?;
        let Some(entry) = &self.audit else {
            return Ok(Audits { simulations: Vec::new(), positions });
        };
        let is_sound = |list: &Vec<u32>| list.iter().all(|&count| count <= MOST_SIMULATIONS);
        let form =
            "`audit` is a list of simulations a move, such as [0, 100], with 0 for no search";
        let list = entry.parse().ok().filter(is_sound).ok_or_else(|| entry.error(form))?;
        let simulations = list.into_iter().unique().collect_vec();
        if simulations.iter().any(|&count| count > 0)
            && !settings.values().contains_key("simulations")
        {
            let learner = settings.learner.name;
            return Err(
                entry.error(format!("{learner} cannot search, so give its arm `audit = [0]`"))
            );
        }
        Ok(Audits { simulations, positions })
    }

    /// A swept value as a report that is passed on may show it.
    fn shared_label(&self, entry: &Entry) -> String {
        if !["opponents", "rivals", "init", "from"].contains(&entry.key.as_str()) {
            return label(&entry.value);
        }
        let swept = self.sweep.iter().filter(|swept| swept.key == entry.key);
        let labels = SharedLabels::of(swept.flat_map(|swept| texts(&swept.value)));
        let shared = texts(&entry.value).into_iter().map(|name| labels.get(name)).collect_vec();
        label(&shared.into())
    }

    fn arms(&self) -> Result<Vec<Arm>> {
        let name: Option<String> = self.name.as_ref().map(Entry::parse).transpose()?;
        let arm = |combination: Vec<Entry>| {
            let none =
                Entry { key: "snapshots".to_owned(), value: "none".into(), origin: String::new() };
            let entries = [&[none], &self.entries[..], &combination].concat();
            if let Some(entry) = entries.iter().find(|entry| entry.key == "minutes") {
                return Err(entry.error("a study must repeat exactly, so it takes `games`; one run with `minutes` shows how many fit"));
            }
            let settings = setup::resolve(&entries, &[])?;

            let swept: Vec<_> =
                combination.iter().map(|entry| (entry.key.clone(), label(&entry.value))).collect();
            let used =
                combination.iter().filter(|entry| settings.values().contains_key(&entry.key));
            let shared =
                used.map(|entry| (entry.key.clone(), self.shared_label(entry))).collect_vec();
            let name_for = |swept: &[(String, String)]| {
                let part = |(key, value): &(String, String)| {
                    format!("{key}={}", value.replace(|c| !is_safe(c), "_"))
                };
                let parts = name.iter().cloned().chain(swept.iter().map(part)).collect_vec();
                if parts.is_empty() { settings.learner.name.to_owned() } else { parts.join(",") }
            };
            Ok(Arm {
                name: name_for(&shared),
                full_name: name_for(&swept),
                seeds: self.seeds(settings.seed)?,
                audits: self.audits(&settings)?,
                settings,
                swept,
                entries,
            })
        };
        self.combinations()?.into_iter().map(arm).collect()
    }
}

fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::Array(values) => values.iter().flat_map(texts).collect(),
        other => Vec::from_iter(other.as_str()),
    }
}

fn label(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(values) if values.is_empty() => "none".to_owned(),
        Value::Array(values) => values.iter().map(label).collect::<Vec<_>>().join("+"),
        other => other.to_string(),
    }
}

/// Whether a letter may stand in a folder's name on every system.
fn is_safe(letter: char) -> bool {
    !letter.is_control() && !r#"/\:*?"<>|"#.contains(letter)
}

fn is_a_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = stem.strip_suffix(|last: char| last.is_ascii_digit());
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

impl Plan {
    pub fn read(document: &Document) -> Result<Self> {
        let table = document.table()?;
        let top = Section::default().read(document, &table, &["title", "arm"])?;
        let mut title = None;
        let mut sections = Vec::new();
        let mut runs = 0usize;
        let mut add = |section: Section, place: String| {
            runs = runs.saturating_add(section.size()?);
            if runs > MOST_RUNS {
                let most = count(MOST_RUNS);
                return Err(usage!("{place}: the experiment has over {most} runs; split it"));
            }
            sections.push((section, place));
            Ok(())
        };
        let mut has_arms = false;
        for (entry, value) in document.entries_of(&table)?.iter().zip(table.values()) {
            let wrong = || entry.error("write each arm under a line `[[arm]]`");
            match entry.key.as_str() {
                "title" => title = Some(entry.parse()?),
                "arm" => {
                    for arm in value.get_ref().as_array().ok_or_else(wrong)?.iter() {
                        let table = arm.get_ref().as_table().ok_or_else(wrong)?;
                        let section = top.clone().read(document, table, &["name"])?;
                        add(section, document.place(arm.span().start))?;
                        has_arms = true;
                    }
                }
                _ => {}
            }
        }
        if !has_arms {
            add(top, document.name.clone())?;
        }
        let mut plan = Self { title, arms: Vec::new() };
        let mut folders = FxHashSet::default();
        for (section, place) in sections {
            let place = section.name.as_ref().map_or(&place, |name| &name.origin);
            for arm in section.arms()? {
                plan.add(arm, &mut folders).map_err(|problem| usage!("{place}: {problem}"))?;
            }
        }
        Ok(plan)
    }

    fn add(&mut self, arm: Arm, folders: &mut FxHashSet<String>) -> Result<(), String> {
        let name = &arm.full_name;
        let is_a_file = is_report_file(&name.to_lowercase());
        let ends_are_safe =
            !name.is_empty() && !name.starts_with(['.', ' ']) && !name.ends_with(['.', ' ']);
        if !(name.chars().all(is_safe) && ends_are_safe && name.len() <= 200) || is_a_file {
            let fix = "leave out slashes, :*?\"<>| and dots at its ends";
            return Err(format!("`{}` cannot name an arm's folder; {fix}", excerpt(name)));
        }
        if is_a_device(name) {
            let problem = format!(
                "`{name}` is the name of a device on Windows, so it cannot name an arm's folder there; choose another"
            );
            // Elsewhere, a study with such an arm may exist already.
            if cfg!(windows) {
                return Err(problem);
            }
            progress::note(format!("warning: {problem}"));
        }
        // Some file systems ignore case.
        if !folders.insert(name.to_lowercase()) {
            return Err(format!("two arms are called `{name}`; give each its own `name`"));
        }
        self.arms.push(arm);
        Ok(())
    }

    /// Refuses a line that none of the arms under it has a use for, and makes one arm of those that
    /// differ only in a setting that they lack. Arms that have begun in `out` stay as they are.
    pub fn fit_to(&mut self, out: &Path) -> Result<()> {
        let has_begun = |arm: &Arm| out.join(&arm.full_name).exists();
        let lines =
            || self.arms.iter().flat_map(|arm| arm.entries.iter().map(move |entry| (arm, entry)));
        let used = lines().filter(|(arm, entry)| {
            arm.settings.values().contains_key(&entry.key) || has_begun(arm)
        });
        let used: FxHashSet<_> = used.map(|(_, entry)| (&entry.origin, &entry.key)).collect();
        for (arm, entry) in lines().filter(|(_, one)| !used.contains(&(&one.origin, &one.key))) {
            setup::refuse_unused(entry, &arm.settings)?;
        }

        let mut kept: Vec<Arm> = Vec::new();
        let mut places = FxHashMap::default();
        for mut arm in std::mem::take(&mut self.arms) {
            if has_begun(&arm) {
                arm.name = arm.full_name.clone();
            } else {
                arm.swept.retain(|(key, _)| arm.settings.values().contains_key(key));
            }
            let place = *places.entry(arm.name.to_lowercase()).or_insert(kept.len());
            match kept.get(place) {
                None => kept.push(arm),
                Some(same) if same.settings.values() == arm.settings.values() => {}
                Some(_) => {
                    return Err(usage!(
                        "two arms are called `{}`; give each its own `name`",
                        arm.name
                    ));
                }
            }
        }
        self.arms = kept;
        Ok(())
    }

    /// For the names that the arms' results give their opponents and rivals.
    pub fn shared_labels(&self) -> SharedLabels {
        let names = self.arms.iter().flat_map(|arm| arm.settings.scored_against());
        SharedLabels::of(names.map(label_of))
    }

    /// Whether the report is written as a page too.
    pub fn has_page(&self) -> bool {
        let name_is_taken = self.arms.iter().any(|arm| arm.name.eq_ignore_ascii_case(PAGE));
        self.arms.iter().any(|arm| arm.settings.plots) && !name_is_taken
    }

    /// Each run, in the order that shards divide them in.
    pub fn runs(&self) -> impl Iterator<Item = (&Arm, u64)> {
        self.arms.iter().flat_map(|arm| arm.seeds.iter().map(move |&seed| (arm, seed)))
    }
}

/// A run's folder, inside the experiment's.
pub fn run_folder(arm: &str, seed: u64) -> PathBuf {
    Path::new(arm).join(format!("seed-{seed}"))
}
