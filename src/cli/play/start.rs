//! Where the games of a session begin: the empty board, some moves, or a saved game.

use std::path::Path;

use crate::error::{Error, Result, usage};
use crate::formats::logs::LogReader;
use crate::game::{Board, Game};
use crate::settings::LogHints;
use crate::wording::excerpt;

/// The first game of the record at this path, if there is such a file.
pub fn saved(text: &str, board: Option<Board>) -> Result<Option<Game>> {
    let path = Path::new(text);
    let is_a_record = path.extension().is_some_and(|ending| {
        ["sgf", "psq"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    });
    if !is_a_record && !path.is_file() {
        return Ok(None);
    }
    let first = LogReader::open(path, board, &LogHints::default())?.games()?.next().transpose()?;
    let game = first.map_or(Err("it holds no game".to_owned()), |logged| logged.game);
    game.map(Some).map_err(|why| Error::file(path, why))
}

pub fn typed(text: &str, board: Board) -> Result<Game> {
    let game = board.parse_moves(text).and_then(|moves| Game::from_moves(board, &moves));
    game.map_err(|why| {
        usage!("`{}` is no list of moves on {board}: {why}; is --board right?", excerpt(text))
    })
}
