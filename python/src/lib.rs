//! `_noughts.core`: the public Rust API in Python's types. The package `noughts` gives it its manners.

mod array;
mod call;
mod errors;
mod judging;
mod observation;
mod player;
mod position;
mod training;

#[pyo3::pymodule]
mod core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        judging::{audit, diff, distil, explain, matchup, review},
        observation::{feature_range, observations},
        player::{Player, board_of},
        position::{Position, is_k_in_a_row, positions},
        training::{Trained, train},
    };

    /// Runs the `noughts` command, and returns its exit code.
    #[pyfunction]
    fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| noughts::cli::run(words))
    }
}
