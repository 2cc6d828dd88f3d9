//! Game logs, ours or anyone's. Results come from replaying the moves.
//!
//! A file is either one of the [`records`] or a table, whose layout [`guess`] works out.

mod collection;
mod game;
mod guess;
mod reader;
mod records;
mod review;
pub mod sample;
#[cfg(test)]
mod tests;
pub mod training;
pub mod write;

pub use collection::files_in;
pub use game::LoggedGame;
pub use reader::{LogReader, board_of_log};
pub use records::save::save_sgf;
pub use review::LogReview;
