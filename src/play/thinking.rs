//! The numbers behind an opponent's move, as a person is shown them.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::game::Cell;
use crate::player::Reason;
use crate::report::text::{percent, signed};

/// Each kind of number that it has, under a caption.
pub fn columns(reason: &Reason) -> Vec<(&'static str, BTreeMap<Cell, String>)> {
    let Reason { values, averages, visits, beads, probabilities, .. } = reason;
    let scores = |values: &[(Cell, f64)]| {
        values.iter().map(|&(cell, value)| (cell, signed(value, 2))).collect()
    };
    let counts = |counts: &[(Cell, u32)]| {
        counts.iter().map(|&(cell, count)| (cell, count.to_string())).collect()
    };
    let mut columns: Vec<(_, BTreeMap<_, _>)> = vec![
        (if averages.is_empty() { "value" } else { "worst" }, scores(values)),
        ("average", scores(averages)),
        ("visits", counts(visits)),
        ("beads", counts(beads)),
        (
            "policy",
            probabilities.iter().map(|&(cell, probability)| (cell, percent(probability))).collect(),
        ),
    ];
    columns.retain(|(_, figures)| !figures.is_empty());
    columns
}

/// The move that it played, and then the others that it weighed, best first.
pub fn ranked(
    Reason { values, visits, beads, probabilities, .. }: &Reason,
    played: Option<Cell>,
) -> Vec<Cell> {
    // A search trusts its most visited moves, whatever the values of the others.
    let mut merits =
        visits.iter().chain(beads).map(|&(cell, count)| (cell, f64::from(count))).collect_vec();
    merits.extend(values.iter().chain(probabilities).filter(|_| visits.is_empty()));
    merits.sort_by(|a, b| b.1.total_cmp(&a.1));
    played.into_iter().chain(merits.into_iter().map(|(cell, _)| cell)).unique().collect()
}
