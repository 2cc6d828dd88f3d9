//! `python:` players: students' files as they are handed in.

use serde_json::{Value, json};

use crate::lab::{Lab, assert_says};

/// The strategy of every sound submission: win, else block, else the first free cell.
const STRATEGY: &str = "
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
def pick(cells, own, other, blank):
    free = [cell for cell in range(9) if cells[cell] == blank]
    for mark in own, other:
        for cell in free:
            if any(cell in line and sum(cells[c] == mark for c in line) == 2 for line in LINES):
                return cell
    return free[0]
";

const TEN: &str = "def getComputerMove(board, letter):
    return pick(board[1:], letter, 'O' if letter == 'X' else 'X', ' ') + 1";

const ROWS: &str = "def minimax(board):
    cells = sum(board, [])
    marks = 'XO' if cells.count('X') == cells.count('O') else 'OX'
    return divmod(pick(cells, *marks, None), 3)";

fn class(files: &[(&str, &str)]) -> Lab {
    let lab = Lab::new();
    for (name, code) in files {
        lab.write(&format!("class/{name}"), format!("{STRATEGY}{code}\n"));
    }
    lab
}

#[test]
fn one_strategy_gets_one_mark_in_every_form() {
    let lab = class(&[
        ("ten.py", TEN),
        ("rows.py", ROWS),
        (
            "nine.py",
            "def ai(mark, board):\n    return pick(board, mark, -mark, 0) if abs(mark) == 1 else None",
        ),
        (
            "text.py",
            "def best(board, me, you):\n    return str(pick(board.lower(), me.lower(), you.lower(), '.') + 1)",
        ),
        (
            "pair.py",
            "def choose(b, m):\n    c = pick(sum(b, []), m, {'x': 'o', 'o': 'x'}[m], '-')\n    return 0.5, [c % 3 + 1, c // 3 + 1]",
        ),
        (
            "noisy.py",
            &format!(
                "import time\n{}\nwhile input('Again?') != 'no':\n    print('Thinking')",
                TEN.replace("    return", "    print(5); time.sleep(60); input()\n    return")
            ),
        ),
    ]);
    let cell = |code: &str| json!({ "cell_type": "code", "source": [code] });
    let cells =
        [cell("!pip install numpy\n%time 1"), cell(STRATEGY), cell("def broken("), cell(ROWS)];
    lab.write("class/Zoë O'Neil.ipynb", json!({ "cells": cells }).to_string());
    lab.run("audit python:class --out marks");

    let rows = lab.rows("marks/audit.csv");
    let names: Vec<_> = rows.iter().map(|row| row["player"].as_str()).collect();
    assert_eq!(names, ["nine", "noisy", "pair", "rows", "ten", "text", "Zoë O'Neil"]);
    for row in &rows {
        let marks = ["verdict", "missed_win", "missed_block", "no_move", "exact", "only_seat"];
        assert_eq!(marks.map(|key| &row[key]), ["beatable", "0", "0", "0", "true", ""], "{row:?}");
        assert_eq!(row["optimal_share"], rows[0]["optimal_share"], "{row:?}");
        let [median, longest] =
            ["median_seconds", "longest_seconds"].map(|key| row[key].parse::<f64>().unwrap());
        assert!(median <= longest);
    }
    let report = lab.read(&format!("marks/{}", rows[6]["file"]));
    assert_says(
        &report,
        &["`minimax`", "rows of cells", "a row and a column from 0", "cell 3 was skipped"],
    );
}

#[test]
fn a_bot_that_knows_one_seat_is_marked_in_that_seat() {
    let leaves = "def compMove():
    board[pick(list(board.values()), 'X', 'O', ' ') + 1] = 'X'
    if ' ' not in board.values(): exit()";
    let lab = class(&[
        ("o.py", "def computer(board):\n    return pick(board, 'O', 'X', ' ')"),
        ("x.py", leaves),
    ]);
    let audit = lab.json("audit python:class");
    for (report, seat, other) in [(0, "o", "as_x"), (1, "x", "as_o")] {
        let report = &audit["players"][report];
        assert_eq!(
            (&report["submission"]["only_seat"], &report[other]),
            (&seat.into(), &Value::Null)
        );
    }
    let text = lab.run("audit python:class/o.py");
    assert_says(&text, &["only how to be O", "of 2,097 positions"]);
    assert!(!text.contains("Examples of missed win") && !text.contains("As X"), "{text}");
}

#[test]
fn what_is_unclear_is_a_message_and_never_a_mark() {
    let two = "def easy_move(board):\n    return board.index(' ')\ndef hard_move(board):\n    return 8 - board[::-1].index(' ')";
    // Given numbers for marks, it would see no line and so never crash.
    let blind = ROWS.replace("    return", "    if 'X' in cells: undefined()\n    return");
    let lab = class(&[
        ("blind.py", &blind),
        ("sound.py", TEN),
        ("syntax.py", "def f(:"),
        ("two.py", two),
    ]);
    lab.write("class/empty.py", "");
    lab.ends("audit python:class --out marks", 1, &[]);
    let rows = lab.rows("marks/audit.csv");
    for (row, words) in
        [(0, "NameError"), (1, "no function"), (3, "SyntaxError"), (4, "add :FUNCTION")]
    {
        assert_eq!((&*rows[row]["verdict"], &*rows[row]["optimal_share"]), ("not marked", ""));
        assert_says(&rows[row]["error"], &[words]);
    }
    assert_eq!(rows[2]["verdict"], "beatable");
    assert_eq!(lab.run("policy python:class/two.py:easy_move"), lab.run("policy rules:first"));
    lab.ends("audit python:class/two.py:other", 1, &["no function called `other`"]);
    lab.ends("compare python:class forks", 1, &["two is left out"]);
}

#[test]
fn a_crash_comes_with_its_traceback() {
    let crash = TEN.replace("    return", "    1 / board.count('X')\n    return");
    let lab = class(&[("ann.py", &crash), ("bob.py", TEN)]);
    lab.ends("audit python:class --out marks", 1, &[]);
    let rows = lab.rows("marks/audit.csv");
    assert_eq!([&rows[0]["verdict"], &rows[0]["no_move"]], ["broken", "1"]);
    let report = lab.read(&format!("marks/{}", rows[0]["file"]));
    assert_says(&report, &["File \"ann.py\", line 11", "ZeroDivisionError", "no first move"]);
}
