//! A study's report leads to no wrong conclusion.

use crate::lab::{Lab, assert_says};

const THREE_LEARNERS: &str = r#"
games = 64
seeds = 5
eval_every = 32
log = "none"

[[arm]]
learner = "q-learning"

[[arm]]
learner = "dqn"

[[arm]]
learner = "zero"
simulations = 10
"#;

fn report_of(study: &str) -> (Lab, String) {
    let lab = Lab::new();
    lab.write("study.toml", study);
    lab.run("experiment study.toml --out out");
    let report = lab.read("out/report.md");
    (lab, report)
}

/// The cells of the first row of a Markdown table that starts with this one.
fn row<'a>(report: &'a str, first: &str) -> Vec<&'a str> {
    let mut rows =
        report.lines().map(|line| line.split('|').skip(1).map(str::trim).collect::<Vec<_>>());
    rows.find(|cells| cells.first() == Some(&first))
        .unwrap_or_else(|| panic!("no {first} in {report}"))
}

#[test]
fn a_comparison_of_learners_says_what_else_differs_and_what_is_sampled() {
    let (lab, report) = report_of(THREE_LEARNERS);
    assert_eq!(report.lines().nth(2), Some("## How the arms on 3x3 differ"));
    assert_eq!(row(&report, "inputs")[1..4], ["–", "cells", "lines"]);
    assert_eq!(row(&report, "symmetry")[1..4], ["false", "false", "true"]);
    assert_says(
        &report,
        &[
            "the arms differ in inputs, symmetry, search in training and training opponents",
            "symmetry: off for q-learning and dqn; on for zero",
            "An untrained table starts at 29.",
        ],
    );

    let [optimal, score] = [7, 8].map(|column| row(&report, "zero (no search)")[column - 1]);
    assert!([optimal, score].iter().all(|cell| cell.contains(" (") && !cell.contains('~')));
    let searching = row(&report, "zero (search 10)");
    assert!(searching[6..8].iter().all(|cell| cell.contains("~ (")), "{searching:?}");
    assert_says(&lab.read("out/table.tex"), &["zero (search 10) & 3x3 & 64 & 5/5", r"\%$\sim$ ("]);

    // The summary still has a row for each run.
    assert_eq!(lab.rows("out/summary.csv").len(), 15);
    let curves = lab.rows("out/curves.csv");
    let has = |arm: &str, metric: &str| {
        curves.iter().any(|row| row["arm"] == arm && row["metric"] == metric)
    };
    assert!(has("zero@10", "score_forks_x") && has("dqn", "loss") && !has("q-learning", "loss"));
    for plot in ["loss", "learning-by-updates", "scores-by-seconds"] {
        assert!(lab.path(&format!("out/{plot}.png")).exists(), "{plot}");
    }
}

#[test]
fn seconds_reach_no_file_that_repeats() {
    let (lab, _) = report_of("learner = 'dqn'\ngames = 40\nseeds = 2\neval_every = 20");
    lab.run("experiment study.toml --out again");
    for file in [
        "report.md",
        "index.html",
        "table.tex",
        "summary.csv",
        "curves.csv",
        "dqn/seed-1/checkpoint.bin",
    ] {
        assert!(lab.bytes(&format!("out/{file}")) == lab.bytes(&format!("again/{file}")), "{file}");
    }
    let seconds = lab.rows("out/seconds.csv");
    assert_eq!(
        seconds.iter().map(|row| &row["games"]).collect::<Vec<_>>(),
        ["0", "20", "40"].repeat(2)
    );
}

#[test]
fn a_sweep_of_one_learner_gets_no_warning_and_few_seeds_no_verdict() {
    let (lab, report) = report_of(
        "learner = 'q-learning'\nseeds = 2\ngames = 300\nsweep = { epsilon = [0.1, 0.9] }",
    );
    assert_eq!(row(&report, "epsilon=0.9")[1], "0.9");
    for absent in ["Besides", "search", "network starts", "~"] {
        assert!(!report.contains(absent), "{absent} in {report}");
    }
    assert_says(&lab.read("out/index.html"), &["These seeds do not show that it is better than"]);
}

#[test]
fn a_report_on_a_large_game_has_only_what_applies_there() {
    let arms = "[[arm]]\nlearner = 'zero'\nsimulations = 30\n[[arm]]\nlearner = 'dqn'";
    let (lab, report) = report_of(&format!(
        "board = 'connect-four'\ngames = 0\nseeds = 1\nrivals = ['random']\n{arms}"
    ));
    for absent in ["corners", "flawless", "unbeatable"] {
        assert!(!report.contains(absent), "{absent} in {report}");
    }
    assert!(row(&report, "dqn")[4..6].iter().all(|cell| cell.ends_with('~')));
    // Untrained, it owes its wins to its search.
    let run = &lab.rows("out/summary.csv")[0];
    let score = |column: &str| run[column].parse::<f64>().unwrap();
    assert!(score("search_score_random_x") > 0.9 && score("score_random_x") < 0.9);
    assert_eq!(lab.rows("out/matches.csv").len(), 3 * 2);
}
