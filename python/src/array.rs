//! A player that is an array: a row for each position, with a number for each cell or column.

use noughts::game::{Board, Cell, Position};
use noughts::{Error, Moves, Player, Result};
use numpy::ndarray::{ArrayView1, ArrayView2};

use crate::position::action_count;

/// How far from 1 a row of probabilities may add up, which allows for half precision.
const ROUNDING: f64 = 0.01;

pub fn player(
    name: &str,
    board: Board,
    rows: ArrayView2<'_, f64>,
    are_probabilities: bool,
) -> Result<Player> {
    let wanted = (noughts::positions(board)?.count(), action_count(board));
    if rows.dim() != wanted && rows.dim() != (wanted.0, board.actions()) {
        return Err(Error::Usage(format!(
            "an array for {board} has shape {wanted:?}, with a row for each of \
             observations('{}'), not {:?}; for another board, pass board=",
            board.source(),
            rows.dim()
        )));
    }
    let read = if are_probabilities { by_probabilities } else { by_scores };
    let mut positions = noughts::positions(board)?;
    let answers = rows.outer_iter().enumerate().map(|(index, row)| {
        let position = positions.next().expect("the shape has been checked");
        let moves = match row.iter().position(|number| number.is_nan()) {
            Some(cell) => Err(format!("cell {cell} is NaN")),
            None => read(&position, row),
        };
        moves.map_err(|problem| Error::Usage(format!("row {index}, for {position}: {problem}")))
    });
    Player::from_answers(name, board, answers)
}

/// Each number of a row, with the cell that it is for.
fn by_cell(position: &Position, row: ArrayView1<'_, f64>) -> Vec<(Cell, f64)> {
    let board = position.board();
    let meant = |cell| if row.len() < board.actions() { position.landing(cell) } else { cell };
    board.cells().iter().map(meant).zip(row.iter().copied()).collect()
}

/// The legal moves with the highest score, all equally likely.
fn by_scores(position: &Position, row: ArrayView1<'_, f64>) -> Result<Moves, String> {
    let legal =
        by_cell(position, row).into_iter().filter(|&(cell, _)| position.legal().contains(cell));
    let best = legal.clone().map(|(_, score)| score).fold(f64::NEG_INFINITY, f64::max);
    Ok(Moves::uniform(legal.filter(|&(_, score)| score == best).map(|(cell, _)| cell).collect()))
}

fn by_probabilities(position: &Position, row: ArrayView1<'_, f64>) -> Result<Moves, String> {
    let probabilities = by_cell(position, row);
    for (index, &(cell, probability)) in probabilities.iter().enumerate() {
        if probability < 0.0 {
            return Err(format!(
                "cell {index} has chance {probability}; for scores, leave out chances=True"
            ));
        } else if probability > 0.0 && !position.legal().contains(cell) {
            return Err(format!(
                "move {index} is illegal, but has chance {probability}; mask the illegal moves"
            ));
        }
    }
    match row.sum() {
        total if (total - 1.0).abs() > ROUNDING => {
            Err(format!("the chances add up to {total}, not 1"))
        }
        _ => Moves::weighted(probabilities).map_err(|error| error.to_string()),
    }
}
