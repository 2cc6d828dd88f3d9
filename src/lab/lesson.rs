//! How to beat a student's player: every position that can come up if its opponent plays the best response.

use indexmap::IndexSet;
use serde_json::{Value, json};

use crate::game::{Mark, Node};
use crate::judge::best_response::exploiting_moves;
use crate::player::PolicyTable;
use crate::report::view;

/// The start comes first. A position in which the opponent has no way to win is left without moves.
pub fn turns(policy: &PolicyTable, seat: Mark) -> Value {
    let graph = policy.graph();
    let exploits = exploiting_moves(policy, seat);
    let mut reached = IndexSet::from([Node::START]);
    let mut turns = Vec::new();
    while let Some(&node) = reached.get_index(turns.len()) {
        let chance = |cell| match graph.turn(node) == seat {
            true => policy.at(node).probability(cell),
            false => f64::from(exploits[node.index()] == Some(cell)),
        };
        let possible = graph.moves(node).filter(|&(cell, _)| chance(cell) > 0.0);
        let moves = possible.map(|(cell, child)| {
            json!({ "cell": cell.index(), "chance": chance(cell), "next": reached.insert_full(child).0 })
        });
        let moves: Value = moves.collect();
        turns.push(json!({ "position": view::position(&graph.position(node)), "moves": moves }));
    }
    turns.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Board, Graph};
    use crate::judge::best_response::worst_case_loss;
    use crate::spec;

    #[test]
    fn following_a_lesson_delivers_the_worst_case_loss() {
        fn losses(turns: &Value, place: u64, ending: &str) -> f64 {
            let turn = &turns[place as usize];
            let after = |one: &Value| {
                one["chance"].as_f64().unwrap()
                    * losses(turns, one["next"].as_u64().unwrap(), ending)
            };
            f64::from(turn["position"]["ending"] == ending)
                + turn["moves"].as_array().unwrap().iter().map(after).sum::<f64>()
        }
        let board = Board::default();
        for name in ["random", "corners", "rules:win,block"] {
            let policy = spec::policy(name, board).unwrap();
            let table = PolicyTable::of(policy.as_ref(), Graph::of(board).unwrap()).unwrap();
            for seat in Mark::BOTH {
                let delivered = losses(&turns(&table, seat), 0, &format!("{} wins", seat.other()));
                assert!(
                    (delivered - worst_case_loss(&table, seat)).abs() < 1e-12,
                    "{name} as {seat}"
                );
            }
        }
    }
}
