//! Reading logs and tables as other people, and their spreadsheets, save them.

mod header;
mod log_layout;
pub mod log_reader;
mod log_rows;
pub mod metrics;
pub mod policy_csv;
mod sheet;
mod text_stream;
