//! Proofs and losing games beyond 16 cells.

use serde_json::{Value, json};

use crate::lab::{Lab, assert_says};

fn cells(line: &Value) -> Vec<String> {
    line.as_array().unwrap().iter().map(Value::to_string).collect()
}

#[test]
fn a_search_that_loses_an_audit_loses_the_same_game_at_the_board() {
    let lab = Lab::new();
    let found = lab.json("audit mcts-sharp:20 --board 5x5k4 --seed 3 --budget 600");
    assert_eq!([&found["seed"], &found["as_o"]["verdict"]], [&json!(3), &json!("loses")]);
    let line = cells(&found["as_o"]["losing_line"]);
    let typed = line.iter().step_by(2).cloned().collect::<Vec<_>>().join("\n");
    assert_says(
        &lab.typing("play mcts-sharp:20 --board 5x5k4 --seed 3", typed),
        &["You win!", "The turning point was"],
    );
    assert_says(
        &lab.run("audit mcts-sharp:20 --board 5x5k4 --budget 600"),
        &["can be beaten", "seed 1", "O2"],
    );
    lab.ends("audit zero@0.1s --board 6x6k4", 2, &["by the clock", "zero@100"]);
    lab.ends("audit forks --budget -1", 2, &[]);
}

#[test]
fn the_built_in_model_always_wins_6x6k4_as_x_and_no_budget_proves_nothing() {
    let lab = Lab::new();
    assert_eq!(lab.json("audit zero --board 6x6k4 --budget 600")["as_x"]["verdict"], "wins");
    let found = lab.json("audit zero@50 --board 6x6k4 --budget 600");
    assert_eq!([&found["as_x"]["verdict"], &found["as_o"]["verdict"]], ["wins", "loses"]);
    assert_eq!(
        [&found["as_x"]["losing_line"], &found["as_o"]["lost_by_force"]],
        [&json!(null), &json!(true)]
    );
    let found = lab.json("audit zero forks --board 6x6k4 --budget 0 --out marks");
    assert_eq!(found["players"][1]["as_x"]["verdict"], "unknown");
    let rows = lab.rows("marks/audit.csv");
    assert_eq!([&rows[0]["verdict"], &rows[0]["as_x"]], ["unknown", "unknown"]);
}

#[test]
fn explain_gives_true_values_only_where_they_are_proven() {
    let lab = Lab::new();
    let found = lab.json("explain 'c3 a1' rules:first --board 5x5k4 --budget 600");
    assert_eq!(found["best_play"], "x");
    assert_eq!(found["true_values"].as_object().unwrap().len(), 23);
    assert_eq!(found["players"][0]["optimal"], found["true_values"]["2"] == 1.0);

    let open_three = "explain 'f8 a1 g8 o1 h8' rules:first --board 15x15 --budget 0";
    let found = lab.json(open_three);
    assert!(found["true_values"].is_null() && found["players"][0]["optimal"].is_null());
    // All but e8 and i8 lose at once, and whether those do is beyond a glance.
    assert_eq!(found["proven_values"]["2"], -1.0);
    assert!(found["proven_values"]["110"].is_null() && found["proven_values"]["114"].is_null());
    assert_says(&lab.run(open_three), &["not proven", "That is proven to lose."]);
}

#[test]
fn review_tells_proven_mistakes_from_suspect_moves() {
    let lab = Lab::new();
    // O ignores an open three, X fails to use it, and O ignores it again.
    lab.write("games.csv", "moves\nf8 f9 g8 o1 h8 a15 o15 a1 i8 e8 j8\n");
    let found = lab.json("review games.csv --board 15x15 --game 1 --budget 0");
    let mistake = |number| {
        found["mistakes"].as_array().unwrap().iter().find(|found| found["move"] == number).unwrap()
    };
    assert_eq!(
        [&mistake(6)["kind"], &mistake(7)["kind"]],
        ["allowed_forced_win", "missed_forced_win"]
    );
    assert_eq!([&mistake(6)["proven"], &found["complete"]], [false, false]);

    lab.write("games.csv", "moves\nc3 a1 c2 e5 c4 c1 c5\n");
    let found = lab.json("review games.csv --board 5x5k4 --budget 600");
    assert_eq!(
        [&found["searched_games"], &found["unproven_moves"], &found["mistakes"]["other"]],
        [1, 0, 1]
    );
    assert_says(
        &lab.run("review games.csv --board 5x5k4 --game 1 --budget 600"),
        &["Move 2, O plays a1", "a draw into a loss"],
    );
}

#[test]
fn the_hint_says_what_is_proven() {
    let lab = Lab::new();
    let text = lab.typing("play rules:first --board 15x15", "h\nf8\ng8\nh8\nh\n");
    assert_says(&text, &["not proven", "wins with best play"]);
}

#[test]
fn a_study_audits_each_model_and_training_counts_what_is_unknown() {
    let lab = Lab::new();
    let study = "board = '5x4k4'\nlearner = 'zero'\ngames = 0\nseeds = 2\neval_games = 1\nplots = false\n\
                 rivals = ['random']\naudit = [0, 2]\naudit_positions = 3000";
    lab.write("study.toml", study);
    lab.run("experiment study.toml --out out");
    let rows = lab.rows("out/audits.csv");
    assert_eq!(rows.len(), 8);
    let alone = lab.json("audit out/zero/seed-1");
    assert_eq!(
        [&rows[0]["verdict"], &rows[0]["positions"]],
        ["loses", &alone["as_x"]["positions"].to_string()]
    );
    assert_says(&lab.read("out/report.md"), &["## Can it be beaten?", "loses 2"]);

    let last = lab.rows("out/zero/seed-1/metrics.csv").pop().unwrap();
    let [optimal, unknown] =
        ["optimal_share", "unknown_share"].map(|name| last[name].parse::<f64>().unwrap());
    assert!((0.3..1.0).contains(&optimal) && unknown < 0.01, "{last:?}");
    lab.write("study.toml", study.replace("'zero'", "'mlp'"));
    lab.ends("experiment study.toml", 2, &["mlp cannot search", "audit = [0]"]);
}

#[test]
fn a_review_calls_no_losing_move_right_and_names_no_corner_as_a_defence() {
    let lab = Lab::new();
    // O lets a three become an open four, and then blocks neither end.
    lab.write("games.csv", "moves\nf8 f9 g8 o1 h8 a15 i8 a1 j8\n");
    let call = "review games.csv --board 15x15 --game 1 --budget 0";
    let mistakes = lab.json(call)["mistakes"].take();
    let last = mistakes.as_array().unwrap().last().unwrap();
    assert_eq!([&last["move"], &last["right"]], [&json!(6), &json!([110, 114])]);
    assert!(!lab.run(call).contains("was right"));
}
