//! Positions and games that somebody played.

pub mod game;
pub mod log;
pub mod position;
