//! The learners. They see played games and the rules of the game, and nothing else.
//!
//! To add one, implement [`algorithm::Algorithm`] and [`Learner`] in a new file, and add it to
//! [`LEARNERS`].

mod algorithm;
mod common;
mod dense;
mod estimate;
mod explore;
mod learner;
mod mlp;
mod qtable;
mod textbook;
mod zero;

pub use algorithm::{Learned, LearnerKind, LearnerStats, Resumable, Task};
pub use learner::{Learner, Role, Trainee, play_against};

use self::textbook::tabular::Tabular;
use self::textbook::{dqn, menace, monte_carlo, q_learning, reinforce, sarsa, td};
use crate::game::Outcome;
use crate::game::graph::Graph;

/// Every learner that a run can name.
pub const LEARNERS: &[LearnerKind] = &[
    LearnerKind::of::<mlp::Mlp>(),
    LearnerKind::of::<qtable::QTable>(),
    LearnerKind::of::<zero::Zero>(),
    LearnerKind::of::<Tabular<q_learning::QLearning>>(),
    LearnerKind::of::<Tabular<sarsa::Sarsa>>(),
    LearnerKind::of::<Tabular<monte_carlo::MonteCarlo>>(),
    LearnerKind::of::<Tabular<td::Td>>(),
    LearnerKind::of::<menace::Menace>(),
    LearnerKind::of::<dqn::Dqn>(),
    LearnerKind::of::<reinforce::Reinforce>(),
];

/// The settings whose values suit one learner only, and would make a slow, bad run of another.
pub const STEP_SIZES: [&str; 2] = ["learning_rate", "updates"];

/// The learner for a run that names none.
pub fn default_learner(Task { board, meets_others }: Task) -> LearnerKind {
    match board.area() {
        ..=9 => LearnerKind::of::<mlp::Mlp>(),
        _ if Graph::fits(board) => LearnerKind::of::<qtable::QTable>(),
        _ if meets_others => LearnerKind::of::<mlp::Mlp>(),
        _ => LearnerKind::of::<zero::Zero>(),
    }
}

/// What a finished game pays the player who made its last move.
fn reward(outcome: Outcome) -> f32 {
    if outcome == Outcome::Draw { 0.0 } else { 1.0 }
}

fn highest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::NEG_INFINITY, higher)
}

/// Like `f32::max`, but one instruction, because it only passes over a NaN in second place.
fn higher(first: f32, second: f32) -> f32 {
    if second > first { second } else { first }
}
