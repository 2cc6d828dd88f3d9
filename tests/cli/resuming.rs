//! Whatever stops a run, resuming it gives the bytes of a run left alone.

use std::process::{Child, Stdio};

use crate::lab::Lab;

pub const LEARNERS: [&str; 3] = ["qtable", "mlp", "zero --simulations 20"];

/// Starts a run that would go on for days, and waits for `file` to appear in its folder.
pub fn endless(lab: &Lab, flags: &str, file: &str) -> Child {
    let mut command = lab.command(&format!("train {flags} --games 100000000000 --out stopped"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    lab.wait_for(&format!("stopped/{file}"), &mut child);
    child
}

/// Resumes to a little beyond where the log got, and compares with a run left alone.
pub fn finish_and_compare(lab: &Lab, flags: &str) {
    let games = lab.read("stopped/games.csv").lines().count() + 100;
    lab.run(&format!("train --resume --out stopped --games {games} --allow-programs"));
    lab.run(&format!("train {flags} --games {games} --out alone"));
    lab.assert_same_run("stopped", "alone");
}

#[test]
fn after_kill_9_before_and_after_a_checkpoint() {
    for (learner, file) in LEARNERS
        .map(|learner| (learner, "model.safetensors"))
        .into_iter()
        .chain([("mlp", "games.csv")])
    {
        let lab = Lab::new();
        let flags = format!("--learner {learner} --plots false");
        let mut child = endless(&lab, &flags, file);
        lab.ends("train --resume --out stopped", 1, &["another noughts process"]);
        child.kill().unwrap();
        child.wait().unwrap();
        finish_and_compare(&lab, &flags);
    }
}

#[test]
fn extending_a_finished_run_equals_a_longer_one() {
    let falling = "sarsa --epsilon 1 --epsilon-final 0 --epsilon-games 400";
    for learner in LEARNERS.into_iter().chain(crate::textbook::LEARNERS).chain([falling]) {
        let lab = Lab::new();
        let flags = format!("--learner {learner} --plots false");
        lab.run(&format!("train {flags} --games 333 --out stopped"));
        lab.ends("train --resume --out stopped --games 10", 2, &["333 games already"]);
        lab.ends("train --resume --out stopped --seed 2", 2, &["`seed` was"]);
        finish_and_compare(&lab, &flags);
    }
}

#[test]
fn a_checkpoint_holds_all_that_a_run_took_from_its_init_model() {
    let hashed = ["qtable --board connect-four", "sarsa --board connect-four"];
    for learner in LEARNERS.into_iter().chain(crate::textbook::LEARNERS).chain(hashed) {
        let lab = Lab::new();
        let quick = "--plots false --judging quick --rival random --eval-games 1";
        lab.run(&format!("train --learner {learner} --games 100 --seed 2 {quick} --out first"));
        let flags = format!("--init first {quick}");
        lab.run(&format!("train {flags} --games 0 --out stopped"));
        finish_and_compare(&lab, &flags);
    }
}

#[test]
fn an_edited_config_or_a_cut_log_is_noticed() {
    let lab = Lab::new();
    lab.run("train --learner qtable --games 100 --plots false --out run");
    let config = lab.read("run/config.toml");
    lab.write("run/config.toml", config.replace("seed = 1", "seed = 2"));
    lab.ends("train --resume --out run", 2, &["`seed` was 1 and is now 2"]);
    lab.write("run/config.toml", config);
    lab.write("run/games.csv", "game");
    lab.ends("train --resume --out run --games 200", 1, &["games.csv", "shorter"]);
    lab.write("run/checkpoint.bin", &lab.bytes("run/checkpoint.bin")[..500]);
    lab.ends("train --resume --out run", 1, &["checkpoint.bin", "damaged"]);
}

#[test]
fn resuming_never_replaces_what_it_did_not_write() {
    let lab = Lab::new();
    lab.write("config.toml", "games = 5  # mine");
    lab.ends("train --resume --out .", 2, &["no run to resume"]);
    assert_eq!(lab.read("config.toml"), "games = 5  # mine");

    lab.run("train --learner qtable --games 100 --plots false --out run");
    lab.ends("play --log run/games.csv", 1, &["run's own log"]);
    lab.ends("train --config run/config.toml --learner mlp", 2, &["chosen for \"qtable\""]);
    std::fs::remove_file(lab.path("run/checkpoint.bin")).unwrap();
    lab.ends("train --resume --out run --games 5", 2, &["no checkpoint.bin"]);
    assert_eq!(lab.rows("run/games.csv").len(), 100);
    for file in ["run/games.csv", "run/model.safetensors"] {
        std::fs::remove_file(lab.path(file)).unwrap();
    }
    lab.ends("train --resume --out run", 2, &["no checkpoint.bin"]);
}

#[test]
fn a_changed_input_file_is_noticed() {
    let lab = Lab::new();
    lab.write("bot.csv", lab.run("policy corners"));
    lab.write("study.toml", "games = 9\nseeds = 1\nplots = false\nopponents = ['bot.csv']");
    lab.run("experiment study.toml --out out --shard 1/1");
    lab.write("bot.csv", lab.run("policy forks"));
    for call in ["experiment study.toml --out out", "train --resume --out out/mlp/seed-1"] {
        lab.ends(call, 2, &["contents of \"bot.csv\""]);
    }
}
