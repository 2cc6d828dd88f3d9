//! Games other than k in a row, which are known by their [`Rules`] alone.
//!
//! To build one in, write its rules in a file here and add it to [`BUILT_IN`].

mod board;
mod conformance;
mod cube;
mod features;
mod fingerprint;
mod flaw;
mod listed;
mod listing;
mod ultimate;

use self::ultimate::Ultimate;
use super::Rules;

pub use board::{OtherGame, PYTHON};
pub use conformance::{Checker, LONGEST_GAME, check};
pub use cube::Cube;
pub use listing::GameListing;

type NewRules = fn() -> Box<dyn Rules>;

const BUILT_IN: [(&str, NewRules); 3] = [
    ("ultimate", || Box::new(Ultimate)),
    ("3x3x3", || Box::new(Cube::new(3))),
    ("4x4x4", || Box::new(Cube::new(4))),
];
