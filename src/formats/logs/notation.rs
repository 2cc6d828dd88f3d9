//! The ways in which a move is written, and a game put together from written moves.

use std::fmt::Display;

use super::names;
use crate::game::{Board, Cell, Game, Mark};
use crate::wording::excerpt;

/// What people write where a game has no more moves.
const PADDING: [&str; 12] =
    ["", "?", "-", "--", "---", "-1", "-1.0", "na", "nan", "n/a", "null", "none"];

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    /// A cell's number, counted from `first`.
    Number { first: u32 },
    /// A row and a column, each counted from `first`.
    Pair { first: u32, row_first: bool },
    /// Such as `a1`.
    Name,
}

impl Notation {
    pub fn first(self) -> Option<u32> {
        match self {
            Self::Number { first } | Self::Pair { first, .. } => Some(first),
            Self::Name => None,
        }
    }
}

pub fn is_padding(word: &str) -> bool {
    PADDING.iter().any(|padding| word.eq_ignore_ascii_case(padding))
}

/// Also reads `5.0`, which is how a column with gaps comes out of pandas.
pub fn whole_number(word: &str) -> Option<u32> {
    let word = word.trim_start_matches('\'');
    let (whole, fraction) = word.split_once(['.', ',']).unwrap_or((word, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

/// The words of a list of moves, without its brackets and separators.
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

/// The column and row of a name such as `b3`, from 0.
pub fn cell_name(word: &str) -> Option<(usize, usize)> {
    let letter = word.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let row = word[1..].parse::<usize>().ok()?.checked_sub(1)?;
    Some((usize::from(letter.to_ascii_lowercase() - b'a'), row))
}

/// A game in the making. The first problem with its moves is kept, and ends it.
pub struct Replay {
    notation: Notation,
    game: Game,
    /// The mark that the file gives the first move.
    pub opener: Option<Mark>,
    /// The moves written so far, legal or not.
    pub written: usize,
    problem: Option<String>,
    /// The first half of a pair.
    half: Option<u32>,
    is_padded: bool,
    /// Where cells start at 1, some logs fill the unused columns with 0.
    zeros: usize,
}

impl Replay {
    pub fn new(board: Board, notation: Notation) -> Self {
        let (opener, written, problem, half, is_padded, zeros) = Default::default();
        Self { notation, game: Game::new(board), opener, written, problem, half, is_padded, zeros }
    }

    pub fn is_over(&self) -> bool {
        self.problem.is_some() || self.game.outcome().is_some()
    }

    pub fn reject(&mut self, problem: impl Display) {
        self.problem.get_or_insert_with(|| problem.to_string());
    }

    /// Adds a list of moves. Where one digit names a cell or a row, they may be run together.
    pub fn add_list(&mut self, text: &str) {
        let is_lone = words(text).nth(1).is_none();
        for word in words(text) {
            let is_digits = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit());
            let is_run_together = match self.notation {
                Notation::Number { .. } => is_lone && word.len() > 2 && self.board().uses_digits(),
                Notation::Pair { .. } => {
                    self.board().width().max(self.board().height()) < 10 && word.len() == 2
                }
                Notation::Name => false,
            };
            match is_digits && is_run_together {
                true => word.split_inclusive(|_| true).for_each(|digit| self.add_word(digit)),
                false => self.add_word(word),
            }
        }
    }

    /// Adds a field that holds one move, or padding.
    pub fn add_move(&mut self, text: &str) {
        let before = self.written;
        match self.notation {
            Notation::Pair { .. } if !is_padding(text) => self.add_list(text),
            _ => self.add_word(text.trim_matches(['[', ']'])),
        }
        if self.half.is_some() || self.written > before + 1 {
            self.reject(format_args!("`{}` is not one move", excerpt(text)));
        }
    }

    /// Notes whose move comes next, by the file's own account.
    pub fn expect(&mut self, mark: Mark) {
        let opener = if self.written.is_multiple_of(2) { mark } else { mark.other() };
        if *self.opener.get_or_insert(opener) != opener {
            let number = self.written + 1;
            self.reject(format_args!("move {number}: {mark} moves twice in a row"));
        }
    }

    pub fn finish(mut self) -> Result<Game, String> {
        if self.zeros == 1 && self.game.outcome().is_none() {
            self.play(None, "0");
        }
        if self.half.is_some() {
            self.reject("its last move has only one coordinate");
        }
        if self.written == 0 {
            self.reject("it has no moves");
        }
        self.problem.map_or(Ok(self.game), Err)
    }

    fn add_word(&mut self, word: &str) {
        let board = self.board();
        match (self.notation, whole_number(word)) {
            (Notation::Number { first: 1 }, Some(0)) => self.zeros += 1,
            (Notation::Number { first }, Some(number)) => {
                self.play(board.cell((number - first) as usize + 1), word)
            }
            (Notation::Pair { first, row_first }, Some(second)) => {
                let Some(half) = self.half.take() else { return self.half = Some(second) };
                let (row, column) = if row_first { (half, second) } else { (second, half) };
                let place = column.checked_sub(first).zip(row.checked_sub(first));
                let cell =
                    place.and_then(|(column, row)| board.cell_at(column as usize, row as usize));
                self.play(cell, format_args!("{half}, {second}"));
            }
            _ if is_padding(word) => self.is_padded = true,
            (Notation::Name, _) if let Some((column, row)) = cell_name(word) => {
                self.play(board.cell_at(column, row), word)
            }
            // Such as `X`, `X5` or `x:b2`.
            _ if let Some((mark, rest)) = word.split_at_checked(1)
                && let Some(mark) = names::mark(mark)
                && word.len() <= 6 =>
            {
                self.expect(mark);
                words(rest.trim_start_matches([':', '='])).for_each(|rest| self.add_word(rest));
            }
            _ => self.play(None, word),
        }
    }

    fn play(&mut self, cell: Option<Cell>, as_written: impl Display) {
        self.written += 1;
        let problem = match cell {
            _ if self.problem.is_some() => return,
            None => {
                format!("`{}` is no cell on {}", excerpt(&as_written.to_string()), self.board())
            }
            Some(_) if self.is_padded || self.zeros > 0 => "there is a gap before it".to_owned(),
            Some(_) if self.game.outcome().is_some() => "the game was already over".to_owned(),
            Some(cell) => match self.game.play(cell) {
                Ok(()) => return,
                Err(error) => error.to_string(),
            },
        };
        self.problem = Some(format!("move {}: {problem}", self.written));
    }

    fn board(&self) -> Board {
        self.game.position().board()
    }
}

/// Whether a field holds nothing but numbers, cells' names and marks, and not only marks.
pub fn could_be_moves(field: &str) -> bool {
    fn is_move(word: &str) -> bool {
        let word = word.trim_start_matches(['x', 'X', 'o', 'O']).trim_start_matches([':', '=']);
        whole_number(word).is_some() || cell_name(word).is_some()
    }
    words(field).any(is_move)
        && words(field).all(|word| {
            is_move(word) || is_padding(word) || names::mark(word.trim_end_matches(':')).is_some()
        })
}
