//! One training run, where learning meets judging: its settings and its loop.

pub mod builder;
pub mod settings;
pub mod setup;
pub mod source;
pub mod training_loop;

pub mod snapshots;
