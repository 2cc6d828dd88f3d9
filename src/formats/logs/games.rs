//! Gathering a table's rows into games, under one reading.

use std::iter::Peekable;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::names;
use super::notation::{Notation, Replay, is_padding, whole_number, words};
use super::reading::{Grouping, MarkColumn, Reading, RowLayout};
use crate::error::Result;
use crate::formats::csv::read::CsvRow;
use crate::formats::csv::write::original_text;
use crate::game::{BySeat, Game, Mark, Outcome};
use crate::wording::excerpt;

/// No board has this many cells, so a longer game is illegal whatever else it holds.
const MOST_MOVES: usize = 256;

/// How many games back to look for one whose rows have been split up.
const REMEMBERED_IDS: usize = 10_000;

/// One game of a log.
#[derive(Clone)]
pub struct LoggedGame {
    pub line: u64,
    /// The log's name for the game. Empty if it has none, like `names`.
    pub id: String,
    /// By the marks that the file gives them.
    pub names: BySeat<String>,
    pub opener: Mark,
    /// The moves, with the opener as X, or why they are illegal.
    pub game: Result<Game, String>,
    /// The result that the file states.
    pub(super) claimed: Option<Outcome>,
    /// Whether more than one move is written, legal or not.
    pub has_moves: bool,
}

impl LoggedGame {
    /// How the game ended, by the file's marks.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(self.game.as_ref().ok()?.outcome()?.opened_by(self.opener))
    }

    /// `None` unless the game is finished and the file states a result.
    pub(super) fn agrees_with_its_result(&self) -> Option<bool> {
        Some(self.outcome()? == self.claimed?)
    }
}

pub struct Games<R: Iterator> {
    rows: Peekable<R>,
    reading: Reading,
    numbering: Numbering,
    /// Where moves have no numbers, only a game's id coming back shows that its rows are apart.
    recent_ids: FxHashSet<String>,
}

/// How a log numbers its moves, as far as has been seen.
#[derive(Clone, Copy, PartialEq)]
enum Numbering {
    Unknown,
    /// Through the whole file. Holds the last number.
    Running(u32),
    ByGame,
}

impl<R: Iterator<Item = Result<CsvRow>>> Iterator for Games<R> {
    type Item = Result<LoggedGame>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.rows.next()?.map(|first| self.game_from(first)))
    }
}

impl<R: Iterator<Item = Result<CsvRow>>> Games<R> {
    pub fn new(rows: R, reading: Reading) -> Self {
        let recent_ids = FxHashSet::default();
        Self { rows: rows.peekable(), reading, numbering: Numbering::Unknown, recent_ids }
    }

    fn game_from(&mut self, first: CsvRow) -> LoggedGame {
        let (mut replay, line) =
            (Replay::new(self.reading.board, self.reading.notation), first.line);
        let mut rows = vec![first];
        match self.reading.layout {
            RowLayout::List(column) => {
                let spills = rows[0].fields.len() > self.reading.table.header.len()
                    && whole_number(rows[0].field(column + 1)).is_some();
                replay.add_list(rows[0].field(column));
                if spills && replay.written == 1 {
                    replay = Replay::new(self.reading.board, self.reading.notation);
                    replay.reject("its moves spill into other columns; put them in quotes");
                    replay.written = 2;
                }
            }
            RowLayout::Wide(ref columns) => {
                columns.iter().for_each(|&column| replay.add_move(rows[0].field(column)))
            }
            RowLayout::Long { grouping: Grouping::GameOver, .. } => loop {
                self.add_row(&mut replay, &rows[rows.len() - 1]);
                let goes_on = !replay.is_over() && rows.len() < MOST_MOVES;
                let Some(Ok(row)) = self.rows.next_if(|row| goes_on && row.is_ok()) else { break };
                rows.push(row);
            },
            RowLayout::Long { grouping, order, .. } => {
                self.gather(&mut rows, grouping);
                if !self.put_in_order(&mut rows, order) {
                    let fix = "keep each game's rows together";
                    replay.reject(format_args!("some of its moves are missing or repeated; {fix}"));
                    replay.written = 2;
                }
                rows.iter().for_each(|row| self.add_row(&mut replay, row));
            }
        }
        self.label(line, &rows, replay)
    }

    /// Takes the rest of a game's rows.
    fn gather(&mut self, rows: &mut Vec<CsvRow>, grouping: Grouping) {
        let belongs = |rows: &[CsvRow], row: &CsvRow| match grouping {
            // Some sheets name a game in its first row only.
            Grouping::Id(column) => ["", rows[0].field(column)].contains(&row.field(column)),
            Grouping::Restart(column) => {
                whole_number(row.field(column)) > whole_number(rows[rows.len() - 1].field(column))
            }
            Grouping::GameOver => false,
        };
        while let Some(Ok(row)) =
            self.rows.next_if(|row| row.as_ref().is_ok_and(|row| belongs(rows, row)))
        {
            rows.truncate(MOST_MOVES);
            rows.push(row);
        }
    }

    /// Sorts a game's rows by their moves' numbers, if they have any. Returns whether all are there.
    fn put_in_order(&mut self, rows: &mut [CsvRow], order: Option<usize>) -> bool {
        let Some(column) = order else {
            if self.recent_ids.len() == REMEMBERED_IDS {
                self.recent_ids.clear();
            }
            let id = self.reading.id.map(|column| rows[0].field(column).to_owned());
            return id.is_none_or(|id| self.recent_ids.insert(id));
        };
        let number = |row: &CsvRow| whole_number(row.field(column));
        rows.sort_by_key(number);
        let (Some(first), Some(last)) = (number(&rows[0]), number(&rows[rows.len() - 1])) else {
            return false;
        };
        let counts_on = self.numbering == Numbering::Running(first.wrapping_sub(1));
        let may_run = counts_on || self.numbering == Numbering::Unknown;
        self.numbering = if may_run { Numbering::Running(last) } else { Numbering::ByGame };
        (first <= 1 || counts_on) && rows.iter().map(number).eq((first..=last).map(Some))
    }

    fn add_row(&self, replay: &mut Replay, row: &CsvRow) {
        let text = match *self.reading.layout.move_columns() {
            [one, two] if self.reading.notation == Notation::Name => {
                format!("{}{}", row.field(one), row.field(two))
            }
            ref columns => columns.iter().map(|&column| row.field(column)).join(" "),
        };
        // Some logs have a row for the empty board, or for the result.
        if replay.written == 0 && words(&text).all(is_padding) {
            return;
        }
        if let Some(MarkColumn::Mover(coded)) = self.reading.marks
            && !words(&text).all(is_padding)
            && let Some(mark) = coded.mark(row.field(coded.column))
        {
            replay.expect(mark);
        }
        replay.add_move(text.trim());
    }

    /// Adds what the game's rows say about it beside its moves.
    fn label(&self, line: u64, rows: &[CsvRow], mut replay: Replay) -> LoggedGame {
        let Reading { id, players, marks, winner, .. } = self.reading;
        let filled = |column| {
            rows.iter().map(move |row| row.field(column)).filter(|field| !field.is_empty())
        };
        let first = |column| filled(column).next().map_or(String::new(), as_typed);
        let names = match (players, marks) {
            (Some(columns), _) => BySeat(columns.0.map(first)),
            (None, Some(MarkColumn::MoverName(column))) => {
                BySeat([0, 1].map(|ply| filled(column).nth(ply).map_or(String::new(), as_typed)))
            }
            _ => BySeat::default(),
        };
        // The players' names come first, because one of them may be called `1`.
        let named = |text: &str| {
            let is_it = |&seat: &Mark| !text.is_empty() && names[seat] == text;
            Mark::BOTH.into_iter().filter(is_it).exactly_one().ok()
        };
        if let Some(MarkColumn::Opener(coded)) = marks {
            let text = first(coded.column);
            replay.opener = names::mark(&text).or(named(&text)).or(coded.mark(&text));
            if replay.opener.is_none() {
                replay.reject(format_args!("`{}` does not say who opened", excerpt(&text)));
            }
        }
        let claimed = winner.and_then(|coded| {
            let text = as_typed(filled(coded.column).next_back()?);
            names::mark(&text).or(named(&text)).map(Outcome::Win).or(coded.outcome(&text))
        });
        let (opener, has_moves) = (replay.opener.unwrap_or(Mark::X), replay.written > 1);
        let id = id.map_or(String::new(), first);
        LoggedGame { line, id, names, opener, game: replay.finish(), claimed, has_moves }
    }
}

/// Text without our guard against formulas, and with one spelling for each accented letter.
pub(super) fn as_typed(field: &str) -> String {
    let text = original_text(field);
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}
