//! Monte Carlo graph search (MCGS; Czech and others, 2021): PUCT search in which move orders that reach
//! the same position share one node.
//!
//! Start with [`simulation`], which goes down the [`graph`] and back up. [`search`] repeats that until
//! the budget is spent, on one or several [`threads`].
//!
//! It also differs from the [tree search](super::mcts) in these ways:
//!
//! - A [`node`] has many parents, so its value is worked out afresh from its edges at each backup. The
//!   most visited edges count for more than their visits.
//! - A node first lists only its likelier moves, with [`priors`] at a policy temperature, and the rest once
//!   those are all proven. So a proof still covers every legal move.
//! - It can [`expand`] a node by a short search for a forced win, in place of the evaluator. In gomoku, much
//!   visited nodes also get a longer [search by threats](super::vct).
//! - Simulations may overlap, so an [`edge`] counts a visit as a loss until it is over.
//! - The graph is kept for the next move, and in a match a [`correction_history`] adjusts new values.

mod correction_history;
mod edge;
mod expand;
mod graph;
mod node;
mod priors;
mod reuse;
mod search;
mod simulation;
#[cfg(test)]
mod tests;
mod threads;
mod tuning;

pub use expand::Tactics;
pub use reuse::ReusingMcgs;
pub use search::Mcgs;
