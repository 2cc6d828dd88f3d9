//! Positions, with cells counted from 0.

use noughts::game::{self, Board, Cell, CellSet, Mark, Rule, State};
use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::call::{self, Cores};
use crate::errors::raised;
use crate::observation;

/// A board with its marks. Cells count from 0, row by row. It never changes: `play` gives a new one.
#[pyclass(module = "noughts", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub game::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (picture = "", board = "3x3"))]
    fn new(picture: &str, board: &str) -> PyResult<Self> {
        let board = parse_board(board)?;
        if !picture.is_empty() && !has_lines(board) {
            return Err(PyValueError::new_err(format!(
                "{board} reads no pictures; use Position(board=...).play(*moves)"
            )));
        }
        // The command line would read them as moves that count from 1.
        if picture.contains(|symbol| matches!(symbol, '1'..='9')) {
            return Err(PyValueError::new_err(format!(
                "`{picture}` is no picture such as `x../.o./...`; for a list of moves, use \
                 Position(board=...).play(*cells)"
            )));
        }
        game::Position::parse(picture, board).map(Self).map_err(raised)
    }

    /// Reads a position as the judge's JSON has it.
    #[staticmethod]
    fn _read(text: &str, board: &str) -> PyResult<Self> {
        game::Position::parse(text, parse_board(board)?).map(Self).map_err(raised)
    }

    /// For unpickling a position of a large game, which no text describes in full.
    #[staticmethod]
    fn _of_state(board: &str, x: u128, o: u128, mover: &str, extra: u32) -> PyResult<Self> {
        let [x, o] = [x, o].map(CellSet::from_bits);
        let state = State { x, o, mover: parse_mark(mover)?, extra };
        game::Position::from_state(parse_board(board)?, state).map(Self).map_err(raised)
    }

    /// The board's name, such as `3x3` or `6x6k4`.
    #[getter]
    fn board(&self) -> String {
        self.0.board().source()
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

    /// In a game of your own, the fewest actions that lead here. Play them by your rules to get its state.
    #[getter]
    fn moves(&self) -> Option<Vec<usize>> {
        Some(self.0.shortest_moves()?.into_iter().map(Cell::index).collect())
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

    /// What a network sees, with the marks of `seat` first. By default that is the mover.
    #[pyo3(signature = (seat = None))]
    fn observation<'py>(&self, py: Python<'py>, seat: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        observation::of(py, &self.0, seat.map_or(Ok(self.0.turn()), parse_mark)?)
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
        self.0.picture().unwrap_or_else(|| self.0.to_string())
    }

    fn __repr__(&self) -> String {
        let board = self.board();
        match self.moves() {
            Some(moves) => format!("Position(board='{board}').play(*{moves:?})"),
            None if has_lines(self.0.board()) => format!("Position('{}', '{board}')", self.0),
            None => format!("<Position {} of {board}>", self.0),
        }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let class = py.get_type::<Self>();
        let board = self.0.board();
        if board.is_small() || has_lines(board) {
            let arguments = (self.0.to_string(), self.board());
            return Ok((class.getattr("_read")?, arguments.into_pyobject(py)?));
        }
        let State { x, o, mover, extra } = self.0.state();
        let arguments = (self.board(), x.bits(), o.bits(), letter(mover), extra);
        Ok((class.getattr("_of_state")?, arguments.into_pyobject(py)?))
    }
}

/// Every unfinished position of a small game, the earliest first.
#[pyfunction]
#[pyo3(signature = (board = "3x3"))]
pub fn positions(py: Python<'_>, board: &str) -> PyResult<Vec<Position>> {
    let board = parse_board(board)?;
    call::long(py, Cores::All, move |_| Ok(noughts::positions(board)?.map(Position).collect()))
}

/// Whether the game is k in a row.
#[pyfunction]
pub fn is_k_in_a_row(board: &str) -> PyResult<bool> {
    parse_board(board).map(has_lines)
}

pub fn has_lines(board: Board) -> bool {
    board.rule() != Rule::Other
}

/// The columns under gravity, and else every move.
pub fn action_count(board: Board) -> usize {
    if board.rule() == Rule::Gravity { board.width() } else { board.actions() }
}

/// The move with this index, if it can be played. The library's own messages count from 1.
pub fn legal_move(position: &game::Position, index: i64) -> PyResult<Cell> {
    let board = position.board();
    let cell = usize::try_from(index).ok().and_then(|index| board.cell(index + 1));
    let problem = match cell.map(|cell| position.landing(cell)) {
        _ if position.outcome().is_some() && !has_lines(board) => "the game is over".to_owned(),
        _ if position.outcome().is_some() => format!("the game is over in {position}"),
        Some(cell) if position.legal().contains(cell) => return Ok(cell),
        _ if !has_lines(board) => {
            format!("{index} is not among the legal moves, {:?}", indices(position.legal()))
        }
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
    if let Some(board) = name.parse().ok().filter(|board: &Board| board.grid().is_some()) {
        return Ok(board);
    }
    // A game in Python may have to be listed, for the first time or since its file has changed.
    let name = name.to_owned();
    Python::attach(|py| call::long(py, Cores::One, move |_| noughts::board(&name)))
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
