//! Ultimate and the cubes, and every learner on games too large to list.

use crate::lab::{Lab, assert_says};
use crate::own_games::EVERY_LEARNER;

const QUICKLY: &str = "--rival random --eval-games 2 --eval-every 40 --plots false";

#[test]
fn every_learner_trains_on_ultimate_and_resumes_to_the_same_bytes() {
    let lab = Lab::new();
    for (run, learner) in EVERY_LEARNER.iter().enumerate() {
        let train = format!("train --board ultimate --learner {learner} {QUICKLY}");
        lab.run(&format!("{train} --games 40 --out {run}-resumed"));
        lab.run(&format!("train --resume --out {run}-resumed --games 80"));
        lab.run(&format!("{train} --games 80 --out {run}"));
        lab.assert_same_run(&run.to_string(), &format!("{run}-resumed"));
        let played = lab.json(&format!("compare ./{run} random --games 2 --no-mirror"));
        assert_eq!(played["matches"][0]["x_forfeits"], 0.0);
    }
}

#[test]
fn a_table_stops_growing_at_its_limit_and_says_so() {
    let lab = Lab::new();
    let train =
        "train --board connect-four --learner q-learning --memory 1 --games 4000 --rival random";
    assert_says(
        &lab.messages(&format!("{train} --plots false --out run")),
        &["is full", "--memory"],
    );
    assert!(lab.bytes("run/model.safetensors").len() < 1_000_000);
}

#[test]
fn the_centre_wins_the_small_cube_in_seven_plies() {
    let lab = Lab::new();
    let found = lab.json("explain start --board 3x3x3 --budget 600");
    assert_eq!(found["best_play"], "x");
    let values = found["true_values"].as_object().unwrap();
    let winning: Vec<_> = values.keys().filter(|&cell| values[cell] == 1.0).collect();
    assert_eq!(winning, ["14"]);
    assert_eq!(found["winning_line"].as_array().unwrap().len(), 7);
}

#[test]
fn a_losing_game_is_found_and_replays_as_a_loss() {
    let lab = Lab::new();
    for board in ["ultimate", "4x4x4"] {
        let audit = lab.json(&format!("audit mcts:5 --board {board} --budget 600"));
        let line = audit["as_x"]["losing_line"].as_array().unwrap();
        let moves: Vec<_> = line.iter().map(ToString::to_string).collect();
        let end = lab.json(&format!("explain '{}' --board {board}", moves.join(" ")));
        assert_eq!(end["result"], "o", "{board}");
    }
}

#[test]
fn what_needs_an_exact_answer_is_refused() {
    let lab = Lab::new();
    for call in ["policy random", "audit perfect"] {
        lab.ends(&format!("{call} --board ultimate"), 2, &["too large"]);
    }
}

#[test]
fn a_move_of_ultimate_names_the_next_board() {
    let output =
        Lab::new().typing("play random --board ultimate --position 'e5 d4'", "i9\na1\nq\n");
    assert_says(&output, &["names the board", "i9 is not a legal move", "random plays"]);
}
