//! Which arm did best on a board, and whether the seeds show it.

use itertools::Itertools;

use super::ExperimentReport;
use super::analysis::{MEAN_SCORE, OPTIMAL_SHARE, pairing};
use super::arm::{ArmRecord, common_rivals, ranked};
use super::differences;
use super::overview::score_text;
use crate::game::Board;
use crate::report::text::percent;
use crate::wording::{counted, listed};

/// A sentence names at most so many other arms.
const MOST_NAMED: usize = 3;

/// Arms are ranked without search, which is how all of them can play.
pub fn of(report: &ExperimentReport, board: Board) -> String {
    let all = report.trained_on(board);
    let arms = ranked(all.iter().copied().filter(|arm| arm.finished().next().is_some()));
    let Some((best, others)) = arms.split_first() else {
        return format!("No run on {board} has finished.");
    };
    let rivals = common_rivals(arms.iter().copied());
    let merit = |arm: &ArmRecord| arm.typical_ending(&rivals).merit();
    let [share, score] = merit(best);
    if share.or(score).is_none() {
        return format!("On {board} the arms have no figure in common, so they cannot be ranked.");
    }

    let (tied, behind): (Vec<&ArmRecord>, _) =
        others.iter().partition(|arm| merit(arm) == merit(best));
    let place = match (&tied[..], &behind[..]) {
        ([], []) => String::new(),
        ([], _) => " ends highest: it".to_owned(),
        _ => format!(" shares the lead with {}: it", names(&tied)),
    };
    let sampled = if best.is_judged() { "" } else { "sampled " };
    let figures = [
        share.map(|share| format!("is optimal in {} of {sampled}positions", percent(share))),
        score.map(|score| format!("scores {} against {}", score_text(score), rivals.join(", "))),
    ];
    let figures = figures.into_iter().flatten().join(" and ");
    let mut sentences = vec![format!("On {board}, “{}”{place} {figures}.", best.label())];

    let is_clearly_behind = |arm: &&ArmRecord| {
        let yardstick = if merit(arm)[0] == share { MEAN_SCORE } else { OPTIMAL_SHARE };
        let interval = pairing([best, arm], yardstick).and_then(|pair| pair.probability.interval);
        interval.is_some_and(|[low, _]| low > 0.5)
    };
    let close = behind.into_iter().filter(|arm| !is_clearly_behind(arm)).collect_vec();
    if !close.is_empty() {
        sentences
            .push(format!("These seeds do not show that it is better than {}.", names(&close)));
    }
    sentences.extend(differences::caveat(&all));
    sentences.join(" ")
}

fn names(arms: &[&ArmRecord]) -> String {
    match arms.len() {
        ..=MOST_NAMED => listed(arms.iter().map(|arm| format!("“{}”", arm.label()))),
        many => counted(many, "other arm"),
    }
}
