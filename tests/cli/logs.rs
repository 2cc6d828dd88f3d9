//! `review`, on our logs and on other people's.

use serde_json::{Value, json};

use crate::lab::{Lab, assert_says, project};

/// An X win, an O win, a draw and an unfinished game.
const GAMES: [&[u8]; 4] =
    [&[1, 4, 2, 5, 3], &[1, 5, 2, 3, 9, 7], &[5, 1, 9, 3, 2, 8, 4, 6, 7], &[5, 1, 9]];

fn joined(moves: &[u8], first_cell: u8, separator: &str) -> String {
    moves.iter().map(|cell| (cell - 1 + first_cell).to_string()).collect::<Vec<_>>().join(separator)
}

fn layouts() -> Vec<String> {
    let file = |header: &str, row: &dyn Fn(usize, &[u8]) -> String| {
        let rows: String =
            GAMES.iter().zip(1..).map(|(moves, number)| row(number, moves)).collect();
        format!("{header}\n{rows}")
    };
    let wide = |first_cell, padding: &'static str| {
        move |_, moves: &[u8]| {
            format!("{}{},1\n", joined(moves, first_cell, ","), padding.repeat(9 - moves.len()))
        }
    };
    let long = |number, moves: &[u8]| {
        moves.iter().zip(1..).map(|(cell, ply)| format!("{number},{ply},{cell}\n")).collect()
    };
    vec![
        file("game,x,o,moves,result", &|number, moves| {
            format!("{number},a,b,{},draw\n", joined(moves, 1, " "))
        }),
        file("1,2,3,4,5,6,7,8,9,Winner", &wide(1, ",")),
        file("1,2,3,4,5,6,7,8,9,Winner", &wide(1, ",0")),
        file("1.0,2.0,3.0,4.0,5.0,6.0,7.0,8.0,9.0", &|_, moves| {
            joined(moves, 1, ".0,") + &",".repeat(9 - moves.len()) + "\n"
        }),
        file("MOVE1,MOVE2,MOVE3,MOVE4,MOVE5,MOVE6,MOVE7,MOVE8,MOVE9,CLASS", &wide(0, ",?")),
        file("game_id,move_id,move", &long),
    ]
}

pub fn counts(review: &Value) -> Value {
    ["games", "x_wins", "o_wins", "draws", "unfinished", "invalid"]
        .map(|key| review[key].clone())
        .into()
}

#[test]
fn every_layout_reads_alike_however_it_was_saved() {
    let lab = Lab::new();
    for clean in layouts() {
        let utf16: Vec<u8> =
            format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            clean.replace(',', ";"),
            clean.replace(',', "\t"),
            clean.replace('\n', "\r"),
            format!("Results, moves, and winners\n\n{clean}# checked, by Ann\n"),
            clean.replace('\n', ",note\n\n"),
            format!("\u{feff}{}", clean.replace('\n', "\r\n")),
            format!("Class 7b, spring 2026\n,,\n{}", clean.trim_end().to_uppercase()),
        ];
        for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            lab.write("log.csv", &saved);
            let review = lab.json("review log.csv");
            assert_eq!(
                counts(&review),
                json!([4, 1, 1, 1, 1, 0]),
                "{}",
                String::from_utf8_lossy(&saved)
            );
            assert_eq!(review["mistakes"]["missed_block"], 1);
        }
    }
}

#[test]
fn illegal_games_are_counted_and_reported_by_line() {
    let lab = Lab::new();
    lab.write("log.csv", "Title\r\ngame,x,o,moves,result\r\n\r\n1,a,b,5 5,x\r\n2,a,b,1 4 2 5 3 6,x\r\n3,a,b,10,x\r\n4,a,b,5 five,x\r\n5,a,b,5,\r\n");
    assert_eq!(counts(&lab.json("review log.csv --board 3x3")), json!([5, 0, 0, 0, 1, 4]));
    let reasons = [
        "line 4: move 2: cell 5 is taken",
        "line 5: move 6: the game was already over",
        "line 6: move 1: `10` is no cell on 3x3",
        "line 7: move 2: `five`",
    ];
    lab.ends("review log.csv --board 3x3", 0, &reasons);
    lab.ends("train --learner qtable --from log.csv --plots false", 0, &reasons);
}

#[test]
fn a_flag_is_asked_for_only_when_the_file_cannot_tell() {
    let lab = Lab::new();
    let ambiguous = format!("m1,m2,m3,m4,m5\n{}", "1,4,2\n".repeat(3000));
    lab.write("log.csv", &ambiguous);
    lab.ends("review log.csv", 2, &["--first-cell"]);
    assert_eq!(lab.json("review log.csv --first-cell 1")["openings"][0]["cell"], 1);
    lab.write("log.csv", ambiguous + "4,8,0\n");
    assert_eq!(lab.json("review log.csv")["openings"][0]["cell"], 2);

    lab.write("log.csv", "plan,real,who\n1 4 2 5 3,1 5 2 3 9 7,o\n");
    lab.ends("review log.csv", 2, &["two ways", "`plan`", "`real`", "--moves-column"]);
    assert_eq!(lab.json("review log.csv --moves-column plan")["x_wins"], 1);
    assert_eq!(lab.json("review log.csv --moves-column 1 --mark-column Who")["o_wins"], 1);
    lab.ends(
        "review log.csv --moves-column moves",
        2,
        &["lacks a column", "`plan`, `real`, `who`"],
    );
    lab.run("train --from log.csv --moves-column real --plots false");
}

#[test]
fn a_file_that_cannot_be_read_safely_is_refused() {
    let lab = Lab::new();
    for (text, words) in [
        (String::new(), "no row of moves"),
        ("15,1,9\n1,22,3\n4,5,61\n".to_owned(), "no column replays as moves"),
        ("moves,note\n5 9,\"open\n1 2,x\n".to_owned(), "line 2 has a quote"),
        (format!("moves\n{}", "5 ".repeat(1 << 20)), "limit of 1 MB"),
    ] {
        lab.write("log.csv", text);
        lab.ends("review log.csv", 1, &["log.csv", words]);
    }
}

#[test]
fn rows_of_a_game_may_be_shuffled_but_not_scattered() {
    let lab = Lab::new();
    lab.write("log.csv", "game_id,move_id,move\n7,2,1\n7,1,5\n7,3,9\n");
    assert_eq!(lab.json("review log.csv --game 7")["moves"], json!([5, 1, 9]));
    lab.write("log.csv", "game_id,move_id,move\n1,1,5\n2,1,9\n1,2,1\n2,2,3\n");
    lab.ends("review log.csv", 0, &["line 4", "rows together"]);
}

#[test]
fn a_replay_comments_on_each_mistake() {
    let lab = Lab::new();
    lab.write("log.csv", "game,x,o,moves,result\n12,Ann,Bo,1 5 9 3 7 4 8,x\n");
    let replay = lab.run("review log.csv --game 12");
    assert_says(
        &replay,
        &[
            "Ann (X) against Bo (O)",
            "Move 4, O plays 3: allowed fork, turning a draw into a loss; 2, 4, 6 or 8",
        ],
    );
    assert_eq!(lab.json("review log.csv")["players"][1]["mistakes"]["allowed_fork"], 1);
    lab.ends("review log.csv --game 1", 2, &["no game 1"]);
}

#[test]
fn look_alike_layouts_are_not_misread() {
    let lab = Lab::new();
    for (text, expected) in [
        ("game_id,move_id,move,moves\n1,1,5,2\n1,2,9,2\n", [1, 0, 0, 0, 1, 0]),
        ("game,moves\n#REF!,5 9\n#2,5 9\n", [1, 0, 0, 0, 1, 0]),
        ("game,turn,move\n1,X,5\n1,O,9\n", [1, 0, 0, 0, 1, 0]),
        ("game,move\n1,9\n1,5\n2,1\n1,2\n", [3, 0, 0, 0, 2, 1]),
        ("Class 7B,12,3,2024\nmoves\n5 9\n", [1, 0, 0, 0, 1, 0]),
        ("game,x,o,moves,result\n1,a,b,1,4,2,5,3,x\n", [1, 0, 0, 0, 0, 1]),
        ("game,x,o,moves,result\n1,a,b,0 3 1 4 2,x\n2,a,b,4 0,\n", [2, 1, 0, 0, 1, 0]),
        ("1,2,3,4,5,6,7,8,9,Winner\n1,2,3,4,5,6,7,8,9,win\n1,2,9,,,,,,,\n", [2, 0, 0, 0, 1, 1]),
    ] {
        lab.write("log.csv", text);
        assert_eq!(counts(&lab.json("review log.csv --board 3x3")), json!(expected), "{text}");
    }
    lab.write("log.csv", "game,x,o,moves\n1,\"Ann,b,5\n2,a,b,9\n3,\"Bo,b,1\n");
    lab.ends("review log.csv", 1, &["line 2 has a quote"]);
}

pub fn lab_with_logs() -> Lab {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/logs"));
    lab
}

#[test]
fn published_forms_give_the_totals_of_an_independent_replay() {
    let lab = lab_with_logs();
    for (file, [x_wins, draws, o_wins], how) in [
        ("o-first.csv", [3, 0, 3], "marks in `mark`"),
        ("coords-in-a-field.csv", [3, 1, 1], "row and column from 0"),
        ("coords-pair-list.csv", [4, 1, 1], "row and column from 0"),
        ("coords-in-columns.csv", [4, 0, 1], "in `row` and `col`"),
        ("other-column-name.csv", [1, 1, 4], "in `move_history`"),
        ("no-header.csv", [3, 1, 1], "no header"),
        ("json-log.json", [3, 0, 1], "JSON"),
        ("names-dropped.csv", [3, 1, 0], "cells from 1"),
        ("comments.csv", [1, 0, 1], "CSV"),
        ("board-row-as-header.csv", [6, 0, 0], "in `pick`"),
        ("winner-as-opener-a.csv", [5, 7, 0], "CSV"),
        ("winner-as-opener-b.csv", [4, 11, 5], "column 1 to column 9"),
        ("rejected-attempts-b.json", [1, 0, 0], "`accepted` rejects"),
        ("list-per-side-a.csv", [8, 2, 2], "CSV"),
        ("pair-per-row-a.csv", [8, 1, 3], "CSV"),
        ("comment-before.json", [1, 0, 1], "JSON"),
        ("rejected-attempts-a.csv", [4, 1, 3], "passing over the attempts that `status` rejects"),
        ("named-moves-a.csv", [4, 1, 3], "CSV"),
        ("mover-outcome-a.csv", [9, 0, 1], "CSV"),
    ] {
        let expected = json!([x_wins + draws + o_wins, x_wins, o_wins, draws, 0, 0]);
        assert_eq!(counts(&lab.json(&format!("review {file}"))), expected, "{file}");
        let messages = lab.messages(&format!("review {file}"));
        assert!(messages.lines().count() == 1 && messages.contains(how), "{messages}");
    }
    assert_eq!(counts(&lab.json("review abandoned-game-a.csv")), json!([14, 5, 6, 2, 1, 0]));
    assert_eq!(lab.json("review winner-as-opener-a.csv")["opened_by_o"], 0);
    assert_eq!(lab.json("review names-dropped.csv")["players"][0]["player"], "40");
    assert_eq!(lab.json("review comments.csv --game 3")["x"], "rules:win,block");
    let opened_by_o = lab.run("review o-first.csv --game 3");
    assert_says(&opened_by_o, &["1. O 4", "2. X 2", "X wins", "Move 7, O plays 6: missed win"]);
}

#[test]
fn what_is_no_log_is_called_what_it_is_and_teaches_nothing() {
    let lab = lab_with_logs();
    lab.write("ours.csv", "game,x,o,moves,result\n1,a,b,5,x\n2,a,b,9,draw\n");
    lab.write("free.csv", "board,moves\nxo.......,3 4 5 6\nxox......,4 5 6\nx........,5 7 9\n");
    for (file, words) in [
        ("moves-is-a-count.csv", ["`moves` seems to be a count", "`played_on`, `level`"]),
        ("ours.csv", ["`moves` seems to be a count", "`result`"]),
        ("results-only.csv", ["a list of results", "`won_by`, `plies`, `mode`"]),
        ("cells-as-moves.csv", ["a table of boards", "`c1`"]),
        ("best-move-table.csv", ["a table of boards", "`best`"]),
        ("header-misquoted-a.csv", ["a table of boards", "Its columns are `"]),
        ("free.csv", ["a table of boards", "`board`"]),
    ] {
        lab.ends(&format!("review {file}"), 1, &words);
        lab.ends(&format!("train --from {file}"), 1, &words);
    }
    assert!(!lab.path("runs").exists());
}

#[test]
fn who_opened_is_honoured_and_a_winner_column_is_checked() {
    let lab = Lab::new();
    let rows = "Ann,Bo,1 4 2 5 3,O,Bo\nAnn,Bo,1 4 2 5 3,X,Ann\nAnn,Bo,1 5 2 3 9 7,O,Ann\n";
    for header in ["black,white,moves,first_player,winner", "black,white,moves,coin,winner"] {
        lab.write("log.csv", format!("{header}\n{rows}"));
        assert_eq!(counts(&lab.json("review log.csv")), json!([3, 2, 1, 0, 0, 0]), "{header}");
        assert!(!lab.messages("review log.csv").contains("warning"));
    }
    lab.write("log.csv", "moves\nO1 X4 O2 X5 O3\nX1 X4\n");
    assert_eq!(counts(&lab.json("review log.csv")), json!([2, 0, 1, 0, 0, 1]));
    lab.write("log.csv", "moves,winner\n1 4 2 5 3,X\n1 4 2 5 3,O\n5 9,O\n");
    lab.ends(
        "review log.csv",
        0,
        &["`winner` disagrees with the moves of 1 finished game, first at line 3"],
    );
}

#[test]
fn unfinished_games_need_their_column_named_and_errors_are_few_and_count_from_1() {
    let lab = Lab::new();
    lab.write("log.csv", "user,clicks\nann,5 1 9\nbo,9 3 2 7\nann,2 9 4\nbo,7 5 3 1\ncy,8 6 1\n");
    lab.ends("review log.csv", 2, &["do not end by the rules", "--moves-column"]);
    assert_eq!(
        counts(&lab.json("review log.csv --moves-column clicks")),
        json!([5, 0, 0, 0, 5, 0])
    );
    lab.write("log.csv", format!("moves\n{}{}", "0 3 1 4 2\n".repeat(999), "4 4\n".repeat(50)));
    let messages = lab.messages("review log.csv");
    assert_says(&messages, &["shown here from 1", "cell 5 is taken", "and 40 more"]);
    assert_eq!(messages.lines().count(), 12);
}

#[test]
fn a_name_is_one_player_however_it_is_encoded() {
    let lab = Lab::new();
    let log = |names: [&[u8]; 2]| {
        let filler = "1,b,b,5 9,\n".repeat(9000);
        [
            b"game,x,o,moves,result\n",
            filler.as_bytes(),
            b"2,",
            names[0],
            b",b,5 9,\n3,",
            names[1],
            b",b,5 9,\n",
        ]
        .concat()
    };
    for names in [["Andr\u{e9}".as_bytes(), "Andre\u{301}".as_bytes()], [b"Andr\xe9".as_slice(); 2]]
    {
        lab.write("log.csv", log(names));
        let first = &lab.json("review log.csv")["players"][0];
        assert_eq!((&first["player"], &first["games"]), (&json!("André"), &json!(2)));
    }
}

#[test]
fn a_large_boards_replay_says_what_is_not_proven() {
    let lab = Lab::new();
    lab.write("log.csv", "moves\nc3 d4 c4\n");
    let replay = lab.run("review log.csv --board 9x9k6 --game 1 --budget 0");
    assert_says(&replay, &["Not proven either way within the budget: 3 of 3 moves"]);
}

#[test]
fn a_reading_that_leaves_something_unexplained_is_refused() {
    let lab = Lab::new();
    let x_wins = ["1 4 2 5 3", "1 2 5 3 9", "7 1 8 2 9", "3 1 5 2 7"];
    let rows = |more: &str| x_wins.map(|moves| format!("{moves},{more}\n")).concat();
    for (text, words) in [
        (format!("moves,winner\n{}", rows("draw")), "`winner` disagrees with the moves in 4"),
        (format!("moves,final\n{}", rows("xoxxoooxx")), "do not lead to the board"),
        (format!("moves,return_match\n{}", rows("1 5 2 3 9 7")), "moves in `return_match` too"),
    ] {
        lab.write("log.csv", text);
        lab.ends("review log.csv", 2, &[words, "--moves-column"]);
        assert_eq!(lab.json("review log.csv --moves-column moves")["x_wins"], 4);
    }
}

#[test]
fn json_is_json_whatever_stands_around_it() {
    let lab = Lab::new();
    let games = "[\n{\"moves\": [1, 4, 2, 5, 3]},\n{\"moves\": [1, 5, 2, 3, 9, 7]}\n]";
    for text in [
        format!("```json\n{games}\n```\n"),
        format!("// games\n{games}"),
        format!("Our games\n\n{games}"),
    ] {
        lab.write("log.txt", &text);
        assert_eq!(counts(&lab.json("review log.txt")), json!([2, 1, 1, 0, 0, 0]), "{text}");
    }
}

#[test]
fn our_own_logs_are_read_on_their_own_board() {
    let lab = Lab::new();
    lab.run("train --board 4x3 --games 20 --out run --plots false");
    lab.write("copy.csv", lab.bytes("run/games.csv"));
    let totals = counts(&lab.json("review run"));
    assert_eq!((&totals[0], &totals[4], &totals[5]), (&json!(20), &json!(0), &json!(0)));
    assert_eq!(counts(&lab.json("review copy.csv")), totals);
    lab.ends("review copy.csv --board 3x3", 1, &["played on 4x3"]);
    lab.run("train --from copy.csv --out pupil --plots false");
    assert_says(&lab.read("pupil/config.toml"), &["4x3"]);
}

fn totals(lab: &Lab, call: &str) -> [u64; 4] {
    let found = lab.json(&format!("review {call} --budget 0"));
    ["x_wins", "draws", "o_wins", "invalid"].map(|key| found[key].as_u64().unwrap())
}

#[test]
fn attempts_padding_and_half_logged_games_do_not_change_the_totals() {
    let lab = lab_with_logs();
    assert_eq!(totals(&lab, "numbered-attempts.csv"), [3, 3, 6, 0]);
    assert_eq!(totals(&lab, "half-logged.csv"), [51, 8, 24, 7]);
    assert_eq!(totals(&lab, "padded-zeros.csv"), [5, 12, 3, 0]);
    assert_eq!(totals(&lab, "pair-rows.csv --board 8x8k5"), [8, 0, 7, 0]);
    assert_eq!(lab.json("review pair-rows.csv --board 8x8k5 --budget 0")["opened_by_o"], 0);
    lab.ends("review scored-positions.txt --board connect-four", 1, &["with their scores"]);
}

#[test]
fn many_illegal_games_are_a_refusal_even_beyond_the_first_rows() {
    let lab = Lab::new();
    lab.write("log.csv", format!("moves\n{}{}", "1 4 2 5 3\n".repeat(2500), "1 1 2\n".repeat(500)));
    let stated = "--layout list,cells --moves-column moves --first-cell 1";
    for call in ["review log.csv", "review log.csv --moves-column moves"] {
        let refusal = lab.command(call).output().unwrap();
        let refusal = String::from_utf8(refusal.stderr).unwrap().replace('\'', "");
        assert_says(&refusal, &["500 of its 3,000 games would be illegal", "line 2502", stated]);
    }
    assert_eq!(totals(&lab, &format!("log.csv {stated}")), [2500, 0, 0, 500]);
    lab.ends("review log.csv --layout list,wide", 2, &["`wide` does not fit", "long|replies"]);
}

#[test]
fn boards_that_the_moves_do_not_lead_to_are_a_refusal() {
    let lab = Lab::new();
    lab.write("log.csv", format!("moves,board\n{}", "1 4 2 5 3,xxxoo....\n".repeat(5)));
    assert_eq!(totals(&lab, "log.csv"), [5, 0, 0, 0]);
    lab.write("log.csv", format!("moves,board\n{}", "1 4 2 5 3,x.o.x.o.x\n".repeat(5)));
    lab.ends("review log.csv", 2, &["do not lead to the board", "5 of its 5 games"]);
}

#[test]
fn a_layout_that_nothing_shows_can_be_stated() {
    let lab = Lab::new();
    lab.write("log.csv", "n,a,b\n1,1,0\n2,0,1\n1,2,0\n2,1,1\n");
    let stated = "log.csv --layout long,counter,column-row --moves-column a,b --game-column n";
    let game = lab.json(&format!("review {stated} --first-cell 0 --game 2"));
    assert_eq!(game["moves"], json!([3, 5]));
}

#[test]
fn results_that_agree_only_if_o_opens_are_refused_with_that_on_offer() {
    let lab = Lab::new();
    lab.write("log.csv", format!("moves,winner\n{}1 5 2 3 9 7,X\n", "1 4 2 5 3,O\n".repeat(4)));
    lab.ends("review log.csv", 2, &["nothing says that O opens", "list,cells,o-opens"]);
    assert_eq!(totals(&lab, "log.csv --layout list,cells,o-opens"), [1, 0, 4, 0]);
}
