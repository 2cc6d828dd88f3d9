//! Tables from elsewhere as players.

use serde_json::{Value, json};

use crate::lab::Lab;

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
