//! How good a player is. Each exact answer is one pass over the position graph; where there is
//! none, the prover answers what it can, and games are sampled.

pub mod audit;
pub mod best_response;
pub mod compare;
pub mod metrics;
pub mod mistake;
pub mod review;
pub mod tabulate;
