//! Step 4: write a learner, and get the run loop and its exact learning curve.
//!
//! `cargo run --release --example 04_own_learner`

use std::collections::HashMap;

use noughts::game::{Cell, Game, Position};
use noughts::{Learner, Moves, Policy, Result, Rng, Role, Training};

const LEARNING_RATE: f64 = 0.1;
const EPSILON: f64 = 0.2;

/// Monte Carlo control: each move is worth the results that have followed it.
#[derive(Clone, Default)]
struct MonteCarlo {
    values: HashMap<(Position, Cell), f64>,
}

/// Its best play, which is what gets judged.
impl Policy for MonteCarlo {
    fn moves(&self, position: &Position) -> Moves {
        let value = |cell| self.values.get(&(*position, cell)).copied().unwrap_or(0.0);
        let best = position.legal().iter().map(value).fold(f64::MIN, f64::max);
        Moves::uniform(position.legal().iter().filter(|&cell| value(cell) == best).collect())
    }
}

impl Learner for MonteCarlo {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        let explores = rng.chance(EPSILON);
        if explores { Moves::uniform(position.legal()) } else { self.moves(position) }.sample(rng)
    }

    fn learn(&mut self, game: &Game, role: Role, _: &mut Rng) -> Result<()> {
        let Some(outcome) = game.outcome() else { return Ok(()) };
        for &seat in role.seats() {
            for step in game.steps_of(seat) {
                let value = self.values.entry(step).or_default();
                *value += LEARNING_RATE * (f64::from(outcome.score(seat)) - *value);
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let mut learner = MonteCarlo::default();
    let training = Training::new().set("games", 100_000).set("eval_every", 10_000);
    println!("  games  optimal  worst-case loss as O");
    for row in training.run_learner(&mut learner)? {
        if let (Some(share), Some(loss)) = (row.optimal_share, row.worst_case_loss_o) {
            println!("{:>7}  {share:>7.3}  {loss:.3}", row.games);
        }
    }
    Ok(())
}
