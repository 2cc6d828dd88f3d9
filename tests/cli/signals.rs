//! A run that a signal or a full disk stops.

use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::lab::{Lab, NOUGHTS, assert_says, project, undo_nohup};
use crate::resuming::{LEARNERS, endless, finish_and_compare};

#[test]
fn after_ctrl_c() {
    for learner in LEARNERS {
        let lab = Lab::new();
        let flags = format!("--learner {learner} --plots false");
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
fn after_a_batch_system_signals_every_process_twice() {
    let lab = Lab::new();
    let bot = std::fs::read_to_string(project("examples/bot.py")).unwrap();
    lab.write("bot.py", format!("import os\nopen('id', 'w').write(str(os.getpid()))\n{bot}"));
    let flags = "--learner qtable --plots false --opponent 'cmd:python3 bot.py'";
    let child = endless(&lab, flags, "model.safetensors");
    let ours = Pid::from_child(&child);
    let bots = Pid::from_raw(lab.read("id").parse().unwrap()).unwrap();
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
    let lab = Lab::new();
    let flags = "--board 15x15 --simulations 100000 --hidden 4";
    let child = endless(&lab, flags, "games.csv");
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    assert_says(
        &String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr),
        &["stopped after 0 of"],
    );
    assert_eq!(lab.read("stopped/games.csv"), "game,x,o,moves,result,board\n");
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let lab = Lab::new();
    let mut command = Command::new("nohup");
    command.arg(NOUGHTS).args("train --games 100000000000 --out stopped".split(' '));
    let mut child = command
        .current_dir(lab.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    lab.wait_for("stopped/games.csv", &mut child);
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    lab.wait_for("stopped/model.safetensors", &mut child);
    std::thread::sleep(Duration::from_millis(500));
    let size = lab.bytes("stopped/games.csv").len();
    while lab.bytes("stopped/games.csv").len() == size {
        assert!(child.try_wait().unwrap().is_none(), "it stopped");
    }
    child.kill().unwrap();
    child.wait().unwrap();
}
