//! The ways in which a table's columns could hold games. Replaying decides among them.

use std::rc::Rc;

use itertools::Itertools;

use super::header::numbered_columns;
use super::names;
use super::notation::{Notation, could_be_moves, whole_number};
use super::reading::{Grouping, Reading, RowLayout};
use super::table::LogTable;
use crate::formats::csv::read::CsvRow;
use crate::game::Board;
use crate::game::move_list::words;
use crate::settings::LogHints;

/// A wide table's moves may share their run of columns with this many others at each end.
const MOST_TRIMMED: usize = 2;
const MOST_UNNAMED: usize = 24;
/// Among up to so many columns, any two are tried as the two sides.
const MOST_PAIRED: usize = 7;

/// The columns that a person has named.
#[derive(Default)]
pub struct Given {
    pub moves: Vec<usize>,
    pub game: Option<usize>,
    pub mark: Option<usize>,
}

impl Given {
    /// `None` if the table lacks any of them.
    pub fn find(table: &LogTable, hints: &LogHints) -> Option<Self> {
        let find = |wanted: &Option<String>| {
            wanted.as_deref().map_or(Some(None), |wanted| table.find(wanted).map(Some))
        };
        let lists = hints.moves_column.iter().flat_map(|list| list.split(','));
        let moves = lists.map(|wanted| table.find(wanted)).collect::<Option<_>>()?;
        Some(Self { moves, game: find(&hints.game_column)?, mark: find(&hints.mark_column)? })
    }
}

/// Every reading of a table's moves. Who opens and who wins is worked out later.
pub fn readings(
    table: &Rc<LogTable>,
    board: Board,
    given: &Given,
    first_cell: Option<u32>,
) -> Vec<Reading> {
    let id = given.game.or(table.named(names::GAME).next());
    // Numbers come first, so that they are the reading of a log with no legal game.
    let firsts = first_cell.map_or(vec![1, 0], |first| vec![first]);
    let mut notations = firsts.iter().map(|&first| Notation::Number { first }).collect_vec();
    notations.extend(
        firsts.iter().filter(|_| board.has_gravity()).map(|&first| Notation::Column { first }),
    );
    // On a square board the other order only mirrors each game.
    let orders = if board.width() == board.height() { &[true][..] } else { &[true, false] };
    let pairs = firsts.iter().cartesian_product(orders);
    notations.extend(pairs.map(|(&first, &row_first)| Notation::Pair { first, row_first }));
    notations.push(Notation::Name);

    let mut picture = board_columns(table, board);
    picture.truncate(if picture.len() < board.area() { 1 } else { board.area() });
    let rejects = |&column: &usize| table.sample.iter().any(|row| table.rejects(row, column));
    let rejections = (0..table.width()).find(rejects);
    let reading = |((layout, is_declared), notation)| {
        let id = match layout {
            RowLayout::Long { grouping: Grouping::Id(column), .. } => Some(column),
            RowLayout::Long { .. } => None,
            _ => id,
        };
        let rejections = rejections.filter(|_| matches!(layout, RowLayout::Long { .. }));
        let (table, picture, (players, marks, result, trusts_results)) =
            (Rc::clone(table), picture.clone(), Default::default());
        Reading {
            table,
            board,
            layout,
            notation,
            is_declared,
            id,
            players,
            marks,
            result,
            trusts_results,
            rejections,
            picture,
        }
    };
    layouts(table, board, given, id).into_iter().cartesian_product(notations).map(reading).collect()
}

/// A layout, and whether the table or a person declares it.
type Proposal = (RowLayout, bool);

fn layouts(table: &LogTable, board: Board, given: &Given, id: Option<usize>) -> Vec<Proposal> {
    let boards = board_columns(table, board);
    let long = |cell: Vec<usize>, is_named: bool| {
        let mut layouts = long_layouts(table, cell, id, is_named, !boards.is_empty());
        // Under gravity any column of small numbers replays as one finished game after another.
        let is_cut_by_endings = |layout: &RowLayout| {
            matches!(layout, RowLayout::Long { grouping: Grouping::GameOver, .. })
        };
        layouts
            .retain(|(layout, _)| is_named || !board.has_gravity() || !is_cut_by_endings(layout));
        layouts
    };
    let with_replies = |cell: Vec<usize>, is_named: bool| {
        let answered = |(layout, is_declared)| match layout {
            RowLayout::Long { cell, order, grouping, .. } if grouping != Grouping::GameOver => {
                Some((RowLayout::Long { cell, replies: true, order, grouping }, is_declared))
            }
            _ => None,
        };
        long(cell, is_named).into_iter().filter_map(answered).collect_vec()
    };
    match given.moves[..] {
        [] if table.is_ours() => {
            return table.named(&["moves"]).map(|column| (RowLayout::List(column), true)).collect();
        }
        [] => {}
        [column] => {
            return [vec![(RowLayout::List(column), true)], long(vec![column], true)].concat();
        }
        [one, other] => {
            let sides = vec![(RowLayout::Sides([one, other]), true)];
            return [
                long(given.moves.clone(), true),
                with_replies(given.moves.clone(), true),
                sides,
            ]
            .concat();
        }
        _ => {
            let replies = if given.moves.len() == 4 {
                with_replies(given.moves.clone(), true)
            } else {
                Vec::new()
            };
            return [vec![(RowLayout::Wide(given.moves.clone()), true)], replies].concat();
        }
    }
    let is_free = |column: &usize| !boards.contains(column);

    let is_listing =
        |column: usize| !table.sample.is_empty() && table.column(column).all(is_ascending);
    let lists = table.named(names::LIST).filter(is_free);
    let lists = lists.filter(|&column| boards.is_empty() || !is_listing(column));
    let mut layouts: Vec<_> = lists.map(|column| (RowLayout::List(column), true)).collect();
    let numbered = numbered_columns(&table.header);
    if numbered.len() > 1 && numbered.iter().all(is_free) {
        layouts.push((RowLayout::Wide(numbered.clone()), true));
    }
    let dropped_into = table.named(&["column", "col"]).filter(|_| board.has_gravity());
    for column in table.named(names::CELL).chain(dropped_into).filter(is_free) {
        layouts.extend(long(vec![column], true));
    }
    for (rows, columns) in names::COORDINATES {
        if let Some((row, column)) = table.named(rows).next().zip(table.named(columns).next()) {
            let is_letter = table.mostly(column, |field| field.starts_with(char::is_alphabetic));
            layouts
                .extend(long(if is_letter { vec![column, row] } else { vec![row, column] }, true));
        }
    }

    let others = (0..table.width()).filter(|column| is_free(column) && Some(*column) != id);
    let candidates = others.filter(|&column| table.mostly(column, could_be_moves)).collect_vec();
    let lists = candidates.iter().filter(|&&column| !is_listing(column)).take(MOST_UNNAMED);
    // Names such as h8 in a file's only column can be nothing else.
    let is_alone = |column| {
        table.width() == 1 && table.mostly(column, |field| field.contains(char::is_alphabetic))
    };
    layouts.extend(lists.map(|&column| (RowLayout::List(column), is_alone(column))));
    let is_list = |column: &&usize| table.mostly(**column, |field| words(field).nth(1).is_some());
    let sides = candidates.iter().filter(is_list).take(MOST_PAIRED).tuple_combinations();
    layouts.extend(sides.map(|(&one, &other)| (RowLayout::Sides([one, other]), false)));
    let is_single = |column: &usize| table.mostly(*column, |field| words(field).nth(2).is_none());
    let singles: Vec<usize> = candidates.into_iter().filter(is_single).collect();
    if numbered.is_empty() {
        layouts.extend(wide_layouts(&singles).map(|layout| (layout, false)));
    }
    let cells = singles.into_iter().filter(|&column| !counts_up(table, column));
    let cells = cells.take(MOST_UNNAMED).collect_vec();
    let pairs = cells.windows(2).filter(|pair| pair[0] + 1 == pair[1]);
    layouts
        .extend(cells.chunks(1).chain(pairs.clone()).flat_map(|cell| long(cell.to_vec(), false)));
    // A table with a column for each move has many that would pair up by chance.
    if cells.len() <= MOST_PAIRED {
        let sides = cells.chunks(1).tuple_combinations().chain(pairs.tuple_combinations());
        let apart = sides.filter(|(one, other)| one.last() < other.first());
        layouts.extend(apart.flat_map(|(one, other)| with_replies([one, other].concat(), false)));
    }
    layouts
}

/// Runs of neighbouring columns, each also without a few at its ends.
fn wide_layouts(columns: &[usize]) -> impl Iterator<Item = RowLayout> {
    columns.chunk_by(|left, right| left + 1 == *right).flat_map(|run| {
        let trims = (0..=MOST_TRIMMED).cartesian_product(0..=MOST_TRIMMED);
        let kept = trims.filter(|(start, end)| start + end + 3 <= run.len());
        kept.map(|(start, end)| RowLayout::Wide(run[start..run.len() - end].to_vec()))
    })
}

/// The ways to group the rows of a table that has a row for each move in `cell`.
fn long_layouts(
    table: &LogTable,
    cell: Vec<usize>,
    id: Option<usize>,
    is_named: bool,
    shows_boards: bool,
) -> Vec<Proposal> {
    let others =
        || (0..table.width()).filter(|column| !cell.contains(column) && Some(*column) != id);
    let rows = table.sample.len();
    let repeats = |column| 3 * (rows.saturating_sub(1) - table.changes(column)) > rows;
    // A column that counts each player's own turns does not order the moves.
    let is_order = |&column: &usize| {
        !cell.contains(&column) && table.holds_numbers(column) && (rows < 8 || !repeats(column))
    };
    let order = table.named(names::ORDER).find(is_order);
    let layout =
        |grouping, order| RowLayout::Long { cell: cell.clone(), replies: false, order, grouping };
    let mut layouts = Vec::new();
    if let Some(id) = id.filter(|id| !cell.contains(id)) {
        layouts.push((layout(Grouping::Id(id), order), is_named));
    }
    // An id that changes in every row numbers the rows, and not the games.
    if id.is_some_and(repeats) {
        return layouts;
    }
    for column in others().filter(|&column| repeats(column)).take(3) {
        layouts.push((layout(Grouping::Id(column), order), false));
    }
    let counters = others().filter(|&column| counts_up(table, column)).take(3);
    for column in order.into_iter().chain(counters).unique() {
        let is_declared = is_named && order == Some(column) && id.is_none();
        layouts.push((layout(Grouping::Restart(column), Some(column)), is_declared));
    }
    layouts.push((layout(Grouping::GameOver, None), false));
    layouts.extend(shows_boards.then(|| (layout(Grouping::NewBoard, None), false)));
    layouts
}

/// Whether a column mostly counts, as ids and the numbers of moves do. Such a column would
/// replay as a legal game.
pub fn counts_up(table: &LogTable, column: usize) -> bool {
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

/// The columns that picture a board: each holds a whole one, or they hold a cell each.
pub fn board_columns(table: &LogTable, board: Board) -> Vec<usize> {
    /// X, O and a free cell.
    const SYMBOLS: usize = 3;
    let area = board.area();
    if area <= SYMBOLS + 1 || table.sample.is_empty() {
        return Vec::new();
    }
    let is_picture = |field: &str| {
        let letters = field.chars().filter(|letter| !"/|".contains(*letter));
        let by_letter = letters.clone().count() == area && letters.unique().count() <= SYMBOLS;
        by_letter || (words(field).count() == area && words(field).unique().count() <= SYMBOLS)
    };
    let mut columns: Vec<usize> =
        (0..table.width()).filter(|&column| table.mostly(column, is_picture)).collect();
    let symbols_of = |column| table.column(column).unique().take(SYMBOLS + 1).collect_vec();
    let symbols = (0..table.width()).map(symbols_of).collect_vec();
    for (start, run) in symbols.windows(area).enumerate() {
        // Short games in a wide table also use few symbols, but none of them twice in a row.
        let has_repeats = |row: &CsvRow| {
            let fields = row.fields.iter().skip(start).take(area);
            !fields.filter(|field| !field.is_empty() && *field != "?").all_unique()
        };
        let has_few = run.iter().flatten().unique().nth(SYMBOLS).is_none();
        if has_few && table.sample.iter().any(has_repeats) {
            columns.extend(start..start + area);
        }
    }
    columns
}
