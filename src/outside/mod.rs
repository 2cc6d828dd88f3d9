//! The core's one door to files and programs. Without the `system` feature it stays shut.

#[cfg_attr(not(feature = "system"), path = "shut.rs")]
mod open;

pub use open::*;

/// Gives the next game of a log.
pub type NextGame = Box<dyn FnMut() -> crate::error::Result<crate::game::Game>>;
