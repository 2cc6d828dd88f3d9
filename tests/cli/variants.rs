//! Misère and gravity, through every command.

use serde_json::{Value, json};

use crate::lab::{Lab, PYTHON, assert_says};

const C4: &str = "--board connect-four";

fn kinds(audit: &Value) -> Vec<&str> {
    let made = audit["mistakes"].as_array().unwrap().iter().filter(|all| all["count"] != 0);
    made.map(|all| all["kind"].as_str().unwrap()).collect()
}

#[test]
fn the_exact_figures_are_the_known_ones() {
    let lab = Lab::new();
    for (board, positions, optimal, value) in [
        ("3x3-misere", 4_520, 1_851, "draw"),
        ("4x3-misere", 79_563, 29_133, "o"),
        ("3x3-gravity", 505, 293, "draw"),
        ("4x3-gravity", 4_631, 2_272, "x"),
        ("4x4-gravity", 134_289, 78_783, "draw"),
    ] {
        let audit = lab.json(&format!("audit random --board {board}"));
        assert_eq!([&audit["positions"], &audit["optimal"]], [positions, optimal], "{board}");
        assert_eq!(lab.json(&format!("explain '' --board {board}"))["best_play"], value, "{board}");
    }
    let opening = lab.json("explain '' perfect --board 3x3-misere");
    assert_eq!(opening["players"][0]["moves"], json!({ "5": 1.0 }));
}

#[test]
fn mistakes_have_names_that_are_true_under_the_rule() {
    let lab = Lab::new();
    assert_eq!(kinds(&lab.json("audit corners --board 3x3-misere")), ["completed_line", "other"]);
    assert_eq!(kinds(&lab.json("audit rules:avoid --board 3x3-misere")), ["other"]);
    assert!(kinds(&lab.json("audit rules:win,block --board 4x4-gravity")).contains(&"offered_win"));
    assert!(
        !kinds(&lab.json("audit rules:win,block,safe --board 4x4-gravity"))
            .contains(&"offered_win")
    );
    lab.run("audit corners rules:avoid --board 3x3-misere --out marks");
    let rows = lab.rows("marks/audit.csv");
    assert!(
        rows[0]["completed_line"] != "0"
            && rows[1]["completed_line"] == "0"
            && rows[0]["exact"] == "true"
    );
}

#[test]
fn the_centre_and_then_the_mirror_never_loses_misere_as_x() {
    let audit = Lab::new().json("audit rules:centre,mirror --board 3x3-misere");
    assert_eq!(audit["as_x"]["worst_case_loss"], 0.0);
}

#[test]
fn every_learner_learns_under_both_rules() {
    let lab = Lab::new();
    let learners = [
        "qtable",
        "mlp",
        "zero",
        "q-learning",
        "sarsa",
        "monte-carlo",
        "td",
        "menace",
        "dqn",
        "reinforce",
    ];
    for (board, learner) in
        ["3x3-misere", "3x3-gravity"].iter().flat_map(|board| learners.map(|one| (board, one)))
    {
        let out = format!("{board}-{learner}");
        let games = if learner == "zero" { 300 } else { 3000 };
        let opponent = if learner == "zero" { "self" } else { "random" };
        lab.run(&format!("train --board {board} --learner {learner} --games {games} --opponent {opponent} --plots false --out {out}"));
        let edge = |player: &str| {
            let matches =
                lab.json(&format!("compare {player} rival=random --board {board} --no-mirror"));
            let score =
                |pair: &Value| pair["x_wins"].as_f64().unwrap() - pair["o_wins"].as_f64().unwrap();
            score(&matches["matches"][0]) - score(&matches["matches"][1])
        };
        assert!(edge(&out) > 0.3, "{out}: {}", edge(&out));
    }
}

#[test]
fn the_table_becomes_flawless_and_keeps_to_its_rule() {
    let lab = Lab::new();
    lab.run("train --board 3x3-misere --learner qtable --opponent self --games 1000 --out table");
    assert_eq!(lab.json("audit table")["flawless"], true);
    assert_says(&lab.read("table/index.html"), &["in a row loses"]);
    lab.ends("audit table --board 3x3", 2, &["is for 3x3-misere, not 3x3"]);
    lab.ends("play mlp --board 3x3-misere", 2, &["is for 3x3, not 3x3-misere"]);
    lab.ends("play zero --board 6x6k4-misere", 2, &["gomoku with 4 in a row"]);
    lab.ends("play gomocup:engine --board 15x15-gravity", 2, &["engines play five in a row"]);
    lab.run(
        "train --board 5x5k4 --games 1 --plots false --eval-games 1 --rival random --out plain",
    );
    lab.ends(
        "play plain --board 5x5k4-misere",
        2,
        &["is for gomoku with 4 in a row, not 5x5k4-misere"],
    );
    lab.ends(&format!("train {C4} --inputs patterns"), 2, &["under gravity"]);
}

#[test]
fn a_distilled_card_and_a_policy_keep_the_rule() {
    let lab = Lab::new();
    lab.run("distil perfect --board 4x3-gravity --out card.toml");
    assert_eq!(lab.json("audit card.toml")["unbeatable"], true);
    lab.write("perfect.csv", lab.run("policy perfect --board 4x3-gravity"));
    assert_eq!(lab.json("diff perfect.csv perfect --board 4x3-gravity")["different"], 0);
}

#[test]
fn a_table_may_have_a_value_for_each_column() {
    let lab = Lab::new();
    let policy = lab.run("policy random --board 4x3-gravity");
    let positions = policy.lines().skip(1).map(|line| line.split(',').next().unwrap());
    lab.write(
        "wide.csv",
        positions.map(|position| format!("{position},0.4,0.3,0.2,0.1\n")).collect::<String>(),
    );
    let explained =
        lab.json("explain 1112 greedy:wide.csv:opens=x,values=mover --board 4x3-gravity");
    assert_eq!(explained["players"][0]["moves"], json!({ "6": 1.0 }));
}

#[test]
fn people_type_columns() {
    let lab = Lab::new();
    let moves = "8\nd6\n1\n1\n1\n1\n2\n2\n2\n2\n3\n3\n3\n";
    let game = lab.typing(&format!("play rules:first {C4} --log games.csv"), moves);
    assert_says(
        &game,
        &["Type a column", "`8` is no column", "`d6` is no column", "Column 1 is full", "plays 1"],
    );
    let lost = lab.typing("play rules:first --board 3x3-misere", "7\n8\n9\n");
    assert_says(&lost, &["3 in a row loses", "rules:first wins"]);
}

#[test]
fn connect_four_has_true_values_from_the_middle_of_a_game() {
    // The values are those of the solver bitbully.
    let explained = Lab::new().json(&format!("explain 7326734212774544 random {C4} --budget 600"));
    assert_eq!(
        explained["true_values"],
        json!({"29": 1.0, "16": 0.0, "24": 1.0, "11": 1.0, "33": 0.0, "34": -1.0, "14": 1.0})
    );
}

#[test]
fn logs_of_columns_read_alike_in_every_form() {
    let games = ["4455667", "12121232", "76767656", "1122334", "17171727"];
    let lab = Lab::new();
    let spaced = |game: &str, shift: u8| {
        game.bytes().map(|digit| format!("{} ", digit - b'0' - shift)).collect::<String>()
    };
    let each = |row: &dyn Fn(usize, &str) -> String| {
        games.iter().enumerate().map(|(id, game)| row(id, game)).collect::<String>()
    };
    for text in [
        each(&|_, game| format!("{game}\n")),
        "id,moves\n".to_owned() + &each(&|id, game| format!("{id},{}\n", spaced(game, 0))),
        "id;moves\n".to_owned() + &each(&|id, game| format!("{id};{}\n", spaced(game, 1))),
        "game,column\n".to_owned()
            + &each(&|id, game| game.chars().map(|column| format!("{id},{column}\n")).collect()),
    ] {
        lab.write("log.csv", &text);
        let review = lab.json(&format!("review log.csv {C4} --budget 0.01"));
        assert_eq!([&review["games"], &review["x_wins"], &review["o_wins"]], [5, 2, 3], "{text}");
    }
}

#[test]
fn a_program_may_answer_with_a_column() {
    let lab = Lab::new();
    lab.write(
        "bot.py",
        "import sys\nfor line in sys.stdin:\n    print(line.index('.') + 1, flush=True)\n",
    );
    let explained = lab.json(&format!("explain 1111112 'cmd:{PYTHON} bot.py' {C4} --budget 0.01"));
    assert_eq!(explained["players"][0]["moves"], json!({ "30": 1.0 }));
}

/// Wins, else blocks, else takes the first column, on rows that are listed from the top.
const DROPPER: &str = "
def pick(rows, own, other):
    def has_line(mark):
        return any(all(0 <= r + i * dr < 3 and 0 <= c + i * dc < 4 and rows[r + i * dr][c + i * dc] == mark for i in range(3))
                   for r in range(3) for c in range(4) for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)])
    columns = [c for c in range(4) if rows[0][c] == 0]
    for mark in own, other:
        for c in columns:
            r = max(r for r in range(3) if rows[r][c] == 0)
            rows[r][c] = mark
            wins, rows[r][c] = has_line(mark), 0
            if wins:
                return c
    return columns[0]
def best_move(board, piece):
";

#[test]
fn a_student_gets_one_mark_however_the_board_is_held() {
    let lab = Lab::new();
    for (name, line) in [
        ("down", "pick(board, piece, 3 - piece)"),
        ("up", "pick(board[::-1], piece, 3 - piece) + 1"),
        ("columns", "pick([list(row) for row in zip(*board)], piece, 3 - piece)"),
    ] {
        lab.write(&format!("class/{name}.py"), format!("{DROPPER}    return {line}\n"));
    }
    lab.run("audit python:class --board 4x3-gravity --out marks");
    let rows = lab.rows("marks/audit.csv");
    for row in &rows {
        let marks = ["missed_win", "missed_block", "no_move", "optimal_share"];
        assert_eq!(
            marks.map(|key| &row[key]),
            ["0", "0", "0", &rows[0]["optimal_share"]],
            "{row:?}"
        );
    }
}

#[test]
fn a_student_who_knows_no_renju_is_told_which_move_is_forbidden() {
    let lab = Lab::new();
    lab.write("first.py", "def move(board):\n    return board.index(' ')\n");
    lab.ends("explain 2,5,4,9 python:first.py --board 3x3-renju", 1, &["1 is forbidden"]);
}
