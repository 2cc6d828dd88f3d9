//! Step 1: write a policy, and ask the exact judge about it.
//!
//! `cargo run --release --example 01_judge_a_policy`

use noughts::game::{Board, Mark, Position};
use noughts::{Moves, Policy};

/// Wins if it can, blocks if it must, and otherwise plays anywhere.
struct Careful;

impl Policy for Careful {
    fn moves(&self, position: &Position) -> Moves {
        let me = position.turn();
        let urgent = [position.winning_cells(me), position.winning_cells(me.other())];
        let cells = urgent.into_iter().find(|cells| !cells.is_empty());
        Moves::uniform(cells.unwrap_or(position.legal()))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::default();
    let audit = noughts::audit(&Careful, board)?;
    println!("Optimal in {} of {} positions.", audit.optimal, audit.positions);

    println!("A game that it can lose as O, with the result under best play after each move:");
    let mut position = Position::new(board);
    for &cell in audit.seat(Mark::O).losing_line.iter().flatten() {
        position = position.try_play(cell)?;
        println!("  {position}  {}", noughts::solve(&position)?);
    }

    // Every result can be serialised.
    let forks = noughts::policy("forks", board)?;
    let chances = noughts::matchup(&Careful, forks.as_ref(), board)?;
    println!("As X against forks: {}", serde_json::to_string(&chances)?);
    Ok(())
}
