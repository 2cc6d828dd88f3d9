//! `play` by plain lines.

use crate::lab::{Lab, assert_says};

#[test]
fn bad_input_asks_again_and_the_end_of_input_ends_cleanly() {
    let input = [b"\nhello\n0\n10\n\xff\xfe\n".as_slice(), &[b'7'; 5000], b"\n5\n5\n"].concat();
    let output = Lab::new().typing("play", input);
    assert_says(
        &output,
        &[
            " 1 | 2 | 3",
            "`hello` is no cell",
            "`10` is no cell",
            "Cell 5 is taken",
            "you 0, mlp 0, drawn 0",
        ],
    );
}

#[test]
fn a_series_swaps_seats_keeps_score_and_appends_to_its_log() {
    let lab = Lab::new();
    let output = lab.typing("play rules:first --log games.csv", "4\n5\n6\ny\n9\n8\nn\n");
    assert_says(
        &output,
        &[
            "You win!",
            "You are O",
            "Move 4, O at 8, lost it: missed block",
            "you 1, rules:first 1, drawn 0",
        ],
    );
    lab.write("games.csv", lab.read("games.csv").trim_end());
    lab.typing("play rules:first --log games.csv --as o", "9\n8\nq\n");
    let rows = [
        "game,x,o,moves,result",
        "1,human,rules:first,4 1 5 2 6,x",
        "2,rules:first,human,1 9 2 8 3,x",
        "3,rules:first,human,1 9 2 8 3,x",
    ];
    assert_eq!(lab.read("games.csv").lines().collect::<Vec<_>>(), rows);

    lab.write("other.csv", "name,mark\n");
    lab.ends("play --log other.csv", 1, &["choose another file"]);
    assert_eq!(lab.read("other.csv"), "name,mark\n");
}

#[test]
fn undo_hint_and_the_keypad_work() {
    let lab = Lab::new();
    let output = lab.typing("play rules:first --numpad --log games.csv", "5\nu\n1\n2\nh\n3\n");
    assert_says(&output, &[" 7 | 8 | 9", "taken back", "Hint: 3 wins", "You win!"]);
    assert_eq!(lab.rows("games.csv")[0]["moves"], "7 1 8 2 9");
}

#[test]
fn larger_boards_take_coordinates() {
    assert_says(
        &Lab::new().typing("play rules:first --board 9x4k4", "c4\nD4\n32\nf4\n"),
        &["plays a1", "You win!"],
    );
}

#[test]
fn every_level_can_be_beaten() {
    let lab = Lab::new();
    for level in ["easy", "medium", "hard"] {
        let output = lab.run(&format!("play --level {level}"));
        let opponent = output.split_once("against ").unwrap().1.split(';').next().unwrap();
        assert_eq!(lab.json(&format!("audit {opponent}"))["unbeatable"], false);
    }
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text() {
    let lab = Lab::new();
    lab.write("=sum.csv", lab.run("policy rules:first"));
    lab.typing("play =sum.csv --log games.csv", "4\n5\n6\n");
    assert_eq!(lab.rows("games.csv")[0]["o"], "'=sum.csv");
    assert_eq!(lab.json("review games.csv --game 1")["o"], "=sum.csv");
}
