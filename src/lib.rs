//! x
mod arena;
mod error;
mod exact;
mod learn;
pub mod game;
mod graph;
mod nn;
mod player;
mod progress;
mod random;
#[cfg(test)]
mod testing;
pub use error::{Error, Result};
