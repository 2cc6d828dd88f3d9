//! The side panel, which shows what the opponent thought about its last move.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::session::Session;
use crate::game::Cell;
use crate::play::thinking;
use crate::report::boards;

const MOVES_LISTED: usize = 10;

pub fn lines(session: &Session) -> Vec<String> {
    let board = session.board();
    let Some((before, thought)) = &session.thinking else {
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
        for (caption, figures) in &columns {
            lines.extend([String::new(), caption.replace("worst", "worst case")]);
            lines.extend(boards::grid(before, 7, |cell| figure(figures, cell)));
        }
    } else if !columns.is_empty() {
        let captions = columns.iter().map(|(caption, _)| caption);
        lines.extend([String::new(), format!("    {:>9}", captions.format(""))]);
        for cell in thinking::ranked(reason, played).into_iter().take(MOVES_LISTED) {
            let figures = columns.iter().map(|(_, figures)| figure(figures, cell));
            lines.push(format!("{:>4}{:>9}", session.label(cell), figures.format("")));
        }
    }
    lines
}
