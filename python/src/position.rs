//! Positions, with cells counted from 0, and the arrays that networks see.

use noughts::game::{self, Board, Cell, CellSet, Mark, Rule};
use numpy::{PyArray1, PyArray3, PyArray4, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::call::{self, Cores};
use crate::errors::raised;

/// A board with its marks. Cells count from 0, row by row. It never changes: `play` gives a new one.
#[pyclass(module = "noughts", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub game::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (picture = "", board = "3x3"))]
    fn new(picture: &str, board: &str) -> PyResult<Self> {
        // The command line would read them as moves that count from 1.
        if picture.contains(|symbol| matches!(symbol, '1'..='9')) {
            return Err(PyValueError::new_err(format!(
                "`{picture}` is no picture such as `x../.o./...`; for a list of moves, use \
                 Position(board=...).play(*cells)"
            )));
        }
        game::Position::parse(picture, parse_board(board)?).map(Self).map_err(raised)
    }

    /// The board's name, such as `3x3` or `6x6k4`.
    #[getter]
    fn board(&self) -> String {
        self.0.board().to_string()
    }

    /// Who moves next: `x` or `o`.
    #[getter]
    fn turn(&self) -> &'static str {
        letter(self.0.turn())
    }

    /// The cells that can be played, in order: under gravity the lowest free cell of each column, and
    /// under renju none that is forbidden. None once the game is over.
    #[getter]
    fn free(&self) -> Vec<usize> {
        indices(self.0.legal())
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// `x` or `o`, or None in a draw or an unfinished game.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.outcome()?.winner().map(letter)
    }

    /// The cells that hold this mark.
    fn marks(&self, mark: &str) -> PyResult<Vec<usize>> {
        Ok(indices(self.0.marks(parse_mark(mark)?)))
    }

    /// The cells with which this mark would win at once.
    fn winning_cells(&self, mark: &str) -> PyResult<Vec<usize>> {
        Ok(indices(self.0.winning_cells(parse_mark(mark)?)))
    }

    /// The position after these moves. Under gravity a move may be a column, counted from 0.
    #[pyo3(signature = (*cells))]
    fn play(&self, cells: Vec<i64>) -> PyResult<Self> {
        let play = |at: game::Position, index| at.try_play(legal_move(&at, index)?).map_err(raised);
        cells.into_iter().try_fold(self.0, play).map(Self)
    }

    /// Shape (height, width, 2): the marks of `seat`, by default the mover, and then the other's.
    #[pyo3(signature = (seat = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&str>,
    ) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let board = self.0.board();
        let seat = seat.map_or(Ok(self.0.turn()), parse_mark)?;
        let array = PyArray3::zeros(py, [board.height(), board.width(), 2], false);
        observe(&self.0, seat, array.readwrite().as_slice_mut()?);
        Ok(array)
    }

    /// 1 for each cell that can be played, and 0 for the rest. Under gravity it is of the columns.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        let board = self.0.board();
        let legal = self.0.legal();
        let actions = board.cells().iter().take(action_count(board));
        let mask = actions.map(|cell| legal.contains(self.0.landing(cell)).into());
        PyArray1::from_slice(py, &Vec::from_iter(mask))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}', '{}')", self.0, self.0.board())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (py.get_type::<Self>(), (self.__str__(), self.board()))
    }
}

/// Every unfinished position of a board of at most 16 cells, fewest marks first.
#[pyfunction]
#[pyo3(signature = (board = "3x3"))]
pub fn positions(py: Python<'_>, board: &str) -> PyResult<Vec<Position>> {
    let board = parse_board(board)?;
    call::long(py, Cores::All, move |_| Ok(noughts::positions(board)?.map(Position).collect()))
}

/// The observation of each of `positions(board)`, in one array of shape (count, height, width, 2).
#[pyfunction]
#[pyo3(signature = (board = "3x3"))]
pub fn observations<'py>(py: Python<'py>, board: &str) -> PyResult<Bound<'py, PyArray4<i8>>> {
    let board = parse_board(board)?;
    let size = 2 * board.area();
    let all = call::long(py, Cores::All, move |_| {
        let mut all = vec![0; noughts::positions(board)?.count() * size];
        for (position, planes) in noughts::positions(board)?.zip(all.chunks_mut(size)) {
            observe(&position, position.turn(), planes);
        }
        Ok(all)
    })?;
    let shape = [all.len() / size, board.height(), board.width(), 2];
    PyArray1::from_vec(py, all).reshape(shape)
}

fn observe(position: &game::Position, seat: Mark, planes: &mut [i8]) {
    for (plane, mark) in [seat, seat.other()].into_iter().enumerate() {
        position.marks(mark).iter().for_each(|cell| planes[2 * cell.index() + plane] = 1);
    }
}

/// The columns under gravity, and else the cells.
pub fn action_count(board: Board) -> usize {
    if board.rule() == Rule::Gravity { board.width() } else { board.area() }
}

/// The move with this index, if it can be played. The library's own messages count from 1.
pub fn legal_move(position: &game::Position, index: i64) -> PyResult<Cell> {
    let board = position.board();
    let cell = usize::try_from(index).ok().and_then(|index| board.cell(index + 1));
    let problem = match cell.map(|cell| position.landing(cell)) {
        _ if position.outcome().is_some() => format!("the game is over in {position}"),
        Some(cell) if position.legal().contains(cell) => return Ok(cell),
        Some(cell) if position.forbidden().contains(cell) => {
            format!("cell {index} is forbidden in {position}")
        }
        Some(cell) if position.free().contains(cell) => {
            format!("cell {index} has a free cell below it in {position}")
        }
        Some(cell) if board.rule() == Rule::Gravity && cell.index() < board.width() => {
            format!("column {index} is full in {position}; columns count from 0")
        }
        Some(_) => format!("cell {index} is taken in {position}; cells count from 0"),
        None => format!("there is no cell {index}; they run from 0 to {}", board.area() - 1),
    };
    Err(PyValueError::new_err(problem))
}

pub fn parse_board(name: &str) -> PyResult<Board> {
    name.parse().map_err(raised)
}

fn parse_mark(text: &str) -> PyResult<Mark> {
    let mark = Mark::BOTH.into_iter().find(|&mark| letter(mark).eq_ignore_ascii_case(text));
    mark.ok_or_else(|| PyValueError::new_err(format!("a mark is 'x' or 'o', not '{text}'")))
}

fn letter(mark: Mark) -> &'static str {
    if mark == Mark::X { "x" } else { "o" }
}

fn indices(cells: CellSet) -> Vec<usize> {
    cells.iter().map(Cell::index).collect()
}
