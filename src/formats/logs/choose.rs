//! Taking the reading that a file's own games bear out.

use std::rc::Rc;

use itertools::Itertools;

use super::evidence::Evidence;
use super::games::Games;
use super::labels::with_labels;
use super::notation::Notation;
use super::propose::{self, Given};
use super::reading::{Reading, RowLayout};
use super::refusal;
use super::table::LogTable;
use crate::disk::text::TextFile;
use crate::error::Result;
use crate::game::Board;
use crate::settings::LogHints;

pub fn reading_of(file: &TextFile, board: Board, hints: &LogHints) -> Result<Reading> {
    let (tables, fault) = LogTable::candidates(file)?;
    let tables: Vec<Rc<LogTable>> = tables.into_iter().map(Rc::new).collect();
    let proposed = tables.iter().filter_map(|table| {
        Some(propose::readings(table, board, &Given::find(table, hints)?, hints.first_cell))
    });
    let tried = proposed.flatten().map(|reading| (Evidence::of_sample(&reading), reading));
    // A title that has a column's name in it is the header of no rows, or of rows that are no games.
    let has_rows = tables.iter().any(|table| !table.sample.is_empty());
    let borne_out = tried.filter(|(evidence, reading)| {
        evidence.bears_out(reading) && (evidence.games > 0 || !has_rows)
    });
    let mut best = borne_out.max_set_by_key(|(evidence, reading)| rank(evidence, reading));
    if best.iter().any(|(evidence, _)| evidence.fingerprint != best[0].0.fingerprint)
        && best[0].1.table.goes_on
    {
        let whole = |(_, reading): (Evidence, Reading)| {
            let games = Games::new(reading.table.rows(file)?, reading.clone());
            Ok((games.process_results(|games| Evidence::of(games))?, reading))
        };
        let retried: Vec<_> = best.into_iter().map(whole).collect::<Result<_>>()?;
        best = retried.into_iter().max_set_by_key(|(evidence, reading)| rank(evidence, reading));
    }
    let mut tied = best.into_iter().unique_by(|(evidence, _)| evidence.fingerprint);
    let Some((evidence, reading)) = tied.next() else {
        return Err(fault.unwrap_or_else(|| refusal::no_log(&file.path, &tables, board, hints)));
    };
    match tied.next() {
        Some((_, rival)) if evidence.weight() > 0 && !reading.table.is_ours() => {
            Err(refusal::ambiguous(&file.path, &reading, &rival))
        }
        _ => {
            let given = Given::find(&reading.table, hints).unwrap_or_default();
            Ok(with_labels(reading, given.mark))
        }
    }
}

/// The best reading has the highest rank.
fn rank(evidence: &Evidence, reading: &Reading) -> (u64, bool, i64, usize) {
    // In our own layout a single game with a 0 is more likely a slip than another numbering.
    let head_start = reading.table.is_ours() && reading.notation == Notation::Number { first: 1 };
    // A game often still ends without its first moves, so a column that fits belongs to it.
    let width = if let RowLayout::Wide(columns) = &reading.layout { columns.len() } else { 0 };
    let illegal = if evidence.weight() > 0 { evidence.illegal as i64 } else { 0 };
    let tidiness = if head_start { i64::MAX } else { reading.table.known_names() as i64 - illegal };
    (evidence.weight() + u64::from(head_start), reading.is_declared, tidiness, width)
}
