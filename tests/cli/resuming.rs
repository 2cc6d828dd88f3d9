//! Whatever stops a run, resuming it gives the bytes of a run left alone.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::lab::{Lab, NOUGHTS, assert_says, project, undo_nohup};

const LEARNERS: [&str; 3] = ["qtable", "mlp", "zero --simulations 20"];

/// Starts a run that would go on for days, and waits for `file` to appear in its folder.
fn endless(lab: &Lab, flags: &str, file: &str) -> Child {
    let mut command = lab.command(&format!("train {flags} --games 100000000000 --out stopped"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    lab.wait_for(&format!("stopped/{file}"), &mut child);
    child
}

/// Resumes to a little beyond where the log got, and compares with a run left alone.
fn finish_and_compare(lab: &Lab, flags: &str) {
    let games = lab.read("stopped/games.csv").lines().count() + 100;
    lab.run(&format!("train --resume --out stopped --games {games}"));
    lab.run(&format!("train {flags} --games {games} --out alone"));
    lab.assert_same_run("stopped", "alone");
}

#[test]
fn after_ctrl_c() {
    for learner in LEARNERS {
        let (lab, flags) = (Lab::new(), format!("--learner {learner} --plots false"));
        let child = endless(&lab, &flags, "games.csv");
        std::thread::sleep(Duration::from_millis(200));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_says(
            &String::from_utf8_lossy(&output.stderr),
            &["noughts train --resume --out ./stopped"],
        );
        assert_eq!(lab.json("audit stopped")["positions"], 4520);
        finish_and_compare(&lab, &flags);
    }
}

#[test]
fn after_kill_9_before_and_after_a_checkpoint() {
    for (learner, file) in LEARNERS
        .map(|learner| (learner, "model.safetensors"))
        .into_iter()
        .chain([("mlp", "games.csv")])
    {
        let (lab, flags) = (Lab::new(), format!("--learner {learner} --plots false"));
        let mut child = endless(&lab, &flags, file);
        lab.ends("train --resume --out stopped", 1, &["another noughts process"]);
        child.kill().unwrap();
        child.wait().unwrap();
        finish_and_compare(&lab, &flags);
    }
}

#[test]
fn after_the_disk_fills_up() {
    let lab = Lab::new();
    let flags = "train --games 3000 --hidden 16 --rival random";
    lab.run(&format!("{flags} --out alone"));
    // A limit on file size, in blocks, fails writes as a full disk does.
    for blocks in [4, 100, 250] {
        let out = format!("full-{blocks}");
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {flags} --out {out}");
        let output = Command::new("sh")
            .args(["-c", &script, NOUGHTS])
            .current_dir(lab.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_says(&String::from_utf8_lossy(&output.stderr), &["cannot write", "--resume"]);
        lab.run(&format!("train --resume --out {out}"));
        lab.assert_same_run(&out, "alone");
    }
}

#[test]
fn extending_a_finished_run_equals_a_longer_one() {
    let falling = "sarsa --epsilon 1 --epsilon-final 0 --epsilon-games 400";
    for learner in LEARNERS.into_iter().chain(crate::textbook::LEARNERS).chain([falling]) {
        let (lab, flags) = (Lab::new(), format!("--learner {learner} --plots false"));
        lab.run(&format!("train {flags} --games 333 --out stopped"));
        lab.ends("train --resume --out stopped --games 10", 2, &["333 games already"]);
        lab.ends("train --resume --out stopped --seed 2", 2, &["`seed` was"]);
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
    lab.ends("train --resume --out run", 1, &["games.csv", "shorter"]);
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

#[test]
fn after_a_batch_system_signals_every_process_twice() {
    let lab = Lab::new();
    let bot = std::fs::read_to_string(project("examples/bot.py")).unwrap();
    lab.write("bot.py", format!("import os\nopen('id', 'w').write(str(os.getpid()))\n{bot}"));
    let flags = "--learner qtable --plots false --opponent 'cmd:python3 bot.py'";
    let child = endless(&lab, flags, "model.safetensors");
    let (ours, bots) =
        (Pid::from_child(&child), Pid::from_raw(lab.read("id").parse().unwrap()).unwrap());
    for process in [bots, ours, ours] {
        kill_process(process, Signal::TERM).unwrap();
        std::thread::sleep(Duration::from_millis(5));
    }
    let messages = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_says(&messages, &["Saving and stopping", "stopped after"]);
    finish_and_compare(&lab, flags);
}

#[test]
fn a_search_that_would_take_hours_is_cut_short_and_leaves_no_trace() {
    undo_nohup();
    let (lab, flags) = (Lab::new(), "--board 15x15 --simulations 100000 --hidden 4");
    let child = endless(&lab, flags, "games.csv");
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    assert_says(
        &String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr),
        &["stopped after 0 of"],
    );
    assert_eq!(lab.read("stopped/games.csv"), "game,x,o,moves,result,board\n");
}
