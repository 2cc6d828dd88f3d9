//! How good a player is. Each exact answer is one pass over the position graph; where there is
//! none, the oracle proves what it can, and games are sampled.

pub mod audit;
pub mod best_response;
pub mod compare;
pub mod metrics;
mod mistake;
pub mod review;
pub mod tabular_policy;
mod variation;

pub use mistake::MistakeKind;
pub use variation::Variation;
