//! Which of a CSV file's first rows could be its header.

use itertools::Itertools;

use super::fields::{could_be_moves, whole_number};
use super::names;
use super::pictures::Picture;
use crate::formats::csv::read::{CsvRow, HEAD_ROWS, parse_number, plain};
use crate::formats::csv::write::original_text;
use crate::game::Board;

const MOST_HEADERS: usize = 4;

/// One way for a table to start.
pub struct Head<'a> {
    pub header: Option<&'a CsvRow>,
    /// Anything above this line is a title or the header.
    pub first_line: u64,
}

/// The header of a table of positions names the boards' column, or else stands above the first board.
pub fn above_positions(rows: &[CsvRow], board: Board) -> Option<Head<'_>> {
    let names_boards = |row: &&CsvRow| {
        row.fields.len() > 1
            && row.fields.iter().any(|name| names::POSITION.contains(&plain(name).as_str()))
    };
    let is_entry = |row: &CsvRow| {
        let in_one = |field: &String| Picture::of_text(original_text(field), board).is_some();
        let in_each = |run: &[String]| {
            Picture::of_cells(run.iter().map(String::as_str), board).is_some()
                && parse_number(run[board.area()].trim()).is_ok()
        };
        !row.is_comment
            && row.fields.len() > 1
            && (row.fields.iter().any(in_one) || row.fields.windows(board.area() + 1).any(in_each))
    };
    let top = &rows[..rows.len().min(HEAD_ROWS)];
    let (above, below) = top.split_at(top.iter().position(is_entry).unwrap_or(top.len()));
    // An index may have no name.
    let is_as_wide = |row: &&CsvRow| {
        below.first().is_some_and(|entry| filled(row) + 1 >= entry.fields.len().max(3))
    };
    let header = above.iter().rfind(names_boards).or(above.last().filter(is_as_wide));
    let first_line = header.map(|row| row.line + 1).or(below.first().map(|row| row.line))?;
    Some(Head { header, first_line })
}

/// Each way in which a table of games could start.
pub fn above_games(rows: &[CsvRow]) -> Vec<Head<'_>> {
    let top = &rows[..rows.len().min(HEAD_ROWS)];
    let first_numeric = top.iter().find(|row| holds_data(&row.fields) && !row.is_comment);
    // `1,2,3` is a game if data comes before it, or if any other row is longer.
    let widest = rows.iter().filter(|row| holds_data(&row.fields)).map(filled).max().unwrap_or(0);
    let bare_header = top.iter().find(|row| {
        let counting = counting_columns(&row.fields).into_iter();
        let numbers = counting.filter_map(|column| whole_number(row.field(column))).count();
        let is_first = first_numeric.is_some_and(|first| first.line == row.line);
        filled(row) >= widest && numbers >= if is_first { 3 } else { 9 }
    });
    let is_labels = |row: &CsvRow| {
        let counting = counting_columns(&row.fields);
        let is_bare = bare_header.is_some_and(|bare| bare.line == row.line);
        let is_label = |&(column, field): &(usize, &String)| {
            names::is_known(field)
                || (counting.contains(&column) && (is_bare || whole_number(field).is_none()))
        };
        let others = row.fields.iter().enumerate().filter(|field| !is_label(field));
        // `x` and `o` name two columns, and more of them are a board.
        let marks =
            row.fields.iter().filter(|field| field.len() == 1 && names::mark(field).is_some());
        marks.count() <= 2 && !holds_data(others.map(|(_, field)| field))
    };
    let above =
        &top[..top.iter().position(|row| !row.is_comment && !is_labels(row)).unwrap_or(top.len())];
    // A title may hold numbers, so a row with known names may be the header even below one.
    let known = top.iter().filter(|row| is_labels(row) && known_names(&row.fields) > 0);
    let known = known.unique_by(|row| &row.fields).take(MOST_HEADERS).collect_vec();
    let is_above =
        |row: &CsvRow| !row.is_comment && above.iter().any(|above| above.line == row.line);
    let leading = known.iter().rfind(|row| is_above(row)).map(|row| row.line);
    let headers = known.into_iter().chain(above.iter().rfind(|row| !row.is_comment));
    let head = |row| Head { header: Some(row), first_line: 1 + leading.unwrap_or(0).max(row.line) };
    let mut heads = headers.unique_by(|row| row.line).map(head).collect_vec();
    let first_line = above.last().map_or(0, |row| row.line + 1);
    heads.extend(leading.is_none().then_some(Head { header: None, first_line }));
    heads
}

fn filled(row: &CsvRow) -> usize {
    row.fields.iter().filter(|field| !field.trim().is_empty()).count()
}

fn holds_data<'a>(fields: impl IntoIterator<Item = &'a String>) -> bool {
    fields.into_iter().any(|field| could_be_moves(field) || parse_number(field).is_ok())
}

/// The columns whose names count up, such as `c1,c2,c3`, and so only look like moves.
fn counting_columns(fields: &[String]) -> Vec<usize> {
    let split = |column: usize| {
        let number = fields[column].trim_start_matches(char::is_alphabetic);
        Some((&fields[column][..fields[column].len() - number.len()], whole_number(number)?))
    };
    let follows = |&left: &usize, &right: &usize| match (split(left), split(right)) {
        (Some(left), Some(right)) => left.0 == right.0 && left.1.checked_add(1) == Some(right.1),
        _ => false,
    };
    let columns: Vec<usize> = (0..fields.len()).collect();
    let counts = |run: &&[usize]| run.len() >= 3 && split(run[0]).is_some_and(|first| first.1 <= 1);
    let runs = columns.chunk_by(follows).filter(counts);
    runs.flatten().copied().chain(numbered_columns(fields)).unique().collect()
}

pub fn known_names(header: &[String]) -> usize {
    header.iter().filter(|name| names::is_known(name)).count() + numbered_columns(header).len()
}

/// Columns such as `1,2,3` or `move1,move2,move3`, in the order of their numbers.
pub fn numbered_columns(header: &[String]) -> Vec<usize> {
    let with_prefix = |prefix: &&str| {
        let number = |name: &String| match *prefix {
            "" => whole_number(name),
            prefix => plain(name).strip_prefix(prefix)?.parse().ok(),
        };
        let numbered = |column: usize| Some((number(&header[column])?, column));
        let mut columns: Vec<(u32, usize)> = (0..header.len()).filter_map(numbered).collect();
        // Bare numbers out of order are a game, not a header.
        if !prefix.is_empty() {
            columns.sort_unstable();
        }
        let first = columns.first()?.0;
        let counts_up = first <= 1
            && columns.iter().zip(first..).all(|(numbered, number)| numbered.0 == number);
        (counts_up && columns.len() >= 2)
            .then(|| columns.iter().map(|numbered| numbered.1).collect())
    };
    ["move", "m", "turn", "ply", "step", ""].iter().find_map(with_prefix).unwrap_or_default()
}
