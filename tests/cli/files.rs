//! Models, policies and configs as files: old ones open, and damaged ones are refused.

use crate::lab::{Lab, assert_says, project};

#[test]
fn run_folders_of_format_1_open_and_can_be_extended() {
    for (learner, optimal) in [("qtable", 1785), ("mlp", 2785), ("zero", 2998)] {
        let lab = Lab::new();
        lab.copy_in(&project("tests/fixtures/format-1").join(learner));
        assert_eq!(lab.messages("train --config config.toml --out again"), "");
        assert_eq!(lab.json("audit .")["optimal"], optimal);
        let log = lab.read("games.csv");
        let model = lab.bytes("model.safetensors");
        assert_eq!(lab.messages("train --resume --out ."), "");
        assert!(lab.bytes("model.safetensors") == model, "a finished run keeps its model");
        std::fs::remove_file(lab.path("model.safetensors")).unwrap();
        lab.run("train --resume --out .");
        // Format 1 saved zero before the steps that its last games had earned.
        let restored = lab.json("audit .")["optimal"].as_i64().unwrap();
        assert!((restored - optimal).abs() <= if learner == "zero" { 100 } else { 0 });
        assert_eq!(lab.messages("train --resume --out . --games 100"), "");
        assert!(lab.read("games.csv").starts_with(&log));
        assert_eq!(lab.json("review .")["games"], 100);
    }
}

#[test]
fn run_folders_of_format_2_open_and_can_be_extended() {
    for folder in project("tests/fixtures/format-2").read_dir().unwrap() {
        let lab = Lab::new();
        lab.copy_in(&folder.unwrap().path());
        let optimal = lab.json("audit .")["optimal"].take();
        std::fs::remove_file(lab.path("model.safetensors")).unwrap();
        assert_eq!(lab.messages("train --resume --out ."), "");
        assert_eq!(lab.json("audit .")["optimal"], optimal);
        lab.run("train --resume --out . --games 40");
        assert_eq!(lab.json("review .")["games"], 40);
    }
}

#[test]
fn the_other_files_of_format_2_open() {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/format-2-extras"));
    assert_eq!(lab.json("audit card.toml")["optimal"], 4336);
    assert_eq!(lab.run("policy policy.csv"), lab.read("policy.csv"));
    assert_eq!(lab.json("review from-log/played.csv")["x_wins"], 1);

    let summary = lab.read("study/out/summary.csv");
    assert_eq!(lab.json("experiment study/study.toml --out study/out")["already_done"], 2);
    assert_eq!(lab.read("study/out/summary.csv"), summary);

    // It went by the clock, was rated, and was stopped after 10 games.
    let metrics = lab.rows("timed/metrics.csv");
    let log = lab.read("timed/games.csv");
    lab.run("train --resume --out timed --games 12");
    for (stored, resumed) in metrics.iter().zip(lab.rows("timed/metrics.csv")) {
        assert!(stored.iter().all(|(column, figure)| resumed[column] == *figure));
    }
    assert!(lab.read("timed/games.csv").starts_with(&log));
    assert_eq!(lab.rows("timed/metrics.csv")[3]["games"], "12");

    lab.copy_in(&project("tests/fixtures/format-2-extras/from-log"));
    assert_eq!(lab.json("train --resume --out run --games 3")["games"], 3);
    lab.write("played.csv", lab.read("played.csv") + "2,a,b,1 4 2 5 3,x\n");
    lab.ends("train --resume --out run", 2, &["played.csv", "are different"]);
}

/// It has what smaller boards and freestyle lack: wide sets of cells, and weights for each seat.
#[test]
fn a_renju_run_of_format_2_on_a_wide_board_opens_and_can_be_extended() {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/format-2-renju"));
    let saved = lab.json("review game-1.sgf --budget 0");
    assert_eq!((&saved["board"], &saved["o_wins"]), (&"17x17k3-renju".into(), &1.into()));

    let model = lab.bytes("played/model.safetensors");
    std::fs::remove_file(lab.path("played/model.safetensors")).unwrap();
    lab.run("train --resume --out played");
    assert!(lab.bytes("played/model.safetensors") == model);
    lab.run("train --resume --out played --games 5");
    assert_eq!(lab.json("review played --budget 0")["games"], 5);
}

#[test]
fn a_run_of_format_3_with_blocks_opens_and_can_be_extended() {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/format-3/zero-blocks"));
    let model = lab.bytes("model.safetensors");
    std::fs::remove_file(lab.path("model.safetensors")).unwrap();
    lab.run("train --resume --out .");
    assert!(lab.bytes("model.safetensors") == model);
    assert_eq!(lab.json("train --resume --out . --games 80")["games"], 80);
}

#[test]
fn a_pattern_network_from_before_blocks_keeps_its_shape_and_its_training() {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/format-2/zero-patterns"));
    let former =
        ["blocks = 0", "max_pooling = false", "optimiser = \"adam\"", "threat_search = true"];
    lab.run("train --config config.toml --out out/zero/seed-1");
    assert_says(&lab.read("out/zero/seed-1/config.toml"), &former);
    lab.run("train --init model.safetensors --games 1 --plots false --out next");
    assert_says(&lab.read("next/config.toml"), &former);
    lab.ends("train --init model.safetensors --blocks 1", 2, &["`blocks` = 0"]);

    // As a study that left the learning rate and more to the defaults of its day.
    lab.write("out/zero/seed-1/config.toml", lab.read("config.toml"));
    let study = "learner = 'zero'\ninputs = 'patterns'\ngames = 20\nrivals = ['random']\neval_every = 20\n\
                 plots = false\nbatch = 16\nhidden = [4]\nsimulations = 5\nlog = 'all'\nseeds = 2";
    lab.write("study.toml", study);
    let tally = lab.json("experiment study.toml --out out");
    assert_eq!([&tally["trained"], &tally["already_done"]], [1, 1]);
    let second = lab.read("out/zero/seed-2/config.toml");
    assert_says(&second, &former);
    assert_says(&second, &["learning_rate = 0.008", "updates = 0.6"]);
}

#[test]
fn a_study_of_connect_four_from_before_the_value_weight_keeps_its_training() {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/format-2-gravity"));
    let study = lab.read("study.toml").replace("seeds = 1", "seeds = 2");
    lab.write("study.toml", study);
    let tally = lab.json("experiment study.toml --out out");
    assert_eq!([&tally["trained"], &tally["already_done"]], [1, 1]);
    let former = ["value_weight = 1.0", "simulations = 150", "half_life = 5000", "updates = 2.0"];
    assert_says(&lab.read("out/zero/seed-2/config.toml"), &former);
}

#[test]
fn a_study_that_began_from_an_earlier_built_in_model_opens_and_its_run_goes_on() {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/format-2-built-in"));
    assert_eq!(lab.json("experiment study.toml --out out")["already_done"], 1);

    // A new run cannot start from the same weights.
    let refusal = ["`blocks` = 1", "earlier release"];
    lab.ends("train --config out/zero/seed-1/config.toml", 2, &refusal);
    lab.write("more.toml", lab.read("study.toml").replace("seeds = 1", "seeds = 2"));
    lab.ends("experiment more.toml --out out", 1, &refusal);

    assert_eq!(lab.json("train --resume --out out/zero/seed-1 --games 4")["games"], 4);
}

/// They have hash tables, and the checksums of a game in Python and of the built-in ones.
#[test]
fn runs_of_format_2_on_other_games_open_and_can_be_extended() {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/format-2-games"));
    for run in ["nim-qtable", "nim-sarsa", "ultimate-zero", "cube-td"] {
        let path = format!("{run}/model.safetensors");
        let model = lab.bytes(&path);
        std::fs::remove_file(lab.path(&path)).unwrap();
        lab.run(&format!("train --resume --out {run} --allow-programs"));
        assert!(lab.bytes(&path) == model, "{run}");
        assert_eq!(
            lab.json(&format!("train --resume --out {run} --games 9 --allow-programs"))["games"],
            9
        );
    }
}

#[test]
fn a_damaged_or_newer_model_is_refused_by_name() {
    let lab = Lab::new();
    let good = std::fs::read(project("models/mlp.safetensors")).unwrap();
    let edited = |from: &str, to: &str| {
        let start = good.windows(from.len()).position(|window| window == from.as_bytes()).unwrap();
        [&good[..start], to.as_bytes(), &good[start + from.len()..]].concat()
    };
    let mut flipped = good.clone();
    flipped[good.len() - 100] ^= 1;
    for (bytes, words) in [
        (good[..good.len() - 1].to_vec(), "cut short"),
        (Vec::new(), "cut short"),
        (flipped, "checksum"),
        (edited("3x3", "4x4"), "checksum"),
        (edited(r#"version\":1"#, r#"version\":3"#), "newer"),
        (edited("noughts", "someone"), "no noughts model"),
        (edited("[64,18]", "[18,64]"), "layers.2.weight"),
    ] {
        lab.write("bad.safetensors", bytes);
        lab.ends("audit bad.safetensors", 1, &["bad.safetensors", words]);
    }
}

#[test]
fn a_policy_survives_a_trip_through_a_spreadsheet() {
    let lab = Lab::new();
    let clean = lab.run("policy corners");
    let european = clean.replace(',', ";").replace("0.", "0,").replace('\n', "\r\n").to_uppercase();
    for saved in [
        clean.clone(),
        format!("\u{feff}My policy\r\n\r\n{european}"),
        clean.replace("0.3333333333333333", "33%"),
    ] {
        lab.write("policy.csv", saved);
        assert_eq!(lab.run("policy policy.csv"), clean);
    }
}

#[test]
fn a_wrong_policy_is_refused_by_line() {
    let lab = Lab::new();
    let clean = lab.run("policy rules:first");
    let row = "x../.../...,0,1,0,0,0,0,0,0,0\n";
    for (to, words) in [
        ("x../.../...,1,0,0,0,0,0,0,0,0\n", "line 3: cell 1 is not free"),
        ("x../.../...,0,0.5,0,0,0,0,0,0,0\n", "line 3: the chances"),
        ("x../.../...,0,NaN,0,0,0,0,0,0,0\n", "line 3: cell 2 has weight NaN"),
        ("xx./.../...,0,0,1,0,0,0,0,0,0\n", "line 3: its board is no position"),
        (".../.../...,0,1,0,0,0,0,0,0,0\n", "line 3: .../.../... has a second row"),
    ] {
        lab.write("policy.csv", clean.replace(row, to));
        lab.ends("audit policy.csv", 1, &["policy.csv", words]);
    }
}

#[test]
fn a_config_as_people_type_it_reads_as_a_clean_one() {
    let lab = Lab::new();
    lab.write("typed.toml", "\u{feff}Learner = 'MLP'\r\nlearning-rate = 0.01\r\ngames = 1e2\r\nhidden = 8\r\nopponents = 'self'\r\nseed = 9\r\n");
    lab.run("train --config typed.toml --seed 3 --plots false --out typed");
    lab.run("train --learning-rate 0.01 --games 100 --hidden 8 --opponent self --seed 3 --plots false --out flags");
    lab.assert_same_run("typed", "flags");
}

#[test]
fn a_run_stores_only_its_learners_settings() {
    let lab = Lab::new();
    lab.run("train --learner qtable --games 5 --plots false --out run");
    for file in ["run/config.toml", "run/model.safetensors"] {
        let text = String::from_utf8_lossy(&lab.bytes(file)).into_owned();
        assert!(
            text.contains("margin") && !text.contains("hidden") && !text.contains("temperature")
        );
    }
}

#[test]
fn a_study_of_format_1_opens_and_grows_without_a_warning() {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/format-1/study"));
    let summary: Vec<_> = lab.rows("out/summary.csv").remove(0).into_iter().collect();
    assert_eq!(lab.messages("experiment study.toml --out out"), "");
    assert_eq!(
        lab.rows("out/summary.csv")[0]
            .clone()
            .into_iter()
            .filter(|(name, _)| summary.iter().any(|old| old.0 == *name))
            .collect::<Vec<_>>(),
        summary
    );
    lab.write("study.toml", lab.read("study.toml").replace("seeds = 1", "seeds = 2"));
    let tally = lab.json("experiment study.toml --out out");
    assert_eq!([&tally["trained"], &tally["already_done"]], [1, 1]);
}
