//! Step 3: where exact answers end, sample games.
//!
//! `cargo run --release --example 03_sample_a_large_board`

use noughts::game::{Board, Mark};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board: Board = "6x6k4".parse()?;
    let learned = noughts::player("zero@200", board)?;
    let search = noughts::player("mcts:1000", board)?;

    let games = 40;
    let seed = 1;
    let found = noughts::sample(&search, &learned, board, games, seed)?;
    println!("{} scores {:+.2} as O.", found.o, found.chances.score(Mark::O));
    println!("{}", serde_json::to_string(&found)?);
    Ok(())
}
