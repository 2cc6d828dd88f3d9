//! What every CSV file of ours, and of other people, has in common.

pub mod read;
pub mod write;
