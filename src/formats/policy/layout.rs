//! How a table is laid out, and what each of its rows then says.

use itertools::Itertools;

use crate::error::{Error, Result, usage};
use crate::formats::csv::read::{CsvRow, parse_number};
use crate::formats::csv::write::original_text;
use crate::formats::pictures::Picture;
use crate::game::move_list::words;
use crate::game::{Board, Cell, Mark, Position};
use crate::wording::excerpt;

pub struct TableLayout {
    pub board: Board,
    /// One column, or one for each cell.
    pub picture: Vec<usize>,
    pub mover: Option<usize>,
    /// X is 0 there and O is 1. Otherwise X is 1.
    pub x_is_zero: bool,
    pub content: Content,
}

pub enum Content {
    /// A column for each cell.
    Cells(Vec<usize>),
    /// In one column, a list with a number for each cell.
    List(usize),
    /// In one column, a map from moves to numbers.
    Map(usize),
    /// Moves in one column, as a row and a column in two, or with no column of their own after the board.
    Move { columns: Vec<usize>, are_pairs: bool, value: Option<usize> },
    /// The value of having moved to the row's board.
    Afterstate(usize),
}

/// What one row says.
pub struct TableEntry {
    pub picture: Picture,
    pub mover: Option<Mark>,
    /// The number for each move, or with no move that of the board.
    pub numbers: Vec<(Option<Cell>, f64)>,
}

impl TableLayout {
    pub fn names_moves(&self) -> bool {
        matches!(self.content, Content::Map(_) | Content::Move { .. })
    }

    pub fn uses(&self, column: usize) -> bool {
        self.picture.contains(&column)
            || match &self.content {
                Content::Cells(columns) => columns.contains(&column),
                Content::List(own) | Content::Map(own) | Content::Afterstate(own) => *own == column,
                Content::Move { columns, value, .. } => {
                    columns.contains(&column) || *value == Some(column)
                }
            }
    }

    pub fn read(&self, row: &CsvRow, first_cell: u8) -> Result<TableEntry> {
        let (board, field) = (self.board, |column| row.field(column).trim());
        let (picture, key) = picture_in(row, &self.picture, board)?;
        let (marks, key): (Vec<&str>, Vec<&str>) =
            key_words(&key).partition(|word| mark(word).is_some());
        let mover = self.mover.map(field).or(marks.first().copied()).and_then(|word| {
            match (word, self.x_is_zero) {
                ("0", true) | ("1", false) => Some(Mark::X),
                ("1", true) | ("2" | "-1", false) => Some(Mark::O),
                _ => mark(word),
            }
        });
        let is_in_key =
            matches!(&self.content, Content::Move { columns, .. } if columns.is_empty());
        if !is_in_key && key.concat().len() > 1 {
            return Err(usage!("its board has more cells than {board}"));
        }

        let cells = |words: &[&str], are_pairs| cells_of(words, are_pairs, first_cell, board);
        let by_cell = |texts: Vec<&str>| {
            let (wanted, given) = (board.area(), texts.len());
            if !board.has_a_move_for_each_of(given) {
                return Err(usage!(
                    "{board} needs a column for each of its {wanted} cells, not {given}"
                ));
            }
            Ok(board.cells().iter().map(Some).zip(texts.into_iter().map(number)).collect_vec())
        };
        let numbers = match &self.content {
            Content::Cells(columns) => {
                by_cell(columns.iter().map(|&column| field(column)).collect())?
            }
            Content::List(column) => by_cell(list(field(*column)))?,
            Content::Map(column) => {
                let mut numbers = Vec::new();
                for (key, value) in pairs(field(*column)) {
                    let key = key_words(key).collect_vec();
                    numbers.extend(
                        cells(&key, key.len() == 2)?
                            .into_iter()
                            .map(|cell| (Some(cell), number(value))),
                    );
                }
                numbers
            }
            Content::Move { columns, are_pairs, value } => {
                let written = columns.iter().flat_map(|&column| words(field(column))).collect_vec();
                let moves = cells(if is_in_key { &key } else { &written }, *are_pairs)?;
                let value = || {
                    value.map_or(Ok(Some(1.0 / moves.len() as f64)), |column| number(field(column)))
                };
                moves.iter().map(|&cell| (Some(cell), value())).collect()
            }
            Content::Afterstate(column) => vec![(None, number(field(*column)))],
        };
        let given = numbers
            .into_iter()
            .filter_map(|(cell, number)| Some(number.transpose()?.map(|number| (cell, number))));
        Ok(TableEntry { picture, mover, numbers: given.try_collect()? })
    }
}

/// A row's board, and whatever follows it in the same field.
pub fn picture_in(row: &CsvRow, columns: &[usize], board: Board) -> Result<(Picture, String)> {
    let &[column] = columns else {
        let picture = Picture::of_cells(columns.iter().map(|&column| row.field(column)), board);
        return Ok((picture.ok_or_else(|| usage!("its cells are no board"))?, String::new()));
    };
    let text = original_text(row.field(column));
    // People type a space after a comma, and that is no free cell.
    let trimmed = Picture::of_text(text.trim(), board).filter(|(_, rest)| rest.is_empty());
    trimmed.or_else(|| Picture::of_text(text, board)).map_or_else(
        || {
            let (position, opener) = Position::parse_any(text, board)?;
            let marks = Mark::BOTH.map(|mark| position.marks(mark.opened_by(opener)));
            Ok((Picture { marks, has_letters: true }, String::new()))
        },
        Ok,
    )
}

pub fn key_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub fn mark(word: &str) -> Option<Mark> {
    Mark::BOTH.into_iter().find(|mark| word.eq_ignore_ascii_case(mark.letter()))
}

/// `None` for a gap.
fn number(text: &str) -> Result<Option<f64>> {
    if ["", "null", "None"].contains(&text) {
        Ok(None)
    } else {
        parse_number(text).map(Some).map_err(Error::Usage)
    }
}

pub fn list(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || ",[]()".contains(c))
        .filter(|item| !item.is_empty())
        .collect()
}

/// The keys and values of `{0: 0.5, (1, 2): 0.25}`.
fn pairs(map: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = map.trim_matches(['{', '}']);
    std::iter::from_fn(move || {
        let (key, after) = rest.split_once(':')?;
        let (value, more) = after.split_once(',').unwrap_or((after, ""));
        rest = more;
        Some((key, value.trim()))
    })
}

fn cells_of(words: &[&str], are_pairs: bool, first_cell: u8, board: Board) -> Result<Vec<Cell>> {
    // NumPy and pandas write a cell as 5.0 or 5e+00.
    let from_one = |word: &str| {
        word.parse::<f64>()
            .map_or(word.to_owned(), |number| (number + 1.0 - f64::from(first_cell)).to_string())
    };
    let (&[row, column], true) = (words, are_pairs) else {
        return words.iter().map(|word| board.parse_cell(&from_one(word))).collect();
    };
    let place = |word| from_one(word).parse::<usize>().ok()?.checked_sub(1);
    let cell = place(column).zip(place(row)).and_then(|(column, row)| board.cell_at(column, row));
    Ok(vec![cell.ok_or_else(|| {
        usage!("row {} and column {} are no cell", excerpt(row), excerpt(column))
    })?])
}
