//! Cells and positions as people write them.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::move_list::cell_name;
use super::{Board, BySeat, Cell, CellSet, Mark, Position};
use crate::error::{Result, usage};
use crate::wording::{counted, excerpt};

const ROW_BREAKS: [char; 3] = ['/', '\\', '\n'];

/// How the first position of a small game prints, where the others are lists of moves.
const START: &str = "start";

impl Board {
    /// Reads a cell's number (`5`) or its column and row (`b2`; `a1` is at the top left).
    pub fn parse_cell(self, text: &str) -> Result<Cell> {
        let text = text.trim();
        let Some(grid) = self.grid() else {
            let cell = text.parse().ok().and_then(|number| self.cell(number));
            let last = self.actions();
            return cell.ok_or_else(|| {
                usage!("`{}` is no move; they run from 1 to {last}", excerpt(text))
            });
        };
        if let Some(index) =
            grid.other_moves.iter().position(|name| text.eq_ignore_ascii_case(name))
        {
            return Ok(Cell::from_index(self.area() + index));
        }
        let by_coordinates = || cell_name(text).and_then(|(column, row)| self.cell_at(column, row));
        let cell = text.parse().map_or_else(|_| by_coordinates(), |number| self.cell(number));
        cell.ok_or_else(|| {
            let last = Cell::from_index(self.area() - 1);
            let text = excerpt(text);
            let corner = self.coordinate_name(last);
            usage!("`{text}` is no cell; they run from 1 to {last}, or a1 to {corner}")
        })
    }

    /// Reads a column's number, and gives its top cell, which [`Position::landing`] lets fall.
    pub(crate) fn parse_column(self, text: &str) -> Result<Cell> {
        let column = text.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        column.and_then(|column| self.cell_at(column, 0)).ok_or_else(|| {
            usage!("`{}` is no column; they run from 1 to {}", excerpt(text.trim()), self.width())
        })
    }

    /// Whether people name a cell by its number, which is then one digit.
    pub(crate) fn uses_digits(self) -> bool {
        self.actions() <= 9 && !self.has_gravity()
    }

    /// What to call a move in front of a person: `5` on small boards, `c4` on larger ones, and
    /// under gravity its column's number.
    pub(crate) fn cell_name(self, cell: Cell) -> String {
        if self.has_gravity() {
            self.column_label(self.coordinates(cell).0)
        } else if let Some(index) = cell.index().checked_sub(self.area()) {
            self.grid().map_or(cell.to_string(), |grid| grid.other_moves[index].to_owned())
        } else if self.uses_digits() || self.grid().is_none() {
            cell.to_string()
        } else {
            self.coordinate_name(cell)
        }
    }

    /// What such a name is the name of.
    pub(crate) fn move_noun(self) -> &'static str {
        match self.grid() {
            None => "move",
            Some(_) if self.has_gravity() => "column",
            Some(_) => "cell",
        }
    }

    /// What stands above a column in a drawing.
    pub(crate) fn column_label(self, column: usize) -> String {
        if self.has_gravity() {
            (column + 1).to_string()
        } else {
            Self::column_letter(column).into()
        }
    }

    /// What stands beside a row. Under gravity nobody names one.
    pub(crate) fn row_label(self, row: usize) -> String {
        if self.has_gravity() { String::new() } else { (row + 1).to_string() }
    }

    pub(crate) fn column_letter(column: usize) -> char {
        char::from(b'a' + column as u8)
    }

    fn coordinate_name(self, cell: Cell) -> String {
        let (column, row) = self.coordinates(cell);
        format!("{}{}", Self::column_letter(column), row + 1)
    }
}

impl Position {
    /// Reads a picture of the board (`x../.o./...`) or the moves so far (`1 5`). Under gravity
    /// the moves may be columns (`4453`). Games other than k in a row take only the moves.
    ///
    /// A picture may use either case and leave out the slashes. `0` is O, Cyrillic `х` and `о`
    /// count too, and `.`, `-`, `_` or `b` is a free cell.
    pub fn parse(text: &str, board: Board) -> Result<Self> {
        Self::parse_opened_by(text, board, Mark::X)
    }

    /// Reads a game that X opened or, failing that, O. Returns it with the opener as X, and who
    /// that was.
    pub(crate) fn parse_any(text: &str, board: Board) -> Result<(Self, Mark)> {
        let read =
            |opener| Self::parse_opened_by(text, board, opener).map(|position| (position, opener));
        read(Mark::X).or_else(|error| read(Mark::O).map_err(|_| error))
    }

    /// Reads a game in which `opener` moved first, and returns it with the opener as X.
    pub(crate) fn parse_opened_by(text: &str, board: Board, opener: Mark) -> Result<Self> {
        if opener == Mark::O {
            board.for_lines("a game that O opens")?;
        }
        let position = match board.has_lines() {
            true if !is_move_list(text) => read_picture(text, board, opener),
            false if text.trim().eq_ignore_ascii_case(START) => Ok(Self::new(board)),
            false if !is_move_list(text) => Err("give the moves that lead to it".to_owned()),
            _ => read_moves(text, board),
        };
        position.map_err(|why| usage!("`{}` is no position on {board}: {why}", excerpt(text)))
    }
}

/// The board that a picture of a position implies, if its shape tells.
pub(crate) fn board_of(text: &str) -> Option<Board> {
    let rows = picture_rows(text).ok()?;
    let width = rows.first()?.len();
    if rows.len() > 1 {
        let is_even = rows.iter().all(|row| row.len() == width);
        return is_even.then(|| Board::sized(width, rows.len()))?.ok();
    }
    let side = width.isqrt();
    (side >= 3 && side * side == width).then(|| Board::sized(side, side))?.ok()
}

fn is_move_list(text: &str) -> bool {
    text.trim().is_empty() || text.contains(|c| matches!(c, '1'..='9'))
}

fn read_moves(text: &str, board: Board) -> Result<Position, String> {
    let position = board.parse_moves(text).and_then(|moves| Position::after(board, &moves));
    position.map_err(|error| error.to_string())
}

fn picture_rows(text: &str) -> Result<Vec<Vec<Option<Mark>>>, String> {
    let content = |symbol: char| match symbol {
        'x' | 'X' | 'х' | 'Х' | '×' => Ok(Some(Mark::X)),
        'o' | 'O' | '0' | 'о' | 'О' => Ok(Some(Mark::O)),
        '.' | '-' | '_' | 'b' | 'B' => Ok(None),
        _ => Err(format!("{symbol:?} is none of x, o and . (a free cell)")),
    };
    let is_symbol = |c: &char| !c.is_whitespace() && !matches!(c, ',' | ';' | '|');
    // Word processors turn three dots into one character.
    let text = text.replace('…', "...");
    let rows = text.split(ROW_BREAKS).filter(|row| !row.trim().is_empty());
    rows.map(|row| row.chars().filter(is_symbol).map(content).collect()).collect()
}

fn read_picture(text: &str, board: Board, opener: Mark) -> Result<Position, String> {
    let rows = picture_rows(text)?;
    if rows.len() > 1
        && let Some(index) = rows.iter().position(|row| row.len() != board.width())
    {
        let length = counted(rows[index].len(), "cell");
        return Err(format!("row {} has {length}, not {}", index + 1, board.width()));
    }
    let contents = rows.concat();
    if contents.len() != board.area() {
        return Err(format!("it has {}, not {}", counted(contents.len(), "cell"), board.area()));
    }
    let cells_of =
        |mark| -> CellSet { board.cells().filter(|cell| contents[cell.index()] == Some(mark)) };
    Position::from_marks(board, BySeat([opener, opener.other()].map(cells_of)), opener)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board();
        if board.has_lines() {
            return self.write_rows(f, self.free());
        }
        match (self.shortest_moves(), self.picture()) {
            (Some(moves), _) if moves.is_empty() => return f.write_str(START),
            (Some(moves), _) => return moves.iter().format(" ").fmt(f),
            (None, Some(picture)) => picture.lines().format("/").fmt(f)?,
            (None, None) => self.write_rows(f, self.legal())?,
        }
        write!(f, " {}", self.turn().letter())
    }
}

impl Position {
    /// A cell without a mark is a dot if it is `open`, and else a dash.
    fn write_rows(&self, f: &mut fmt::Formatter<'_>, open: CellSet) -> fmt::Result {
        for (index, row) in self.board().rows().enumerate() {
            if index > 0 {
                f.write_str("/")?;
            }
            for cell in row {
                let free = if open.contains(cell) { "." } else { "-" };
                f.write_str(self.mark_at(cell).map_or(free, Mark::letter))?;
            }
        }
        Ok(())
    }
}

/// A position is stored as it prints.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
