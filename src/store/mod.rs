//! Our own files: what each holds, and how to write it without losing anything.

pub mod atomic;
pub mod card;
pub mod checkpoint;
pub mod folder;
pub mod game_log;
pub mod log_sample;
pub mod matches;
pub mod metrics;
pub mod model;
pub mod model_format;
pub mod policy_csv;
pub mod table;
