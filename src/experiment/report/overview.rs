//! How the arms ended: a table of them all, and a sentence on the best.

use itertools::Itertools;

use super::ExperimentReport;
use super::arm::{ArmRecord, common_rivals, ranked};
use crate::game::Board;
use crate::judge::metrics::{Evaluation, MILESTONES, Milestone};
use crate::report::text::{TextTable, percent, row, signed, table};
use crate::stats::median;
use crate::wording::{count, counted};

/// The overview lists this many arms at most, the best ones. `summary.csv` has them all.
const MOST_LISTED: usize = 40;

/// A row for each arm. Columns with nothing to show are left out.
pub fn overview(report: &ExperimentReport) -> TextTable {
    let row = |arm: &ArmRecord| {
        let [share, score] = arm.typical_ending(&common_rivals(report.arms_on(arm.board)));
        let sampled = if arm.endings().any(Evaluation::has_sampled_scores) { "~" } else { "" };
        let runs = format!("{}/{}", arm.finished().count(), arm.runs.len());
        let arrivals = MILESTONES.map(|milestone| arrival(arm, milestone));
        let ending = [share.map(percent), score.map(|score| signed(score, 3) + sampled)];
        row![
            arm.name,
            arm.board,
            count(arm.games),
            runs,
            ..arrivals,
            ..ending.map(Option::unwrap_or_default)
        ]
    };
    let hidden = report.arms.len().saturating_sub(MOST_LISTED);
    let arms = if hidden > 0 { ranked(report.arms.iter()) } else { report.arms.iter().collect() };
    let mut rows = arms.iter().take(MOST_LISTED).map(|arm| row(arm)).collect_vec();
    let mut header =
        vec!["arm", "board", "games", "runs", "unbeatable", "flawless", "optimal", "score"];
    for column in (0..header.len()).rev() {
        if rows.iter().all(|row| row[column].is_empty()) {
            header.remove(column);
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    rows.extend((hidden > 0).then(|| vec![format!("and {} more, in summary.csv", count(hidden))]));
    table(&header, rows, 2)
}

/// How many seeds hold a milestone at the end, and from when.
fn arrival(arm: &ArmRecord, milestone: Milestone) -> String {
    if !arm.is_judged() {
        return String::new();
    }
    let until = arm.games_until(milestone);
    let arrived = until.iter().filter(|games| games.is_finite()).count();
    let middle = median(&until);
    let when = middle.is_finite().then(|| format!("at {}", count(middle as u64)));
    format!("{arrived}/{}, {}", until.len(), when.as_deref().unwrap_or("never"))
}

/// Which arm did best on a board, and how well.
pub fn verdict(report: &ExperimentReport, board: Board) -> String {
    let arms = ranked(report.arms_on(board).filter(|arm| arm.finished().next().is_some()));
    let Some(best) = arms.first() else { return format!("No run on {board} has finished.") };
    let rivals = common_rivals(arms.iter().copied());
    let ending @ [share, score] = best.typical_ending(&rivals);
    let ties = arms[1..].iter().filter(|arm| arm.typical_ending(&rivals) == ending).count();
    let place = match (arms.len(), ties) {
        (1, _) => String::new(),
        _ if ending == [None; 2] => {
            return format!(
                "On {board} the arms met no rival in common, so they cannot be ranked."
            );
        }
        (_, 0) => " does best: it".to_owned(),
        _ => format!(" shares the lead with {}: it", counted(ties, "other arm")),
    };
    let figures = [
        share.map(|share| format!("is optimal in {} of positions", percent(share))),
        score.map(|score| format!("scores {} against {}", signed(score, 3), rivals.join(", "))),
    ];
    let figures = figures.into_iter().flatten().join(" and ");
    let figures = if figures.is_empty() { "has finished" } else { &figures };
    format!("On {board}, “{}”{place} {figures}.", best.name)
}
