//! The first five minutes, for someone who has read nothing.

use std::process::Command;

use crate::lab::{Lab, NOUGHTS, assert_says};

fn assert_fits(text: &str, most_lines: usize) {
    assert!(text.lines().count() <= most_lines, "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn the_bare_name_fits_a_terminal_and_says_how_to_start() {
    let output = Command::new(NOUGHTS).output().unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert_fits(&text, 23);
    assert_says(&text, &["Start with `noughts train`"]);
}

#[test]
fn short_help_has_the_usual_flags_and_long_help_all() {
    let lab = Lab::new();
    for command in ["train", "play", "compare", "audit", "explain", "review"] {
        let short = lab.run(&format!("{command} -h"));
        assert!(short.lines().count() <= 32 && short.contains("--board"), "{short}");
    }
    assert!(!lab.run("train -h").contains("--epsilon"));
    assert_says(&lab.run("train --help"), &["--epsilon", "gomocup:"]);
}

#[test]
fn training_shows_its_progress_and_leads_on_to_play() {
    let lab = Lab::new();
    assert_says(&lab.run("play"), &["mlp is a built-in player", "--level easy"]);
    let text = lab.run("train --learner qtable --games 2000 --plots false");
    // An untrained table plays at random: as X it wins 58.5% of games, and as O 28.8%.
    assert_says(
        &text,
        &["before", "43.7%", "12.7%", "100% │", "Optimal means", "The built-in `forks`"],
    );
    assert_eq!(text.matches("Optimal means").count(), 1);
    let (_, command) = text.split_once("as it was after 10 games: ").unwrap();
    let command = command.lines().next().unwrap().split_once(" play ").unwrap().1;
    assert_says(&lab.run(&format!("play {command}")), &["is a trained model"]);
    assert_says(&lab.run("play"), &["your latest run", "qtable-1"]);
    assert!(!lab.run("play --board 4x3").contains("latest run"));
    assert_says(&lab.run("review runs/qtable-1/games.csv"), &["training log", "explore"]);
}

#[test]
fn a_level_is_a_player_in_every_command_unless_a_folder_has_its_name() {
    let lab = Lab::new();
    let ranking = &lab.json("compare easy medium hard")["ranking"];
    assert_eq!([0, 1, 2].map(|place| &ranking[place]["player"]), ["hard", "medium", "easy"]);
    assert_says(&lab.run("explain 4 easy --board connect-four --budget 0"), &["easy plays"]);
    lab.run("train --learner qtable --opponent hard --games 0 --plots false --out hard");
    assert_eq!(lab.run("policy hard"), lab.run("policy random"));
}

#[test]
fn the_word_none_empties_a_list() {
    let lab = Lab::new();
    lab.run("train --learner dqn --rival none --hidden none --games 1 --plots false --out run");
    assert_says(&lab.read("run/config.toml"), &["rivals = []", "hidden = []"]);
}
