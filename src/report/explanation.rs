//! An explanation in words and drawings.

use itertools::Itertools;

use super::boards::{self, Drawing};
use super::text::{percent, signed};
use crate::game::{CellSet, Mark, Position};
use crate::judge::review::{CellValues, Explanation, Opinion};

pub fn text(explanation: &Explanation) -> String {
    let Explanation { position, .. } = explanation;
    let plain = boards::side_by_side(&[boards::grid(position, 3, |_| ".".to_owned())]);
    let opener = if explanation.opener == Mark::O { ", read as opened by O" } else { "" };
    if let Some(outcome) = explanation.result {
        return format!("{position}{opener}: the game is over: {outcome}.\n\n{plain}");
    }
    let (me, truth) = (position.turn(), truth(explanation));
    let opinions = explanation.players.iter().map(|opinion| describe(position, opinion));
    std::iter::once(format!("{position}{opener}: {me} to move. {truth}"))
        .chain(opinions)
        .join("\n\n")
}

/// The position's value, and the board with each move's.
fn truth(explanation: &Explanation) -> String {
    let Explanation { position, board, best_play, proven_values, moves_to_win, .. } = explanation;
    let is_wide = board.width() > WIDEST_DRAWN;
    let word = |cell| {
        let Some(&score) = proven_values.get(&cell) else { return "?".to_owned() };
        let [word, sign] = [["loss", "-"], ["draw", "="], ["win", "+"]][(score + 1.0) as usize];
        match moves_to_win.get(&cell) {
            Some(moves) => format!("{word} {moves}"),
            None => if is_wide { sign } else { word }.to_owned(),
        }
    };
    let mut caption = format!("true value for {}", position.turn());
    for (applies, addition) in [
        (!moves_to_win.is_empty(), ", and the winner's moves to the end"),
        (is_wide, ": + wins, = draws, - loses"),
        (explanation.true_values.is_none(), "; ? is not proven"),
    ] {
        caption += if applies { addition } else { "" };
    }
    let drawing = match proven_values.is_empty() {
        true => boards::grid(position, 3, |_| ".".to_owned()),
        false => {
            [vec![caption], boards::grid(position, if is_wide { 3 } else { 7 }, word)].concat()
        }
    };
    let value = best_play.map_or("Its value is not proven within the budget".to_owned(), |value| {
        format!("With best play: {value}")
    });
    format!("{value}.\n\n{}", boards::side_by_side(&[drawing]))
}

fn describe(position: &Position, opinion: &Opinion) -> String {
    let (board, chosen) = (position.board(), opinion.moves.cells());
    let list = |cells: CellSet| boards::one_of(cells.iter().map(|cell| board.cell_name(cell)));
    let reason = opinion.reason.as_ref().map_or(String::new(), |reason| format!(" ({reason})"));
    let verdict = match opinion.optimal {
        None if opinion.losing == chosen => " That is proven to lose.".to_owned(),
        None if !opinion.losing.is_empty() => {
            format!(" Playing {} is proven to lose.", list(opinion.losing))
        }
        None => String::new(),
        Some(true) => " That is optimal.".to_owned(),
        Some(false) if opinion.mistakes == chosen => " That is a mistake.".to_owned(),
        Some(false) => format!(" Playing {} is a mistake.", list(opinion.mistakes)),
    };
    let numbers =
        |caption, values| drawing(position, caption, values, |value| signed(value, 2), chosen);
    let [values, averages] = [&opinion.values, &opinion.averages]
        .map(|numbers| numbers.as_ref().filter(|numbers| !numbers.is_empty()));
    let mut drawings = match (values, averages) {
        (None, _) if !opinion.chances.is_empty() => {
            vec![drawing(position, "its policy", &opinion.chances, percent, chosen)]
        }
        (None, _) => {
            vec![drawing(position, "chance", &opinion.moves.iter().collect(), percent, chosen)]
        }
        (Some(values), None) => vec![numbers("its values", values)],
        (Some(values), Some(averages)) => {
            vec![numbers("its worst cases", values), numbers("its averages", averages)]
        }
    };
    for (caption, counts) in [("its visits", &opinion.visits), ("its beads", &opinion.beads)] {
        let counts: CellValues =
            counts.iter().map(|(&cell, &count)| (cell, count.into())).collect();
        let rounded = |count: f64| {
            if count < 1e5 { count.to_string() } else { format!("{:.0}k", count / 1e3) }
        };
        drawings.extend(
            (!counts.is_empty()).then(|| drawing(position, caption, &counts, rounded, chosen)),
        );
    }
    let drawings = boards::side_by_side(&drawings);
    format!("{} plays {}{reason}.{verdict}\n\n{drawings}", opinion.player, list(chosen))
}

/// A wider board would not fit the page, so only its best moves are listed.
const WIDEST_DRAWN: usize = 10;
const MOST_LISTED: usize = 8;

/// The board with a label in each cell that has a value, in brackets if the cell is `chosen`.
fn drawing(
    position: &Position,
    caption: &str,
    values: &CellValues,
    label: impl Fn(f64) -> String,
    chosen: CellSet,
) -> Drawing {
    let board = position.board();
    if board.width() > WIDEST_DRAWN {
        let best = values
            .iter()
            .sorted_by(|a, b| b.1.total_cmp(a.1))
            .sorted_by_key(|&(&cell, _)| !chosen.contains(cell));
        let lines = best
            .take(MOST_LISTED)
            .map(|(&cell, &value)| format!("{:>3} {:>6}", board.cell_name(cell), label(value)));
        let rest = (values.len() > MOST_LISTED)
            .then(|| format!("and {} more", values.len() - MOST_LISTED));
        return std::iter::once(caption.to_owned()).chain(lines).chain(rest).collect();
    }
    let content = |cell| match values.get(&cell) {
        Some(&value) if chosen.contains(cell) => format!("[{}]", label(value)),
        Some(&value) => label(value),
        None => ".".to_owned(),
    };
    [vec![caption.to_owned()], boards::grid(position, 7, content)].concat()
}
