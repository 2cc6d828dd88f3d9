//! The textbook learners, against a replay of their logs that shares no code with them.

use std::collections::HashMap;

use safetensors::SafeTensors;

use crate::lab::{Lab, assert_near, assert_says};

pub const LEARNERS: [&str; 7] =
    ["q-learning", "sarsa", "monte-carlo", "td", "menace", "dqn", "reinforce"];

const ALPHA: f64 = 0.3;
const GAMMA: f64 = 0.8;
const DRAW: f64 = 0.25;
const INITIAL: f64 = 0.5;

/// A position in base 3, and a cell from 0. For `td`, the position after the move and 0.
type Entry = (u32, usize);

/// The table that the rules in the manual give for a log.
fn replayed(
    learner: &str,
    games: &[std::collections::BTreeMap<String, String>],
) -> HashMap<Entry, f64> {
    let mut table: HashMap<Entry, f64> = HashMap::new();
    for (game, (seat, mark)) in games.iter().flat_map(|game| [(game, (0, "x")), (game, (1, "o"))]) {
        let cells: Vec<usize> =
            game["moves"].split(' ').map(|cell| cell.parse::<usize>().unwrap() - 1).collect();
        let digit = |ply: usize, cell: usize| (ply as u32 % 2 + 1) * 3u32.pow(cell as u32);
        let state =
            |ply: usize| (0..ply).map(|earlier| digit(earlier, cells[earlier])).sum::<u32>();
        let entry = |ply, cell| {
            if learner == "td" { (state(ply) + digit(ply, cell), 0) } else { (state(ply), cell) }
        };
        let reward = if game["result"] == "draw" {
            DRAW
        } else if game["result"] == mark {
            1.0
        } else {
            -1.0
        };
        for ply in (seat..cells.len()).step_by(2).filter(|_| game[mark] == "learner") {
            let value = |ply, cell| table.get(&entry(ply, cell)).copied().unwrap_or(INITIAL);
            let free = |ply| (0..9).filter(|cell| !cells[..ply].contains(cell)).collect::<Vec<_>>();
            let best =
                |ply| free(ply).into_iter().map(|cell| value(ply, cell)).fold(f64::MIN, f64::max);
            let target = match (learner, cells.get(ply + 2)) {
                ("menace", _) => {
                    let beads = table
                        .entry(entry(ply, cells[ply]))
                        .or_insert((4.0 - (ply / 2) as f64).max(1.0));
                    let change = if ply == 8 {
                        0.0
                    } else if reward == DRAW {
                        1.0
                    } else {
                        1.0 + 2.0 * reward
                    };
                    *beads = (*beads + change).max(0.0);
                    continue;
                }
                ("monte-carlo", _) => reward * GAMMA.powi(((cells.len() - 1 - ply) / 2) as i32),
                (_, None) => reward,
                ("q-learning", _) => GAMMA * best(ply + 2),
                ("td", Some(&next)) if value(ply + 2, next) < best(ply + 2) - 1e-7 => continue,
                (_, Some(&next)) => GAMMA * value(ply + 2, next),
            };
            let learned = value(ply, cells[ply]) + ALPHA * (target - value(ply, cells[ply]));
            table.insert(entry(ply, cells[ply]), learned);
        }
    }
    table
}

#[test]
fn replaying_the_log_by_the_book_gives_the_saved_table() {
    for learner in &LEARNERS[..5] {
        let lab = Lab::new();
        let settings = format!(
            "--learning-rate {ALPHA} --discount {GAMMA} --draw-reward {DRAW} --initial-value {INITIAL} --epsilon 0.3"
        );
        let settings = if *learner == "menace" { "" } else { &settings };
        lab.run(&format!("train --learner {learner} {settings} --symmetry false --games 600 --plots false --out run"));
        let bytes = lab.bytes("run/model.safetensors");
        let file = SafeTensors::deserialize(&bytes).unwrap();
        let words = |name| file.tensor(name).unwrap().data().as_chunks::<4>().0.to_vec();
        let positions: Vec<u32> = words("positions").into_iter().map(u32::from_le_bytes).collect();
        let values = words(if *learner == "menace" { "beads" } else { "values" });
        let expected = replayed(learner, &lab.rows("run/games.csv"));
        assert!(positions.iter().all(|position| expected.keys().any(|entry| entry.0 == *position)));
        let mut compared = 0;
        for ((position, cell), value) in expected {
            let Some(row) = positions.iter().position(|&saved| saved == position) else { continue };
            let saved = f32::from_le_bytes(values[row * values.len() / positions.len() + cell]);
            assert!((f64::from(saved) - value).abs() < 1e-5, "{learner}: {saved} is not {value}");
            compared += 1;
        }
        assert!(compared > 500, "{learner}: only {compared} entries were saved");
    }
}

#[test]
fn each_beats_random_by_default_and_its_model_plays_as_it_was_judged() {
    for learner in LEARNERS {
        let lab = Lab::new();
        let flags = "--opponent random --log none --plots false --eval-every 1000000 --out run";
        let metrics = lab.json(&format!("train --learner {learner} {flags}"))["metrics"].take();
        let score = metrics["score_random_x"].as_f64().unwrap();
        assert!(score >= 0.8, "{learner}: {score}");
        assert_near(&lab.json("audit run --rival random")["scores"][0]["score"], score, 1e-12);
    }
}

#[test]
fn a_snapshot_is_the_model_of_a_run_of_that_length() {
    for learner in ["td", "menace", "reinforce --symmetry", "zero --simulations 5", "mlp"] {
        let lab = Lab::new();
        let train = format!("train --learner {learner} --plots false");
        lab.run(&format!("{train} --games 120 --out long"));
        lab.run(&format!("{train} --games 100 --snapshots none --out short"));
        assert!(
            lab.bytes("long/snapshots/100.safetensors") == lab.bytes("short/model.safetensors"),
            "{learner}"
        );
        assert_eq!(lab.path("long/snapshots").read_dir().unwrap().count(), 3);
        assert!(!lab.path("short/snapshots").exists());
    }
    let lab = Lab::new();
    lab.run("train --learner menace --games 50 --snapshots 50,7 --out run");
    assert_says(
        &lab.run("explain 5 run/snapshots/7.safetensors run/snapshots/50.safetensors"),
        &["its beads"],
    );
    assert!(lab.path("run/opening-history.png").exists() && lab.path("run/rewards.png").exists());
    lab.write("study.toml", "learner = 'sarsa'\ngames = 10\nseeds = 1\nplots = false");
    lab.run("experiment study.toml --shard 1/1");
    assert!(
        lab.path("runs/study/sarsa/seed-1").exists()
            && !lab.path("runs/study/sarsa/seed-1/snapshots").exists()
    );
}

#[test]
fn the_training_reward_is_the_mean_of_the_logged_games_since_the_last_evaluation() {
    let lab = Lab::new();
    lab.run("train --learner sarsa --draw-reward 0.5 --games 800 --eval-every 400 --plots false --out run");
    let games = lab.rows("run/games.csv");
    let metrics = lab.rows("run/metrics.csv");
    for (column, other) in [("reward_forks_o", "forks"), ("reward_self_o", "learner")] {
        let as_o = games[400..].iter().filter(|game| game["x"] == other && game["o"] == "learner");
        let rewards: Vec<f64> = as_o
            .map(|game| match &*game["result"] {
                "o" => 1.0,
                "x" => -1.0,
                _ => 0.5,
            })
            .collect();
        assert_eq!(
            metrics[2][column].parse(),
            Ok(rewards.iter().sum::<f64>() / rewards.len() as f64)
        );
        assert_eq!(metrics[0][column], "");
    }
}

#[test]
fn once_epsilon_has_fallen_to_0_a_settled_learner_never_strays() {
    let lab = Lab::new();
    let flags = "--epsilon 1 --epsilon-final 0 --epsilon-games 2000 --games 3000 --eval-every 1000";
    for learner in ["q-learning", "qtable --exploration epsilon"] {
        let run = lab.json(&format!(
            "train --learner {learner} {flags} --opponent rules:first --plots false"
        ));
        let metrics = lab.rows(&format!("{}/metrics.csv", run["out"].as_str().unwrap()));
        let reward = |row: usize| metrics[row]["reward_rules:first_x"].parse::<f64>().unwrap();
        assert!(reward(1) < 0.6 && reward(3) == 1.0, "{learner}: {} and {}", reward(1), reward(3));
    }
    lab.ends("train --learner td --epsilon-final 0", 2, &["needs `epsilon_games`"]);
}

#[test]
fn starting_from_a_model_is_no_update() {
    let lab = Lab::new();
    for learner in ["q-learning", "menace", "td", "qtable"] {
        lab.run(&format!("train --learner {learner} --games 50 --plots false --out {learner}-1"));
        let again = lab.json(&format!("train --init {learner}-1 --games 0 --plots false"));
        assert_eq!(again["metrics"]["updates"], 0.0, "{learner}");
    }
}
