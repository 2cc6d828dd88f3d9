//! A file of openings: on each line, the first moves of a game.

use std::path::Path;

use crate::disk::text::TextFile;
use crate::error::{Error, Result, usage};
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
    let read = |(line, number)| {
        opening(line, board).map_err(|why| {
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

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Reads `h8 i9`, `h8i9`, or cells' numbers with spaces between them.
fn opening(line: &str, board: Board) -> Result<Game> {
    let has_names = line.contains(char::is_alphabetic);
    let inside = line.trim_matches([',', ';', ' ', '\t', '"']);
    if !has_names && !board.uses_digits() && inside.contains(|c: char| c.is_ascii_punctuation()) {
        let fix = "write names such as h8, or cells' numbers with spaces alone between them";
        return Err(usage!("these numbers could be cells or coordinates; {fix}"));
    }
    let spaced = line.chars().map(|c| if c.is_alphabetic() { format!(" {c}") } else { c.into() });
    let spaced: String = spaced.collect();
    if has_names && words(&spaced).any(|word| word.starts_with(char::is_numeric)) {
        let fix = "write the moves alone, such as `h8 i9 h10`";
        return Err(usage!("it mixes names and numbers; {fix}"));
    }
    let moves: Vec<_> = words(&spaced).map(|word| board.parse_cell(word)).collect::<Result<_>>()?;
    let game = Game::from_moves(board, &moves)?;
    game.outcome().map_or(Ok(game), |_| Err(usage!("the game is already over")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_numbers_read_alike_and_coordinates_are_refused() {
        let read = |line| {
            opening(line, Board::gomoku())
                .map(|game| game.moves().iter().map(|cell| cell.number()).collect::<Vec<_>>())
        };
        for line in ["h8 a10", "H8,A10", "h8a10", "\"h8\";\"a10\";;", "113\t136"] {
            assert_eq!(read(line).unwrap(), [113, 136], "{line}");
        }
        for line in ["7,8 9,10", "-1 2", "1. h8 a10", "h8 h8", "h8 p1"] {
            assert!(read(line).is_err(), "{line}");
        }
    }
}
