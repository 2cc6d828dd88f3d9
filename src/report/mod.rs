//! The judge's records as text, tables and drawings. They measure nothing themselves.

pub mod analysis;
pub mod audit;
pub mod blocks;
pub mod boards;
pub mod class;
pub mod counterexample;
pub mod cross_table;
pub mod diff;
pub mod distil;
pub mod explanation;
pub mod review;
pub mod run_summary;
pub mod text;
