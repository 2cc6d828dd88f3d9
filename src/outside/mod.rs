//! The core's one door to files and programs. Without the `system` feature it stays shut.

#[cfg_attr(not(feature = "system"), path = "shut.rs")]
mod open;

pub use open::*;

use crate::error::Result;
use crate::game::{Game, Outcome};

/// Gives the next game of a log, with its result if the moves or the log tell that.
pub type NextGame = Box<dyn FnMut() -> Result<(Game, Option<Outcome>)>>;
