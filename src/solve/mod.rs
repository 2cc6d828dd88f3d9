//! What is true of a position. The [`Solver`] knows every position of a small board, the [`Prover`]
//! settles what it can on any, and the [`Oracle`] chooses between them.

mod alpha_beta;
mod any_game;
mod induction;
mod move_values;
mod oracle;
pub mod prover;
mod solver;
mod winning_line;

pub use induction::{most, sweep};
pub use move_values::MoveValues;
pub use oracle::{Oracle, prove};
pub use prover::{MakerBreakerGame, Prover};
pub use solver::{Solver, solve};
