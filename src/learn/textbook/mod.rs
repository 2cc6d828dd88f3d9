//! The classic algorithms, close to the books. Each has a short file with its rule and any departure.
//!
//! For all of them an episode is one seat's own moves, and the opponent is part of the
//! environment. What they share is in [`episode`], [`table`], [`tabular`] and [`move_network`].

pub mod dqn;
pub mod menace;
pub mod monte_carlo;
pub mod q_learning;
pub mod reinforce;
pub mod sarsa;
pub mod tabular;
pub mod td;

mod episode;
mod hashed_table;
mod listed_table;
mod move_network;
mod table;
