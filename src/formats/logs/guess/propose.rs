//! The ways in which a table's columns could hold games. Replaying decides among them.

use std::rc::Rc;

use itertools::Itertools;

use super::given::Given;
use super::notation::Notation;
use super::reading::{Grouping, Reading, RowLayout};
use crate::formats::logs::write::is_our_table;
use crate::formats::table::Table;
use crate::formats::table::fields::{could_be_moves, is_padding, whole_number};
use crate::formats::table::header::numbered_columns;
use crate::formats::table::names;
use crate::formats::table::pictures::Picture;
use crate::game::move_list::words;
use crate::game::{Board, Mark};

/// A wide table's moves may share their run of columns with this many others at each end.
const MOST_TRIMMED: usize = 2;
const MOST_UNNAMED: usize = 24;
/// Among up to so many columns, any two are tried as the two sides.
const MOST_PAIRED: usize = 7;

/// Every reading of a table's moves that has the stated `words`. Who opens and who wins is worked
/// out later.
pub fn readings(table: &Rc<Table>, board: Board, given: &Given, words: &[&str]) -> Vec<Reading> {
    let id = given.game.or(table.named(names::GAME).next());
    // Numbers come first, so that they are the reading of a log with no legal game.
    let firsts = given.first_cell.map_or(vec![1, 0], |first| vec![first]);
    let mut notations = firsts.iter().map(|&first| Notation::Number { first }).collect_vec();
    notations.extend(
        firsts.iter().filter(|_| board.has_gravity()).map(|&first| Notation::Column { first }),
    );
    // On a square board the other order only mirrors each game.
    let is_mirror = board.width() == board.height() && !board.has_gravity();
    let orders =
        if is_mirror && !words.contains(&"column-row") { &[true][..] } else { &[true, false] };
    let pairs = firsts.iter().cartesian_product(orders);
    notations.extend(pairs.map(|(&first, &row_first)| Notation::Pair { first, row_first }));
    notations.push(Notation::Name);

    let boards = table.boards(board);
    let picture = boards.first().cloned().unwrap_or_default();
    let rejections = table.rejections();
    let reading = |((layout, is_declared), notation)| Reading {
        table: Rc::clone(table),
        board,
        id: match layout {
            RowLayout::Long { grouping: Grouping::Id(column), .. } => Some(column),
            RowLayout::Long { .. } => None,
            _ => id,
        },
        rejections: rejections.filter(|_| matches!(layout, RowLayout::Long { .. })),
        pads_replies: pads_replies(table, &layout),
        layout,
        notation,
        is_declared,
        players: None,
        marks: None,
        opener: if words.contains(&"o-opens") { Mark::O } else { Mark::X },
        result: None,
        trusts_results: false,
        picture: picture.clone(),
        trusts_boards: false,
    };
    let pictures = table.sample.iter().filter_map(|row| Picture::in_row(row, &picture, board));
    let shows_each_board = 2 * pictures.dedup().count() > table.sample.len();
    let columns =
        MoveFinder { table, board, given, words, id, boards: boards.concat(), shows_each_board };
    let all = columns.layouts().into_iter().cartesian_product(notations).map(reading);
    all.filter(|reading| words.iter().all(|word| reading.words().contains(word))).collect()
}

/// Where the opener's winning move has no reply, a row is half empty. If none is, a reply is made up.
fn pads_replies(table: &Table, layout: &RowLayout) -> bool {
    let is_full = |&column: &usize| !table.column(column).any(is_padding);
    matches!(layout, RowLayout::Long { replies: true, .. })
        && layout.move_columns().iter().all(is_full)
}

/// A layout, and whether the table or a person declares it.
type Proposal = (RowLayout, bool);

/// A table, and what is known of its columns before any is replayed.
struct MoveFinder<'a> {
    table: &'a Table,
    board: Board,
    given: &'a Given,
    words: &'a [&'a str],
    id: Option<usize>,
    /// Those that picture a board.
    boards: Vec<usize>,
    /// We can read those boards, and they change from row to row.
    shows_each_board: bool,
}

impl MoveFinder<'_> {
    fn layouts(&self) -> Vec<Proposal> {
        let moves = &self.given.moves;
        let declared = |layout| vec![(layout, true)];
        match moves[..] {
            [] if is_our_table(self.table) => {
                self.table.named(&["moves"]).map(|column| (RowLayout::List(column), true)).collect()
            }
            [] => [self.by_name(), self.by_contents()].concat(),
            [column] => [declared(RowLayout::List(column)), self.long(moves, true)].concat(),
            [one, other] => {
                let sides = declared(RowLayout::Sides([one, other]));
                [self.long(moves, true), self.with_replies(moves, true), sides].concat()
            }
            [_, _, _, _] => {
                [declared(RowLayout::Wide(moves.clone())), self.with_replies(moves, true)].concat()
            }
            _ => declared(RowLayout::Wide(moves.clone())),
        }
    }

    fn is_free(&self, column: usize) -> bool {
        !self.boards.contains(&column)
    }

    fn is_listing(&self, column: usize) -> bool {
        !self.table.sample.is_empty() && self.table.column(column).all(is_ascending)
    }

    /// Those that the header declares.
    fn by_name(&self) -> Vec<Proposal> {
        let table = self.table;
        let is_free = |&column: &usize| self.is_free(column);
        let lists = table.named(names::LIST).filter(is_free);
        let lists = lists.filter(|&column| self.boards.is_empty() || !self.is_listing(column));
        let mut layouts: Vec<_> = lists.map(|column| (RowLayout::List(column), true)).collect();
        let numbered = numbered_columns(&table.header);
        if numbered.len() > 1 && numbered.iter().all(is_free) {
            layouts.push((RowLayout::Wide(numbered), true));
        }
        let dropped_into = table.named(&["column", "col"]).filter(|_| self.board.has_gravity());
        for column in table.named(names::CELL).chain(dropped_into).filter(is_free) {
            layouts.extend(self.long(&[column], true));
        }
        for (rows, columns) in names::COORDINATES {
            if let Some((row, column)) = table.named(rows).next().zip(table.named(columns).next()) {
                let is_letter =
                    table.mostly(column, |field| field.starts_with(char::is_alphabetic));
                layouts.extend(
                    self.long(&if is_letter { [column, row] } else { [row, column] }, true),
                );
            }
        }
        layouts
    }

    /// Those of columns that could hold moves, whatever they are called.
    fn by_contents(&self) -> Vec<Proposal> {
        let table = self.table;
        let others =
            (0..table.width()).filter(|&column| self.is_free(column) && Some(column) != self.id);
        let candidates =
            others.filter(|&column| table.mostly(column, could_be_moves)).collect_vec();
        let lists =
            candidates.iter().filter(|&&column| !self.is_listing(column)).take(MOST_UNNAMED);
        // Names such as h8 in a file's only column can be nothing else.
        let is_alone = |column| {
            table.width() == 1 && table.mostly(column, |field| field.contains(char::is_alphabetic))
        };
        let mut layouts =
            lists.map(|&column| (RowLayout::List(column), is_alone(column))).collect_vec();
        let is_list =
            |column: &&usize| table.mostly(**column, |field| words(field).nth(1).is_some());
        let sides = candidates.iter().filter(is_list).take(MOST_PAIRED).tuple_combinations();
        layouts.extend(sides.map(|(&one, &other)| (RowLayout::Sides([one, other]), false)));
        let is_single =
            |column: &usize| table.mostly(*column, |field| words(field).nth(2).is_none());
        let singles: Vec<usize> = candidates.into_iter().filter(is_single).collect();
        if numbered_columns(&table.header).is_empty() {
            layouts.extend(wide_layouts(&singles, self.board).map(|layout| (layout, false)));
        }
        let cells = singles.into_iter().filter(|&column| !counts_up(table, column));
        let cells = cells.take(MOST_UNNAMED).collect_vec();
        let pairs = cells.windows(2).filter(|pair| pair[0] + 1 == pair[1]);
        layouts
            .extend(cells.chunks(1).chain(pairs.clone()).flat_map(|cell| self.long(cell, false)));
        // A table with a column for each move has many that would pair up by chance.
        if cells.len() <= MOST_PAIRED {
            let sides = cells.chunks(1).tuple_combinations().chain(pairs.tuple_combinations());
            let apart = sides.filter(|(one, other)| one.last() < other.first());
            layouts.extend(
                apart.flat_map(|(one, other)| self.with_replies(&[one, other].concat(), false)),
            );
        }
        layouts
    }

    fn with_replies(&self, cell: &[usize], is_named: bool) -> Vec<Proposal> {
        let answered = |(layout, is_declared)| match layout {
            RowLayout::Long { cell, order, grouping, .. } if grouping != Grouping::GameOver => {
                Some((RowLayout::Long { cell, replies: true, order, grouping }, is_declared))
            }
            _ => None,
        };
        self.long(cell, is_named).into_iter().filter_map(answered).collect()
    }

    /// The ways to group the rows of a table that has a row for each move in `cell`.
    fn long(&self, cell: &[usize], is_named: bool) -> Vec<Proposal> {
        let Self { table, id, .. } = *self;
        let others =
            || (0..table.width()).filter(|column| !cell.contains(column) && Some(*column) != id);
        let rows = table.sample.len();
        let repeats = |column| 3 * (rows.saturating_sub(1) - table.changes(column)) > rows;
        // A column that counts each player's own turns does not order the moves.
        let is_order = |&column: &usize| {
            !cell.contains(&column) && table.holds_numbers(column) && (rows < 8 || !repeats(column))
        };
        let order = table.named(names::ORDER).find(is_order);
        let layout = |grouping| {
            let order = match grouping {
                Grouping::Id(_) => order,
                Grouping::Restart(column) => Some(column),
                Grouping::NewBoard | Grouping::GameOver => None,
            };
            RowLayout::Long { cell: cell.to_vec(), replies: false, order, grouping }
        };
        let stated = [
            self.given.game.map(Grouping::Id),
            self.given.game.or(order).map(Grouping::Restart),
            Some(Grouping::NewBoard),
            Some(Grouping::GameOver),
        ];
        if let Some(grouping) =
            stated.into_iter().flatten().find(|own| self.words.contains(&own.word()))
        {
            return vec![(layout(grouping), is_named)];
        }

        let mut layouts = Vec::new();
        if let Some(id) = id.filter(|id| !cell.contains(id)) {
            layouts.push((layout(Grouping::Id(id)), is_named));
        }
        // An id that changes in every row numbers the rows, and not the games.
        if id.is_some_and(repeats) {
            return layouts;
        }
        for column in others().filter(|&column| self.is_free(column) && repeats(column)).take(3) {
            layouts.push((layout(Grouping::Id(column)), false));
        }
        let counters = others().filter(|&column| counts_up(table, column)).take(3);
        for column in order.into_iter().chain(counters).unique() {
            let is_declared = is_named && order == Some(column) && id.is_none();
            layouts.push((layout(Grouping::Restart(column)), is_declared));
        }
        // Boards show where a game starts, even after one that broke off. And under gravity any
        // column of small numbers replays as one finished game after another.
        if !self.boards.is_empty() {
            layouts.push((layout(Grouping::NewBoard), false));
        }
        if !self.shows_each_board && (is_named || !self.board.has_gravity()) {
            layouts.push((layout(Grouping::GameOver), false));
        }
        layouts
    }
}

/// Runs of neighbouring columns, each also without a few at its ends, or cut to the longest game.
fn wide_layouts(columns: &[usize], board: Board) -> impl Iterator<Item = RowLayout> {
    columns.chunk_by(|left, right| left + 1 == *right).flat_map(move |run| {
        let starts = (0..=MOST_TRIMMED).filter_map(|start| run.get(start..));
        starts.flat_map(move |rest| {
            let lengths = (0..=MOST_TRIMMED).map(|end| rest.len().saturating_sub(end));
            let lengths = lengths.chain([rest.len().min(board.area())]).unique();
            lengths
                .filter(|&length| length >= 3)
                .map(|length| RowLayout::Wide(rest[..length].to_vec()))
        })
    })
}

/// Whether a column mostly counts, as ids and the numbers of moves do. Such a column would
/// replay as a legal game.
pub fn counts_up(table: &Table, column: usize) -> bool {
    let numbers = table.column(column).map(whole_number).tuple_windows();
    let steps = numbers.filter(|&(above, below)| {
        above.is_some() && above.and_then(|above| above.checked_add(1)) == below
    });
    5 * steps.count() >= 3 * table.sample.len()
}

/// Whether a list is in order, as one of the free or the best cells is. That too would replay.
fn is_ascending(list: &str) -> bool {
    words(list).map(whole_number).is_sorted_by(|left, right| left.is_some() && left < right)
        && (words(list).count() > 1 || list.len() <= 3)
}
