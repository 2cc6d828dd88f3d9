//! Step 2: train against your own policy, watch the metrics, stop early, and keep the model.
//!
//! `cargo run --release --example 02_train_against_it`

use std::ops::ControlFlow;

use noughts::game::{Board, Mark, Position};
use noughts::{Evaluation, Model, Moves, Player, Policy, Training};

/// Always takes the lowest free cell.
struct Tidy;

impl Policy for Tidy {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(position.legal().iter().take(1).collect())
    }
}

fn until_flawless(now: &Evaluation) -> ControlFlow<()> {
    let score = now.against("tidy", Mark::O).map_or(f64::NAN, |found| found.score);
    let share = now.optimal_share.unwrap_or(f64::NAN);
    println!("{:>5} games: {share:.3} optimal, {score:+.2} as O against tidy", now.games);
    if now.is_flawless() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let trained = Training::new()
        .set("learner", "qtable")
        .set("opponents", ["self"])
        .against(Player::new("tidy", Tidy))
        .watch(until_flawless)
        .run()?;

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("table.safetensors");
    trained.model.save(&path)?;
    let model = Model::load(&path)?;
    let audit = noughts::audit(&model, Board::default())?;
    println!("Loaded after {} games. Unbeatable: {}", model.games(), audit.is_unbeatable());
    Ok(())
}
