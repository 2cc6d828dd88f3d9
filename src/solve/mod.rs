//! What is true of a position.

pub mod move_values;
pub mod prover;
pub mod solver;

pub mod induction;
