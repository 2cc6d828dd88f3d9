//! Gathering a log's rows into games.

use rustc_hash::FxHashSet;

use super::log_layout::{Layout, MoveColumns, is_padding, whole_number};
use super::sheet::{self, Row, Sheet};
use crate::error::Result;
use crate::game::BySeat;
use crate::store::table;
use crate::wording::excerpt;

/// No board has this many cells, so a longer game is illegal whatever else it holds.
const MOST_MOVES: usize = 256;

/// How many games back to look for one whose rows have been split up.
const REMEMBERED_IDS: usize = 10_000;

/// A game as written, before anyone knows where its cells are counted from.
#[derive(Default)]
pub struct Written {
    pub line: u64,
    pub id: String,
    pub names: BySeat<String>,
    pub numbers: Vec<u32>,
    /// Why the text cannot be a game at all.
    pub problem: Option<String>,
    /// With a row for each move, the number that each row gives its move.
    order: Vec<u64>,
    padded: bool,
}

impl Written {
    fn start(row: &Row<'_>, layout: &Layout) -> Self {
        let text = |column: Option<usize>| {
            column.map_or(String::new(), |c| table::original_text(&row.field(c)).to_owned())
        };
        Self {
            line: row.line,
            id: text(layout.id),
            names: BySeat(layout.names.0.map(text)),
            ..Self::default()
        }
    }

    fn add_move(&mut self, word: &str) {
        match whole_number(word) {
            Some(_) if self.padded => self.reject("there is a gap between its moves".into()),
            Some(number) if self.numbers.len() < MOST_MOVES => self.numbers.push(number),
            Some(_) => self.reject("it has too many moves".into()),
            None if is_padding(word) => self.padded = true,
            None => self.reject(format!("`{}` is no cell number", excerpt(word))),
        }
    }

    fn reject(&mut self, problem: String) {
        self.problem.get_or_insert(problem);
    }
}

/// The games of a log, one at a time.
pub struct WrittenGames {
    sheet: Sheet,
    pub layout: Layout,
    gatherer: Gatherer,
}

impl WrittenGames {
    pub fn new((sheet, layout): (Sheet, Layout)) -> Self {
        Self { sheet, layout, gatherer: Gatherer::default() }
    }

    pub fn next_game(&mut self) -> Result<Option<Written>> {
        let header_width = self.sheet.header().len();
        while let Some(row) = self.sheet.next_row()? {
            let mut game = Written::start(&row, &self.layout);
            match self.layout.moves {
                MoveColumns::List(column) => {
                    let is_separator = |c: char| c.is_whitespace() || ",;-|/>[]()".contains(c);
                    let list = row.field(column);
                    list.split(is_separator)
                        .filter(|word| !word.is_empty())
                        .for_each(|word| game.add_move(word));
                    let spills = row.width() > header_width
                        && whole_number(&row.field(column + 1)).is_some();
                    if spills && game.numbers.len() == 1 {
                        game.reject(
                            "its moves spill into other columns; put them in quotes".into(),
                        );
                    }
                }
                MoveColumns::ColumnEach(ref columns) => {
                    columns.iter().for_each(|&column| game.add_move(&row.field(column)));
                }
                MoveColumns::RowEach { order, cell } => {
                    match self.gatherer.add(game, &row, order, cell) {
                        Some(finished) => game = finished,
                        None => continue,
                    }
                }
            }
            return Ok(Some(game));
        }
        Ok(self.gatherer.finish())
    }
}

/// Puts games together from a row for each move.
#[derive(Default)]
struct Gatherer {
    current: Option<Written>,
    numbering: Numbering,
    /// Where moves have no numbers, only a game's id coming back shows that its rows are apart.
    recent_ids: FxHashSet<String>,
}

/// How a log numbers its moves, as far as has been seen.
#[derive(Clone, Copy, Default, PartialEq)]
enum Numbering {
    #[default]
    Unknown,
    /// Through the whole file. Holds the last number.
    Running(u64),
    ByGame,
}

impl Gatherer {
    /// Takes a row, and the game that it would start. Returns the game before, if that is complete.
    fn add(
        &mut self,
        start: Written,
        row: &Row<'_>,
        order: Option<usize>,
        cell: usize,
    ) -> Option<Written> {
        // Some sheets name a game in its first row only.
        let is_new =
            self.current.as_ref().is_some_and(|game| !start.id.is_empty() && game.id != start.id);
        let finished = if is_new { self.finish() } else { None };
        let game = self.current.get_or_insert(start);
        game.add_move(&row.field(cell));
        if let Some(column) = order.filter(|_| game.order.len() < game.numbers.len()) {
            match sheet::parse_number(&row.field(column)) {
                Ok(number) => game.order.push(number as u64),
                Err(why) => game.reject(format!("the move's number {why}")),
            }
        }
        finished
    }

    fn finish(&mut self) -> Option<Written> {
        let mut game = self.current.take()?;
        if self.recent_ids.len() == REMEMBERED_IDS {
            self.recent_ids.clear();
        }
        let is_whole = if game.order.is_empty() {
            self.recent_ids.insert(game.id.clone())
        } else {
            self.sort(&mut game)
        };
        if !is_whole {
            game.reject(
                "some of its moves are missing or repeated; keep each game's rows together".into(),
            );
        }
        Some(game)
    }

    /// Sorts a game's moves by their numbers. Returns whether none is missing.
    fn sort(&mut self, game: &mut Written) -> bool {
        let mut moves: Vec<_> =
            game.order.iter().copied().zip(game.numbers.iter().copied()).collect();
        moves.sort_unstable();
        game.numbers = moves.iter().map(|&(_, number)| number).collect();
        let (first, last) = (moves[0].0, moves[moves.len() - 1].0);
        let counts_on = self.numbering == Numbering::Running(first.wrapping_sub(1));
        let may_run = counts_on || self.numbering == Numbering::Unknown;
        self.numbering = if may_run { Numbering::Running(last) } else { Numbering::ByGame };
        (first <= 1 || counts_on) && moves.windows(2).all(|pair| pair[1].0 - pair[0].0 == 1)
    }
}
