//! The arrays that networks see: planes of marks on a grid, and else a game's own features.

use noughts::game::{Board, Mark, Position};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

use crate::call::{self, Cores};
use crate::position::{has_lines, parse_board};

pub fn of<'py>(py: Python<'py>, position: &Position, seat: Mark) -> PyResult<Bound<'py, PyAny>> {
    Ok(match plane_shape(position.board()) {
        Some(shape) => PyArray1::from_vec(py, planes(position, seat)).reshape(shape)?.into_any(),
        None => PyArray1::from_vec(py, features(position)).into_any(),
    })
}

/// The observation of each of `positions(board)`, in one array.
#[pyfunction]
#[pyo3(signature = (board = "3x3"))]
pub fn observations<'py>(py: Python<'py>, board: &str) -> PyResult<Bound<'py, PyAny>> {
    let board = parse_board(board)?;
    let Some([height, width, depth]) = plane_shape(board) else {
        let all = of_all(py, board, features)?;
        let width = features(&Position::new(board)).len();
        let shape = [all.len() / width, width];
        return Ok(PyArray1::from_vec(py, all).reshape(shape)?.into_any());
    };
    let all = of_all(py, board, |position| planes(position, position.turn()))?;
    let shape = [all.len() / (height * width * depth), height, width, depth];
    Ok(PyArray1::from_vec(py, all).reshape(shape)?.into_any())
}

/// The least and the most that an observation of a game without a grid can hold.
#[pyfunction]
pub fn feature_range(py: Python<'_>, board: &str) -> PyResult<(f32, f32)> {
    let board = parse_board(board)?;
    call::long(py, Cores::One, move |_| {
        let all = noughts::positions(board)?.flat_map(|position| position.features());
        Ok(all.fold((0.0, 1.0), |(least, most), value| (value.min(least), value.max(most))))
    })
}

fn of_all<T: Send + 'static>(
    py: Python<'_>,
    board: Board,
    observe: fn(&Position) -> Vec<T>,
) -> PyResult<Vec<T>> {
    call::long(py, Cores::All, move |_| {
        let size = observe(&Position::new(board)).len();
        let mut all = Vec::with_capacity(size * noughts::positions(board)?.count());
        all.extend(noughts::positions(board)?.flat_map(|position| observe(&position)));
        Ok(all)
    })
}

/// Height, width and planes. Outside k in a row, the marks need not tell which moves are legal.
fn plane_shape(board: Board) -> Option<[usize; 3]> {
    let grid = board.grid()?;
    Some([grid.height, grid.width, if has_lines(board) { 2 } else { 3 }])
}

/// For each cell: the mark of `seat`, the other's mark, and perhaps whether it can be played.
fn planes(position: &Position, seat: Mark) -> Vec<i8> {
    let board = position.board();
    let mut sets = vec![position.marks(seat), position.marks(seat.other())];
    sets.extend((!has_lines(board)).then(|| position.legal()));
    let cells = board.cells().iter().take(board.area());
    cells.flat_map(|cell| sets.iter().map(move |set| set.contains(cell).into())).collect()
}

/// Rules give none for a finished game, which therefore has zeros.
fn features(position: &Position) -> Vec<f32> {
    match position.outcome() {
        None => position.features(),
        Some(_) => vec![0.0; Position::new(position.board()).features().len()],
    }
}
