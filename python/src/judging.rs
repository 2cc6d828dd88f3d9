//! The judge's answers, as JSON and as the command's text.

use std::time::Duration;

use noughts::{Finding, Inquiry};
use pyo3::prelude::*;

use crate::call::{self, Cores};
use crate::player::Player;
use crate::position::parse_board;

#[pyfunction]
pub fn audit(
    py: Python<'_>,
    player: Player,
    rivals: Vec<Player>,
    board: &str,
    budget: Duration,
    seed: u64,
) -> PyResult<(String, String)> {
    inquire(py, rivals, board, move |mut inquiry| {
        (inquiry.budget, inquiry.seed) = (budget, seed);
        inquiry.audit(&player.0).map(json_and_text)
    })
}

#[pyfunction]
pub fn diff(
    py: Python<'_>,
    a: Player,
    b: Player,
    rivals: Vec<Player>,
    board: &str,
) -> PyResult<(String, String)> {
    inquire(py, rivals, board, move |inquiry| inquiry.diff(&a.0, &b.0).map(json_and_text))
}

#[pyfunction]
pub fn matchup(
    py: Python<'_>,
    x: Player,
    o: Player,
    board: &str,
    games: Option<u64>,
    seed: u64,
) -> PyResult<String> {
    let found = inquire(py, Vec::new(), board, move |mut inquiry| {
        (inquiry.games, inquiry.seed) = (games, seed);
        inquiry.matchup(&x.0, &o.0)
    })?;
    Ok(serde_json::to_string(&found).expect("plain data always serialises"))
}

fn inquire<T: Send + 'static>(
    py: Python<'_>,
    rivals: Vec<Player>,
    board: &str,
    question: impl FnOnce(Inquiry<'_>) -> noughts::Result<T> + Send + 'static,
) -> PyResult<T> {
    let board = parse_board(board)?;
    call::long(py, Cores::All, move |stop| {
        let mut inquiry = Inquiry::new(board, stop);
        inquiry.rivals.extend(rivals.into_iter().map(|rival| rival.0));
        question(inquiry)
    })
}

fn json_and_text(finding: Finding) -> (String, String) {
    (finding.json, finding.text)
}
