//! The pattern network: a policy-value network for gomoku, whose weights every cell and direction
//! share. So it plays on any size of board, and sees all mirror images of a position alike.
//!
//! 1. A [`scene`] gives each free cell near a mark its [`pattern_ids`], one for each of the four directions,
//!    and lists the open [`lines`].
//! 2. [`forward`] looks those ids up in the [`body`]'s embeddings, and passes messages along the lines.
//!    That gives a vector for each cell. Each residual [`block`] refines the vectors, and then they are
//!    pooled into a summary of the whole position.
//! 3. In [`network`] a small dense head turns the summary into the value and a query. A cell's
//!    logit is the dot product of its vector with the query.
//!
//! An *open line* is k cells in a row that hold no mark of the other player. Its free cells are its *gaps*.
//!
//! [`training`] and [`backward`] find the gradient.

mod backward;
mod block;
mod body;
mod cell_vectors;
mod forward;
mod lines;
mod network;
mod pattern_ids;
mod policy_value;
mod scene;
#[cfg(test)]
mod tests;
mod training;

pub use network::PatternNetwork;
