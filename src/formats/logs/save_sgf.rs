//! Writing one game as SGF, in which Black is X.

use std::path::Path;

use itertools::Itertools;

use crate::disk::atomic;
use crate::error::Result;
use crate::game::{Board, BySeat, Game, Mark, Outcome};

/// A game that has an `outcome` before its end was resigned.
pub fn save_sgf(
    path: &Path,
    game: &Game,
    names: BySeat<&str>,
    outcome: Option<Outcome>,
) -> Result<()> {
    let board = game.position().board();
    let size = [board.width(), board.height()].into_iter().dedup().join(":");
    // Other programs know Gomocup's numbers. Any other game goes by its board's name.
    let is_usual =
        Board::sized(board.width(), board.height()).is_ok_and(|usual| usual.k() == board.k());
    let rule = board
        .rule()
        .gomocup_number()
        .filter(|_| is_usual)
        .map_or(board.to_string(), |number| number.to_string());
    let [black, white] = names.0.map(|name| name.replace('\\', "\\\\").replace(']', "\\]"));
    let colour = |mark| if mark == Mark::X { 'B' } else { 'W' };
    let result = match outcome.map(Outcome::winner) {
        None => String::new(),
        Some(None) => "RE[0]".to_owned(),
        Some(Some(winner)) => {
            format!("RE[{}+{}]", colour(winner), if game.outcome().is_some() { "" } else { "R" })
        }
    };
    let moves = game.steps().map(|(position, cell)| {
        let [column, row] = <[usize; 2]>::from(board.coordinates(cell)).map(Board::column_letter);
        format!(";{}[{column}{row}]", colour(position.turn()))
    });
    let root = format!("FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{rule}]PB[{black}]PW[{white}]{result}");
    atomic::write(path, format!("(;{root}\n{})\n", moves.format("")).as_bytes())
}
