//! Game logs, ours or anyone's. Results come from replaying the moves.
//!
//! A file is either one of the [records](crate::records) or a table, whose layout [`guess`] works out.

mod collection;
mod guess;
mod reader;
mod review;
pub mod sample;
mod save_sgf;
#[cfg(test)]
mod tests;
pub mod training;
pub mod write;

pub use collection::files_in;
pub use reader::{LogReader, board_of_log};
pub use review::LogReview;
pub use save_sgf::save_sgf;
