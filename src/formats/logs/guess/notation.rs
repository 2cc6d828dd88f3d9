//! The ways in which a move is written, and a game put together from written moves.

use std::fmt::Display;

use crate::formats::table::fields::{is_name, is_padding, whole_number};
use crate::formats::table::names;
use crate::game::move_list::{cell_name, move_words, words};
use crate::game::{Board, Cell, Game, Mark};
use crate::wording::excerpt;

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    /// A cell's number, counted from `first`.
    Number { first: u32 },
    /// Under gravity, a column's number.
    Column { first: u32 },
    /// A row and a column, each counted from `first`.
    Pair { first: u32, row_first: bool },
    /// Such as `a1`.
    Name,
}

impl Notation {
    pub fn first(self) -> Option<u32> {
        match self {
            Self::Number { first } | Self::Column { first } | Self::Pair { first, .. } => {
                Some(first)
            }
            Self::Name => None,
        }
    }
}

/// A game in the making. The first problem with its moves is kept, and ends it.
pub struct Replay {
    notation: Notation,
    game: Game,
    /// The mark that the file gives the first move.
    pub opener: Option<Mark>,
    /// The moves written so far, legal or not.
    pub written: usize,
    /// Those of the first two movers, where a list names the maker of each move.
    pub movers: [String; 2],
    /// Whether a list's marks stand before their moves, and not after them.
    marks_lead: bool,
    problem: Option<String>,
    /// The first half of a pair.
    half: Option<u32>,
    is_padded: bool,
    /// Where cells start at 1, some logs fill the unused columns with 0.
    zeros: usize,
}

impl Replay {
    pub fn new(board: Board, notation: Notation) -> Self {
        Self {
            notation,
            game: Game::new(board),
            opener: None,
            written: 0,
            movers: [String::new(), String::new()],
            marks_lead: false,
            problem: None,
            half: None,
            is_padded: false,
            zeros: 0,
        }
    }

    pub fn is_legal(&self) -> bool {
        self.problem.is_none()
    }

    pub fn is_over(&self) -> bool {
        self.problem.is_some() || self.game.outcome().is_some()
    }

    pub fn reject(&mut self, problem: impl Display) {
        self.problem.get_or_insert_with(|| problem.to_string());
    }

    /// Adds a list of moves. Where one digit names a cell or a row, they may be run together.
    pub fn add_list(&mut self, text: &str) {
        let words = move_words(text);
        let is_lone = words.len() == 1;
        for word in words {
            let is_digits = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit());
            let is_run_together = match self.notation {
                Notation::Number { .. } => is_lone && word.len() > 2 && self.board().uses_digits(),
                Notation::Column { first } => {
                    is_lone && self.board().width() + first as usize <= 10
                }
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
        if self.half.is_some()
            || self.written > before + 1
            || names::mark(text).is_some()
            || is_name(text)
        {
            self.reject(format_args!("`{}` is not one move", excerpt(text)));
        }
    }

    /// Notes whose move comes next, by the file's own account.
    pub fn expect(&mut self, mark: Mark) {
        self.attribute(self.written + 1, mark);
    }

    /// Notes who made the move with this number.
    fn attribute(&mut self, number: usize, mark: Mark) {
        let opener = if number % 2 == 1 { mark } else { mark.other() };
        if *self.opener.get_or_insert(opener) != opener {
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
            (Notation::Number { first: 1 } | Notation::Column { first: 1 }, Some(0)) => {
                self.zeros += 1
            }
            (Notation::Column { first }, Some(number)) => {
                let top = board.cell_at((number - first) as usize, 0);
                self.play(top.map(|top| self.game.position().landing(top)), word)
            }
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
            _ if let Some(mark) = names::mark(word.trim_end_matches([':', '='])) => {
                self.marks_lead |= self.written == 0;
                self.attribute(self.written + usize::from(self.marks_lead), mark);
            }
            _ if is_name(word) && (self.written == 0 || !self.movers[0].is_empty()) => {
                self.expect_name(word)
            }
            // Such as `X5` or `x:b2`.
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

    fn expect_name(&mut self, name: &str) {
        let number = self.written + 1;
        let turn = self.written % 2;
        if self.movers[turn].is_empty() && self.movers[1 - turn] != name {
            self.movers[turn] = name.to_owned();
        } else if self.movers[turn] != name {
            self.reject(format_args!("move {number}: it is not the turn of `{}`", excerpt(name)));
        }
    }

    fn play(&mut self, cell: Option<Cell>, as_written: impl Display) {
        self.written += 1;
        let problem = match cell {
            _ if self.problem.is_some() => return,
            None => {
                let noun =
                    if let Notation::Column { .. } = self.notation { "column" } else { "cell" };
                format!("`{}` is no {noun} on {}", excerpt(&as_written.to_string()), self.board())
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
