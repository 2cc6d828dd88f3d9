//! An experiment file, checked and spread out into its runs.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arm::{Arm, is_safe};
use super::report::is_report_file;
use super::section::{MOST_RUNS, Section};
use crate::disk::folder::PAGE;
use crate::error::{Result, usage};
use crate::formats::config::Document;
use crate::progress;
use crate::spec::{SharedLabels, label_of};
use crate::train::setup;
use crate::wording::{count, excerpt};

/// Every run that an experiment asks for.
pub struct Plan {
    pub title: Option<String>,
    pub arms: Vec<Arm>,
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

    pub fn asks_for_svg(&self) -> bool {
        self.arms.iter().any(|arm| arm.settings.svg)
    }

    /// Each run, in the order that shards divide them in.
    pub fn runs(&self) -> impl Iterator<Item = (&Arm, u64)> {
        self.arms.iter().flat_map(|arm| arm.seeds.iter().map(move |&seed| (arm, seed)))
    }
}
