//! The columns beside the moves: who plays, who opens and who wins.

use std::cmp::Reverse;

use itertools::Itertools;

use super::evidence::Evidence;
use super::propose::counts_up;
use super::reading::{MarkColumn, Reading, ResultColumn, RowLayout};
use crate::formats::csv::read::CsvRow;
use crate::formats::logs::write::is_our_table;
use crate::formats::table::fields::whole_number;
use crate::formats::table::names::{self, Coded, Names};
use crate::game::BySeat;

/// Adds those columns to a reading of the moves. A person may have `given` that of the marks.
pub fn with_labels(mut reading: Reading, given: Option<usize>) -> Reading {
    let pair = |&(x, o)| Some(BySeat([named(&reading, x).next()?, named(&reading, o).next()?]));
    reading.players = names::PLAYERS.iter().find_map(pair);
    reading.marks = stated_marks(&reading, given);
    let table = &reading.table;

    // A column with no telling name states the winner, or the opener, if the games agree with it.
    let openers =
        unnamed(&reading).filter(|&column| reading.marks.is_none() && table.holds_marks(column));
    let marks = openers.map(|column| Some(MarkColumn::Opener(table.coded(column))));
    let declared = named(&reading, names::WINNER).next();
    let guessed =
        unnamed(&reading).filter(|&column| declared.is_none() && table.holds_results(column));
    let winners = declared.into_iter().chain(guessed.take(4)).collect_vec();
    let mut trials = Vec::new();
    for marks in std::iter::once(reading.marks).chain(marks).take(4) {
        for result in winners.iter().flat_map(|&column| encodings(&reading, column)) {
            let column = result.column();
            if matches!(marks, Some(MarkColumn::Opener(own) | MarkColumn::Mover(own)) if own.column == column)
            {
                continue;
            }
            let trial = Reading { marks, result: Some(result), ..reading.clone() };
            let Evidence { agreeing, disagreeing, .. } = Evidence::of_sample(&trial);
            let is_stated = declared.is_some() && marks.is_some() == reading.marks.is_some();
            if is_stated || agreeing > 9 * disagreeing {
                let trusts_results = (agreeing > 0 || is_our_table(table)) && disagreeing == 0;
                trials
                    .push(((disagreeing, Reverse(agreeing)), Reading { trusts_results, ..trial }));
            }
        }
    }
    trials.into_iter().min_by_key(|(fit, _)| *fit).map_or(reading, |(_, trial)| trial)
}

/// The ways in which a column could state results.
fn encodings(reading: &Reading, column: usize) -> impl Iterator<Item = ResultColumn> {
    let winners = [false, true].map(|x_is_zero| ResultColumn::Winner(Coded { column, x_is_zero }));
    let is_long = matches!(reading.layout, RowLayout::Long { replies: false, .. });
    winners.into_iter().chain(
        (is_long && reading.table.holds_numbers(column)).then_some(ResultColumn::Movers(column)),
    )
}

/// The column that a name or a person says to hold the mover, or else the opener.
fn stated_marks(reading: &Reading, given: Option<usize>) -> Option<MarkColumn> {
    let Reading { table, players, .. } = reading;
    let is_long = matches!(reading.layout, RowLayout::Long { replies: false, .. });
    let alternates = |&column: &usize| is_long && 2 * table.changes(column) >= table.sample.len();
    let is_marks = |&column: &usize| {
        let coded = table.coded(column);
        table.mostly(column, |field| coded.mark(field).is_some())
            && table.column(column).unique().count() <= 5
    };
    let mover = given
        .filter(alternates)
        .or(named(reading, names::MOVER).filter(|_| is_long).find(is_marks));
    let mover =
        mover.or(unnamed(reading).filter(|&column| table.holds_marks(column)).find(alternates));
    if let Some(column) = mover.filter(|&column| given.is_none_or(|given| given == column)) {
        return Some(MarkColumn::Mover(table.coded(column)));
    }
    let is_opener = |&column: &usize| {
        let is_a_name = |row: &CsvRow| {
            players.iter().flat_map(|both| both.0).any(|name| row.field(name) == row.field(column))
        };
        // `first_move` may be a cell, of which two happen to be numbered as marks are.
        let is_cell =
            players.is_none() && table.column(column).any(|field| whole_number(field) > Some(2));
        !is_cell
            && is_spare(reading, column)
            && (is_marks(&column) || table.sample.iter().all(is_a_name))
    };
    if let Some(column) = given.or(named(reading, names::OPENER).find(is_opener)) {
        return Some(MarkColumn::Opener(table.coded(column)));
    }
    let name = named(reading, names::MOVER).find(alternates);
    name.filter(|&column| !counts_up(table, column)).map(MarkColumn::MoverName)
}

fn named(reading: &Reading, names: Names) -> impl Iterator<Item = usize> {
    reading.table.named(names).filter(|column| !reading.layout.move_columns().contains(column))
}

fn unnamed(reading: &Reading) -> impl Iterator<Item = usize> {
    let is_known = |column| {
        reading.table.header.get(column).is_some_and(|name: &String| names::is_known(name))
    };
    (0..reading.table.width()).filter(move |&column| is_spare(reading, column) && !is_known(column))
}

fn is_spare(Reading { layout, players, .. }: &Reading, column: usize) -> bool {
    !layout.move_columns().contains(&column)
        && !players.is_some_and(|both| both.0.contains(&column))
}
