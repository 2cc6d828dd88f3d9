//! Telling which of a table's columns hold the board, the moves and their numbers.

use itertools::Itertools;

use super::rows::TableFile;
use crate::error::Result;
use crate::formats::csv::read::{CsvRow, plain};
use crate::formats::csv::write::original_text;
use crate::formats::pictures::Picture;

use super::layout::{Content, TableLayout, key_words, list, mark, picture_in};

type ColumnNames = &'static [&'static str];

pub const POSITION: ColumnNames = &["position", "board", "state", "boardstate"];
pub const MOVE: ColumnNames =
    &["move", "moves", "bestmove", "best", "action", "bestaction", "cell"];
pub const VALUE: ColumnNames = &["value", "q", "qvalue", "v", "score"];
const MOVER: ColumnNames = &["tomove", "turn", "player", "mark", "side", "currentplayer"];
/// Numbers that say nothing of how good a move is.
const LABELS: ColumnNames = &["visits", "count", "n", "episode", "index", "unnamed0", "id"];
/// What may stand before the number of a cell, in the name of its column.
const PREFIXES: ColumnNames = &["p", "q", "v", "a", "action", "move", "cell", ""];

pub fn layout_of(file: &TableFile, is_greedy: bool) -> Result<TableLayout, String> {
    let columns = Columns::of(file);
    let picture = columns.picture().ok_or_else(|| columns.refusal("none of them holds boards"))?;
    let spare = |column: &usize| !picture.contains(column);
    let is_marks = |&column: &usize| columns.all(column, |field| mark(field).is_some());
    let mover =
        columns.named(MOVER).filter(spare).or((0..columns.width).filter(spare).find(is_marks));
    let x_is_zero = mover.is_some_and(|column| !columns.all(column, |field| field != "0"));
    let content = columns
        .content(&picture, mover, is_greedy)
        .ok_or_else(|| columns.refusal("it is not clear which hold the moves and their numbers"))?;
    Ok(TableLayout { board: file.board, picture, mover, x_is_zero, content })
}

/// A table's columns, as its header and its first rows show them.
struct Columns<'a> {
    file: &'a TableFile,
    names: Vec<String>,
    width: usize,
}

impl<'a> Columns<'a> {
    fn of(file: &'a TableFile) -> Self {
        let filled = |row: &CsvRow| {
            row.fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
        };
        let width = file.sample.iter().map(filled).fold(file.header.len(), usize::max);
        Self { file, names: file.header.iter().map(|name| plain(name)).collect(), width }
    }

    fn named(&self, wanted: &[&str]) -> Option<usize> {
        wanted.iter().find_map(|wanted| self.names.iter().position(|name| name == wanted))
    }

    fn all(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.file.sample.iter().all(|row| test(row.field(column).trim()))
    }

    fn refusal(&self, problem: &str) -> String {
        let seen = (0..self.width.min(12)).map(|column| self.file.column_name(column)).join(", ");
        format!(
            "its columns are {seen}, and {problem}; name them `position`, `move` and `value`, or `position,p1,p2,…`"
        )
    }

    fn picture(&self) -> Option<Vec<usize>> {
        let TableFile { sample, board, .. } = self.file;
        let is_whole = |&column: &usize| {
            sample
                .iter()
                .all(|row| Picture::of_text(original_text(row.field(column)), *board).is_some())
        };
        if let Some(column) = self.named(POSITION).or((0..self.width).find(is_whole)) {
            return Some(vec![column]);
        }
        let has_other_job = |column: &usize| {
            self.names.get(*column).is_some_and(|name| {
                name.is_empty() || [MOVE, VALUE, MOVER].concat().contains(&name.as_str())
            })
        };
        let take_turns = |(picture, _): (Picture, String)| {
            picture.marks[0].len().abs_diff(picture.marks[1].len()) <= 1
        };
        let is_board = |run: &&[usize]| {
            !run.iter().any(has_other_job)
                && sample.iter().all(|row| picture_in(row, run, *board).is_ok_and(take_turns))
        };
        (0..self.width).collect_vec().windows(board.area()).find(is_board).map(<[usize]>::to_vec)
    }

    fn content(&self, picture: &[usize], mover: Option<usize>, is_greedy: bool) -> Option<Content> {
        let TableFile { sample, board, .. } = self.file;
        let named = |wanted: &[&str]| self.named(wanted).filter(|column| !picture.contains(column));
        let counted = |(prefix, first): (&&str, usize)| {
            let cells =
                (first..).map_while(|number| named(&[&format!("{prefix}{number}")])).collect_vec();
            (cells.len() > 3).then_some(cells)
        };
        if let Some(cells) = PREFIXES.iter().cartesian_product([0, 1]).find_map(counted) {
            return Some(Content::Cells(cells));
        }

        // What stands before the board, such as pandas' index, only labels the row.
        let is_label = |&column: &usize| {
            Some(column) == mover
                || self.names.get(column).is_some_and(|name| LABELS.contains(&name.as_str()))
        };
        let mut rest = (picture[picture.len() - 1] + 1..self.width)
            .filter(|column| !is_label(column))
            .collect_vec();
        let coordinates =
            named(&["row"]).zip(named(&["col", "column"])).map(|(row, column)| vec![row, column]);
        let (moves, value) = (named(MOVE).map(|column| vec![column]).or(coordinates), named(VALUE));
        if moves.is_none() {
            if let Some(&column) =
                rest.iter().find(|&&column| self.all(column, |field| field.starts_with('{')))
            {
                return Some(Content::Map(column));
            } else if let Some(&column) = rest.iter().find(|&&column| {
                self.all(column, |field| board.has_a_move_for_each_of(list(field).len()))
            }) {
                return Some(Content::List(column));
            } else if board.has_a_move_for_each_of(rest.len()) {
                return Some(Content::Cells(rest));
            }
        }

        let key = |row| picture_in(row, picture, *board).map_or(String::new(), |(_, key)| key);
        let is_in_key =
            moves.is_none() && key_words(&key(&sample[0])).any(|word| mark(word).is_none());
        let holds_cells = |column| {
            self.all(column, |field| field.parse::<usize>().is_ok_and(|cell| cell <= board.area()))
                && !self.all(column, |field| ["0", "1", "2"].contains(&field))
        };
        rest.retain(|column| Some(*column) != value && !moves.iter().flatten().contains(column));
        let (columns, value) = match (moves, value, &rest[..]) {
            (Some(moves), value, _) if !is_greedy || value.is_some() => (moves, value),
            (Some(moves), None, &[value]) => (moves, Some(value)),
            (None, Some(value), _) | (None, None, &[value]) if is_in_key => {
                (Vec::new(), Some(value))
            }
            (None, None, &[only]) if !is_greedy || holds_cells(only) => (vec![only], None),
            (None, Some(value), []) | (None, None, &[value]) if is_greedy => {
                return Some(Content::Afterstate(value));
            }
            (None, Some(value), moves @ ([_] | [_, _])) => (moves.to_vec(), Some(value)),
            (None, None, [moves @ .., value]) if (1..=2).contains(&moves.len()) => {
                (moves.to_vec(), Some(*value))
            }
            _ => return None,
        };
        let is_pair = |row| {
            let written = if is_in_key {
                key(row)
            } else {
                columns.iter().map(|&column| row.field(column)).join(" ")
            };
            let numbers =
                key_words(&written).filter_map(|word| word.parse::<usize>().ok()).collect_vec();
            numbers.len() == 2
                && !written.contains('.')
                && numbers.iter().all(|&number| number <= board.width().max(board.height()))
        };
        let are_pairs = columns.len() == 2 || sample.iter().all(is_pair);
        Some(Content::Move { columns, are_pairs, value: value.filter(|_| is_greedy) })
    }
}
