//! The pattern network: a policy-value network for gomoku, whose weights every cell and direction
//! share. So it plays on any size of board, and sees all mirror images of a position alike.
//!
//! 1. [`pattern_ids`] gives each free cell an id for the pattern of marks in each of the four directions.
//! 2. [`forward`] looks those ids up in the [`body`]'s embeddings, and passes messages along open
//!    lines. That gives a vector for each cell, and a summary of the whole position.
//! 3. In [`network`] a small dense head turns the summary into the value and a query. A cell's
//!    logit is the dot product of its vector with the query.
//!
//! An *open line* is k cells in a row that hold no mark of the other player. Its free cells are its *gaps*.
//!
//! [`training`] and [`backward`] find the gradient.

mod backward;
mod body;
mod forward;
mod network;
mod pattern_ids;
mod policy_value;
#[cfg(test)]
mod tests;
mod training;

pub use network::PatternNetwork;
