//! A game in a file of Python, through every command.

use serde_json::{Value, json};

use crate::lab::{Lab, PYTHON, assert_says, project};

const NIM: &str = "--board python:nim.py";
const DOTS: &str = "--board python:dots_and_boxes.py";

pub const EVERY_LEARNER: [&str; 10] = [
    "qtable",
    "mlp",
    "zero --simulations 10",
    "q-learning",
    "sarsa",
    "td",
    "monte-carlo",
    "menace",
    "dqn",
    "reinforce",
];

pub fn lab_with_games() -> Lab {
    let lab = Lab::new();
    lab.copy_in(&project("tests/games"));
    for name in ["nim.py", "dots_and_boxes.py"] {
        lab.write(name, std::fs::read(project("examples").join(name)).unwrap());
    }
    lab
}

fn winning_moves(explanation: &Value) -> Vec<&str> {
    let values = explanation["true_values"].as_object().unwrap();
    values
        .iter()
        .filter(|(_, value)| value.as_f64() == Some(1.0))
        .map(|(cell, _)| &cell[..])
        .collect()
}

#[test]
fn each_game_has_its_known_value_and_the_default_run_ends_flawless() {
    let lab = lab_with_games();
    for (game, unfinished, winner) in [
        ("nim", 750, "o"),
        ("hex", 4_520, "x"),
        ("dots_and_boxes", 5_531, "x"),
        ("othello", 56_621, "o"),
    ] {
        let board = format!("--board python:{game}.py");
        lab.run(&format!("train {board} --plots false --out {game}"));
        let audit = lab.json(&format!("audit {game} {board}"));
        assert_eq!([&audit["optimal"], &audit["positions"]], [unfinished; 2], "{game}");
        assert_eq!(lab.json(&format!("explain start {board}"))["best_play"], winner, "{game}");
    }
    assert_eq!(winning_moves(&lab.json("explain start --board python:hex.py")).len(), 5);
}

#[test]
fn the_last_mover_need_not_be_the_winner() {
    let lab = lab_with_games();
    lab.write("nim.py", lab.read("nim.py").replace("1 if player == 1", "1 if player == 0"));
    // Only the last stick of the first pile is left.
    assert_eq!(lab.json(&format!("explain '2 5 10' {NIM}"))["true_values"], json!({"1": -1.0}));
    for learner in ["qtable", "q-learning"] {
        lab.run(&format!("train {NIM} --learner {learner} --plots false --out own-{learner}"));
        let played = lab.json(&format!("compare own-{learner} random --no-mirror {NIM}"));
        assert!(played["matches"][1]["o_wins"].as_f64().unwrap() > 0.95, "{learner}");
    }
    assert_eq!(lab.json(&format!("audit own-qtable {NIM}"))["flawless"], true);
}

#[test]
fn every_learner_gains_where_players_move_twice_and_resumes_to_the_same_bytes() {
    let lab = lab_with_games();
    let random = lab.json(&format!("compare random {DOTS}"))["matches"][0]["x_wins"].take();
    for (index, learner) in EVERY_LEARNER.iter().enumerate() {
        let train = format!("train {DOTS} --learner {learner} --eval-every 1500 --plots false");
        lab.run(&format!("{train} --games 1500 --out {index}-resumed"));
        lab.run(&format!("train --resume --out {index}-resumed --games 3000 --allow-programs"));
        lab.run(&format!("{train} --games 3000 --out {index}"));
        lab.assert_same_run(&index.to_string(), &format!("{index}-resumed"));
        let matches =
            lab.json(&format!("compare ./{index} random --no-mirror {DOTS}"))["matches"].take();
        let wins = matches[0]["x_wins"].as_f64().unwrap();
        assert!(
            wins > random.as_f64().unwrap() + 0.1,
            "{learner} wins {wins}, and random {random}"
        );
    }
}

#[test]
fn a_model_knows_its_game_and_starts_no_program() {
    let lab = lab_with_games();
    let rules = lab.read("nim.py") + "\nopen('started', 'w').close()\n";
    lab.write("nim.py", &rules);
    lab.run(&format!("train {NIM} --plots false --out run"));
    std::fs::remove_file(lab.path("started")).unwrap();
    lab.ends("audit run", 1, &["a model of python:nim.py", "--board"]);
    lab.ends("audit run --board python:hex.py", 1, &["python:hex.py has other rules"]);
    for call in ["train --resume --out run", "train --config run/config.toml"] {
        lab.ends(call, 2, &["python:nim.py", "--allow-programs"]);
    }
    lab.ends("review run", 1, &["python:nim.py", "--board"]);
    assert!(!lab.path("started").exists());

    // Its name and its comments are no part of the rules.
    lab.write("moved/sticks.py", rules.replace("Whoever", "The one who"));
    assert_eq!(lab.json("audit run --board python:moved/sticks.py")["flawless"], true);
    lab.write("nim.py", rules.replace("1 if player == 1", "1 if player == 0"));
    lab.ends(&format!("audit run {NIM}"), 1, &["rules of python:nim.py", "have changed"]);
    lab.ends("train --resume --out run --games 99999 --allow-programs", 2, &["have changed"]);
}

#[test]
fn a_policy_is_written_and_read_back_even_from_a_spreadsheet() {
    let lab = lab_with_games();
    let clean = lab.run(&format!("policy perfect {NIM}"));
    assert!(clean.starts_with("position,p1,") && clean.contains("\nstart,"));
    let european = clean.replace(',', ";").replace("0.", "0,").replace('\n', "\r\n").to_uppercase();
    for saved in [clean.clone(), format!("\u{feff}My policy\r\n\r\n{european}")] {
        lab.write("policy.csv", saved);
        assert_eq!(lab.run(&format!("policy policy.csv {NIM}")), clean);
    }
    assert_eq!(lab.json(&format!("diff policy.csv perfect {NIM}"))["different"], 0);
    lab.ends(&format!("audit policy.csv {DOTS}"), 1, &["`p1` to `p12`"]);
}

#[test]
fn a_program_is_sent_the_moves_so_far_and_is_judged_exactly() {
    let lab = lab_with_games();
    let bot = "import sys, nim\n\
               for line in sys.stdin:\n\
               \x20   state = nim.start()\n\
               \x20   for move in line.replace('start', '').split():\n\
               \x20       state = nim.play(state, int(move) - 1)\n\
               \x20   after = {move + 1: nim.play(state, move)[0] for move in nim.legal(state)}\n\
               \x20   best = [move for move, (a, b, c, d) in after.items() if a ^ b ^ c ^ d == 0]\n\
               \x20   print((best or list(after))[0], flush=True)";
    lab.write("bouton.py", bot);
    let audit = lab.json(&format!("audit 'cmd:{PYTHON} bouton.py' {NIM}"));
    assert_eq!([&audit["flawless"], &audit["exact"]], [true, true]);
}

#[test]
fn a_person_plays_and_the_game_is_reviewed() {
    let lab = lab_with_games();
    let typed =
        "99\n1\n1\n".to_owned() + &(2..=16).map(|stick| format!("{stick}\n")).collect::<String>();
    let output = lab.typing(&format!("play {NIM} --log games.csv"), typed);
    assert_says(
        &output,
        &[
            "takes the last stick wins",
            "| 10 11 12",
            "`99` is no move",
            "not a legal move",
            "you 0, perfect 1",
        ],
    );
    assert_eq!(lab.json(&format!("review games.csv {NIM}"))["o_wins"], 1);
}

#[test]
fn an_experiment_runs_on_it_once_the_user_agrees() {
    let lab = lab_with_games();
    lab.write(
        "study.toml",
        "seeds = 2\nboard = 'python:nim.py'\ngames = 200\nsweep = { learner = ['qtable', 'sarsa'] }\n",
    );
    lab.ends("experiment study.toml --out out", 2, &["python:nim.py", "--allow-programs"]);
    assert_eq!(lab.json("experiment study.toml --out out --allow-programs")["trained"], 4);
    assert_eq!(lab.rows("out/summary.csv").len(), 4);
}

#[test]
fn what_needs_lines_says_so() {
    let lab = lab_with_games();
    for call in [
        "audit corners",
        "audit minimax:2",
        "audit python:hex.py",
        "distil perfect",
        "train --learner mlp --inputs lines",
    ] {
        lab.ends(&format!("{call} {NIM}"), 2, &["k in a row", "python:nim.py"]);
    }
}

#[test]
fn the_manuals_game_is_learned_as_it_says() {
    let manual = std::fs::read_to_string(project("docs/games.md")).unwrap();
    let (code, _) = manual.split_once("```python").unwrap().1.split_once("```").unwrap();
    let lab = Lab::new();
    lab.write("chomp.py", code);
    lab.run("train --board python:chomp.py --out chomp");
    assert_eq!(lab.json("audit chomp --board python:chomp.py")["flawless"], true);
    // By strategy stealing, the first player wins Chomp on any bar.
    assert_eq!(lab.json("explain start --board python:chomp.py")["best_play"], "x");
}
