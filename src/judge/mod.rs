//! How good a player is. Each exact answer is one pass over the position graph; where there is
//! none, the oracle proves what it can, and games are sampled. Every front end asks through an [`Inquiry`].

pub mod audit;
pub mod best_response;
pub mod compare;
mod inquiry;
pub mod metrics;
mod mistake;
pub mod review;
pub mod tabular_policy;
pub mod valuation;
mod variation;

pub use inquiry::Inquiry;
pub use mistake::MistakeKind;
pub use variation::Variation;
