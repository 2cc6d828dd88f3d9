//! The side panel, which shows what the opponent thought about its last move.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::session::Session;
use crate::game::Cell;
use crate::player::Reason;
use crate::report::boards;
use crate::report::text::{percent, signed};

const MOVES_LISTED: usize = 10;

pub fn lines(session: &Session) -> Vec<String> {
    let Some((before, thought)) = &session.thinking else { return vec!["Nothing yet.".to_owned()] };
    let played = (before.free() & session.position().marks(before.turn())).first();
    let mut lines: Vec<String> =
        played.iter().map(|&cell| format!("It played {}:", session.label(cell))).collect();
    let Some(Reason { text, values, averages, visits, beads, chances, .. }) = &thought.reason
    else {
        lines.push("a program gives no reasons".to_owned());
        return lines;
    };
    lines.push(text.clone());
    let scores = |values: &[(Cell, f64)]| {
        values.iter().map(|&(cell, value)| (cell, signed(value, 2))).collect()
    };
    let counts = |counts: &[(Cell, u32)]| {
        counts.iter().map(|&(cell, count)| (cell, count.to_string())).collect()
    };
    let mut columns: Vec<(&str, BTreeMap<Cell, String>)> = vec![
        (if averages.is_empty() { "value" } else { "worst" }, scores(values)),
        ("average", scores(averages)),
        ("visits", counts(visits)),
        ("beads", counts(beads)),
        ("policy", chances.iter().map(|&(cell, chance)| (cell, percent(chance))).collect()),
    ];
    columns.retain(|(_, figures)| !figures.is_empty());
    let figure = |figures: &BTreeMap<Cell, String>, cell| {
        figures.get(&cell).cloned().unwrap_or(".".to_owned())
    };
    if before.board().uses_digits() && before.board().width() <= 3 {
        for (caption, figures) in &columns {
            lines.extend([String::new(), caption.replace("worst", "worst case")]);
            lines.extend(boards::grid(before, 7, |cell| figure(figures, cell)));
        }
    } else if !columns.is_empty() {
        // A search trusts its most visited moves, whatever the values of the others.
        let mut ranked: Vec<(Cell, f64)> =
            visits.iter().chain(beads).map(|&(cell, count)| (cell, count.into())).collect();
        ranked.extend(values.iter().chain(chances).filter(|_| visits.is_empty()));
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let listed = played.into_iter().chain(ranked.into_iter().map(|(cell, _)| cell)).unique();
        let captions = columns.iter().map(|(caption, _)| caption);
        lines.extend([String::new(), format!("    {:>9}", captions.format(""))]);
        for cell in listed.take(MOVES_LISTED) {
            let figures = columns.iter().map(|(_, figures)| figure(figures, cell));
            lines.push(format!("{:>4}{:>9}", session.label(cell), figures.format("")));
        }
    }
    lines
}
