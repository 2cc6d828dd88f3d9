//! Taking the reading that a file's own games bear out.

use std::rc::Rc;

use itertools::Itertools;

use super::evidence::Evidence;
use super::games::Games;
use super::names::{self, Coded};
use super::notation::{Notation, whole_number};
use super::propose::{self, Given, counts_up};
use super::reading::{Layout, MarkColumn, Reading};
use super::refusal;
use super::table::LogTable;
use crate::disk::text::TextFile;
use crate::error::Result;
use crate::game::{Board, BySeat};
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
            Ok(with_players(reading, &given))
        }
    }
}

/// The best reading has the highest rank.
fn rank(evidence: &Evidence, reading: &Reading) -> (u64, bool, i64, usize) {
    // In our own layout a single game with a 0 is more likely a slip than another numbering.
    let head_start = reading.table.is_ours() && reading.notation == Notation::Number { first: 1 };
    // A game often still ends without its first moves, so a column that fits belongs to it.
    let width = if let Layout::Wide(columns) = &reading.layout { columns.len() } else { 0 };
    let tidiness = reading.table.known_names() as i64
        - if evidence.weight() > 0 { evidence.illegal as i64 } else { 0 };
    (
        evidence.weight() + u64::from(head_start),
        reading.is_declared,
        if head_start { i64::MAX } else { tidiness },
        width,
    )
}

/// Adds the columns that name the players, say who opens and state who wins.
fn with_players(mut reading: Reading, given: &Given) -> Reading {
    let table = Rc::clone(&reading.table);
    let taken = reading.layout.move_columns().to_vec();
    let named = |names| table.named(names).filter(|column| !taken.contains(column));
    reading.players = names::PLAYERS
        .iter()
        .find_map(|&(x, o)| Some(BySeat([named(x).next()?, named(o).next()?])));
    let is_spare = |column: &usize| {
        !taken.contains(column)
            && !reading.players.is_some_and(|players| players.0.contains(column))
    };
    let unnamed = || {
        (0..table.width())
            .filter(is_spare)
            .filter(|&column| !table.header.get(column).is_some_and(|name| names::is_known(name)))
    };
    let worded = |column: usize| table.mostly(column, |field| names::mark(field).is_some());
    let coded =
        |column| Coded { column, x_is_zero: table.column(column).any(|field| field == "0") };

    let is_long = matches!(reading.layout, Layout::Long { .. });
    let alternates = |&column: &usize| {
        let changes = table.column(column).tuple_windows().filter(|(above, below)| above != below);
        is_long && 2 * changes.count() >= table.sample.len()
    };
    let is_marks = |&column: &usize| {
        table.mostly(column, |field| coded(column).mark(field).is_some())
            && table.column(column).unique().count() <= 5
    };
    let mover = given
        .mark
        .filter(alternates)
        .or(named(names::MOVER).filter(|_| is_long).find(is_marks))
        .or(unnamed().filter(|&column| worded(column)).find(alternates));
    let is_opener = |column: &usize| {
        is_spare(column)
            && (is_marks(column)
                || table.sample.iter().all(|row| {
                    reading.players.is_some_and(|players| {
                        players.0.iter().any(|&name| row.field(name) == row.field(*column))
                    })
                }))
    };
    // `first_move` may be a cell, of which two happen to be numbered as marks are.
    let is_cell = |column: &usize| {
        table.column(*column).any(|field| whole_number(field) > Some(2))
            && reading.players.is_none()
    };
    let opener =
        given.mark.or(named(names::OPENER).filter(|column| !is_cell(column)).find(is_opener));
    let stated = match (mover, opener) {
        (Some(column), _) if given.mark.is_none_or(|given| given == column) => {
            Some(MarkColumn::Mover(coded(column)))
        }
        (_, Some(column)) => Some(MarkColumn::Opener(coded(column))),
        _ => named(names::MOVER)
            .find(alternates)
            .filter(|&column| !counts_up(&table, column))
            .map(MarkColumn::MoverName),
    };

    // A column with no telling name states the winner, or the opener, if the games agree with it.
    let mut marks = vec![stated];
    marks.extend(
        unnamed()
            .filter(|&column| stated.is_none() && worded(column))
            .map(|column| Some(MarkColumn::Opener(coded(column)))),
    );
    let declared: Vec<usize> = named(names::WINNER).take(1).collect();
    let is_results = |&column: &usize| {
        table.mostly(column, |field| {
            whole_number(field).is_none() && coded(column).outcome(field).is_some()
        })
    };
    let winners = if declared.is_empty() {
        unnamed().filter(is_results).take(4).collect()
    } else {
        declared.clone()
    };
    let codings = winners
        .into_iter()
        .cartesian_product([false, true])
        .map(|(column, x_is_zero)| Coded { column, x_is_zero });
    let is_same = |marks: &Option<MarkColumn>, winner: &Coded| matches!(marks, Some(MarkColumn::Opener(coded) | MarkColumn::Mover(coded)) if coded.column == winner.column);
    let trials = marks
        .into_iter()
        .take(4)
        .cartesian_product(codings)
        .filter(|(marks, winner)| !is_same(marks, winner));
    let tried = trials
        .map(|(marks, winner)| Reading { marks, winner: Some(winner), ..reading.clone() })
        .map(|trial| (Evidence::of_sample(&trial), trial));
    let is_likely = |(evidence, trial): &(Evidence, Reading)| {
        let is_stated = !declared.is_empty() && trial.marks.is_some() == stated.is_some();
        is_stated || evidence.agreeing > 9 * evidence.disagreeing
    };
    let best = tried
        .filter(is_likely)
        .min_by_key(|(evidence, _)| (evidence.disagreeing, std::cmp::Reverse(evidence.agreeing)));
    best.map_or(Reading { marks: stated, ..reading.clone() }, |(_, trial)| trial)
}
