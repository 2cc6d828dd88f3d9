//! Gathering a table's rows into games, under one reading.

use std::iter::Peekable;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::notation::{Notation, Replay};
use super::reading::{Grouping, MarkColumn, Reading, ResultColumn, RowLayout};
use crate::disk::text::TextFile;
use crate::error::Result;
use crate::formats::csv::read::CsvRow;
use crate::formats::csv::write::original_text;
use crate::formats::table::Rows;
use crate::formats::table::fields::{is_padding, whole_number};
use crate::formats::table::names::{self, Coded};
use crate::formats::table::pictures::Picture;
use crate::game::move_list::{move_words, words};
use crate::game::{BySeat, CellSet, Game, Mark, Outcome};
use crate::records::{BY_THE_RECORD, LoggedGame, normalised};
use crate::wording::excerpt;

/// No board has this many cells, so a longer game is illegal whatever else it holds.
const MOST_MOVES: usize = 512;

/// How many games back to look for one whose rows have been split up.
const REMEMBERED_IDS: usize = 10_000;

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
        self.pass_over_rejections();
        Some(self.rows.next()?.map(|first| self.game_from(first)))
    }
}

impl Games<Rows> {
    pub fn in_file(file: &TextFile, reading: &Reading) -> Result<Self> {
        Ok(Self::new(reading.table.rows(file)?, reading.clone()))
    }
}

impl<R: Iterator<Item = Result<CsvRow>>> Games<R> {
    pub fn new(rows: R, reading: Reading) -> Self {
        let recent_ids = FxHashSet::default();
        Self { rows: rows.peekable(), reading, numbering: Numbering::Unknown, recent_ids }
    }

    fn pass_over_rejections(&mut self) {
        let Some(column) = self.reading.rejections else { return };
        while self.rows.next_if(|row| row.as_ref().is_ok_and(|row| column.rejects(row))).is_some() {
        }
    }

    /// The next row, if it is one and passes a test.
    fn next_row_if(&mut self, test: impl FnOnce(&Reading, &CsvRow) -> bool) -> Option<CsvRow> {
        self.pass_over_rejections();
        self.rows.next_if(|row| row.as_ref().is_ok_and(|row| test(&self.reading, row)))?.ok()
    }

    fn game_from(&mut self, first: CsvRow) -> LoggedGame {
        let mut replay = self.new_replay();
        let line = first.line;
        let mut rows = vec![first];
        match self.reading.layout {
            RowLayout::List(column) => {
                let spills = rows[0].fields.len() > self.reading.table.header.len()
                    && whole_number(rows[0].field(column + 1)).is_some();
                replay.add_list(rows[0].field(column));
                if spills && replay.written == 1 {
                    replay =
                        self.rejected("its moves spill into other columns; put them in quotes");
                }
            }
            RowLayout::Wide(ref columns) => {
                columns.iter().for_each(|&column| replay.add_move(rows[0].field(column)))
            }
            RowLayout::Sides(_) => replay = self.take_turns(&rows),
            RowLayout::Long { grouping: Grouping::GameOver, .. } => loop {
                self.add_row(&mut replay, &rows[rows.len() - 1]);
                let goes_on = !replay.is_over() && rows.len() < MOST_MOVES;
                let Some(row) = self.next_row_if(|_, _| goes_on) else { break };
                rows.push(row);
            },
            RowLayout::Long { grouping, order, replies, .. } => {
                self.gather(&mut rows, grouping);
                if !self.put_in_order(&mut rows, order) {
                    replay = self.rejected(
                        "some of its moves are missing or repeated; keep each game's rows together",
                    );
                } else if replies {
                    replay = self.take_turns(&rows);
                } else {
                    rows.iter().for_each(|row| self.add_row(&mut replay, row));
                }
            }
        }
        self.label(line, &rows, replay)
    }

    fn new_replay(&self) -> Replay {
        Replay::new(self.reading.board, self.reading.notation)
    }

    /// A game of several moves that cannot be replayed.
    fn rejected(&self, problem: &str) -> Replay {
        let mut replay = self.new_replay();
        replay.reject(problem);
        replay.written = 2;
        replay
    }

    /// Plays each side's own moves in turn. A finished game is legal with only one of them opening.
    fn take_turns(&self, rows: &[CsvRow]) -> Replay {
        let Reading { layout, notation, table, .. } = &self.reading;
        let sides = layout.sides().expect("the layout has sides");
        let moves = sides.map(|columns| {
            let text = rows.iter().map(|row| self.move_in(row, columns)).join(" ");
            let words =
                move_words(&text).into_iter().filter(|word| !is_padding(word)).collect_vec();
            let length = if let Notation::Pair { .. } = notation { 2 } else { 1 };
            words.chunks(length).map(|words| words.join(" ")).collect_vec()
        });
        let first_mark =
            table.header.get(sides[0][0]).and_then(|name| names::mark_in(name)).unwrap_or(Mark::X);
        let opened_by = |side: usize| {
            let opening = &moves[side];
            let answering = &moves[1 - side];
            let mut replay = self.new_replay();
            if !matches!(opening.len().checked_sub(answering.len()), Some(0 | 1)) {
                return self.rejected("the sides do not take turns");
            }
            replay.opener = Some(if side == 0 { first_mark } else { first_mark.other() });
            for (text, number) in opening.iter().interleave(answering).zip(1..) {
                let is_padding =
                    self.reading.pads_replies && side == 0 && number == 2 * opening.len();
                if !(is_padding && replay.is_over()) {
                    replay.add_move(text);
                }
            }
            replay
        };
        let x_side = usize::from(first_mark == Mark::O);
        // With every row full, only the order of the columns says who opens.
        let likelier = if self.reading.pads_replies { 0 } else { x_side };
        [likelier, 1 - likelier]
            .into_iter()
            .map(opened_by)
            .find_or_first(Replay::is_legal)
            .expect("there are two")
    }

    /// Takes the rest of a game's rows.
    fn gather(&mut self, rows: &mut Vec<CsvRow>, grouping: Grouping) {
        let belongs = |reading: &Reading, rows: &[CsvRow], row: &CsvRow| {
            let last = &rows[rows.len() - 1];
            let marks = |row| Some(picture(reading, row)?.counts().0.iter().sum::<usize>());
            match grouping {
                // Some sheets name a game in its first row only.
                Grouping::Id(column) => ["", rows[0].field(column)].contains(&row.field(column)),
                Grouping::Restart(column) => {
                    whole_number(row.field(column)) > whole_number(last.field(column))
                }
                Grouping::NewBoard => marks(row) > marks(last),
                Grouping::GameOver => false,
            }
        };
        while let Some(row) = self.next_row_if(|reading, row| belongs(reading, rows, row)) {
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
        // Attempts may have used up numbers.
        if self.reading.rejections.is_some() {
            return true;
        }
        let (Some(first), Some(last)) = (number(&rows[0]), number(&rows[rows.len() - 1])) else {
            return false;
        };
        let counts_on = self.numbering == Numbering::Running(first.wrapping_sub(1));
        let may_run = counts_on || self.numbering == Numbering::Unknown;
        self.numbering = if may_run { Numbering::Running(last) } else { Numbering::ByGame };
        (first <= 1 || counts_on) && rows.iter().map(number).eq((first..=last).map(Some))
    }

    fn move_in(&self, row: &CsvRow, columns: &[usize]) -> String {
        let is_one_word = self.reading.notation == Notation::Name;
        columns.iter().map(|&column| row.field(column)).join(if is_one_word { "" } else { " " })
    }

    fn add_row(&self, replay: &mut Replay, row: &CsvRow) {
        let text = self.move_in(row, self.reading.layout.move_columns());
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
        let Reading { id, players, marks, result, trusts_results, .. } = self.reading;
        let filled = |column| {
            rows.iter().map(move |row| row.field(column)).filter(|field| !field.is_empty())
        };
        let first = |column| filled(column).next().map_or(String::new(), as_typed);
        let names = match (players, marks) {
            (Some(columns), _) => BySeat(columns.0.map(first)),
            (None, Some(MarkColumn::MoverName(column))) => {
                let ply = |mark| usize::from(mark != self.reading.opener);
                BySeat::from_fn(|mark| {
                    filled(column).nth(ply(mark)).map_or(String::new(), as_typed)
                })
            }
            _ => BySeat(replay.movers.each_ref().map(|name| as_typed(name))),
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
        let opener = replay.opener.unwrap_or(self.reading.opener);
        let written = replay.written;
        let claimed = result.and_then(|result| {
            let text = as_typed(filled(result.column()).next_back()?);
            let last_mover = Mark::at_ply(written + 1).opened_by(opener);
            match result {
                ResultColumn::Winner(coded) => {
                    names::mark(&text).or(named(&text)).map(Outcome::Win).or(coded.outcome(&text))
                }
                ResultColumn::Movers(column) => {
                    Some(Coded { column, x_is_zero: false }.outcome(&text)?.opened_by(last_mover))
                }
            }
        });
        // Many programs write "draw" wherever nobody has won.
        let is_declared = trusts_results && claimed.and_then(Outcome::winner).is_some();
        let shown = picture(&self.reading, &rows[rows.len() - 1]);
        let mut game = replay.finish();
        let shows_another_board =
            game.as_ref().is_ok_and(|game| shown.is_some_and(|shown| !could_show(&shown, game)));
        if shows_another_board && self.reading.trusts_boards {
            game = Err("its moves do not lead to the board that it shows".to_owned());
        }
        LoggedGame {
            line,
            id: id.map_or(String::new(), first),
            names,
            opener,
            game,
            claimed,
            declared: is_declared.then_some(BY_THE_RECORD),
            forbidden_move: None,
            shows_another_board,
            has_moves: written > 1,
        }
    }
}

fn picture(reading: &Reading, row: &CsvRow) -> Option<Picture> {
    Some(Picture::in_row(row, &reading.picture, reading.board)?.0)
}

/// Whether a game's last row could show this board, from before its moves or after them. Either
/// mark may be the opener's, and the board may be drawn from another corner.
fn could_show(picture: &Picture, game: &Game) -> bool {
    let board = game.position().board();
    let [ones, twos] = picture.marks;
    let shown = [[ones, twos], [twos, ones], [picture.zeros, ones], [ones, picture.zeros]];
    let upside_down = |cells: CellSet| cells.iter().map(|cell| board.upside_down(cell)).collect();
    let moves = game.moves();
    (moves.len().saturating_sub(2)..=moves.len()).any(|played| {
        let marks: [CellSet; 2] =
            [0, 1].map(|seat| moves[..played].iter().copied().skip(seat).step_by(2).collect());
        let images =
            board.symmetries().iter().map(|symmetry| marks.map(|cells| symmetry.cells(cells)));
        images
            .chain([marks])
            .any(|image| shown.contains(&image) || shown.contains(&image.map(upside_down)))
    })
}

/// Without our guard against formulas.
fn as_typed(field: &str) -> String {
    normalised(original_text(field))
}
