//! The numbers behind an opponent's move, as a person is shown them.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::game::Cell;
use crate::player::Reason;
use crate::report::text::{percent, signed};

const SCALE: &str = "-1 loses, +1 wins";

/// One kind of number, for each move that has it.
pub struct Figures {
    pub name: &'static str,
    /// Short enough for a side panel.
    pub meaning: &'static str,
    pub figures: BTreeMap<Cell, String>,
}

/// Each kind of number that it has.
pub fn columns(reason: &Reason) -> Vec<Figures> {
    let Reason { values, averages, visits, beads, probabilities, .. } = reason;
    let scores = |values: &[(Cell, f64)]| {
        values.iter().map(|&(cell, value)| (cell, signed(value, 2))).collect()
    };
    let counts = |counts: &[(Cell, u32)]| {
        counts.iter().map(|&(cell, count)| (cell, count.to_string())).collect()
    };
    let shares = probabilities.iter().map(|&(cell, share)| (cell, percent(share))).collect();
    let [name, meaning] =
        if averages.is_empty() { ["value", SCALE] } else { ["worst", "if you play well"] };
    let columns = [
        (name, meaning, scores(values)),
        ("average", SCALE, scores(averages)),
        ("visits", "times looked at", counts(visits)),
        ("beads", "in its box", counts(beads)),
        ("policy", "its liking", shares),
    ];
    let columns =
        columns.into_iter().map(|(name, meaning, figures)| Figures { name, meaning, figures });
    columns.filter(|column| !column.figures.is_empty()).collect()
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
