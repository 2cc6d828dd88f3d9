//! The judge's records as text, tables and drawings, and as a [`view`] for the scripts of the pages.
//! They measure nothing themselves.

pub mod analysis;
pub mod appraisal;
pub mod audit;
pub mod blocks;
pub mod boards;
pub mod class;
pub mod counterexample;
pub mod cross_table;
pub mod diff;
pub mod distil;
pub mod explanation;
mod finding;
pub mod glossary;
mod latex;
pub mod learning_curve;
pub mod review;
pub mod run_summary;
pub mod sampled_diff;
pub mod sequential;
pub mod text;
pub mod view;

pub use finding::Finding;
