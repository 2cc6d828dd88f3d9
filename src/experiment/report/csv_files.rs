//! The CSV files of an experiment's report.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ExperimentReport;
use super::analysis::Analysis;
use super::arm::{ArmRecord, MILESTONES, RunRecord};
use crate::disk::folder::Folder;
use crate::error::Result;
use crate::formats::csv::write::{self, number};
use crate::judge::metrics::{Evaluation, MetricsTable, column_of};
use crate::stats::Statistic;

pub fn save(report: &ExperimentReport, analysis: &Analysis<'_>, folder: &Folder) -> Result<()> {
    save_summary(report, folder)?;
    let row = |labels: &[&str], Statistic { value, interval }| -> Vec<String> {
        labels
            .iter()
            .map(|label| text(label))
            .chain(
                [Some(value), interval.map(|ends| ends[0]), interval.map(|ends| ends[1])]
                    .map(number),
            )
            .collect()
    };
    let points = analysis.curves.iter().flat_map(|curve| {
        curve.points.iter().map(|&(games, mean)| {
            row(&[&curve.arm.name, &column_of(&curve.metric), &games.to_string()], mean)
        })
    });
    write::save(
        &folder.file("curves.csv"),
        &["arm", "metric", "games", "iqm", "low", "high"],
        points,
    )?;

    let pairings = analysis
        .pairings
        .iter()
        .map(|pairing| row(&[pairing.arm, pairing.other, pairing.yardstick], pairing.chance));
    write::save(
        &folder.file("pairs.csv"),
        &["arm", "other", "measure", "chance", "low", "high"],
        pairings,
    )?;

    let references = report.boards.iter().flat_map(|record| {
        record.references.iter().map(|reference| {
            vec![
                record.board.to_string(),
                reference.player.clone(),
                column_of(&reference.metric),
                reference.value.to_string(),
            ]
        })
    });
    write::save(&folder.file("references.csv"), &["board", "player", "metric", "value"], references)
}

/// A row for each run, finished or not.
fn save_summary(report: &ExperimentReport, folder: &Folder) -> Result<()> {
    const FIXED: [&str; 6] = ["arm", "seed", "board", "learner", "games", "finished"];
    let swept = report.arms.iter().flat_map(|arm| &arm.swept).map(|(key, _)| key.as_str());
    let last_row = |metrics: &[Evaluation]| MetricsTable::of(metrics).last_row();
    let measured = report
        .arms
        .iter()
        .flat_map(|arm| arm.finished().take(1))
        .flat_map(last_row)
        .map(|(name, _)| name);
    let swept: Vec<_> = swept.filter(|name| !FIXED.contains(name)).unique().collect();
    let measured: Vec<_> =
        measured.filter(|name| !FIXED.contains(&name.as_str())).unique().collect();
    let measured: Vec<&str> = measured.iter().map(String::as_str).collect();
    let row = |arm: &ArmRecord, run: &RunRecord| {
        let metrics = run.metrics.as_deref();
        let mut row = vec![
            text(&arm.name),
            run.seed.to_string(),
            arm.board.to_string(),
            arm.learner.name.to_owned(),
        ];
        row.extend([arm.games.to_string(), metrics.is_some().to_string()]);
        let value_of = |wanted: &&str| {
            arm.swept
                .iter()
                .find(|(key, _)| key == wanted)
                .map_or(String::new(), |(_, value)| text(value))
        };
        row.extend(swept.iter().map(value_of));
        for milestone in MILESTONES {
            row.extend(
                [
                    metrics.and_then(|m| milestone.held_from(m)),
                    metrics.and_then(|m| milestone.first_met(m)),
                ]
                .map(number),
            );
        }
        let last: FxHashMap<_, _> = metrics.into_iter().flat_map(last_row).collect();
        row.extend(measured.iter().map(|&name| number(last.get(name).copied().flatten())));
        row.extend(
            MILESTONES
                .map(|milestone| number(metrics.and_then(|run| milestone.updates_until(run)))),
        );
        row
    };
    let milestones =
        ["games_until_unbeatable", "first_unbeatable", "games_until_flawless", "first_flawless"];
    let rows = report.arms.iter().flat_map(|arm| arm.runs.iter().map(|run| row(arm, run)));
    write::save(
        &folder.file("summary.csv"),
        &[
            &FIXED[..],
            &swept,
            &milestones,
            &measured,
            &["updates_until_unbeatable", "updates_until_flawless"],
        ]
        .concat(),
        rows,
    )
}

fn text(text: &str) -> String {
    write::text(text).into_owned()
}
