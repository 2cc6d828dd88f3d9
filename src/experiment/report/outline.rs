//! What a study's report says, in blocks that become both Markdown and a page.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::analysis::{Analysis, Pairing, YARDSTICKS};
use super::arm::shown;
use super::{BoardRecord, audits, overview};
use crate::game::Board;
use crate::report::blocks::Block;
use crate::report::cross_table::score_text;
use crate::report::text::{row, table};
use crate::stats::Statistic;

const OVERVIEW_KEY: &str = "`unbeatable` and `flawless` give the seeds that end so, and the median \
    games until a seed is so and stays so. Seeds that never got there, or failed, count in both; \
    \"never\" means that most did not. `optimal` and `score` are interquartile means at the end, \
    `score` over both seats and the rivals that all arms on the board met. `~` marks a sampled figure. \
    `unbeatable` leaves out a seat that even best play loses.";

const MATCHES_METHOD: &str = "X's score. An arm's figure is the mean over its finished runs; two \
    arms meet run by run. A sampled figure has the adjusted Wald 95% interval of their pooled games.";

const PAIRINGS_METHOD: &str = "Over all pairs of finished runs. A tie counts as half. From five \
    seeds on, a 95% interval is in brackets.";

/// `plots` are the stems of the plots that exist.
pub fn blocks(analysis: &Analysis<'_>, plots: &[&str]) -> Vec<Block> {
    let report = analysis.report;
    let mut blocks = vec![Block::Table(overview(report)), Block::Text(OVERVIEW_KEY.into())];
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
    let names = shown(&report.arms, board).into_iter().map(|arm| arm.name.as_str()).collect_vec();
    if names.is_empty() {
        return Vec::new();
    }
    let plot = |name| {
        let stem = report.stem(name, board);
        plots.contains(&stem.as_str()).then_some(Block::Plot { name, stem })
    };
    let mut blocks = vec![Block::Heading(format!("Learning on {board}"))];
    let all = report.arms_on(board).filter(|arm| arm.finished().next().is_some()).count();
    if names.len() < all {
        blocks.push(Block::Text(format!(
            "From here on only the {} best of {all} arms are shown, by optimal share and then \
             score. The CSV files have them all.",
            names.len()
        )));
    }
    blocks.extend(["learning", "scores", "milestones"].into_iter().filter_map(plot));
    blocks.extend(pairings(analysis, &names, board));
    let (header, rows) = record.cross_table().cells(|matchup| score_text(matchup, ' '));
    blocks.extend([
        Block::Heading(format!("Learned against scripted players on {board}")),
        Block::Text(MATCHES_METHOD.into()),
        Block::Table(table(&header, rows, 1)),
    ]);
    blocks.extend(plot("matches"));
    blocks
}

fn pairings(analysis: &Analysis<'_>, names: &[&str], board: Board) -> Vec<Block> {
    let mut blocks = Vec::new();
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
        let cell = |arm: &str, other: &str| match probabilities.get(&[arm, other]) {
            Some(Statistic { value, interval: Some([low, high]) }) => {
                format!("{value:.2} ({low:.2}–{high:.2})")
            }
            probability => {
                probability.map_or(String::new(), |probability| format!("{:.2}", probability.value))
            }
        };
        let has_met = |other| names.iter().any(|&arm| probabilities.contains_key(&[arm, other]));
        let others = names.iter().zip(1..).filter(|&(&other, _)| has_met(other)).collect_vec();
        let row = |(&arm, number): (&&str, usize)| {
            row![format!("{number} {arm}"), ..others.iter().map(|&(&other, _)| cell(arm, other))]
        };
        let header = row!["", ..others.iter().map(|(_, number)| number.to_string())];
        let probability = format!("The chance that a run of the row's arm {}", yardstick.phrase);
        blocks.push(Block::Text(probability + " than one of the column's:"));
        blocks.push(Block::Table(table(&header, names.iter().zip(1..).map(row), 1)));
    }
    if !blocks.is_empty() {
        let heading = Block::Heading(format!("Which arm beats which on {board}"));
        blocks.splice(..0, [heading, Block::Text(PAIRINGS_METHOD.into())]);
    }
    blocks
}
