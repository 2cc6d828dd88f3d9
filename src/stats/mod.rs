//! Statistics, with no knowledge of the game.

pub mod bootstrap;
