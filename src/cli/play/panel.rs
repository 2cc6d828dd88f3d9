//! The side panel, which shows what the opponent thought about its last move, or in analysis the best moves.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::analysis::AnalysisBoard;
use super::session::Session;
use crate::game::Cell;
use crate::play::thinking::{self, Figures};
use crate::report::text::row;
use crate::report::{appraisal, boards};

const MOVES_LISTED: usize = 9;
const THOUGHTS_LISTED: usize = 7;

/// Its title and its lines.
pub fn content(session: &Session) -> (String, Vec<String>) {
    match &session.analysis {
        Some(analysis) => {
            (format!("Moves for {}", session.position().turn()), values(session, analysis))
        }
        None => ("Opponent's thinking".to_owned(), thoughts(session)),
    }
}

fn values(session: &Session, analysis: &AnalysisBoard) -> Vec<String> {
    let Some(found) = analysis.appraisal() else {
        return row![if session.is_over() { "None is left." } else { "Working them out…" }];
    };
    let line = |(cell, value)| {
        let note = if analysis.next_in_game() == Some(cell) { "  played" } else { "" };
        format!("{:>4}{:>7}{note}", session.label(cell), appraisal::word(value))
    };
    let best = found.ranked().into_iter().take(MOVES_LISTED).map(line);
    let proofs = match found.known.after.is_empty() {
        true => None,
        false if session.board().uses_digits() => {
            Some("A word is the result with best play.".to_owned())
        }
        false => Some(format!("Proven: {}.", appraisal::SIGNS)),
    };
    let estimates = (!found.estimates.is_empty()).then(|| appraisal::ESTIMATES.to_owned());
    row![..best, "", ..estimates, ..proofs]
}

fn thoughts(session: &Session) -> Vec<String> {
    let board = session.board();
    let Some((before, thought)) = &session.current.thinking else {
        let rules = (!board.has_lines()).then(|| format!("\n{}", board.rule_in_words()));
        return ["Nothing yet.".to_owned()].into_iter().chain(rules).collect();
    };
    let played = session.opponents_move();
    let mut lines: Vec<String> =
        played.iter().map(|&cell| format!("It played {}:", session.label(cell))).collect();
    let Some(reason) = &thought.reason else {
        lines.push("a program gives no reasons".to_owned());
        return lines;
    };
    lines.push(reason.text.clone());
    let columns = thinking::columns(reason);
    let figure = |figures: &BTreeMap<Cell, String>, cell| {
        figures.get(&cell).cloned().unwrap_or(".".to_owned())
    };
    if board.uses_digits() && board.grid().is_some_and(|grid| grid.width <= 3) {
        for Figures { name, meaning, figures } in &columns {
            lines.push(format!("{name}: {meaning}"));
            lines.extend(boards::grid(before, 7, |cell| figure(figures, cell)));
        }
    } else if !columns.is_empty() {
        let names = columns.iter().map(|column| column.name);
        lines.extend([String::new(), format!("    {:>8}", names.format(""))]);
        for cell in thinking::ranked(reason, played).into_iter().take(THOUGHTS_LISTED) {
            let figures = columns.iter().map(|column| figure(&column.figures, cell));
            lines.push(format!("{:>4}{:>8}", session.label(cell), figures.format("")));
        }
        lines.push(String::new());
        lines.extend(columns.iter().map(|column| format!("{}: {}", column.name, column.meaning)));
    }
    lines
}
