//! Any player: one of ours by its name, a Python function or an array.

use std::sync::Arc;

use noughts::{Moves, Rng, Stop};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::array;
use crate::call::{self, Cores};
use crate::errors::raised;
use crate::position::{Position, legal_move, parse_board};

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Player(pub noughts::Player);

#[pymethods]
impl Player {
    #[staticmethod]
    fn named(
        py: Python<'_>,
        name: String,
        board: &str,
        line: Option<String>,
        marks: Option<String>,
        form: Option<String>,
    ) -> PyResult<Self> {
        let board = parse_board(board)?;
        let stated = noughts::Call { line, marks, form };
        call::long(py, Cores::All, move |_| noughts::player_called(&name, board, stated)).map(Self)
    }

    /// `function` takes a position, and returns pairs of a cell and its weight.
    #[staticmethod]
    fn from_function(name: String, function: Py<PyAny>) -> Self {
        let function = Arc::new(function);
        Self(noughts::Player::from_fn(name, move |&position| {
            let function = Arc::clone(&function);
            call::back(move |py| {
                let pairs: Vec<(i64, f64)> =
                    function.call1(py, (Position(position),))?.extract(py)?;
                let weigh = |(index, weight)| Ok((legal_move(&position, index)?, weight));
                let weights = pairs.into_iter().map(weigh).collect::<PyResult<Vec<_>>>()?;
                Moves::weighted(weights).map_err(raised)
            })
        }))
    }

    #[staticmethod]
    fn from_array(
        py: Python<'_>,
        name: &str,
        board: &str,
        rows: PyReadonlyArray2<'_, f64>,
        are_probabilities: bool,
    ) -> PyResult<Self> {
        let board = parse_board(board)?;
        let rows = rows.as_array();
        py.detach(|| array::player(name, board, rows, are_probabilities)).map(Self).map_err(raised)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn board(&self) -> Option<String> {
        self.0.board().map(|board| board.source())
    }

    fn renamed(&self, name: String) -> Self {
        Self(self.0.clone().renamed(name))
    }

    /// The probability of each cell of the board.
    fn chances(&self, py: Python<'_>, position: &Position, seed: u64) -> PyResult<Vec<f64>> {
        let moves = self.ask(py, position, Rng::new(seed))?.0;
        Ok(position.0.board().cells().iter().map(|cell| moves.probability(cell)).collect())
    }

    fn choose(&self, py: Python<'_>, position: &Position, seed: u64) -> PyResult<usize> {
        let (moves, mut rng) = self.ask(py, position, Rng::new(seed))?;
        Ok(moves.sample(&mut rng).index())
    }
}

impl Player {
    fn ask(&self, py: Python<'_>, position: &Position, mut rng: Rng) -> PyResult<(Moves, Rng)> {
        let position = position.0;
        let ask = move |player: &noughts::Player, stop: &Stop| {
            player.ask(&position, stop, &mut rng).map(|moves| (moves, rng))
        };
        // A policy answers in less time than it takes to start a thread.
        if self.0.policy().is_some() {
            return ask(&self.0, &Stop::new()).map_err(raised);
        }
        let player = self.0.clone();
        call::long(py, Cores::One, move |stop| ask(&player, stop))
    }
}

/// The board that the player of this name brings, if any.
#[pyfunction]
pub fn board_of(py: Python<'_>, name: String) -> PyResult<Option<String>> {
    call::long(py, Cores::All, move |_| Ok(noughts::board_of(&name).map(|board| board.source())))
}
