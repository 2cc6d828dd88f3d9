//! Large boards: the pattern network, runs by the clock, openings and records.

use std::collections::BTreeMap;

use crate::lab::{Lab, assert_says};

const SMALL_RUN: &str = "train --board 7x7k4 --simulations 20 --eval-games 4 --plots false";

fn score(lab: &Lab, players: &str) -> f64 {
    lab.json(&format!("compare {players} --no-mirror"))["duels"][0]["score"].as_f64().unwrap()
}

#[test]
fn patterns_learn_on_one_board_and_play_on_another() {
    let lab = Lab::new();
    lab.run(&format!("{SMALL_RUN} --games 0 --out before"));
    // With forced moves even an untrained network finishes most games here well.
    let metrics =
        lab.json(&format!("{SMALL_RUN} --forced-moves false --games 500 --out after"))["metrics"]
            .take();
    assert!(metrics["rating"].as_f64() > Some(100.0), "{metrics}");
    assert!(score(&lab, "after before --board 11x9k4 --games 30") > 0.8);
    lab.ends("compare after --board 9x9", 2, &["is for gomoku with 4 in a row, not 9x9"]);
}

/// Without a search by threes, these seeds' first networks scatter their marks, and never stop drawing.
#[test]
fn self_play_learns_to_attack_however_its_network_starts() {
    let lab = Lab::new();
    for seed in [1, 2] {
        let quick = "--rival random --eval-games 1 --eval-every 1000 --plots false";
        lab.run(&format!("train --board 15x15 --games 384 --seed {seed} {quick} --out {seed}"));
        let moves = |game: &BTreeMap<String, String>| game["moves"].split(' ').count();
        let games = lab.rows(&format!("{seed}/games.csv"));
        let of_the_last_round: usize = games[320..].iter().map(moves).sum();
        assert!(of_the_last_round / 64 < 60, "{of_the_last_round} moves");
    }
}

#[test]
fn a_run_by_the_clock_records_a_config_that_repeats_it() {
    let lab = Lab::new();
    let games = lab.json(&format!("{SMALL_RUN} --minutes 0.03 --out timed"))["games"].take();
    assert_says(&lab.read("timed/config.toml"), &[&format!("games = {games}\n")]);
    assert!(!lab.read("timed/config.toml").contains("minutes"));
    lab.run("train --config timed/config.toml --out again");
    for file in ["games.csv", "model.safetensors", "config.toml"] {
        assert!(
            lab.bytes(&format!("timed/{file}")) == lab.bytes(&format!("again/{file}")),
            "{file}"
        );
    }
    let longer = lab.json("train --resume --out timed --minutes 0.05")["games"].take();
    assert!(longer.as_u64() > games.as_u64());
}

#[test]
fn a_run_whose_time_ends_at_an_evaluation_repeats_too() {
    let lab = Lab::new();
    lab.run(&format!("{SMALL_RUN} --minutes 0.0001 --out timed"));
    lab.run("train --config timed/config.toml --out again");
    assert!(lab.bytes("timed/model.safetensors") == lab.bytes("again/model.safetensors"));
}

#[test]
fn a_rated_run_that_is_extended_equals_a_longer_one() {
    let lab = Lab::new();
    lab.run(&format!("{SMALL_RUN} --eval-every 40 --games 170 --out long"));
    lab.run(&format!("{SMALL_RUN} --eval-every 40 --games 80 --out grown"));
    lab.run("train --resume --out grown --games 100");
    lab.run("train --resume --out grown --games 170");
    lab.assert_same_run("long", "grown");
}

#[test]
fn every_learner_can_start_from_its_own_model() {
    for learner in
        ["mlp --hidden 7", "qtable", "zero --simulations 5", "td", "menace", "dqn", "reinforce"]
    {
        let lab = Lab::new();
        lab.run(&format!("train --learner {learner} --games 100 --plots false --out first"));
        lab.run("train --init first --games 0 --seed 2 --plots false --out second");
        assert_eq!(lab.run("policy first"), lab.run("policy second"), "{learner}");
    }
    let lab = Lab::new();
    lab.run("train --init zero --board 9x9 --games 0 --eval-games 1 --plots false --out moved");
    let opinion = |player| {
        lab.json(&format!("explain 'e5 e6' {player} --board 9x9 --budget 0.1"))["players"][0]["moves"].take()
    };
    assert!(opinion("moved").is_object() && opinion("moved") == opinion("zero"));
}

#[test]
fn each_opening_is_played_from_both_seats() {
    let lab = Lab::new();
    lab.write("openings.txt", "\u{feff}Even openings\r\nH8 i9\r\n\r\na1,b1,c1 # a corner\r\n");
    let call = "compare forks random --board 15x15 --openings openings.txt --no-mirror";
    assert_eq!(lab.json(&format!("{call} --out games"))["duels"][0]["games"], 4);
    let starts = lab.rows("games/games.csv").into_iter().map(|row| row["moves"][..5].to_owned());
    assert_eq!(starts.collect::<Vec<_>>(), ["113 1", "1 2 3", "113 1", "1 2 3"]);
    lab.write("openings.txt", "h8\nh8 h8\n");
    lab.ends(call, 1, &["line 2", "h8 is taken"]);
}

#[test]
fn without_forced_moves_a_new_network_has_no_max_pooling() {
    let lab = Lab::new();
    lab.run(
        "train --board 9x9 --forced-moves false --games 0 --eval-games 1 --plots false --out run",
    );
    assert!(lab.read("run/config.toml").contains("max_pooling = false"));
}

#[test]
fn the_raw_policy_stops_a_line_along_any_edge() {
    let lab = Lab::new();
    for (board, side) in [("6x6k4", 6), ("8x8k5", 8), ("15x15", 15)] {
        let board: noughts::game::Board = board.parse().unwrap();
        let zero = noughts::player("zero", board).unwrap();
        for (start, step) in [(1, 1), (2, 1), (1, side), (side, side), (side * side - side + 1, 1)]
        {
            let builder = noughts::Player::new("edge", Edge { start, step });
            let as_o = noughts::sample(&builder, &zero, board, 5, 1).unwrap().chances;
            let as_x = noughts::sample(&zero, &builder, board, 5, 1).unwrap().chances;
            assert_eq!([as_o.x_wins, as_x.o_wins], [0.0; 2], "{board} from {start} by {step}");
        }
    }
    assert!(score(&lab, "zero forks --board 15x15 --games 10") > 0.9);
}

/// Plays the first free cell of one edge, and then anywhere.
struct Edge {
    start: usize,
    step: usize,
}

impl noughts::Policy for Edge {
    fn moves(&self, position: &noughts::game::Position) -> noughts::Moves {
        let edge = (0..position.board().width())
            .filter_map(|index| position.board().cell(self.start + index * self.step));
        let next = { edge }.find(|&cell| position.free().contains(cell));
        next.map_or(noughts::Moves::uniform(position.free()), noughts::Moves::only)
    }
}

#[test]
fn a_psq_record_brings_its_board() {
    let lab = Lab::new();
    let moves = "4,4,0\n4,9,1\n5,5,2\n5,9,3\n6,6,4\n6,9,5\n12,2,6\n7,9,7\n7,7,8\n8,9,9\n";
    lab.write("game.psq", format!("Piskvorky 15x15, 8:8, 0\n{moves}heron.exe\notter.exe\n-1\n"));
    let review = lab.json("review game.psq --game 1 --budget 0.1");
    assert_eq!([&review["x"], &review["o"], &review["result"]], ["heron.exe", "otter.exe", "o"]);
    assert_eq!(review["mistakes"].as_array().unwrap().last().unwrap()["move"], 7);
    assert_says(
        &lab.run("review game.psq --game 1 --budget 0.1"),
        &["a   b   c", " 9  .   .   .   O2  O4  O6  O8 O10"],
    );
    assert_eq!(
        lab.json("train --from game.psq --eval-games 1 --rival forks --plots false")["board"],
        "15x15"
    );
    lab.ends("review game.psq --board 9x9", 1, &["played on 15x15"]);
    lab.write("large.psq", "Piskvorky 21x21, 11:11, 0\n4,4,0\n");
    lab.ends("review large.psq", 1, &["1 to 20"]);
}

#[test]
fn an_sgf_file_gives_the_main_line_of_each_game() {
    let lab = Lab::new();
    let won = ";B[aa];W[ab];B[ba];W[bb];B[ca]C[a \\] (;W[ii\\])];W[cb];B[da](;W[db];B[ea])(;W[ea])";
    lab.write(
        "games.sgf",
        format!("(;FF[4]GM[4]SZ[9]PB[Ann]PW[Bo]RE[B+1] a stray remark{won})\n(;SZ[9];W[ee];B[ef])\n(;SZ[9]AB[aa][bb];W[cc])\n(;SZ[9];B[aa];B[bb])"),
    );
    let summary = lab.json("review games.sgf --budget 0.1");
    assert_eq!(summary["board"], "9x9");
    assert_eq!(
        ["games", "x_wins", "unfinished", "opened_by_o", "invalid"]
            .map(|key| summary[key].as_u64().unwrap()),
        [4, 1, 1, 1, 2]
    );
    assert_eq!(
        lab.json("review games.sgf --game 1 --budget 0.1")["moves"].as_array().unwrap().len(),
        9
    );
    lab.write("go.sgf", "(;GM[3]SZ[9];B[aa])");
    lab.ends("review go.sgf", 1, &["another game"]);
}

#[test]
fn a_study_that_began_with_the_dense_network_keeps_it() {
    let lab = Lab::new();
    let study = "board = '5x5k4'\nlearner = 'zero'\ngames = 2\nsimulations = 2\neval_games = 1\nplots = false\n";
    lab.write("study.toml", format!("{study}inputs = 'lines'\nseeds = 1"));
    lab.run("experiment study.toml --out out --shard 1/1");
    let config = "out/zero/seed-1/config.toml";
    lab.write(config, lab.read(config).replace("judging = \"throughout\"\n", ""));
    lab.write("study.toml", format!("{study}seeds = 2"));
    assert_eq!(lab.json("experiment study.toml --out out --shard 1/1")["trained"], 1);
    assert_says(&lab.read("out/zero/seed-2/config.toml"), &["inputs = \"lines\""]);
}

#[test]
fn a_search_blocks_an_open_three_however_bad_its_game_is() {
    let lab = Lab::new();
    let output = lab.typing("play --board 15x15 --level hard --seed 1", "h8\ni9\nj10\ng7\nk11\n");
    assert!(!output.contains("You win!"), "{output}");

    for far in ["a1", "l7", "c13", "o8", "e3"] {
        for other in ["k6", "b14", "n2", "a9"] {
            let call =
                format!("explain 'h8 {far} i9 {other} j10' zero@200 --board 15x15 --budget 0");
            let opinion = lab.json(&call)["players"][0]["moves"].take();
            // g7 and k11, or one step further out.
            let blocks = ["97", "161", "81", "177"];
            assert!(blocks.iter().any(|cell| opinion[cell] == 1.0), "{call}: {opinion}");
        }
    }
}

#[test]
fn judging_leaves_a_run_by_the_clock_time_to_learn() {
    let lab = Lab::new();
    let call = "train --board 7x7k4 --minutes 0.05 --plots false";
    assert!(
        lab.json(&format!("{call} --simulations 8 --eval-games 1000000"))["games"]
            .as_u64()
            .unwrap()
            > 0
    );
    let slow = "train --board 15x15 --minutes 0.005 --simulations 100000 --out slow";
    lab.ends(slow, 0, &["the time ran out"]);
    assert_eq!(lab.rows("slow/metrics.csv").len(), 1);
}

#[test]
fn a_budget_interrupts_a_move() {
    let audit = Lab::new().json("audit mcts:10000000 --board 15x15 --budget 0.05");
    assert_eq!([&audit["as_x"]["verdict"], &audit["as_o"]["verdict"]], ["unknown"; 2]);
}

#[test]
fn zero_learns_from_a_folder_of_records_by_their_stated_results_and_goes_on_by_self_play() {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("records")).unwrap();
    for (name, result) in [("a", "RE[W+R]"), ("b", "RE[W+T]"), ("c", "")] {
        lab.write(
            &format!("records/{name}.sgf"),
            format!("(;GM[4]SZ[9]RU[4]{result};B[bc];W[ee];B[gg];W[ef])"),
        );
    }
    let quick = "--plots false --eval-games 1 --rival random --simulations 8";
    let line =
        format!("train --learner zero --from records --games 300 --batch 16 --out studied {quick}");
    lab.ends(&line, 0, &["9x9-renju", "1 of them without a result"]);
    let opinion = &lab.json("explain b3,e5 studied --budget 0")["players"][0];
    assert!(opinion["moves"]["61"].as_f64() > Some(0.3), "{opinion}");
    let reason = opinion["reason"].as_str().unwrap();
    let chance = reason.strip_suffix('%').unwrap().rsplit(' ').next().unwrap();
    assert!(chance.parse::<f64>().unwrap() < 10.0, "{opinion}");

    lab.run(&format!("train --init studied --games 1 --out played {quick}"));
    let header = |run| {
        String::from_utf8_lossy(&lab.bytes(&format!("{run}/model.safetensors"))).replace('\\', "")
    };
    assert!(header("studied").contains(r#""from":"records""#));
    assert!(header("played").contains(r#""earlier_records":["records"]"#));
    lab.ends("train --learner zero --from records/c.sgf", 1, &["none of its games has a result"]);
}
