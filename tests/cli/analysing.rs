//! Looking into a game that was played: in `play`, `explain` and `review`.

use crate::lab::{Lab, assert_says};

/// X could have won with move 5, and loses at once.
fn lab_with_a_lost_game() -> (Lab, String) {
    let lab = Lab::new();
    let output = lab.typing("play rules:first", "5\n9\n4\nsave\nq\n");
    (lab, output)
}

#[test]
fn play_names_the_move_that_review_names() {
    let (lab, played) = lab_with_a_lost_game();
    let reviewed = lab.run("review game-1.sgf");
    let sentence = reviewed.lines().find(|line| line.starts_with("The turning point")).unwrap();
    assert_says(sentence, &["move 5, X at 4", "a win into a loss"]);
    assert_says(&played, &[sentence]);
    let summary = lab.json("review game-1.sgf");
    assert_eq!([&summary["o_wins"], &summary["game"]["turning_move"]], [1, 5]);
}

#[test]
fn a_saved_game_is_stepped_through_varied_and_played_on() {
    let (lab, _) = lab_with_a_lost_game();
    let words = "back\ngo 1\nturn\n3\n6\ngame\nplay\n3\n7\ngame\nnext\nq\n";
    let output = lab.typing("play rules:first --position game-1.sgf --log log.csv", words);
    let mut rest = output.as_str();
    for expected in [
        "After 6 of 6 moves. The game is over: O wins.",
        "After 5 of 6 moves. O played 3 (win) next.",
        "After 1 of 6 moves. O played 1 (draw) next.",
        "After 4 of 6 moves. The turning point was move 5",
        "A variation from move 5. O to move.",
        "A variation from move 5. X to move.",
        "After 4 of 6 moves.",
        "You win!",
        "After 4 of 6 moves.",
        "After 5 of 6 moves.",
    ] {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("no `{expected}` in {rest}")).1;
    }
    assert_eq!(lab.rows("log.csv").len(), 1, "a variation is no game");
}

#[test]
fn an_opened_game_keeps_its_players_and_can_be_saved_again() {
    let lab = Lab::new();
    lab.typing("play --position 5,1,9,2,4,3", "go 2\nplay\n7\ngame\ndone\nsave\nq\n");
    assert_eq!(
        lab.json("review game-1.sgf")["game"]["moves"],
        serde_json::json!([5, 1, 9, 2, 4, 3])
    );
    lab.typing("play easy --as o --seed 1", "resign\nsave\nq\n");
    assert_says(
        &lab.typing("play game-2.sgf", "done\n"),
        &["You are O against easy", "That game is over: X wins."],
    );
    lab.write("theirs.sgf", "(;GM[4]SZ[3]PB[Ann]PW[Bo]RE[B+R];B[bb])");
    lab.typing("play theirs.sgf", "save\nq\n");
    assert_says(&lab.read("game-3.sgf"), &["PB[Ann]", "PW[Bo]"]);
}

#[test]
fn explain_takes_a_record_and_a_move() {
    let (lab, _) = lab_with_a_lost_game();
    let found = lab.json("explain game-1.sgf 5 forks");
    assert_eq!(found["true_values"], lab.json("explain '5 1 9 2' forks")["true_values"]);
    assert_eq!(found["played"], 4);
    assert_eq!(lab.json("explain game-1.sgf")["result"], "o");
    lab.ends("explain game-1.sgf 7", 2, &["has 6 moves, so no move 7"]);

    lab.write("two.csv", "game,moves\n1,1 2 3\n2,5 9\n");
    assert_eq!(lab.json("explain two.csv 2 --game 2")["played"], 9);
    lab.write("units.csv", "game,x,o,moves,result\n-,-,-,,-\n1,a,b,1 5 2 3 4 7,o\n");
    assert_eq!(lab.json("explain units.csv 2")["played"], 5);
}

#[test]
fn every_column_gets_a_value() {
    let lab = Lab::new();
    let call = "explain 4 random --board connect-four --budget 0.01";
    let found = lab.json(call);
    let count = |key: &str| found[key].as_object().unwrap().len();
    assert_eq!(count("proven_values") + count("estimates"), 7);
    assert_says(&lab.run(call), &["estimated chance", "The best moves seem to be"]);
}
