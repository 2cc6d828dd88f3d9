//! How a table is laid out, and what each of its rows then says.

use itertools::Itertools;

use super::reading::Spelling;
use crate::error::{Error, Result, usage};
use crate::formats::csv::read::{CsvRow, parse_number};
use crate::formats::csv::write::original_text;
use crate::formats::table::names::{self, Coded};
use crate::formats::table::pictures::{Picture, without_numpy};
use crate::game::move_list::words;
use crate::game::{Board, BySeat, Cell, CellSet, Mark, Position};
use crate::wording::excerpt;

pub struct TableLayout {
    pub board: Board,
    /// One column, or one for each cell.
    pub picture: Vec<usize>,
    pub mover: Option<Coded>,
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
pub struct ListedEntry {
    pub marks: BySeat<CellSet>,
    pub has_letters: bool,
    pub mover: Option<Mark>,
    /// The number for each move, or with no move that of the board.
    pub numbers: Numbers,
}

type Numbers = Vec<(Option<Cell>, f64)>;

impl TableLayout {
    pub fn names_moves(&self) -> bool {
        matches!(self.content, Content::Map(_) | Content::Move { .. })
    }

    pub fn is_of_afterstates(&self) -> bool {
        matches!(self.content, Content::Afterstate(_))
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

    /// Its cells are in the order in which they are written, even if that is from the bottom.
    pub fn read(&self, row: &CsvRow, spelling: Spelling) -> Result<ListedEntry> {
        let (picture, key) = picture_in(row, &self.picture, self.board)?;
        let (letters, key): (Vec<&str>, Vec<&str>) =
            key_words(&key).partition(|word| names::mark(word).is_some());
        let is_swapped = matches!(spelling.x, 2 | -1);
        let in_column = self.mover.and_then(|coded| {
            let word = row.field(coded.column).trim();
            let by_number =
                coded.mark(word).map(|mark| if is_swapped { mark.other() } else { mark });
            names::mark(word).or(by_number)
        });
        let [ones, twos] = picture.marks;
        let marks = match spelling.x {
            _ if picture.has_letters => picture.marks,
            _ if is_swapped => [twos, ones],
            0 => [picture.zeros, ones],
            _ => picture.marks,
        };
        Ok(ListedEntry {
            marks: BySeat(marks),
            has_letters: picture.has_letters,
            mover: in_column.or(letters.first().and_then(|word| names::mark(word))),
            numbers: self.numbers(row, &key, spelling)?,
        })
    }

    /// The `key` is what follows the board in its own field.
    fn numbers(&self, row: &CsvRow, key: &[&str], spelling: Spelling) -> Result<Numbers> {
        let board = self.board;
        let field = |column| without_numpy(row.field(column).trim());
        let is_in_key =
            matches!(&self.content, Content::Move { columns, .. } if columns.is_empty());
        if !is_in_key && key.concat().len() > 1 {
            return Err(usage!("its board has more cells than {board}"));
        }
        let mut numbers = Vec::new();
        match &self.content {
            Content::Cells(columns) => {
                let texts = columns.iter().map(|&column| row.field(column).trim());
                numbers = by_cell(&texts.collect_vec(), board)?;
            }
            Content::List(column) => numbers = by_cell(&list(&field(*column)), board)?,
            Content::Map(column) => {
                // The values come first, since a fault in them is one under every spelling.
                let map = field(*column);
                let values: Vec<_> = pairs(&map).map(|(_, value)| number(value)).try_collect()?;
                for ((key, _), value) in pairs(&map).zip(values) {
                    let key = key_words(key).collect_vec();
                    let cells = cells_of(&key, key.len() == 2, spelling, board)?;
                    numbers.extend(cells.into_iter().filter_map(|cell| Some((Some(cell), value?))));
                }
            }
            Content::Move { columns, are_pairs, value } => {
                let written = columns.iter().map(|&column| field(column)).join(" ");
                let written = if is_in_key { key.to_vec() } else { words(&written).collect() };
                let cells = cells_of(&written, *are_pairs, spelling, board)?;
                let share = Some(1.0 / cells.len() as f64);
                for cell in cells {
                    let value = value.map_or(Ok(share), |column| number(&field(column)))?;
                    numbers.extend(value.map(|value| (Some(cell), value)));
                }
            }
            Content::Afterstate(column) => {
                numbers.extend(number(&field(*column))?.map(|value| (None, value)))
            }
        }
        Ok(numbers)
    }
}

fn by_cell(texts: &[&str], board: Board) -> Result<Numbers> {
    if !board.has_a_move_for_each_of(texts.len()) {
        let [wanted, given] = [board.area(), texts.len()];
        return Err(usage!(
            "{board} needs a number for each of its {wanted} cells, and it has {given}"
        ));
    }
    let given = |(cell, text): (Cell, &&str)| Ok(number(text)?.map(|number| (Some(cell), number)));
    board.cells().iter().zip(texts).map(given).flatten_ok().collect()
}

/// A row's board, which may also be written as the moves that lead to it, and whatever follows it
/// in the same field.
pub fn picture_in(row: &CsvRow, columns: &[usize], board: Board) -> Result<(Picture, String)> {
    match (Picture::in_row(row, columns, board), columns) {
        (Some(found), _) => Ok(found),
        (None, &[column]) => {
            let (position, opener) = Position::parse_any(original_text(row.field(column)), board)?;
            let marks = Mark::BOTH.map(|mark| position.marks(mark.opened_by(opener)));
            Ok((Picture { marks, zeros: CellSet::default(), has_letters: true }, String::new()))
        }
        (None, _) => Err(usage!("its cells are no board")),
    }
}

pub fn key_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// `None` for a gap.
fn number(text: &str) -> Result<Option<f64>> {
    match text.trim_matches(['"', '\'']) {
        "" | "null" | "None" => Ok(None),
        text => parse_number(text).map(Some).map_err(Error::Usage),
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

fn cells_of(
    words: &[&str],
    are_pairs: bool,
    spelling: Spelling,
    board: Board,
) -> Result<Vec<Cell>> {
    // NumPy and pandas write a cell as 5.0 or 5e+00.
    let from_one = |word: &str| match word.parse::<f64>() {
        Ok(number) => (number + 1.0 - f64::from(spelling.first)).to_string(),
        Err(_) => word.to_owned(),
    };
    if !are_pairs || words.len() % 2 == 1 {
        return words.iter().map(|word| board.parse_cell(&from_one(word))).collect();
    }
    let cell = |&[one, other]: &[&str; 2]| {
        let [row, column] = if spelling.is_column_first { [other, one] } else { [one, other] };
        let place = |word| from_one(word).parse::<usize>().ok()?.checked_sub(1);
        let cell =
            place(column).zip(place(row)).and_then(|(column, row)| board.cell_at(column, row));
        cell.ok_or_else(|| {
            usage!("row {} and column {} are no cell", excerpt(row), excerpt(column))
        })
    };
    words.as_chunks().0.iter().map(cell).collect()
}
