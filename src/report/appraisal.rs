//! The values of a position's moves in words and drawings.

use itertools::Itertools;

use super::boards::{self, Drawing};
use super::text::{estimate, row};
use crate::game::{Board, Cell, Mark};
use crate::judge::review::Appraisal;
use crate::judge::valuation::Valuation;

const MOST_LISTED: usize = 5;

/// Such as `win` or `~62%`.
pub fn word(value: Valuation) -> String {
    match value.proven_score() {
        Some(score) => ["loss", "draw", "win"][(score + 1) as usize].to_owned(),
        None => format!("~{}", estimate(value.probability())),
    }
}

/// The same in at most two letters, which [`SIGNS`] explains.
pub fn sign(value: Valuation) -> String {
    match value.proven_score() {
        Some(score) => ["-", "=", "+"][(score + 1) as usize].to_owned(),
        None => estimate(value.probability()).replace('%', ""),
    }
}

pub const SIGNS: &str = "+ wins, = draws, - loses";
pub const ESTIMATES: &str =
    "A number is an estimated chance of winning in percent, where a draw counts half.";

/// A wider grid would not fit the page with a word in each cell.
pub fn is_wide(board: Board) -> bool {
    board.grid().is_some_and(|grid| grid.width > 10)
}

/// The best few moves with their values, as in "4 (~62%), 3 (~55%)".
pub fn best_moves(appraisal: &Appraisal, name: impl Fn(Cell) -> String) -> String {
    let best = appraisal.ranked().into_iter().take(MOST_LISTED);
    best.map(|(cell, value)| format!("{} ({})", name(cell), word(value))).join(", ")
}

/// The board with each move's value, under a caption. The marks are as if `opener` had moved first.
pub fn drawing(appraisal: &Appraisal, opener: Mark) -> Drawing {
    let Appraisal { known, estimates, .. } = appraisal;
    let position = &appraisal.position.opened_by(opener);
    let valued = known.after.len() + estimates.len();
    if valued == 0 {
        return boards::grid(position, 3, |_| ".".to_owned());
    }
    let is_wide = is_wide(position.board());
    let moves_to_win = known.moves_to_win();
    let text = |cell| match (appraisal.value(cell), moves_to_win.get(&cell)) {
        (Some(value), Some(moves)) => format!("{} {moves}", word(value)),
        (Some(value), None) if is_wide => sign(value),
        (Some(value), None) => word(value),
        (None, _) if position.legal().contains(cell) => "?".to_owned(),
        (None, _) => ".".to_owned(),
    };
    let kind = if estimates.is_empty() { "true value" } else { "value" };
    let mut caption = format!("{kind} for {}", position.turn());
    if !moves_to_win.is_empty() {
        caption += ", and the winner's moves to the end";
    }
    if is_wide {
        caption += &format!(": {SIGNS}");
    }
    if valued < position.legal().len() {
        caption += "; ? is not proven";
    }
    let key = (!estimates.is_empty()).then(|| ESTIMATES.to_owned());
    row![caption, ..boards::grid(position, if is_wide { 3 } else { 7 }, text), ..key]
}
