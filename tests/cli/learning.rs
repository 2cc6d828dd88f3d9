//! What the learners achieve, and that they come by it honestly.

use noughts::game::{Board, Mark, Position};
use serde_json::Value;

use crate::lab::{Lab, assert_says, native, project};

fn trained(flags: &str) -> Value {
    Lab::new().json(&format!("train --plots false --log none --eval-every 100000000 {flags}"))["metrics"].take()
}

fn score(metrics: &Value, column: &str) -> f64 {
    metrics[format!("score_{column}")].as_f64().unwrap()
}

#[test]
fn the_defaults_are_flawless_and_outscore_minimax() {
    for (learner, seed) in [("qtable", 1), ("qtable", 2), ("mlp", 1), ("mlp", 2)] {
        let metrics = trained(&format!("--learner {learner} --seed {seed}"));
        assert_eq!(metrics["optimal_share"], 1.0);
        for (column, target) in
            [("corners_x", 0.99), ("forks_x", 0.99), ("random_x", 0.98), ("random_o", 0.89)]
        {
            assert!(score(&metrics, column) >= target, "{learner}, seed {seed}: {metrics}");
        }
    }
}

#[test]
fn few_games_of_self_play_are_enough() {
    for seed in 1..=3 {
        for (learner, games) in [("qtable", 400), ("mlp", 2000)] {
            let flags =
                format!("--learner {learner} --opponent self --games {games} --seed {seed}");
            assert_eq!(trained(&flags)["optimal_share"], 1.0, "{flags}");
        }
    }
}

#[test]
fn worst_case_values_alone_set_no_traps() {
    let metrics = trained("--learner qtable --values worst-case");
    assert_eq!(metrics["optimal_share"], 1.0);
    assert!(score(&metrics, "forks_x") < 0.2);
}

#[test]
fn the_textbook_learner_beats_its_teacher_but_can_be_beaten() {
    let textbook =
        "--values average --exploration epsilon --epsilon 0.1 --symmetry false --opponent corners";
    for learner in ["qtable --learning-rate 0.1", "mlp --games 10000"] {
        let metrics = trained(&format!("--learner {learner} {textbook}"));
        assert_eq!(
            (score(&metrics, "corners_x"), &metrics["unbeatable"]),
            (1.0, &0.0.into()),
            "{learner}"
        );
    }
}

#[test]
fn the_built_in_models_are_as_good_as_claimed() {
    let lab = Lab::new();
    for model in ["mlp", "qtable"] {
        let audit = lab.json(&format!("audit {model}"));
        assert_eq!(audit["optimal"], 4520);
        assert_eq!(audit["scores"][2]["score"], 1.0);
    }
    assert_eq!(lab.json("audit zero")["unbeatable"], true);
    for board in ["6x6k4", "8x8k5"] {
        let result =
            lab.json(&format!("compare zero@200 mcts:500 --board {board} --games 10 --no-mirror"));
        assert!(
            result["ranking"][0]["player"] == "zero@200"
                && result["ranking"][0]["score"].as_f64() > Some(0.6)
        );
    }
}

#[test]
fn the_shipped_table_comes_from_its_config() {
    let lab = Lab::new();
    lab.write("qtable.toml", std::fs::read(project("experiments/qtable.toml")).unwrap());
    lab.run("train --config qtable.toml --out run --plots false");
    assert!(
        lab.bytes("run/model.safetensors")
            == std::fs::read(project("models/qtable.safetensors")).unwrap()
    );
}

#[test]
fn a_run_folder_is_complete_and_its_config_repeats_it() {
    let lab = Lab::new();
    assert_says(
        &lab.run("train --games 500 --seed 7 --svg"),
        &["Exact results", &native("noughts play runs/mlp-1")],
    );
    for plot in ["learning", "results", "scores", "loss", "opening"] {
        assert!(lab.bytes(&format!("runs/mlp-1/{plot}.png")).starts_with(b"\x89PNG"));
        assert_says(&lab.read(&format!("runs/mlp-1/{plot}.svg")), &["mlp on 3x3"]);
    }
    let metrics = lab.rows("runs/mlp-1/metrics.csv");
    assert_eq!([&metrics[0]["games"], &metrics[metrics.len() - 1]["games"]], ["0", "500"]);
    lab.run("train --config runs/mlp-1/config.toml");
    lab.assert_same_run("runs/mlp-1", "runs/mlp-2");
    lab.ends("train --out runs/mlp-1", 1, &["already holds files", "--resume"]);
}

#[test]
fn the_log_holds_real_games_in_which_opponents_keep_their_rules() {
    let lab = Lab::new();
    let board = Board::default();
    for learner in ["qtable", "mlp"] {
        lab.run(&format!("train --learner {learner} --games 400 --plots false --out {learner}"));
        let games = lab.rows(&format!("{learner}/games.csv"));
        assert_eq!(games.len(), 400);
        assert_eq!(games.iter().filter(|game| game["x"] == "forks").count(), 50);
        for game in games {
            let mut position = Position::new(board);
            for cell in game["moves"].split(' ').map(|cell| board.parse_cell(cell).unwrap()) {
                let mover = &game[if position.turn() == Mark::X { "x" } else { "o" }];
                assert!(
                    mover == "learner"
                        || noughts::policy(mover, board)
                            .unwrap()
                            .moves(&position)
                            .probability(cell)
                            > 0.0
                );
                position = position.try_play(cell).unwrap();
            }
            assert_eq!(
                game["result"],
                ["o", "draw", "x"][(position.outcome().unwrap().score(Mark::X) + 1) as usize]
            );
        }
    }
}

#[test]
fn judging_and_logging_never_change_what_is_learned() {
    let lab = Lab::new();
    lab.run("train --games 300 --plots false --out plain");
    lab.run("train --games 300 --plots false --out watched --eval-every 70 --rival mcts:5 --eval-games 3 --log 100");
    assert!(lab.bytes("plain/model.safetensors") == lab.bytes("watched/model.safetensors"));
    let every_hundredth: Vec<_> =
        lab.rows("plain/games.csv").into_iter().skip(99).step_by(100).collect();
    assert_eq!(lab.rows("watched/games.csv"), every_hundredth);
}

#[test]
fn untrained_learners_play_legally_and_badly() {
    for learner in ["qtable", "mlp", "zero"] {
        // An exact evaluation checks every move of every position.
        let metrics = trained(&format!("--learner {learner} --games 0"));
        assert!((0.2..0.7).contains(&metrics["optimal_share"].as_f64().unwrap()), "{metrics}");
    }
}

#[test]
fn divergence_stops_the_run_and_keeps_a_working_model() {
    for learner in ["mlp", "zero"] {
        let lab = Lab::new();
        lab.ends(
            &format!("train --learner {learner} --learning-rate 1e30 --out run"),
            1,
            &["NaN", "--learning-rate", "last good model"],
        );
        assert_eq!(lab.json("audit run")["positions"], 4520);
    }
}

#[test]
fn the_table_masters_a_rectangle_and_finishes_wins_and_blocks_when_lost() {
    let lab = Lab::new();
    let board = "4x3".parse().unwrap();
    assert_eq!(
        lab.json("train --board 4x3 --out run --plots false --log none")["metrics"]["optimal_share"],
        1.0
    );
    lab.write("policy.csv", lab.run("policy run"));
    for row in lab.rows("policy.csv") {
        let position = Position::parse(&row["position"], board).unwrap();
        let played =
            position.free().iter().filter(|cell| row[&format!("p{cell}")] != "0").collect();
        let [wins, threats] =
            [position.turn(), position.turn().other()].map(|mark| position.winning_cells(mark));
        if !wins.is_empty() {
            assert_eq!(wins, played);
        } else if threats.len() == 1 {
            assert_eq!(threats, played);
        }
    }
}

#[test]
fn zero_is_unbeatable_without_search() {
    assert_eq!(trained("--learner zero")["unbeatable"], 1.0);
}

#[test]
fn zero_is_the_same_on_any_number_of_threads() {
    let lab = Lab::new();
    for threads in ["1", "3"] {
        let flags = format!(
            "train --board 4x9k4 --games 200 --simulations 20 --eval-games 2 --rival forks --out {threads}"
        );
        assert!(
            lab.command(&flags)
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    lab.assert_same_run("1", "3");
    assert_says(&lab.read("1/metrics.csv"), &["low_forks_x"]);
    assert_eq!(lab.json("review 1 --budget 0.1")["invalid"], 0);
}

#[test]
fn a_log_of_random_games_teaches_unbeatable_play() {
    let lab = Lab::new();
    lab.run("compare random --games 50000 --out random");
    for learner in ["qtable", "mlp"] {
        let run =
            lab.json(&format!("train --learner {learner} --from random/games.csv --plots false"));
        assert_eq!((&run["games"], &run["metrics"]["unbeatable"]), (&50_000.into(), &1.0.into()));
    }
    lab.write("one.csv", "moves\n1 4 2 5 9\n");
    assert_eq!(
        lab.json("train --learner qtable --from one.csv --games 999")["metrics"]["positions_seen"],
        6.0
    );
}

#[test]
fn a_model_has_learned_from_its_games_or_says_that_it_has_not() {
    let lab = Lab::new();
    let flags = "train --learner zero --simulations 10 --plots false";
    lab.run(&format!("{flags} --games 0 --out none"));
    assert_eq!(lab.json(&format!("{flags} --games 64 --out round"))["metrics"]["updates"], 32.0);
    assert_ne!(lab.run("policy none"), lab.run("policy round"));
    assert_says(&lab.run(&format!("{flags} --games 1")), &["untrained: 1 game earned no update"]);
    lab.ends("train --games 3 --updates 0.001 --plots false --json", 0, &["is untrained"]);
}

#[test]
fn a_summary_recommends_the_search_that_it_scored() {
    let flags =
        "--board 5x5k4 --games 2 --simulations 1 --rival forks --eval-games 1 --plots false";
    let summary = Lab::new().run(&format!("train {flags}"));
    let command = if cfg!(windows) { "play runs\\zero-1@1\n" } else { "play runs/zero-1@1\n" };
    assert_says(&summary, &["Searching 1 simulation it", command]);
}
