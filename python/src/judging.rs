//! The judge's answers, as JSON and as the command's text.

use std::path::PathBuf;
use std::time::Duration;

use noughts::LogReview;
use noughts::{Finding, Inquiry};
use pyo3::prelude::*;

use crate::call::{self, Cores};
use crate::player::Player;
use crate::position::Position;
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
        inquiry.budget = budget;
        inquiry.seed = seed;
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
        inquiry.games = games;
        inquiry.seed = seed;
        inquiry.matchup(&x.0, &o.0)
    })?;
    Ok(serde_json::to_string(&found).expect("plain data always serialises"))
}

#[pyfunction]
pub fn distil(
    py: Python<'_>,
    player: Player,
    rivals: Vec<Player>,
    board: &str,
    everywhere: bool,
) -> PyResult<(String, String)> {
    inquire(py, rivals, board, move |inquiry| {
        inquiry.distil(&player.0, everywhere).map(json_and_text)
    })
}

#[pyfunction]
pub fn explain(
    py: Python<'_>,
    position: &Position,
    players: Vec<Player>,
    budget: Duration,
    seed: u64,
) -> PyResult<(String, String)> {
    let position = position.0;
    let players = Vec::from_iter(players.into_iter().map(|player| player.0));
    inquire(py, Vec::new(), &position.board().source(), move |mut inquiry| {
        inquiry.budget = budget;
        inquiry.seed = seed;
        inquiry.explain(position, &players).map(json_and_text)
    })
}

/// `columns` are those of the moves, the game and the mark.
#[pyfunction]
pub fn review(
    py: Python<'_>,
    paths: Vec<PathBuf>,
    board: Option<&str>,
    game: Option<String>,
    first_cell: Option<u32>,
    hints: [Option<String>; 4],
    budget: Duration,
) -> PyResult<(String, String)> {
    let mut review = LogReview::new(paths);
    review.board = board.map(parse_board).transpose()?;
    review.first_cell = first_cell;
    review.budget = budget;
    [review.moves_column, review.game_column, review.mark_column, review.layout] = hints;
    call::long(py, Cores::All, move |_| {
        game.map_or_else(|| review.summary(), |game| review.game(&game)).map(json_and_text)
    })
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
