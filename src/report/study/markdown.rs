//! `report.md`

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::analysis::{Analysis, Contest, YARDSTICKS};
use super::arm::{MILESTONES, Milestone, ranked};
use super::{ArmRecord, Study, audits, shown};
use crate::game::Board;
use crate::judge::evaluation::Evaluation;
use crate::report::cross_table::score_text;
use crate::report::statistics::{Statistic, median};
use crate::report::text::{markdown, markdown_table, percent, signed};
use crate::wording::count;

/// The overview lists this many arms at most, the best ones. `summary.csv` has them all.
const MOST_LISTED: usize = 40;

/// A row for each arm, with its header. Columns with nothing to show are left out.
pub fn overview(study: &Study) -> (Vec<&'static str>, Vec<Vec<String>>) {
    let row = |arm: &ArmRecord| {
        let [share, score] = arm.typical_ending();
        let sampled = if arm.endings().any(Evaluation::has_sampled_scores) { "~" } else { "" };
        let runs = format!("{}/{}", arm.finished().count(), arm.runs.len());
        let mut row = vec![arm.name.clone(), arm.board.to_string(), count(arm.games), runs];
        row.extend(MILESTONES.map(|milestone| arrival(arm, milestone)));
        row.extend(
            [share.map(percent), score.map(|score| signed(score, 3) + sampled)]
                .map(Option::unwrap_or_default),
        );
        row
    };
    let arms = if study.arms.len() > MOST_LISTED {
        ranked(study.arms.iter())
    } else {
        study.arms.iter().collect()
    };
    let mut rows = arms.iter().take(MOST_LISTED).map(|arm| row(arm)).collect_vec();
    let mut header =
        vec!["arm", "board", "games", "runs", "unbeatable", "flawless", "optimal", "score"];
    for column in (0..header.len()).rev() {
        if rows.iter().all(|row| row[column].is_empty()) {
            header.remove(column);
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    rows.extend(
        (arms.len() > MOST_LISTED)
            .then(|| vec![format!("and {} more, in summary.csv", count(arms.len() - MOST_LISTED))]),
    );
    (header, rows)
}

/// How many seeds hold a milestone at the end, and from when.
fn arrival(arm: &ArmRecord, milestone: Milestone) -> String {
    if !arm.is_judged() {
        return String::new();
    }
    let until = arm.games_until(milestone);
    let (arrived, middle) =
        (until.iter().filter(|games| games.is_finite()).count(), median(&until));
    let when = if middle.is_finite() {
        format!("at {}", count(middle as u64))
    } else {
        "never".to_owned()
    };
    format!("{arrived}/{}, {when}", until.len())
}

/// `pictures` are the names of the plots that exist.
pub fn report(
    study: &Study,
    analysis: &Analysis<'_>,
    pictures: &[String],
    failures: &[(String, String)],
) -> String {
    let (header, rows) = overview(study);
    let mut parts = vec![format!("# {}", markdown(&study.title)), markdown_table(&header, rows, 2)];
    parts.push(
        "`unbeatable` and `flawless` give the seeds that end so, and the median games until a \
         seed is so and stays so. Seeds that never got there, or failed, count in both; \
         \"never\" means that most did not. `optimal` and `score` are interquartile means at the \
         end, `score` over all rivals and both seats. `~` marks a sampled figure."
            .to_owned(),
    );
    if !study.audits.is_empty() {
        let rows = markdown_table(&audits::HEADER, study.audits.iter().map(audits::row), 4);
        parts.extend(["## Can it be beaten?".to_owned(), audits::METHOD.to_owned(), rows]);
    }
    if !failures.is_empty() {
        parts.push("## Failed runs".to_owned());
        let line = |(run, error): &(String, String)| {
            format!("- {}: {}", markdown(run), markdown(error.lines().next().unwrap_or_default()))
        };
        parts.push(failures.iter().map(line).collect::<Vec<_>>().join("\n"));
    }
    for record in study.boards.iter().filter(|record| !shown(&study.arms, record.board).is_empty())
    {
        let picture = |name: &str| {
            let stem = study.stem(name, record.board);
            pictures.contains(&stem).then(|| format!("![{name}]({stem}.png)"))
        };
        parts.push(format!("## Learning on {}", record.board));
        let names =
            shown(&study.arms, record.board).into_iter().map(|arm| arm.name.as_str()).collect_vec();
        let all = study.arms_on(record.board).filter(|arm| arm.finished().next().is_some()).count();
        if names.len() < all {
            parts.push(format!("From here on only the {} best of {all} arms are shown, by optimal share and then score. The CSV files have them all.", names.len()));
        }
        parts.extend(["learning", "scores", "milestones"].into_iter().filter_map(picture));
        parts.extend(contests(analysis, &names, record.board));
        parts.push(format!("## Learned against scripted players on {}", record.board));
        parts.push(
            "X's score. An arm's figure is the mean over its finished runs; two arms meet run by \
             run. A sampled figure has the adjusted Wald 95% interval of their pooled games."
                .to_owned(),
        );
        let (header, rows) = record.cross_table().cells(|found| score_text(found, ' '));
        parts.push(markdown_table(&header, rows, 1));
        parts.extend(picture("matches"));
    }
    parts.join("\n\n") + "\n"
}

fn contests(analysis: &Analysis<'_>, names: &[&str], board: Board) -> Vec<String> {
    let mut parts = Vec::new();
    for yardstick in YARDSTICKS {
        let is_shown = |contest: &&Contest<'_>| {
            contest.yardstick == yardstick.name
                && names.contains(&contest.arm)
                && names.contains(&contest.other)
        };
        let chances: FxHashMap<_, _> = analysis
            .contests
            .iter()
            .filter(is_shown)
            .map(|contest| ([contest.arm, contest.other], contest.chance))
            .collect();
        if chances.values().all(|chance| chance.value == 0.5) {
            continue;
        }
        let cell = |arm: &str, other: &str| match chances.get(&[arm, other]) {
            Some(Statistic { value, interval: Some([low, high]) }) => {
                format!("{value:.2} ({low:.2}–{high:.2})")
            }
            chance => chance.map_or(String::new(), |chance| format!("{:.2}", chance.value)),
        };
        let others = names
            .iter()
            .zip(1..)
            .filter(|&(&other, _)| names.iter().any(|&arm| chances.contains_key(&[arm, other])))
            .collect_vec();
        let row = |(&arm, number): (&&str, usize)| {
            std::iter::once(format!("{number} {arm}"))
                .chain(others.iter().map(|&(&other, _)| cell(arm, other)))
                .collect()
        };
        let header = std::iter::once(String::new())
            .chain(others.iter().map(|(_, number)| number.to_string()))
            .collect_vec();
        parts.push(format!(
            "The chance that a run of the row's arm {} than one of the column's:",
            yardstick.phrase
        ));
        parts.push(markdown_table(&header, names.iter().zip(1..).map(row), 1));
    }
    if !parts.is_empty() {
        let method = "Over all pairs of finished runs. A tie counts as half. From five seeds on, a \
            bootstrap 95% interval is in brackets.";
        parts.splice(..0, [format!("## Which arm beats which on {board}"), method.to_owned()]);
    }
    parts
}
