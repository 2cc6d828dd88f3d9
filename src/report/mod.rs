//! Tables, drawings and plots. They show records, and measure nothing themselves.

pub mod boards;
pub mod cross_table;
pub mod log_summary;
pub mod plot;
pub mod run_plots;
mod statistics;
pub mod study;
pub mod text;
