//! What a run measures of its learner, and how much of it.

use crate::lab::{Lab, assert_says, project};

const ZERO: &str = "train --board connect-four --hidden 8 --simulations 8 --plots false";

#[test]
fn the_costly_parts_can_wait_for_the_end_or_be_left_out() {
    let lab = Lab::new();
    let has_scores = |judging: &str| {
        lab.run(&format!(
            "{ZERO} --games 8 --eval-every 4 --rival random --judging {judging} --out {judging}"
        ));
        let rows = lab.rows(&format!("{judging}/metrics.csv"));
        let is_scored = |row: &std::collections::BTreeMap<String, String>| {
            row.get("search_score_random_x").is_some_and(|score| !score.is_empty())
        };
        rows.iter().map(is_scored).collect::<Vec<_>>()
    };
    assert_eq!(has_scores("throughout"), [true, true, true]);
    assert_eq!(has_scores("last"), [false, false, true]);
    assert_eq!(has_scores("quick"), [false, false, false]);
    assert_eq!(lab.bytes("quick/model.safetensors"), lab.bytes("throughout/model.safetensors"));
}

#[test]
fn a_costly_rival_is_met_only_at_the_end_of_a_short_run_unless_games_are_asked_for() {
    let lab = Lab::new();
    let meetings = |out: &str, flags: &str| {
        lab.run(&format!("{ZERO} --games 4 --rival mcts:300 --out {out} {flags}"));
        let rows = lab.rows(&format!("{out}/metrics.csv"));
        rows.iter().filter(|row| !row["score_mcts:300_x"].is_empty()).count()
    };
    assert_eq!([meetings("usual", ""), meetings("asked", "--eval-games 2")], [1, 2]);
}

#[test]
fn an_older_runs_scores_on_a_large_board_are_known_to_be_those_of_its_search() {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/format-2-games"));
    let stored = lab.rows("ultimate-zero/metrics.csv").pop().unwrap();
    let (column, score) = stored.iter().find(|(column, _)| column.starts_with("score_")).unwrap();
    let read = &lab.json("train --resume --out ultimate-zero")["metrics"];
    assert_eq!(read[format!("search_{column}")].as_f64(), score.parse().ok());
    assert!(read[column].is_null());
}

#[test]
fn a_resumed_run_adds_its_seconds_to_the_earlier_ones() {
    let lab = Lab::new();
    lab.run("train --learner qtable --games 20 --eval-every 10 --plots false --out run");
    lab.write("run/seconds.csv", "games,seconds\n0,0\n10,500\n20,1000\n");
    lab.run("train --resume --out run --games 30");
    let rows = lab.rows("run/seconds.csv");
    assert_eq!([&rows[1]["seconds"], &rows[3]["games"]], ["500", "30"]);
    assert!(rows[3]["seconds"].parse::<f64>().unwrap() > 1000.0);

    // Without the earlier ones, later seconds would mislead.
    std::fs::remove_file(lab.path("run/seconds.csv")).unwrap();
    lab.run("train --resume --out run --games 40");
    assert!(!lab.path("run/seconds.csv").exists());
}

#[test]
fn the_exploration_constant_is_kept_in_the_model_and_spreads_its_search() {
    let lab = Lab::new();
    for board in ["4x4x4", "connect-four"] {
        let most_visits = |c_puct: &str| {
            let out = format!("{board}-{c_puct}");
            lab.run(&format!("train --init zero --board {board} --c-puct {c_puct} --games 0 --judging quick --plots false --out {out}"));
            let found = lab.json(&format!("explain '1 2' ./{out}@200 --budget 0"));
            let visits = found["players"][0]["visits"].as_object().unwrap();
            visits.values().map(|visits| visits.as_u64()).max().unwrap()
        };
        assert!(most_visits("0.01") > most_visits("50"), "{board}");
    }
    assert_says(&lab.read("connect-four-50/config.toml"), &["c_puct = 50.0"]);
}
