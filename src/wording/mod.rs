//! The small pieces of which messages are made.

mod data;
mod escape;
mod phrases;
mod setting;

pub use data::{in_full, to_json, to_pretty_json};
pub use escape::{excerpt, one_line, printable, shell_word};
pub use phrases::{capitalised, count, counted, listed, nearest, unknown};
pub use setting::{FLAGS, Setting, given_as};
