//! A table for a small game other than k in a row. It has our own layout alone, in which a position is the
//! moves that lead to it.

use itertools::Itertools;

use crate::disk::text::TextFile;
use crate::error::{Error, Result, usage};
use crate::formats::csv::read::{CsvRow, HEAD_ROWS, SEPARATORS, Sheet, parse_number};
use crate::game::{Board, Graph, Position};
use crate::player::{Moves, PolicyTable};
use crate::wording::excerpt;

/// Positions that it lacks are left with no move.
pub fn load(file: &TextFile, board: Board) -> Result<PolicyTable> {
    let graph = Graph::of(board)?;
    let mut policy = PolicyTable::empty(graph);
    let (header, rows) = rows_under_the_header(file, board)?;
    for row in rows {
        let row = row?;
        if row.is_comment {
            continue;
        }
        let (position, moves) =
            read(&row, &header, board).map_err(|why| Error::file(&file.path, row.at(why)))?;
        let node = graph.node(&position);
        if !policy.cells(node).is_empty() && policy.at(node) != moves {
            let problem = format!("an earlier row gives other moves for the position {position}");
            return Err(Error::file(&file.path, row.at(problem)));
        }
        policy.set(node, moves);
    }
    Ok(policy)
}

/// The column of the position and then of each move, and the rows that follow.
fn rows_under_the_header(file: &TextFile, board: Board) -> Result<(Vec<usize>, Sheet)> {
    let moves = board.cells().iter().map(|cell| format!("p{cell}"));
    let names = ["position".to_owned()].into_iter().chain(moves).collect_vec();
    let one_too_many = format!("p{}", board.actions() + 1);
    for separator in SEPARATORS {
        let mut sheet = Sheet::new(file, separator)?;
        let columns = |row: CsvRow| {
            let find = |name: &String| {
                row.fields.iter().position(|field| field.eq_ignore_ascii_case(name))
            };
            names
                .iter()
                .map(find)
                .collect::<Option<Vec<_>>>()
                .filter(|_| find(&one_too_many).is_none())
        };
        if let Some(header) = sheet.by_ref().take(HEAD_ROWS).map_while(Result::ok).find_map(columns)
        {
            return Ok((header, sheet));
        }
    }
    let last = board.actions();
    let problem = format!(
        "a table for {board} needs the columns `position` and `p1` to `p{last}`, as `noughts policy` writes them"
    );
    Err(Error::file(&file.path, problem))
}

fn read(row: &CsvRow, header: &[usize], board: Board) -> Result<(Position, Moves)> {
    let text = row.field(header[0]);
    if text.is_empty() {
        return Err(usage!("it has no position; the first is called `start`"));
    }
    let position = Position::parse(text, board)?;
    let weight = |&column: &usize| match row.field(column) {
        "" => Ok(0.0),
        text => parse_number(text).map_err(|_| usage!("`{}` is no probability", excerpt(text))),
    };
    let weights: Vec<f64> = header[1..].iter().map(weight).try_collect()?;
    let total: f64 = weights.iter().sum();
    if (total - 1.0).abs() > 0.05 {
        return Err(usage!("its probabilities add up to {total}, not 1"));
    }
    let moves = Moves::weighted(board.cells().iter().zip(weights))?.checked(&position)?;
    Ok((position, moves))
}
