//! Monte Carlo tree search.

pub mod playout;
pub mod selection;
pub mod tree;
