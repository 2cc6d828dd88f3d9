//! Gomoku records, and lists of moves as people paste them.

use serde_json::json;

use crate::lab::{Lab, assert_says};
use crate::logs::{counts, lab_with_logs};

#[test]
fn records_are_read_alone_together_or_as_a_folder() {
    let lab = lab_with_logs();
    for (paths, [x_wins, o_wins]) in [
        ("long-names.sgf", [1, 0]),
        ("pgn-record-a.txt", [1, 1]),
        ("many-records-a", [2, 1]),
        ("many-records-a/0.psq many-records-a/1.psq many-records-a/2.psq", [2, 1]),
    ] {
        let expected = json!([x_wins + o_wins, x_wins, o_wins, 0, 0, 0]);
        assert_eq!(counts(&lab.json(&format!("review {paths} --budget 0"))), expected, "{paths}");
    }
    lab.ends("review many-records-a long-names.sgf --budget 0", 1, &["on 9x9", "1 of the 4 files"]);
    lab.write("many-records-a/more.txt", lab.bytes("pgn-record-a.txt"));
    lab.ends("review many-records-a --budget 0", 0, &["Passed over 1 file", "more.txt"]);
}

#[test]
fn a_stated_result_is_a_result() {
    let lab = lab_with_logs();
    let forfeit = lab.json("review stated-result-a.psq --game 1 --budget 0.1");
    assert_eq!((&forfeit["result"], forfeit["moves"].as_array().unwrap().len()), (&json!("o"), 6));
    assert_says(
        &lab.run("review stated-result-a.psq --game 1 --budget 0.1"),
        &["O wins by forfeit"],
    );

    let on_time = lab.json("review won-on-time.psq --budget 0");
    assert_eq!((&on_time["unfinished"], &on_time["winner_unknown"]), (&json!(0), &json!(1)));
    lab.write("3_0_5_2.psq", lab.bytes("won-on-time.psq"));
    assert_eq!(lab.json("review 3_0_5_2.psq --budget 0")["o_wins"], 1);

    lab.write("resigned.sgf", "(;GM[4]RE[W+R];B[hh];W[ii])");
    assert_says(&lab.run("review resigned.sgf --game 1 --budget 0.1"), &["O wins by resignation"]);
}

#[test]
fn a_record_brings_its_size_and_its_rule() {
    let lab = lab_with_logs();
    for (file, board, result, moves) in [
        ("large-board-a.psq", "20x20", "x", 9),
        ("rule-ignored-a.psq", "15x15-exact", "o", 16),
        ("overline-exact.sgf", "15x15-exact", "o", 12),
        ("overline-renju.psq", "15x15-renju", "o", 10),
    ] {
        assert_eq!(lab.json(&format!("review {file} --budget 0"))["board"], board);
        let game = lab.json(&format!("review {file} --game 1 --budget 0.1"));
        assert_eq!(
            (&game["result"], game["moves"].as_array().unwrap().len()),
            (&json!(result), moves)
        );
    }
    lab.ends("review overline-exact.sgf --board 15x15", 1, &["played on 15x15-exact"]);
    lab.write("white.sgf", "(;GM[4]RU[4];W[hh];B[aa])");
    lab.ends("review white.sgf --game 1", 1, &["White moves first"]);
    lab.write("caro.sgf", "(;GM[4]RU[8];B[hh])");
    lab.ends("review caro.sgf", 1, &["its rule is caro"]);
}

#[test]
fn a_forbidden_move_loses_and_is_named_whatever_the_record_states() {
    let lab = Lab::new();
    let moves = ";B[fh];W[aa];B[gh];W[ac];B[hf];W[oa];B[hg];W[oo];B[hh];W[ih]";
    lab.write("game.sgf", format!("(;GM[4]RU[4]RE[B+R]{moves})"));
    assert_says(
        &lab.run("review game.sgf --game 1 --budget 0"),
        &[
            "O wins by a forbidden move",
            "Move 9, by X: h8 is forbidden, as it makes a double three",
        ],
    );
    assert_eq!(lab.json("review game.sgf --game 1 --budget 0")["forbidden_move"], 113);
    assert_eq!(lab.json("review game.sgf --budget 0")["o_wins"], 1);
    lab.ends("review game.sgf --budget 0", 0, &["the stated result disagrees"]);
}

#[test]
fn a_number_that_no_board_has_is_no_move() {
    let lab = Lab::new();
    for line in ["7,-7,5", "99999999999999999999999,7,5", "0,7,5"] {
        lab.write("game.psq", format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n{line}\n9,9,0\n"));
        lab.ends("review game.psq", 0, &["move 2 is off the board"]);
    }
}

#[test]
fn a_letter_that_ends_in_a_backslash_loses_no_move() {
    let lab = Lab::new();
    let record = |comment: &[u8]| [b"(;GM[4]C[", comment, b"]PB[\x95\x5c];B[hh];W[ii])"].concat();
    // One letter does not show that this is Shift JIS.
    lab.write("game.sgf", record(b""));
    lab.ends("review game.sgf --game 1", 1, &["save the file as UTF-8"]);
    lab.write("game.sgf", record(b"\x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd"));
    let game = lab.json("review game.sgf --game 1 --budget 0.1");
    assert_eq!((&game["x"], &game["moves"]), (&json!("表"), &json!([113, 129])));
}

#[test]
fn a_list_of_moves_reads_alike_everywhere() {
    let lab = Lab::new();
    let position = |moves| {
        lab.json(&format!("explain '{moves}' random --board 15x15 --budget 0.01"))["position"]
            .clone()
    };
    for moves in ["h8i9h10", "1. h8 i9 2. h10", "1.H8 2.I9 3.H10"] {
        assert_eq!(position(moves), position("h8 i9 h10"), "{moves}");
        lab.write("log.csv", format!("moves\n{moves}\n"));
        assert_eq!(
            lab.json("review log.csv --board 15x15 --game 1 --budget 0")["moves"],
            json!([113, 129, 143])
        );
    }
}

#[test]
fn the_analysis_of_a_game_finds_the_move_that_lost_it() {
    let lab = Lab::new();
    // O's a1 leaves an open three alone.
    lab.write(
        "game.sgf",
        "(;GM[4];B[hh];W[hi];B[ig];W[gi];B[ii];W[gg];B[ih];W[aa];B[ij];W[if];B[ik])",
    );
    let analysis = &lab.json("review game.sgf --game 1 --budget 0.5")["analysis"];
    let chances = analysis["chances"].as_array().unwrap();
    assert_eq!((chances.len(), &chances[2]["proven"]), (12, &json!(false)));
    assert!(chances[8..].iter().all(|one| *one == json!({ "chance": 1.0, "proven": true })));

    lab.write("missed.sgf", "(;GM[4];B[hh];W[hl];B[ih];W[il];B[jh];W[jl];B[oa];W[kl])");
    let text = lab.run("review missed.sgf --game 1 --budget 0.5 --chart chart.png");
    assert_says(
        &text,
        &[
            "Move 7, X plays o1: from a proven win to a proven loss",
            "6. O j12 !100%",
            "1. X h8   ~",
        ],
    );
    assert!(lab.bytes("chart.png").starts_with(b"\x89PNG"));
}

#[test]
fn each_defined_format_brings_its_board_and_its_games() {
    let lab = lab_with_logs();
    for (call, board, [x_wins, o_wins]) in [
        ("kaggle-episode.json", "7x6k4-gravity", [1, 0]),
        ("rif.rif", "15x15-renju", [1, 1]),
        ("playok-overline.pgn", "15x15-exact", [0, 1]),
        ("sgf-label.sgf --board 15x15-renju", "15x15-renju", [1, 0]),
    ] {
        let found = lab.json(&format!("review {call} --budget 0"));
        assert_eq!(found["board"], board);
        assert_eq!(counts(&found), json!([x_wins + o_wins, x_wins, o_wins, 0, 0, 0]), "{call}");
    }
    let episode = lab.json("review kaggle-episode.json --game 1 --budget 0");
    assert_eq!(episode["moves"].as_array().unwrap().len(), 23);
    lab.write(
        "odd.json",
        lab.read("kaggle-episode.json").replace("\"columns\": 7", "\"columns\": \"7\""),
    );
    lab.ends("review odd.json", 1, &["its episode cannot be read"]);
    lab.ends("review sgf-label.sgf", 1, &["a game of Go", "--board"]);
    for rule in ["Yamaguchi", "Taraguchi-10"] {
        lab.write("named.sgf", lab.read("sgf-label.sgf").replace("FF[4]", &format!("RU[{rule}]")));
        assert_eq!(lab.json("review named.sgf --budget 0")["board"], "15x15-renju");
    }
}

#[test]
fn rif_names_its_players_and_a_result_off_the_board() {
    let lab = Lab::new();
    let players = r#"<players><player id="1" name="A &amp; B" surname="C"/></players>"#;
    let game = r#"<game rule="11" black="1" white="2" bresult="0"><move>h8 h9</move><info>a1</info></game>"#;
    lab.write("base.rif", format!("<database>\n{players}\n<games>\n{game}\n</games></database>"));
    let found = lab.json("review base.rif --game 1 --budget 0");
    assert_eq!([&found["x"], &found["o"], &found["result"]], ["A & B C", "2", "o"]);
    assert_eq!([&found["line"], &found["moves"]], [&json!(4), &json!([113, 128])]);
}

#[test]
fn a_record_with_no_rule_needs_a_board_only_if_the_rule_decides_it() {
    let lab = lab_with_logs();
    let six = lab.read("playok-overline.pgn").replace("[GameType \"61,15\"]\n", "");
    lab.write("six.pgn", six);
    lab.ends("review six.pgn", 1, &["names no rule", "15x15-exact", "--board"]);
    assert_eq!(lab.json("review six.pgn --board 15x15-exact --budget 0")["o_wins"], 1);
    lab.write("five.sgf", lab.read("sgf-label.sgf").replace("GM[1]", "GM[4]"));
    assert_eq!(lab.json("review five.sgf --budget 0")["x_wins"], 1);
}
