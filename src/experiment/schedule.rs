//! Doing an experiment's missing runs in parallel.

use std::path::Path;
use std::str::FromStr;

use super::arm::{Arm, run_folder};
use super::plan::Plan;
use super::report::is_report_file;
use crate::disk::folder::{Folder, PAGE, is_unused, names_in};
use crate::error::{Error, Result, usage};
use crate::run::on_disk::{self, Summary};
use crate::run::saved::{self, is_finished};
use crate::stop::Stop;
use crate::train::Setup;
use crate::wording::Setting;
use crate::{parallel, progress};

/// More runs than cores help only while some wait for a disk or a bot, and each takes memory.
const JOBS_PER_CORE: usize = 4;

/// Share number `index` of `count`, counted from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (index, count) = text.split_once('/').unwrap_or_default();
        match (index.parse(), count.parse()) {
            (Ok(index), Ok(count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("write K/N with K from 1 to N, such as 2/4"),
        }
    }
}

/// What became of the runs.
#[derive(Default)]
pub struct Tally {
    pub already_done: usize,
    pub trained: usize,
    /// Stopped by a signal, or in the hands of another process.
    pub unfinished: usize,
    /// Each failed run's folder, inside the experiment's, and its error.
    pub failures: Vec<(String, String)>,
}

/// Refuses to mix this experiment's results with other files, or with its own from before a change.
pub fn check_folder(plan: &Plan, out: &Path) -> Result<()> {
    let fix = format!("choose a new folder in {}", Setting("out"));
    let mut has_runs = false;
    for (arm, seed) in plan.runs() {
        let path = out.join(run_folder(&arm.name, seed));
        // In this order, because another shard may start the run between the two looks.
        if is_unused(&path)? {
            continue;
        }
        if !saved::holds_run(&path) {
            return Err(Error::file(&path, format!("the folder holds files but no run; {fix}")));
        }
        if let Some(change) =
            saved::change_since(&saved::config(&path)?, &arm.settings(seed), false)?
        {
            return Err(usage!(
                "the experiment has changed under the run in {}: {change}; change it back, delete \
                 that arm's folder, or {fix}",
                path.display()
            ));
        }
        has_runs = true;
    }
    let is_a_result = |name: &String| is_report_file(name) || name == PAGE;
    if !has_runs && out.exists() && names_in(out)?.iter().any(is_a_result) {
        let problem = "the folder holds results, but none of this experiment's runs";
        return Err(Error::file(out, format!("{problem}; {fix}")));
    }
    Ok(())
}

/// The code that the runs which are not finished would start.
pub fn programs_to_start(plan: &Plan, out: &Path) -> Vec<String> {
    let mut programs = Vec::new();
    for arm in &plan.arms {
        let is_done =
            |&seed| is_finished(&out.join(run_folder(&arm.name, seed)), &arm.settings(seed));
        let own = arm.settings(0).programs();
        if !own.is_empty() && !arm.seeds.iter().all(is_done) {
            programs.extend(own.into_iter().map(|(_, code)| code));
        }
    }
    programs
}

/// Does the runs that are not finished, `jobs` at a time. One that fails does not stop the rest.
pub fn run_missing(
    plan: &Plan,
    out: &Path,
    shard: Option<Shard>,
    jobs: Option<usize>,
    stop: &Stop,
) -> Result<Tally> {
    let Shard { index, count } = shard.unwrap_or(Shard { index: 1, count: 1 });
    let runs: Vec<_> = plan.runs().skip(index - 1).step_by(count).collect();
    let most = JOBS_PER_CORE * std::thread::available_parallelism().map_or(1, usize::from);
    if jobs > Some(most) {
        let why = "which is the most that these cores are given";
        progress::note(format!("Running {most} at once, {why}."));
    }
    let bar = progress::bar("Runs", runs.len() as u64);
    let fates =
        parallel::jobs(runs.into_iter(), jobs.map(|jobs| jobs.min(most)), |(arm, seed)| {
            let fate = attempt(arm, seed, out, stop).unwrap_or_else(|error| {
                let name = run_folder(&arm.name, seed).display().to_string();
                progress::note(format!("{name} failed: {error}"));
                Fate::Failed { name, error: error.to_string() }
            });
            bar.inc(1);
            Ok(fate)
        })?;
    let mut tally = Tally::default();
    for fate in fates {
        match fate {
            Fate::AlreadyDone => tally.already_done += 1,
            Fate::Trained => tally.trained += 1,
            Fate::Unfinished => tally.unfinished += 1,
            Fate::Failed { name, error } => tally.failures.push((name, error)),
        }
    }
    tally.failures.sort();
    Ok(tally)
}

enum Fate {
    AlreadyDone,
    Trained,
    Unfinished,
    Failed { name: String, error: String },
}

fn attempt(arm: &Arm, seed: u64, out: &Path, stop: &Stop) -> Result<Fate> {
    let path = out.join(run_folder(&arm.name, seed));
    let settings = arm.settings(seed);
    if is_finished(&path, &settings) {
        return Ok(Fate::AlreadyDone);
    }
    if stop.is_requested() {
        return Ok(Fate::Unfinished);
    }
    let Some(folder) = Folder::try_lock(&path)? else {
        progress::note(format!("{} is being written by another process", path.display()));
        return Ok(Fate::Unfinished);
    };
    match on_disk::train(&Setup::start(settings, &[])?, &folder, stop) {
        Ok(Summary { model: Some(_), .. }) => Ok(Fate::Trained),
        Ok(_) | Err(Error::Stopped) => Ok(Fate::Unfinished),
        Err(error) => Err(error),
    }
}
