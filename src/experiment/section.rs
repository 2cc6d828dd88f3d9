//! A part of an experiment file, and the arms that its sweeps spread out into.

use itertools::Itertools;
use toml::Value;
use toml::de::{DeTable, DeValue};

use super::arm::{Arm, Audits, is_safe};
use crate::error::{Result, usage};
use crate::formats::config::Document;
use crate::search::MOST_SIMULATIONS;
use crate::settings::Entry;
use crate::spec::SharedLabels;
use crate::train::{RunSettings, setup};
use crate::wording::unknown;

pub const MOST_RUNS: usize = 100_000;
const DEFAULT_SEEDS: u64 = 5;

/// The keys that ask for an audit of each run's model.
const AUDIT_KEYS: [&str; 2] = ["audit", "audit_positions"];
const DEFAULT_AUDIT_POSITIONS: u64 = 1_000_000;

/// The top of the file, or one `[[arm]]`.
#[derive(Clone, Default)]
pub struct Section {
    entries: Vec<Entry>,
    /// Keys whose values are lists of alternatives.
    sweep: Vec<Entry>,
    seeds: Option<Entry>,
    pub name: Option<Entry>,
    audit: Option<Entry>,
    audit_positions: Option<Entry>,
}

impl Section {
    /// Reads a table on top of what it inherits. The caller deals with the `own` keys.
    pub fn read(mut self, document: &Document, table: &DeTable<'_>, own: &[&str]) -> Result<Self> {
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
    pub fn size(&self) -> Result<usize> {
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
        if simulations.iter().any(|&count| count > 0) && settings.simulations().is_none() {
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

    pub fn arms(&self) -> Result<Vec<Arm>> {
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
