//! A list of moves as people write it: `h8 i9 h10`, `h8i9h10`, `1. h8 i9 2. h10` or `[5, 1, 9]`.

use itertools::Itertools;

use super::{Board, Cell, Game, Position};
use crate::error::{Result, usage};
use crate::wording::excerpt;

/// What ends a game in a tournament's record.
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// The words of a text, without its brackets and separators.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| {
        c.is_whitespace()
            || matches!(c, ',' | ';' | '|' | '/' | '>' | '→' | '[' | ']' | '(' | ')' | '"' | '\'')
    };
    let parts = text
        .split(is_separator)
        .flat_map(|word| word.splitn(if word == "-1" { 1 } else { usize::MAX }, '-'));
    parts.filter(|word| !word.is_empty())
}

/// The words of a list of moves, with names that run together taken apart, and without any
/// numbering or result.
pub fn move_words(text: &str) -> Vec<&str> {
    if !text.contains(|c: char| c.is_ascii_alphabetic() || c == '.') {
        return words(text).collect();
    }
    let has_names = words(text).flat_map(taken_apart).any(|word| cell_name(word).is_some());
    let is_apart = |moves: &&str| has_names && moves.ends_with(char::is_whitespace);
    let moves =
        RESULTS.iter().find_map(|result| text.trim_end().strip_suffix(result).filter(is_apart));
    let mut all = words(moves.unwrap_or(text)).flat_map(taken_apart).collect_vec();

    let numbers = all.iter().filter_map(|word| move_number(word)).collect_vec();
    let counts_up = numbers.iter().copied().eq(1..=numbers.len() as u32);
    if counts_up && numbers.len() < all.len() && move_number(all[0]).is_some() {
        all.retain(|word| move_number(word).is_none());
    }
    all
}

fn move_number(word: &str) -> Option<u32> {
    word.strip_suffix('.')?.parse().ok()
}

/// Cuts `1.h8i9` before each of its names. Any other word stays whole.
fn taken_apart(word: &str) -> Vec<&str> {
    let bytes = word.as_bytes();
    let starts_a_name = |&at: &usize| {
        matches!(bytes[at - 1], b'0'..=b'9' | b'.') && bytes[at].is_ascii_alphabetic()
    };
    let cuts = (1..bytes.len()).filter(starts_a_name).chain([bytes.len()]);
    let parts = [0]
        .into_iter()
        .chain(cuts)
        .tuple_windows()
        .map(|(start, end)| &word[start..end])
        .collect_vec();
    let is_move = |part: &&str| cell_name(part).is_some() || move_number(part).is_some();
    if parts.iter().all(is_move) { parts } else { vec![word] }
}

/// A word as it is or, where each digit is a move, its digits.
fn digits_apart(word: &str, each_is_a_move: bool) -> impl Iterator<Item = &str> {
    let is_a_run = each_is_a_move && word.bytes().all(|byte| byte.is_ascii_digit());
    word.split_inclusive(move |_| is_a_run)
}

/// The column and row of a name such as `b3`, from 0.
pub fn cell_name(word: &str) -> Option<(usize, usize)> {
    let letter = word.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let row = word[1..].trim().parse::<usize>().ok()?.checked_sub(1)?;
    Some((usize::from(letter.to_ascii_lowercase() - b'a'), row))
}

impl Board {
    /// Reads a list of cells' names, of their numbers from 1 or, under gravity, of columns.
    pub(crate) fn parse_moves(self, text: &str) -> Result<Vec<Cell>> {
        let words = move_words(text);
        let parts = words.iter().flat_map(|word| word.split(|c: char| !c.is_alphanumeric()));
        let parts = parts.filter(|part| !part.is_empty()).flat_map(taken_apart).collect_vec();
        let may_count =
            parts.first() == Some(&"1") || words.iter().any(|word| move_number(word).is_some());
        if may_count && !self.uses_digits() && parts.iter().any(|part| cell_name(part).is_some()) {
            return Err(usage!(
                "its numbers could be cells or count the moves; write `1. h8 i9 2. h10`, or names alone"
            ));
        }
        if self.has_gravity() && !self.opens_with_a_bottom_cell(&parts) {
            return self.drop_into(&parts);
        }
        let cells = parts.into_iter().flat_map(|part| digits_apart(part, self.uses_digits()));
        cells.map(|cell| self.parse_cell(cell)).collect()
    }

    /// The game of such a list.
    pub(crate) fn parse_game(self, text: &str) -> Result<Game> {
        let game = self.parse_moves(text).and_then(|moves| Game::from_moves(self, &moves));
        game.map_err(|why| usage!("`{}` is no list of moves on {self}: {why}", excerpt(text)))
    }

    /// A list of cells begins in the bottom row, where no column has the same name.
    fn opens_with_a_bottom_cell(self, words: &[&str]) -> bool {
        let first = words.first().and_then(|word| self.parse_cell(word).ok());
        let is_name = words.first().is_some_and(|word| cell_name(word).is_some());
        is_name
            || words.len() > 1
                && first.is_some_and(|cell| self.coordinates(cell).1 + 1 == self.height())
    }

    /// The cells in which marks come to rest, if they are dropped into these columns.
    fn drop_into(self, words: &[&str]) -> Result<Vec<Cell>> {
        let mut position = Position::new(self);
        let mut moves = Vec::new();
        for column in words.iter().flat_map(|word| digits_apart(word, self.width() <= 9)) {
            let cell = position.landing(self.parse_column(column)?);
            position = position.try_play(cell)?;
            moves.push(cell);
        }
        Ok(moves)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(board: &str, text: &str) -> Option<String> {
        let board: Board = board.parse().unwrap();
        Some(board.parse_moves(text).ok()?.iter().map(|&cell| board.cell_name(cell)).join(" "))
    }

    #[test]
    fn a_list_reads_alike_however_it_is_written() {
        for text in [
            "h8 i9 h10",
            "H8I9H10",
            "1. h8 i9 2. h10",
            "1.h8 i9 2.h10 1-0",
            "1. h8 2. i9 3. h10",
            "[113, 129, 143]",
            "h8-i9-h10.",
        ] {
            assert_eq!(read("15x15", text).as_deref(), Some("h8 i9 h10"), "{text}");
        }
        for text in ["1 5 9", "159", "1.5.9", "1. 5. 9.", "1. 1 5 2. 9", "a1b2c3", "1 b2 9"] {
            assert_eq!(read("3x3", text).as_deref(), Some("1 5 9"), "{text}");
        }
    }

    #[test]
    fn numbers_that_might_count_the_moves_are_never_taken_for_cells() {
        for text in ["1 h8 i9 2 h10", "1) h8 i9", "1. h8 i9 3. h10", "7. h8 i9 8. h10"] {
            assert_eq!(read("15x15", text), None, "{text}");
        }
    }
}
