//! A file or folder for each format, which both reads and writes it. Other people's [`logs`]
//! and [`policy`] tables have no one format, so each is loaded as a [`table`] and read by evidence.

pub mod calls;
pub mod card;
pub mod checkpoint;
pub mod config;
pub mod csv;
pub mod foreign;
pub mod logs;
pub mod marks;
pub mod matches;
pub mod metrics;
pub mod model;
pub mod openings;
pub mod policy;
pub mod submissions;
pub mod table;
