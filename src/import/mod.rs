//! Reading logs and tables as other people, and their spreadsheets, save them.

pub mod card;
mod json;
pub mod log;
pub mod metrics;
pub mod openings;
pub mod policy_csv;
mod sheet;
pub mod text;
