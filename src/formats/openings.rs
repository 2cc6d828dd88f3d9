//! A file of openings: on each line, the first moves of a game.

use std::path::Path;

use crate::disk::text::TextFile;
use crate::error::{Error, Result, usage};
use crate::game::Cell;
use crate::game::move_list::{move_words, words};
use crate::game::{Board, Game};
use crate::wording::Setting;

const LARGEST_MEGABYTES: u64 = 16;

pub fn load(path: &Path, board: Board) -> Result<Vec<Game>> {
    let text = TextFile::open(path)?.read_all(LARGEST_MEGABYTES)?;
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default()).zip(1..);
    let mut lines = lines.filter(|(line, _)| line.contains(char::is_alphanumeric)).peekable();
    let is_title = |line: &str| {
        !line.contains(char::is_numeric)
            || words(line)
                .any(|word| word.chars().take(2).filter(|first| first.is_alphabetic()).count() == 2)
    };
    while lines.next_if(|(line, number)| *number <= 2 && is_title(line)).is_some() {}
    // Only offsets from the centre can be negative.
    let has_offsets = lines
        .clone()
        .any(|(line, _)| offsets(line).is_some_and(|all| all.iter().any(|&offset| offset < 0)));
    let read = |(line, number)| {
        opening(line, board, has_offsets).map_err(|why| {
            Error::file(path, format!("line {number}, with {board} as {}: {why}", Setting("board")))
        })
    };
    let openings: Vec<Game> = lines.map(read).collect::<Result<_>>()?;
    if openings.is_empty() {
        let problem = "it has no opening; write one on each line, such as `h8 i9 h10`";
        return Err(Error::file(path, problem));
    }
    Ok(openings)
}

fn opening(line: &str, board: Board, has_offsets: bool) -> Result<Game> {
    let moves = if has_offsets { around_the_centre(line, board)? } else { listed(line, board)? };
    let game = Game::from_moves(board, &moves)?;
    game.outcome().map_or(Ok(game), |_| Err(usage!("the game is already over")))
}

fn listed(line: &str, board: Board) -> Result<Vec<Cell>> {
    let has_names = line.contains(char::is_alphabetic);
    let inside = line.trim_matches([',', ';', ' ', '\t', '"']);
    if !has_names
        && !board.uses_digits()
        && !board.has_gravity()
        && inside.contains(|c: char| c.is_ascii_punctuation())
    {
        let fix = "write names such as h8, or cells' numbers with spaces alone between them";
        return Err(usage!("these numbers could be cells or coordinates; {fix}"));
    }
    if has_names && move_words(line).iter().any(|word| word.starts_with(char::is_numeric)) {
        return Err(usage!(
            "it mixes names and numbers; write the moves alone, such as `h8 i9 h10`"
        ));
    }
    board.parse_moves(line)
}

fn offsets(line: &str) -> Option<Vec<isize>> {
    let parts = line.split([',', ';', ' ', '\t', '"']).filter(|part| !part.is_empty());
    parts.map(|part| part.parse().ok()).collect()
}

/// Gomocup's form: for each move, the steps to the right and down from the centre.
fn around_the_centre(line: &str, board: Board) -> Result<Vec<Cell>> {
    let pairs = offsets(line).filter(|all| all.len() % 2 == 0);
    let pairs = pairs
        .ok_or_else(|| usage!("it is no list of offsets from the centre, as other lines are"))?;
    let cell = |&[right, down]: &[isize; 2]| {
        board
            .cell_at(
                (board.width() / 2).wrapping_add_signed(right),
                (board.height() / 2).wrapping_add_signed(down),
            )
            .ok_or_else(|| usage!("{right},{down} from the centre is off the board"))
    };
    pairs.as_chunks().0.iter().map(cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_numbers_read_alike_and_coordinates_are_refused() {
        let read = |line| {
            opening(line, Board::gomoku(), false)
                .map(|game| game.moves().iter().map(|cell| cell.number()).collect::<Vec<_>>())
        };
        for line in ["h8 a10", "H8,A10", "h8a10", "\"h8\";\"a10\";;", "113\t136", "1. h8 a10"] {
            assert_eq!(read(line).unwrap(), [113, 136], "{line}");
        }
        for line in ["7,8 9,10", "-1 2", "1 h8 a10", "h8 h8", "h8 p1"] {
            assert!(read(line).is_err(), "{line}");
        }
    }

    #[test]
    fn offsets_count_from_the_centre() {
        let board = Board::gomoku();
        assert_eq!(
            opening("0,0, 1,1, -2,1", board, true).unwrap(),
            opening("h8 i9 f9", board, false).unwrap()
        );
        assert!(opening("0,0, -8,1", board, true).is_err());
    }
}
