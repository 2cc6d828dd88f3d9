//! What a study's report says, in blocks that become both Markdown and a page.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::analysis::{Analysis, Pairing, YARDSTICKS};
use super::arm::{ArmRecord, shown};
use super::overview::Overview;
use super::{BoardRecord, audits, differences};
use crate::game::Board;
use crate::judge::metrics::Metric;
use crate::report::blocks::Block;
use crate::report::cross_table::score_text;
use crate::report::text::{percent, row, table};
use crate::stats::Statistic;
use crate::wording::listed;

const PAIRINGS_METHOD: &str = "Over all pairs of finished runs. A tie counts as half.";
const PAIRINGS_INTERVALS: &str =
    " In brackets is a 95% interval; one that holds 0.5 leaves the order open.";

/// `plots` are the stems of the plots that exist.
pub fn blocks(analysis: &Analysis<'_>, plots: &[&str]) -> Vec<Block> {
    let report = analysis.report;
    let differences = |record: &BoardRecord| differences::blocks(&report.trained_on(record.board));
    let mut blocks = report.boards.iter().flat_map(differences).collect_vec();
    let Overview { table, key } = Overview::of(report);
    blocks.extend([Block::Heading("Results".into()), Block::Table(table), Block::List(key)]);
    if !report.audits.is_empty() {
        blocks.extend([
            Block::Heading("Can it be beaten?".into()),
            Block::Text(audits::METHOD.into()),
            Block::Table(audits::verdicts(&report.audits)),
        ]);
    }
    if !report.failures.is_empty() {
        let in_brief = |(run, error): &(String, String)| {
            (run.clone(), error.lines().next().unwrap_or_default().to_owned())
        };
        let list = report.failures.iter().map(in_brief).collect();
        blocks.extend([Block::Heading("Failed runs".into()), Block::List(list)]);
    }
    blocks.extend(report.boards.iter().flat_map(|record| on_board(analysis, record, plots)));
    blocks
}

fn on_board(analysis: &Analysis<'_>, record: &BoardRecord, plots: &[&str]) -> Vec<Block> {
    let report = analysis.report;
    let board = record.board;
    let arms = shown(&report.arms, board);
    let plot = |name| {
        let stem = report.stem(name, board);
        plots.contains(&stem.as_str()).then_some(Block::Plot { name, stem })
    };
    let mut blocks = Vec::from_iter(plot("learning"));
    if !blocks.is_empty() {
        blocks.extend(untrained(analysis, &arms));
    }
    blocks.extend(["scores", "loss", "milestones"].into_iter().filter_map(plot));
    if !blocks.is_empty() {
        blocks.insert(0, Block::Heading(format!("Learning on {board}")));
        blocks.extend(other_axes(|name| plots.contains(&report.stem(name, board).as_str())));
    }
    blocks.extend(pairings(analysis, &arms, board));
    if let Some(cross_table) = record.cross_table() {
        let (header, rows) = cross_table.cells(|matchup| score_text(matchup, ' '));
        let sampled = match cross_table.is_exact() {
            true => "",
            false => {
                " A figure with `~` is sampled, and has the adjusted Wald 95% interval of the pooled games, which leaves out how seeds differ."
            }
        };
        let openings = if record.has_openings { " Games start from random openings." } else { "" };
        blocks.extend([
            Block::Heading(format!("Head to head on {board}")),
            Block::Text(format!(
                "X's score. An arm's figure is the mean over its finished runs, and two arms meet run by \
                 run.{openings}{sampled}"
            )),
            Block::Table(table(&header, rows, 1)),
        ]);
        blocks.extend(plot("matches"));
    }

    let all = report.arms_on(board).filter(|arm| arm.finished().next().is_some()).count();
    if arms.len() < all {
        let note = format!(
            "On {board}, only the {} best of {all} arms are shown from here on, by optimal share and \
             then score. The CSV files have them all.",
            arms.len()
        );
        blocks.insert(0, Block::Text(note));
    }
    blocks
}

/// Why the curves of the optimal share do not start together, and none at 0.
fn untrained(analysis: &Analysis<'_>, arms: &[&ArmRecord]) -> Option<Block> {
    let start = |has_a_network: bool| {
        let is_fresh = |arm: &ArmRecord| !arm.searches && !arm.settings.contains_key("init");
        let arm = arms.iter().find(|arm| is_fresh(arm) && arm.has_a_network() == has_a_network)?;
        let mut own = analysis.curves.iter().filter(|curve| curve.arm.name == arm.name);
        let (games, share) =
            own.find(|curve| curve.metric == Metric::OptimalShare)?.points.first()?;
        (*games == 0).then(|| percent(share.value))
    };
    let table = start(false).map(|share| {
        format!(
            "An untrained table starts at {share}: it rates all moves alike and may play any, so it is \
             optimal only where every move is."
        )
    });
    let network = start(true).map(|share| {
        format!(
            "An untrained network starts at {share}: its random weights favour some move, and it is \
             optimal wherever that one happens to be."
        )
    });
    let neither =
        table.as_ref().and(network.as_ref()).map(|_| "Neither has learned anything.".into());
    let text = [table, network, neither].into_iter().flatten().join(" ");
    (!text.is_empty()).then_some(Block::Text(text))
}

/// Points to the curves against updates and seconds. Seconds do not repeat, so the report does not hold them.
fn other_axes(has_plot: impl Fn(&str) -> bool) -> Option<Block> {
    let exists = |suffix: &&str| {
        ["learning", "scores", "loss"].iter().any(|name| has_plot(&format!("{name}{suffix}")))
    };
    let suffixes = ["-by-updates", "-by-seconds"].into_iter().filter(exists).collect_vec();
    (!suffixes.is_empty()).then(|| {
        Block::Text(format!(
            "A game costs some learners far more than others, so the same curves lie beside this report \
             with {} in their names. An update is a network's gradient step, or a change to one entry of \
             a table. Seconds leave judging out, and depend on the machine and on what else it was doing.",
            listed(suffixes.iter().map(|suffix| format!("`{suffix}`")))
        ))
    })
}

fn pairings(analysis: &Analysis<'_>, arms: &[&ArmRecord], board: Board) -> Vec<Block> {
    let names = arms.iter().map(|arm| arm.name.as_str()).collect_vec();
    let mut blocks = Vec::new();
    let mut has_intervals = false;
    for yardstick in YARDSTICKS {
        let is_shown = |one: &&Pairing<'_>| {
            one.yardstick == yardstick.name
                && [one.arm, one.other].iter().all(|arm| names.contains(arm))
        };
        let shown = analysis.pairings.iter().filter(is_shown);
        let probabilities: FxHashMap<_, _> =
            shown.map(|one| ([one.arm, one.other], one.probability)).collect();
        if probabilities.values().all(|probability| probability.value == 0.5) {
            continue;
        }
        has_intervals |= probabilities.values().any(|probability| probability.interval.is_some());
        let cell = |arm: &str, other: &str| match probabilities.get(&[arm, other]) {
            Some(Statistic { value, interval: Some([low, high]) }) => {
                format!("{value:.2} ({low:.2}–{high:.2})")
            }
            probability => {
                probability.map_or(String::new(), |probability| format!("{:.2}", probability.value))
            }
        };
        let has_met =
            |other: &str| names.iter().any(|&arm| probabilities.contains_key(&[arm, other]));
        let numbered = arms.iter().zip(1..).filter(|(arm, _)| has_met(&arm.name)).collect_vec();
        let row = |&(arm, number): &(&&ArmRecord, usize)| {
            let cells = numbered.iter().map(|(other, _)| cell(&arm.name, &other.name));
            row![format!("{number} {}", arm.label()), ..cells]
        };
        let header = row!["", ..numbered.iter().map(|(_, number)| number.to_string())];
        let probability = format!("The chance that a run of the row's arm {}", yardstick.phrase);
        blocks.push(Block::Text(probability + " than one of the column's:"));
        blocks.push(Block::Table(table(&header, numbered.iter().map(row), 1)));
    }
    if !blocks.is_empty() {
        let heading = Block::Heading(format!("Which arm beats which on {board}"));
        let intervals = if has_intervals { PAIRINGS_INTERVALS } else { "" };
        blocks.splice(..0, [heading, Block::Text(format!("{PAIRINGS_METHOD}{intervals}"))]);
    }
    blocks
}
