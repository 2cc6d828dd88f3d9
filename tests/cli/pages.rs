//! Which pages get written, and what they say without their script. `page/tests/` plays them.

use crate::lab::{Lab, assert_says, native};

const QUICK: &str = "train --learner qtable --games 20";

/// The text of an element that holds nothing else.
fn text_of(page: &str, id: &str) -> String {
    let rest = page.split_once(&format!("id=\"{id}\"")).unwrap().1.split_once('>').unwrap().1;
    let entities =
        [("&#x27;", "'"), ("&#x2f;", "/"), ("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">")];
    let text = rest.split_once('<').unwrap().0.to_owned();
    entities.iter().fold(text, |text, (entity, letter)| text.replace(entity, letter))
}

#[test]
fn a_run_names_its_page_unless_plots_are_off() {
    let lab = Lab::new();
    assert_eq!(lab.json(&format!("{QUICK} --out with"))["page"], native("with/index.html"));
    assert_says(&lab.run("train --resume --out with"), &[&native("with/index.html")]);
    assert!(lab.json(&format!("{QUICK} --out without --plots false"))["page"].is_null());
    assert!(!lab.path("without/index.html").exists());

    lab.run("train --resume --out without --plots");
    assert!(lab.read("without/index.html") == lab.read("with/index.html"));
}

#[test]
fn the_verdict_comes_first() {
    let lab = Lab::new();
    for (number, (flags, verdict)) in [
        ("qtable --games 0", "It can be beaten: optimal in 1,329 of 4,520 positions."),
        ("qtable --games 400 --opponent self", "It is flawless and unbeatable"),
        (
            "mlp --games 0 --board 5x5k4 --rival rules:first --eval-games 1 --log none",
            "against rules:first.",
        ),
    ]
    .into_iter()
    .enumerate()
    {
        lab.run(&format!("train --out {number} --learner {flags}"));
        let page = lab.read(&format!("{number}/index.html"));
        assert_says(page.split_once("<main>").unwrap().0, &[verdict]);
    }
}

#[test]
fn the_command_on_the_page_repeats_the_run() {
    let lab = Lab::new();
    lab.run("train --out source --games 30 --epsilon 0.2 --hidden 8 --plots false");
    for (number, flags) in [
        "--games 30 --hidden 8,4 --opponent \"it's mine=rules:win,block\" --opponent self --seed 4",
        "--learner sarsa --games 30 --draw-reward -0.5 --snapshots none --log 7 --symmetry",
        "--init source --games 30",
        "--init source --games 30 --hidden 8 --epsilon 0.5",
        "--learner qtable --from source/games.csv",
        "--learner qtable --board 4x2k3 --minutes 0.0001",
    ]
    .into_iter()
    .enumerate()
    {
        lab.run(&format!("train --out {number} {flags}"));
        let command = text_of(&lab.read(&format!("{number}/index.html")), "command");
        // A command that would show a path or a program names the run's own config.
        let command = command.replace("config.toml", &format!("{number}/config.toml"));
        lab.run(&format!("{} --out again-{number}", command.strip_prefix("noughts ").unwrap()));
        for file in ["config.toml", "model.safetensors"] {
            let [first, again] =
                ["", "again-"].map(|run| lab.bytes(&format!("{run}{number}/{file}")));
            assert!(first == again, "{file} differs after {command}");
        }
    }
}

#[test]
fn a_study_has_one_page_and_its_runs_have_none() {
    let lab = Lab::new();
    let study =
        "seeds = 1\nlearner = 'qtable'\nopponents = ['self']\nsweep = { games = [0, 400] }\n";
    lab.write("quiet.toml", format!("{study}plots = false"));
    assert!(lab.json("experiment quiet.toml --out quiet")["page"].is_null());
    assert!(!lab.path("quiet/index.html").exists());

    lab.write("study.toml", study);
    assert_eq!(lab.json("experiment study.toml --out study")["page"], native("study/index.html"));
    assert!(lab.path("study/games=400/seed-1/learning.png").exists());
    assert!(!lab.path("study/games=400/seed-1/index.html").exists());
    let verdict = "On 3x3, “games=400” ends highest: it is optimal in 100% of positions";
    assert_says(&lab.read("study/index.html"), &[verdict, "Optimal means", "<svg"]);

    assert_eq!(lab.json("experiment study.toml --out quiet")["trained"], 0);
    assert!(lab.read("quiet/index.html") == lab.read("study/index.html"));
}

#[test]
fn a_page_that_falls_behind_is_warned_of() {
    let lab = Lab::new();
    lab.run(&format!("{QUICK} --out run"));
    lab.ends(
        "train --resume --out run --games 30 --plots false",
        0,
        &["index.html may be out of date"],
    );

    let study = "learner = 'qtable'\ngames = 20\n";
    lab.write("study.toml", format!("{study}seeds = 1"));
    lab.run("experiment study.toml");
    lab.write("study.toml", format!("{study}seeds = 2\nplots = false"));
    lab.ends("experiment study.toml", 0, &["page is out of date"]);
}

#[test]
fn a_damaged_snapshot_is_left_out() {
    let lab = Lab::new();
    lab.run(&format!("{QUICK} --out run"));
    lab.write("run/snapshots/10.safetensors", "x");
    lab.ends("train --resume --out run --games 30", 0, &["left out", "10.safetensors"]);
    assert_says(&lab.read("run/index.html"), &["after 30 games"]);
}

#[test]
fn a_run_from_a_saved_model_says_so() {
    let lab = Lab::new();
    let said = lab.run("train --init qtable --games 0 --out run --rival forks --rival mcts:2");
    assert_says(&said, &["unchanged: 0 games", "Exact results, or sampled ones"]);
    assert_says(&lab.read("run/index.html"), &["began with the saved model qtable."]);
}
