//! The CSV files of an experiment's report.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::analysis::{Analysis, Pairing};
use super::arm::{ArmRecord, RunRecord};
use super::curves::{Along, Curve};
use super::{ExperimentReport, Reference};
use crate::disk::folder::{Folder, SECONDS};
use crate::error::Result;
use crate::formats::csv::write::{self, text};
use crate::judge::metrics::{Evaluation, MILESTONES, MetricsTable, column_of};
use crate::report::text::row;
use crate::stats::Statistic;
use crate::wording::in_full;

pub fn save(analysis: &Analysis<'_>, folder: &Folder) -> Result<()> {
    let report = analysis.report;
    save_summary(report, folder)?;
    let save = |name, header: &str, rows| write::save(&folder.file(name), header.split(','), rows);
    let figures = |Statistic { value, interval }| {
        [Some(value), interval.map(|ends| ends[0]), interval.map(|ends| ends[1])].map(in_full)
    };
    let mut points = Vec::new();
    let mut pairs = Vec::new();
    let mut references = Vec::new();
    for Curve { arm, metric, points: means } in &analysis.curves {
        for &(games, mean) in means {
            let updates = in_full(Along::Updates.typical(arm, games));
            points.push(row![text(&arm.name), column_of(metric), games, ..figures(mean), updates]);
        }
    }
    let mut seconds = Vec::new();
    for arm in report.arms.iter().filter(|arm| !arm.searches) {
        for run in &arm.runs {
            let times = run.timeline.table();
            seconds
                .extend(times.rows_as_text().map(|time| row![text(&arm.name), run.seed, ..time]));
        }
    }
    for &Pairing { arm, other, yardstick, probability } in &analysis.pairings {
        pairs.push(row![text(arm), text(other), yardstick, ..figures(probability)]);
    }
    for record in &report.boards {
        for Reference { player, metric, value } in &record.references {
            references.push(row![record.board, player, column_of(metric), value]);
        }
    }
    save("curves.csv", "arm,metric,games,iqm,low,high,updates", points)?;
    save(SECONDS, "arm,seed,games,seconds", seconds)?;
    save("pairs.csv", "arm,other,measure,chance,low,high", pairs)?;
    save("references.csv", "board,player,metric,value", references)
}

/// A row for each run, finished or not.
fn save_summary(report: &ExperimentReport, folder: &Folder) -> Result<()> {
    const FIXED: [&str; 6] = ["arm", "seed", "board", "learner", "games", "finished"];
    let last_row = |metrics: &[Evaluation]| MetricsTable::of(metrics).last_row();
    let arms = || report.arms.iter().filter(|arm| !arm.searches);
    let is_new = |name: &String| !FIXED.contains(&name.as_str());
    let swept = arms().flat_map(|arm| &arm.swept).map(|(key, _)| key.clone());
    let swept = swept.filter(is_new).unique().collect_vec();
    let measured = arms().flat_map(ArmRecord::finished).flat_map(last_row);
    let measured = measured.map(|(name, _)| name).filter(is_new).unique().collect_vec();
    let row = |arm: &ArmRecord, RunRecord { seed, metrics, .. }: &RunRecord| {
        let ArmRecord { board, learner, games, .. } = arm;
        let run = metrics.as_deref().unwrap_or_default();
        let mut row = row![text(&arm.name), seed, board, learner.name, games, metrics.is_some()];
        for wanted in &swept {
            let value = arm.swept.iter().find(|(key, _)| key == wanted);
            row.push(text(value.map_or("", |(_, value)| value)).into_owned());
        }
        let games = MILESTONES.map(|goal| [goal.held_from(run), goal.first_met(run)]);
        row.extend(games.into_iter().flatten().map(in_full));
        let last: FxHashMap<_, _> = last_row(run).into_iter().collect();
        row.extend(measured.iter().map(|name| in_full(last.get(name).copied().flatten())));
        row![..row, ..MILESTONES.map(|goal| in_full(goal.updates_until(run)))]
    };
    let rows = arms().flat_map(|arm| arm.runs.iter().map(|run| row(arm, run)));
    let games = MILESTONES
        .map(|goal| [format!("games_until_{}", goal.name), format!("first_{}", goal.name)]);
    let updates = MILESTONES.map(|goal| format!("updates_until_{}", goal.name));
    let header = [&FIXED.map(str::to_owned), &swept[..], games.as_flattened(), &measured, &updates];
    write::save(&folder.file("summary.csv"), header.concat(), rows)
}
