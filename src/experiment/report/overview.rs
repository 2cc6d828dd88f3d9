//! How the arms ended: a table of them all, and what its columns mean.

use itertools::Itertools;

use super::ExperimentReport;
use super::arm::{ArmRecord, TypicalEnding, common_rivals, ranked};
use crate::game::Mark;
use crate::judge::metrics::{Evaluation, MILESTONES, Milestone};
use crate::report::text::{TextTable, percent, signed, table};
use crate::solve::Solver;
use crate::stats::{FEWEST_FOR_AN_INTERVAL, Statistic, median};
use crate::wording::count;

/// The overview lists this many arms at most, the best ones. `summary.csv` has them all.
const MOST_LISTED: usize = 40;

const HEADER: [&str; 8] =
    ["arm", "board", "games", "runs", "unbeatable", "flawless", "optimal", "score"];

pub struct Overview {
    /// A row for each arm. Columns with nothing to show are left out.
    pub table: TextTable,
    /// What the columns and marks that are there mean.
    pub key: Vec<(String, String)>,
}

impl Overview {
    pub fn of(report: &ExperimentReport) -> Self {
        let hidden = report.arms.len().saturating_sub(MOST_LISTED);
        let mut arms =
            if hidden > 0 { ranked(report.arms.iter()) } else { report.arms.iter().collect() };
        arms.truncate(MOST_LISTED);
        arms.sort_by_key(|arm| report.boards.iter().position(|record| record.board == arm.board));
        let rows = arms.iter().map(|arm| cells(arm, report)).collect_vec();
        let is_filled = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
        let columns = (0..HEADER.len()).filter(is_filled).collect_vec();
        let header = columns.iter().map(|&column| HEADER[column]).collect_vec();
        let kept = |row: &[String; 8]| columns.iter().map(|&column| row[column].clone()).collect();
        let more =
            (hidden > 0).then(|| vec![format!("and {} more, in summary.csv", count(hidden))]);
        Self {
            table: table(&header, rows.iter().map(kept).chain(more), 2),
            key: key(&header, &arms, report),
        }
    }
}

fn cells(arm: &ArmRecord, report: &ExperimentReport) -> [String; HEADER.len()] {
    let rivals = common_rivals(report.arms_on(arm.board));
    let TypicalEnding { optimal_share, score } = arm.typical_ending(&rivals);
    let [unbeatable, flawless] = MILESTONES.map(|milestone| arrival(arm, milestone));
    [
        arm.label(),
        arm.board.to_string(),
        count(arm.games),
        format!("{}/{}", arm.finished().count(), arm.runs.len()),
        unbeatable,
        flawless,
        optimal_share.map(|share| cell(share, !arm.is_judged(), percent)).unwrap_or_default(),
        score
            .map(|score| cell(score, has_sampled_score(arm, &rivals), score_text))
            .unwrap_or_default(),
    ]
}

pub fn score_text(score: f64) -> String {
    signed(score, 3)
}

fn has_sampled_score(arm: &ArmRecord, rivals: &[&str]) -> bool {
    let mut scores = arm.endings().flat_map(|last| &last.scores);
    scores.any(|score| score.interval.is_some() && rivals.contains(&score.rival.as_str()))
}

fn cell(figure: Statistic, is_sampled: bool, text: fn(f64) -> String) -> String {
    let mark = if is_sampled { "~" } else { "" };
    let interval = figure.interval.map(|ends| format!(" ({})", ends.map(text).join(", ")));
    format!("{}{mark}{}", text(figure.value), interval.unwrap_or_default())
}

/// How many seeds hold a milestone at the end, and from when.
fn arrival(arm: &ArmRecord, milestone: Milestone) -> String {
    if !arm.is_judged() {
        return String::new();
    }
    let until = arm.games_until(milestone);
    let share =
        format!("{}/{}", until.iter().filter(|games| games.is_finite()).count(), until.len());
    let games =
        |games: f64| if games.is_finite() { count(games as u64) } else { "never".to_owned() };
    let is_followed = arm.finished().flatten().all(Evaluation::is_exact);
    match median(&until) {
        // Where only the last evaluation is exact, it does not tell when.
        _ if !is_followed => share,
        middle if middle.value.is_finite() => format!("{share}, at {}", cell(middle, false, games)),
        _ => format!("{share}, never"),
    }
}

fn key(header: &[&str], arms: &[&ArmRecord], report: &ExperimentReport) -> Vec<(String, String)> {
    let mut key = Vec::new();
    let mut explain = |name: &str, meaning: String| key.push((name.to_owned(), meaning));
    if arms.iter().any(|arm| arm.label() != arm.short_name) {
        let meaning = "An arm that can search is judged by its policy alone, and again searching so \
                       many simulations a move. Only the first compares with arms that cannot.";
        explain("search", meaning.to_owned());
    }
    if header.contains(&"unbeatable") {
        let seats = if arms.iter().any(|arm| has_a_lost_seat(arm)) {
            " in a seat that best play can hold"
        } else {
            ""
        };
        explain(
            "unbeatable",
            format!(
                "The seeds that end with no way to lose{seats}. After “at” comes the median number of games \
             from which they stayed so, and “never” means that most did not get there."
            ),
        );
        explain("flawless", "The same for being optimal in every position.".to_owned());
    }
    if header.contains(&"optimal") {
        let is_proven = |arm: &&ArmRecord| arm.endings().any(|last| last.unknown_share.is_some());
        let proofs = if arms.iter().any(is_proven) {
            " On a board too large to solve, they come from random games, and count only if that is proven."
        } else {
            ""
        };
        explain(
            "optimal",
            format!(
                "The share of positions in which no move that it may play throws away a win or a draw.{proofs}"
            ),
        );
    }
    if header.contains(&"score") {
        let on_board = |record: &super::BoardRecord| {
            let rivals = common_rivals(report.arms_on(record.board));
            (!rivals.is_empty()).then(|| format!("on {}, {}", record.board, rivals.join(", ")))
        };
        let rivals = report.boards.iter().filter_map(on_board).join("; ");
        explain(
            "score",
            format!(
                "Wins less losses, as a share of games, over both seats and the rivals that all arms met: {rivals}."
            ),
        );
    }
    let is_sampled = |arm: &&ArmRecord| {
        let has_a_sampled_share =
            arm.endings().any(|last| last.optimal_share.is_some() && !last.is_exact());
        has_a_sampled_share || has_sampled_score(arm, &common_rivals(report.arms_on(arm.board)))
    };
    if arms.iter().any(is_sampled) {
        explain(
            "~",
            "A figure from sampled games or positions. A short run affords few of them, unless eval_games asks for more. All other figures are exact for each seed."
                .to_owned(),
        );
    }
    let brackets = match arms.iter().any(|arm| arm.finished().count() >= FEWEST_FOR_AN_INTERVAL) {
        true => "In brackets is a 95% interval, which takes five seeds.",
        false => "With five seeds or more it would have a 95% interval.",
    };
    if header.contains(&"optimal") || header.contains(&"score") {
        explain(
            "seeds",
            format!(
                "A share or a score is the interquartile mean over the finished runs. {brackets}"
            ),
        );
    }
    key
}

fn has_a_lost_seat(arm: &ArmRecord) -> bool {
    let solver = arm.is_judged().then(|| Solver::of(arm.board).ok()).flatten();
    solver.is_some_and(|solver| Mark::BOTH.into_iter().any(|seat| solver.due(seat) < 0))
}
