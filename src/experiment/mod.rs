//! A study: the many runs that one experiment file asks for, and their report.

pub mod arm;
mod former_defaults;
mod head_to_head;
pub mod plan;
pub mod records;
pub mod report;
pub mod schedule;
mod section;
