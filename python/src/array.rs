//! A player that is an array: a row for each position, with a number for each cell.

use noughts::game::{Board, Position};
use noughts::{Error, Moves, Player, Result};
use numpy::ndarray::{ArrayView1, ArrayView2};

/// How far from 1 a row of chances may add up, which allows for half precision.
const ROUNDING: f64 = 0.01;

pub fn player(
    name: &str,
    board: Board,
    rows: ArrayView2<'_, f64>,
    are_chances: bool,
) -> Result<Player> {
    let wanted = (noughts::positions(board)?.count(), board.area());
    if rows.dim() != wanted {
        return Err(Error::Usage(format!(
            "an array for {board} has shape {wanted:?}, with a row for each of \
             observations('{board}'), not {:?}; for another board, pass board=",
            rows.dim()
        )));
    }
    let read = if are_chances { by_chances } else { by_scores };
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

/// The free cells with the highest score, all equally likely.
fn by_scores(position: &Position, row: ArrayView1<'_, f64>) -> Result<Moves, String> {
    let free = position.free().iter();
    let best = free.clone().map(|cell| row[cell.index()]).fold(f64::NEG_INFINITY, f64::max);
    Ok(Moves::uniform(free.filter(|cell| row[cell.index()] == best).collect()))
}

fn by_chances(position: &Position, row: ArrayView1<'_, f64>) -> Result<Moves, String> {
    let chances = position.board().cells().iter().zip(row.iter().copied());
    for (cell, chance) in chances.clone() {
        let index = cell.index();
        if chance < 0.0 {
            return Err(format!(
                "cell {index} has chance {chance}; for scores, leave out chances=True"
            ));
        } else if chance > 0.0 && !position.free().contains(cell) {
            return Err(format!(
                "cell {index} is taken, but has chance {chance}; mask the taken cells"
            ));
        }
    }
    match row.sum() {
        total if (total - 1.0).abs() > ROUNDING => {
            Err(format!("the chances add up to {total}, not 1"))
        }
        _ => Moves::weighted(chances).map_err(|error| error.to_string()),
    }
}
