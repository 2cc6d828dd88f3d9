//! `report.md`

use super::{
    Analysis, ArmRecord, BoardRecord, MILESTONES, Milestone, Study, YARDSTICKS, mean_score,
};
use crate::judge::evaluation::Evaluation;
use crate::report::cross_table::{CrossTable, score_text};
use crate::report::statistics::{interquartile_mean, median};
use crate::report::text::{markdown, markdown_table, percent, signed};
use crate::wording::count;

/// A row for each arm, with its header.
pub fn overview(study: &Study) -> ([&'static str; 8], Vec<Vec<String>>) {
    let row = |arm: &ArmRecord| {
        let typical = |measure: &dyn Fn(&[Evaluation]) -> Option<f64>| {
            let values: Vec<f64> = arm.finished().filter_map(measure).collect();
            (!values.is_empty()).then(|| interquartile_mean(&values))
        };
        let share = typical(&|run| run.last()?.optimal_share).map(percent);
        let sampled = if arm.endings().any(Evaluation::has_sampled_scores) { "~" } else { "" };
        let score =
            typical(&|run| mean_score(run, &arm.rivals())).map(|score| signed(score, 3) + sampled);
        let mut row = vec![
            arm.name.clone(),
            arm.board.to_string(),
            count(arm.games),
            format!("{}/{}", arm.finished().count(), arm.runs.len()),
        ];
        row.extend(MILESTONES.map(|milestone| arrival(arm, milestone)));
        row.extend([share, score].map(Option::unwrap_or_default));
        row
    };
    (
        ["arm", "board", "games", "runs", "unbeatable", "flawless", "optimal", "score"],
        study.arms.iter().map(row).collect(),
    )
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
    if !failures.is_empty() {
        parts.push("## Failed runs".to_owned());
        let line = |(run, error): &(String, String)| {
            format!("- {}: {}", markdown(run), markdown(error.lines().next().unwrap_or_default()))
        };
        parts.push(failures.iter().map(line).collect::<Vec<_>>().join("\n"));
    }
    for record in &study.boards {
        let picture = |name: &str| {
            let stem = study.stem(name, record.board);
            pictures.contains(&stem).then(|| format!("![{name}]({stem}.png)"))
        };
        parts.push(format!("## Learning on {}", record.board));
        parts.extend(["learning", "scores", "milestones"].into_iter().filter_map(picture));
        parts.extend(contests(study, analysis, record));
        parts.push(format!("## Learned against scripted players on {}", record.board));
        parts.push(
            "X's score. An arm's figure is the mean over its finished runs. \
            A sampled figure has the 95% interval of their pooled games."
                .to_owned(),
        );
        let (header, rows) = CrossTable::new(&record.matches).cells(|found| score_text(found, ' '));
        parts.push(markdown_table(&header, rows, 1));
        parts.extend(picture("matches"));
    }
    parts.join("\n\n") + "\n"
}

fn contests(study: &Study, analysis: &Analysis<'_>, record: &BoardRecord) -> Vec<String> {
    let names: Vec<&str> = study.arms_on(record.board).map(|arm| arm.name.as_str()).collect();
    let mut parts = Vec::new();
    for yardstick in YARDSTICKS {
        let contests =
            analysis.contests.iter().filter(|contest| contest.yardstick == yardstick.name);
        let mut rows: Vec<Vec<String>> = names.iter().map(|&name| vec![name.to_owned()]).collect();
        rows.iter_mut().for_each(|row| row.resize(names.len() + 1, String::new()));
        let place = |wanted: &str| names.iter().position(|&name| name == wanted);
        let mut any = false;
        for (contest, (row, column)) in contests
            .filter_map(|contest| Some((contest, place(contest.arm).zip(place(contest.other))?)))
        {
            let chance = contest.chance;
            rows[row][column + 1] =
                format!("{:.2} ({:.2}–{:.2})", chance.value, chance.low, chance.high);
            any = true;
        }
        if any {
            parts.push(format!(
                "The chance that a run of the row's arm {} than one of the column's:",
                yardstick.phrase
            ));
            parts.push(markdown_table(&[&[""], &names[..]].concat(), rows, 1));
        }
    }
    if !parts.is_empty() {
        let method = "Over all pairs of finished runs. A tie counts as half. In \
            brackets is a bootstrap 95% interval.";
        parts.splice(
            ..0,
            [format!("## Which arm beats which on {}", record.board), method.to_owned()],
        );
    }
    parts
}
