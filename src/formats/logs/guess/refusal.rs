//! Why a file was not read, and what would help.

use std::cmp::Reverse;
use std::path::Path;
use std::rc::Rc;

use super::evidence::Evidence;
use super::names;
use super::notation::could_be_moves;
use super::propose::{Given, board_columns};
use super::reading::Reading;
use super::reading::RowLayout;
use super::table::LogTable;
use crate::error::{Error, usage};
use crate::game::Board;
use crate::game::move_list::words;
use crate::settings::LogHints;
use crate::wording::Setting;

const MOST_COLUMNS_NAMED: usize = 12;

/// Says what a file that holds no games seems to be.
pub fn no_log(
    path: &Path,
    tables: &[Rc<LogTable>],
    trials: &[(Evidence, Reading)],
    board: Board,
    hints: &LogHints,
) -> Error {
    let with_rows = tables.iter().filter(|table| !table.sample.is_empty());
    let merit =
        |table: &&Rc<LogTable>| Reverse((table.known_names(), table.header.len(), table.width()));
    let Some(table) = with_rows.min_by_key(merit) else {
        return Error::file(path, "it has no rows, so it is no game log");
    };
    let mut columns: Vec<String> =
        (0..table.width().min(MOST_COLUMNS_NAMED)).map(|column| table.name(column)).collect();
    columns.extend((table.width() > MOST_COLUMNS_NAMED).then(|| "…".to_owned()));
    let seen = format!("Its columns are {}.", columns.join(", "));
    if Given::find(table, hints).is_none() {
        return usage!("{} lacks a column that was named. {seen}", path.display());
    }
    let is_listed = |reading: &Reading| !matches!(reading.layout, RowLayout::Long { .. });
    let legal =
        trials.iter().filter(|(evidence, reading)| evidence.are_legal() && is_listed(reading));
    if let Some((_, reading)) = legal.max_by_key(|(evidence, _)| evidence.weight()) {
        return unaccounted(path, reading, "most of those games do not end by the rules");
    }
    let has_results = table.named(names::WINNER).next().is_some()
        || (0..table.width()).any(|column| table.holds_results(column));
    let lists_moves =
        |column| table.mostly(column, |field| could_be_moves(field) && words(field).count() > 3);
    let seems = if !board_columns(table, board).is_empty() {
        "it seems to be a table of boards".to_owned()
    } else if let Some(column) =
        table.named(names::LIST).find(|&column| table.holds_numbers(column))
    {
        format!("{} seems to be a count of the moves", table.name(column))
    } else if has_results && !(0..table.width()).any(lists_moves) {
        "it seems to be a list of results".to_owned()
    } else {
        format!("no column replays as moves on {board}")
    };
    let [board, moves, game] = ["board", "moves_column", "game_column"].map(Setting);
    let fix = format!("If this one does, give {board}, {moves} or {game}.");
    let problem = format!("it is no game log: {seems}. {seen}");
    Error::file(path, format!("{problem}\nA log has each game's moves in order. {fix}"))
}

/// Asks which of two readings, which the games bear out equally, is meant.
pub fn ambiguous(path: &Path, one: &Reading, other: &Reading) -> Error {
    let path = path.display();
    let [first, moves, game] = ["first_cell", "moves_column", "game_column"].map(Setting);
    if one.layout == other.layout && one.notation.first() != other.notation.first() {
        return usage!(
            "{path}: its games fit cells that start at 0 as well as at 1; give 0 or 1 for {first}"
        );
    }
    let [one, other] = [one, other].map(Reading::describe);
    let fix = format!("choose one with {moves} or {game}");
    usage!("{path} reads equally well in two ways; {fix}:\n  {one}\n  {other}")
}

/// Says what speaks against the best reading.
pub fn unaccounted(path: &Path, reading: &Reading, objection: &str) -> Error {
    let [board, moves, game, mark] =
        ["board", "moves_column", "game_column", "mark_column"].map(Setting);
    usage!(
        "{} seems to be {}.\nBut {objection}.\nIf that reading is right, name the moves in {moves}. Otherwise correct it with that, {board}, {game} or {mark}.",
        path.display(),
        reading.describe()
    )
}

pub fn other_board(path: &Path, stated: Board, given: Board) -> Error {
    Error::file(
        path,
        format!(
            "it is played on {stated}, not {given}; keep one log for each board, or correct {}",
            Setting("board")
        ),
    )
}
