//! A game that a person hands to the page: a saved file, or some moves.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::game::{Board, Game, Mark, Outcome};
use crate::records::Records;

/// The row that `noughts play` saves for a game that has no record format.
#[derive(Deserialize)]
struct SavedRow {
    moves: String,
    result: String,
    board: Board,
}

/// The first game in the `text` of a `file`. Without a file, the text is a list of moves on `board`.
pub fn open(board: Board, file: Option<&str>, text: String) -> Result<Value> {
    let (game, result) = match file {
        Some(name) => from_file(Path::new(name), text)?,
        None => (board.parse_game(&text)?, None),
    };
    Ok(json!({
        "board": game.position().board(),
        "moves": Value::from_iter(game.moves().iter().map(|cell| cell.index())),
        "winner": result.and_then(Outcome::winner).map(|winner| winner.to_string()),
    }))
}

fn from_file(path: &Path, text: String) -> Result<(Game, Option<Outcome>)> {
    let row = csv::Reader::from_reader(text.as_bytes()).deserialize::<SavedRow>().next();
    if let Some(Ok(SavedRow { moves, result, board })) =
        row.filter(|_| text.starts_with("game,x,o,"))
    {
        let result = [Outcome::Win(Mark::X), Outcome::Draw, Outcome::Win(Mark::O)]
            .into_iter()
            .find(|outcome| outcome.word() == result);
        return Ok((board.parse_game(&moves)?, result));
    }
    let Some(first) = Records::parse(path, text, None)?.and_then(|mut records| records.next())
    else {
        let known =
            "the page opens SGF, PSQ, PGN, RIF, Kaggle episodes and what `noughts play` saves";
        return Err(Error::file(path, format!("{known}. For any other log, use `noughts review`")));
    };
    let recorded = first.legal().map_err(|why| Error::file(path, why))?;
    Ok((recorded.game, recorded.ending.outcome()))
}
