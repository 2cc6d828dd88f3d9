//! Tables, drawings, plots and pages. They show records, and measure nothing themselves.

pub mod audit;
mod blocks;
pub mod boards;
pub mod cross_table;
pub mod diff;
pub mod distil;
pub mod explanation;
pub mod hunt;
pub mod openings;
pub mod page;
pub mod plot;
pub mod review;
pub mod run_plots;
pub mod run_summary;
mod statistics;
pub mod study;
pub mod text;
