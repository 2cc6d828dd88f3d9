//! Can a player be beaten, and how?

pub mod counterexample;
pub mod exact;
pub mod holdout;
pub mod report;
