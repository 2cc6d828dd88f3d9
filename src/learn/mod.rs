//! The learners. They see played games and the rules of the game, and nothing else.
//!
//! To add one, implement [`Algorithm`], [`Learner`], [`Resumable`] and [`Learned`] in a new file, and
//! add it to [`LEARNERS`].

pub mod algorithm;
mod common;
mod estimate;
mod explore;
mod learner;
mod mlp;
mod qtable;
mod textbook;
mod working;
pub mod zero;

pub use algorithm::{Algorithm, Learned, LearnerKind, LearnerStats, Resumable, Task};
pub use learner::{Learner, Role, Trainee};
pub use working::Working;

use self::textbook::tabular::Tabular;
use self::textbook::{dqn, menace, monte_carlo, q_learning, reinforce, sarsa, td};
use crate::game::{Board, Cell, CellSet, Graph, Outcome};
use crate::nn::highest;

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
fn reward(board: Board, outcome: Outcome) -> f32 {
    match outcome {
        Outcome::Draw => 0.0,
        Outcome::Win(_) if board.line_wins() => 1.0,
        Outcome::Win(_) => -1.0,
    }
}

/// The cells with the highest score. Written so that some are left even if all scores are NaN.
fn favourites(scores: &[(Cell, f32)]) -> CellSet {
    let top = highest(scores.iter().map(|&(_, score)| score));
    let is_beaten = |score: f32| score < top;
    scores.iter().filter(|&&(_, score)| !is_beaten(score)).map(|&(cell, _)| cell).collect()
}

/// Numbers for moves, as a [`Reason`](crate::player::Reason) holds them.
fn widened(numbers: impl IntoIterator<Item = (Cell, f32)>) -> Vec<(Cell, f64)> {
    numbers.into_iter().map(|(cell, number)| (cell, number.into())).collect()
}
