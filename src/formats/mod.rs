//! A file or folder for each format, which both reads and writes it. Only [`logs`] may guess.

pub mod card;
pub mod checkpoint;
pub mod config;
pub mod csv;
pub mod logs;
pub mod marks;
pub mod matches;
pub mod metrics;
pub mod model;
pub mod openings;
pub mod policy;
