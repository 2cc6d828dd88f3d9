//! Files: what each holds, and how to write it without losing anything.

pub mod atomic;
pub mod checkpoint;
pub mod folder;
pub mod game_log;
mod header;
mod log_layout;
pub mod log_reader;
mod log_rows;
pub mod matches;
pub mod metrics;
pub mod model;
pub mod policy_csv;
pub mod sheet;
mod text_stream;
