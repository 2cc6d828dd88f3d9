//! Tables from elsewhere as players.

use serde_json::{Value, json};

use crate::lab::{Lab, project};

fn moves(table: &str, player: &str, position: &str) -> Value {
    let lab = Lab::new();
    lab.write("table.csv", table);
    lab.json(&format!("explain {position} {player}"))["players"][0]["moves"].clone()
}

#[test]
fn a_partial_table_of_moves_plays_any_free_cell_elsewhere_and_says_so() {
    let table = "Position;Move\nX________;5e+00\n1 5;c3\n1 2;\n";
    assert_eq!(moves(table, "table.csv", "x../.../..."), json!({"5": 1.0}));
    assert_eq!(moves(table, "table.csv", "x../.o./..."), json!({"9": 1.0}));
    assert_eq!(moves(table, "table.csv", "xox/xoo/.x."), json!({"7": 0.5, "9": 0.5}));
    let lab = Lab::new();
    lab.write("table.csv", table);
    lab.ends("audit table.csv", 0, &["lacks 4,518 of the 4,520 positions"]);
}

#[test]
fn moves_count_from_0_if_only_that_is_legal() {
    let table = "position,move\n.........,0\nx........,4\n";
    assert_eq!(moves(table, "table.csv", "x../.../..."), json!({"5": 1.0}));
}

#[test]
fn a_greedy_table_plays_its_best_free_cells() {
    let wide = "state,q0,q1,q2,q3,q4,q5,q6,q7,q8\nx........,0,-3,-1,-3,-1,-3,-3,-3,-2\n";
    let long = "state,action,value\nx........,3,−1\nx........,9,-2\nx........,5,-1\n";
    for table in [wide, long] {
        assert_eq!(moves(table, "greedy:table.csv", "x../.../..."), json!({"3": 0.5, "5": 0.5}));
    }
}

#[test]
fn published_tables_give_the_figure_of_an_independent_count() {
    let lab = Lab::new();
    lab.copy_in(&project("tests/fixtures/tables"));
    for player in ["greedy:q-table-a.json", "best-move-cells-a.csv"] {
        assert_eq!(lab.json(&format!("audit {player}"))["optimal"], 1334, "{player}");
    }
    lab.ends("audit q-table-a.json", 1, &["greedy:"]);
}

#[test]
fn every_usual_form_of_a_q_table_reads_alike() {
    for table in [
        r#"{"X        ": [0, -3, -1, -3, 2, -3, -3, -3, -2]}"#,
        r#"{"(1, 0, 0, 0, 0, 0, 0, 0, 0)": {"4": 2, "8": -1}, "(0, 0, 0, 0, 0, 0, 0, 0, 0)": {"0": 1}}"#,
        r#"{"('X--------', 4)": 2, "('X--------', 8)": -1, "('---------', 0)": 1}"#,
        r#"[{"state": [1, 0, 0, 0, 0, 0, 0, 0, 0], "action": [1, 1], "q": 2},
            {"state": [0, 0, 0, 0, 0, 0, 0, 0, 0], "action": [0, 0], "q": 1}]"#,
        r#"{"[ 1.  0.  0.  0. -1.  0.  0.  0.  0.]": 0.6, "[ 1. -1.  0.  0.  0.  0.  0.  0.  0.]": 0.2}"#,
        ",0,1,2,3,4,5,6,7,8\n100000000,0,0,0,0,1,0,0,0,0\n",
        ",state,action,q\n0,X--------,4,2\n1,X--------,8,-1\n2,---------,0,1\n",
        "X--------,4,2.5\nX--------,8,-1.5\n---------,0,1.5\n",
        "1,0,0,0,0,0,0,0,0,0.0,0.1,0.1,0.1,0.9,0.1,0.1,0.1,0.1\n",
        "state,value\nX   O    ,0.6\nXO       ,0.2\n",
    ] {
        assert_eq!(moves(table, "greedy:table.csv", "x../.../..."), json!({"5": 1.0}), "{table}");
    }
}

#[test]
fn two_values_for_one_move_are_refused_with_the_column_that_tells_them_apart() {
    let lab = Lab::new();
    lab.write("table.csv", "agent,state,action,value\nann,x........,5,1\nbo,x........,5,-1\n");
    lab.ends("audit greedy:table.csv", 1, &["line 3", "another value", "`agent` tells them apart"]);
}
