//! A game from a file, where a command also takes moves or a picture.

use std::path::Path;

use crate::error::{Result, usage};
use crate::formats::logs::LogReview;
use crate::game::Board;
use crate::judge::review::RecordedGame;
use crate::records;
use crate::wording::excerpt;

/// The game with this `number` or else the first, if the text is the path of a file.
pub fn load(
    text: &str,
    number: Option<&str>,
    board: Option<Board>,
) -> Result<Option<RecordedGame>> {
    let path = Path::new(text);
    if is_a_record(text) || text.ends_with(".csv") || path.is_file() {
        let file = LogReview { board, ..LogReview::new(vec![path.to_owned()]) };
        return Ok(Some(file.locate(number)?.0));
    }
    match number {
        Some(_) => {
            Err(usage!("--game chooses a game in a file, and there is no file `{}`", excerpt(text)))
        }
        None => Ok(None),
    }
}

/// Whether the name of a file shows that it holds games.
pub fn is_a_record(name: &str) -> bool {
    let ending = Path::new(name).extension().unwrap_or_default();
    records::ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
}
