//! `play` by plain lines.

use crate::lab::{Lab, NOUGHTS, assert_says};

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
            "The turning point was move 4, O at 8: missed block",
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
        assert_says(&lab.run(&format!("play --level {level}")), &[&format!("against {level};")]);
        assert_eq!(lab.json(&format!("audit {level}"))["unbeatable"], false);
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

#[cfg(unix)]
#[test]
fn a_full_disk_tears_no_row_of_the_log_and_a_device_is_a_log_too() {
    let lab = Lab::new();
    // Ten bytes short of the limit of 512.
    let full = format!("game,x,o,moves,result\n1,{},b,5 9,\n", "a".repeat(470));
    lab.write("games.csv", &full);
    let script = "trap '' XFSZ; ulimit -f 1; printf '4\\n5\\n6\\n' | \"$0\" play rules:first --log games.csv";
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script, NOUGHTS]).current_dir(lab.path("")).output().unwrap();
    assert_says(&String::from_utf8_lossy(&output.stderr), &["cannot write games.csv"]);
    assert_eq!(lab.read("games.csv"), full);

    lab.write("games.csv", full + "2,human,ru");
    lab.typing("play rules:first --log games.csv", "4\n5\n6\n");
    assert!(lab.read("games.csv").ends_with("\n3,human,rules:first,4 1 5 2 6,x\n"));
    assert_says(&lab.typing("play rules:first --log /dev/null", "4\n5\n6\n"), &["You win!"]);
}

#[test]
#[cfg(unix)] // Windows allows no such name.
fn control_characters_in_names_and_paths_cannot_steer_the_terminal() {
    let lab = Lab::new();
    let summary = lab.run("train --learner qtable --games 1 --plots false --out 'a\x1b[2Jb'");
    let table = lab.run("compare 'a\x1b[2Jb' forks");
    assert!(
        [summary, table].iter().all(|text| text.contains(r"a\u{1b}[2Jb") && !text.contains('\x1b'))
    );
    lab.ends("review 'no\x1b[2Jfile'", 1, &[r"no\u{1b}[2Jfile"]);
}

#[test]
fn a_game_starts_from_a_position_and_is_saved_finished_or_not() {
    let lab = Lab::new();
    let text = lab.typing(
        "play rules:first --board 15x15-renju --position f8,a15,g8,c15,h6,e15,h7",
        "u\nmoves\no1\nsave\nq\n",
    );
    assert_says(
        &text,
        &[
            "You are O",
            "no move to take back",
            "Moves: f8 a15 g8 c15 h6 e15 h7\n",
            "Saved as game-1.sgf",
        ],
    );

    let text = lab.typing(
        "play rules:first --position game-1.sgf --as x --log log.csv",
        "h8\nresign\nsave\nn\n",
    );
    assert_says(
        &text,
        &[
            "# is forbidden to you: h8.",
            "makes a double three",
            "You resign",
            "Saved as game-2.sgf",
        ],
    );
    assert_eq!(lab.json("review game-1.sgf --budget 0")["unfinished"], 1);
    assert_says(
        &lab.run("review game-2.sgf --game 1 --budget 0"),
        &["human (X) against rules:first (O)", "O wins by resignation"],
    );
    assert_eq!(lab.json("review log.csv --budget 0")["o_wins"], 1);

    lab.typing("play a]b=rules:first --board connect-four", "4\nsave\nq\n");
    let summary = lab.json("review game-3.sgf --budget 0");
    assert_eq!(
        (&summary["board"], &summary["players"][0]["player"]),
        (&"7x6k4-gravity".into(), &"a]b".into())
    );
    lab.ends("play --position h8", 2, &["is --board right?"]);
}
