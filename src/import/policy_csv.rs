//! Reading a whole policy as CSV: `position,p1,…,pN`.

use std::path::Path;

use super::sheet::{Row, Sheet, parse_number};
use crate::error::{Error, Result};
use crate::game::graph::Graph;
use crate::game::{Board, Position, board_of};
use crate::player::{Moves, PolicyTable};
use crate::store::table;

const EXPECTED: &str =
    "a policy needs the columns `position,p1,p2,…`, as `noughts policy` writes them";

/// How far from 1 a row may add up, so that rounded chances such as 0.33 are accepted.
const ROUNDING: f64 = 0.05;

/// Reads a policy for `board`, or else for the board that its positions show.
pub fn load(path: &Path, board: Option<Board>) -> Result<PolicyTable> {
    let (_, (position_column, chance_columns), rows) =
        Sheet::below_header(path, columns, EXPECTED)?;
    let mut policy: Option<PolicyTable> = None;
    for row in rows {
        let row = row?;
        let text = table::original_text(row.field(position_column));
        let policy = match &mut policy {
            Some(policy) => policy,
            None => policy.insert(PolicyTable::empty(Graph::of(
                board.or(board_of(text)).unwrap_or_default(),
            )?)),
        };
        add_row(policy, text, &row, &chance_columns)
            .map_err(|why| Error::file(path, row.at(why)))?;
    }
    let policy = policy.ok_or_else(|| Error::file(path, "it has no rows below its header"))?;
    let graph = policy.graph();
    let mut missing = graph.unfinished().filter(|&node| policy.cells(node).is_empty());
    if let Some(first) = missing.next() {
        let (board, first, count) = (graph.board(), graph.position(first), 1 + missing.count());
        let fix = "add them, or name another board in the `board` setting";
        return Err(Error::file(
            path,
            format!("it lacks {count} of the positions of {board}, such as {first}; {fix}"),
        ));
    }
    Ok(policy)
}

fn columns(names: &[String]) -> Option<(usize, Vec<usize>)> {
    let find = |wanted: &str| names.iter().position(|name| name == wanted);
    let chances: Vec<usize> = (1..).map_while(|number| find(&format!("p{number}"))).collect();
    Some((find("position").filter(|_| !chances.is_empty())?, chances))
}

fn add_row(
    policy: &mut PolicyTable,
    text: &str,
    row: &Row,
    columns: &[usize],
) -> Result<(), String> {
    let graph = policy.graph();
    let board = graph.board();
    let position = Position::parse(text, board).map_err(|error| error.to_string())?;
    if columns.len() != board.area() {
        return Err(format!(
            "{board} needs the columns p1 to p{}, not to p{}",
            board.area(),
            columns.len()
        ));
    }
    if position.outcome().is_some() {
        return Ok(());
    }
    let chance = |&column| match row.field(column) {
        "" => Ok(0.0),
        number => parse_number(number),
    };
    let chances = columns.iter().map(chance).collect::<Result<Vec<f64>, String>>()?;
    let total: f64 = chances.iter().sum();
    let moves = Moves::weighted(board.cells().iter().zip(chances))
        .and_then(|moves| moves.checked(&position));
    let (moves, node) = (moves.map_err(|error| error.to_string())?, graph.node(&position));
    if (total - 1.0).abs() > ROUNDING {
        return Err(format!("the chances in {position} add up to {total}, not 1"));
    }
    if !policy.cells(node).is_empty() && policy.at(node) != moves {
        return Err(format!("{position} has a second row with other chances; keep one"));
    }
    policy.set(node, moves);
    Ok(())
}
