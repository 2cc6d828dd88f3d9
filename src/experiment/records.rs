//! Gathers what an experiment's report needs from its run folders.

use std::path::Path;

use itertools::Itertools;

use super::arm::{Arm, Audits, run_folder};
use super::head_to_head;
use super::plan::Plan;
use super::report::{ArmRecord, AuditRecord, ExperimentReport, RunRecord};
use crate::disk::folder::METRICS;
use crate::error::Result;
use crate::formats::metrics;
use crate::judge::audit::{Hunt, HuntLimits};
use crate::judge::metrics::Evaluation;
use crate::model::Model;
use crate::parallel;
use crate::player::Player;
use crate::run::saved::is_finished;
use crate::run::stopwatch;
use crate::spec::SharedLabels;

pub fn gather(plan: &Plan, out: &Path, title: String) -> Result<ExperimentReport> {
    let labels = plan.shared_labels();
    let mut arms = Vec::new();
    let mut hunts = Vec::new();
    for arm in &plan.arms {
        let record = arm_record(arm, &labels, out)?;
        hunts.extend(audits(&arm.audits, &record, out)?);
        let mut searching = record.with_search();
        // An arm may have been given just that name.
        while let Some(twin) = &mut searching
            && plan.arms.iter().any(|other| other.name == twin.name)
        {
            twin.name.push('\'');
        }
        arms.push(record);
        arms.extend(searching);
    }
    let boards = arms.iter().map(|arm| arm.board).unique();
    let boards = boards.map(|board| head_to_head::on(board, &arms, plan, out)).try_collect()?;
    Ok(ExperimentReport {
        title,
        has_page: plan.has_page(),
        arms,
        boards,
        audits: hunts,
        failures: Vec::new(),
    })
}

/// Hunts the model of each finished run, with the run's seed for its dice.
fn audits(wanted: &Audits, arm: &ArmRecord, out: &Path) -> Result<Vec<AuditRecord>> {
    let audit = |&simulations: &u32| {
        let hunt = |seed: u64| {
            let folder = run_folder(&arm.name, seed);
            let model = Model::load(out.join(&folder))?;
            let searching = model.searching(simulations).filter(|_| simulations > 0);
            let player = searching.unwrap_or_else(|| Player::new("", model));
            let player = player.renamed(format!("{}@{simulations}", folder.display()));
            let limits = HuntLimits::positions(wanted.positions, seed);
            Ok((seed, Hunt::of(&player, arm.board, limits)?))
        };
        let hunts = parallel::try_map(arm.finished_seeds(), hunt)?;
        Ok(AuditRecord { arm: arm.name.clone(), board: arm.board, simulations, hunts })
    };
    wanted.simulations.iter().map(audit).collect()
}

fn arm_record(arm: &Arm, labels: &SharedLabels, out: &Path) -> Result<ArmRecord> {
    let settings = arm.settings(0);
    let run = |&seed: &u64| {
        let path = out.join(run_folder(&arm.name, seed));
        let metrics = is_finished(&path, &settings).then(|| metrics::load(&path.join(METRICS)));
        let metrics = metrics.transpose()?.map(|table| settings.evaluations(&table));
        let shared = |one: Evaluation| one.renamed(&|name| labels.get(name));
        let metrics = metrics.map(|all| all.into_iter().map(shared).collect());
        Ok(RunRecord { seed, metrics, timeline: stopwatch::timeline(&path)? })
    };
    let mut values = settings.shared_values();
    values.retain(|key, _| key != "seed");
    Ok(ArmRecord {
        name: arm.name.clone(),
        short_name: short_name(arm),
        folder: arm.name.clone(),
        searches: false,
        board: settings.board,
        learner: settings.learner,
        games: settings.games,
        settings: values,
        swept: arm.swept.clone(),
        runs: parallel::try_map(&arm.seeds, run)?,
    })
}

fn short_name(arm: &Arm) -> String {
    let is_swept = arm.swept.iter().any(|(key, _)| key == "board");
    let parts = arm.name.split(',').filter(|part| !(is_swept && part.starts_with("board=")));
    Some(parts.format(",").to_string())
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| arm.settings.learner.name.to_owned())
}
