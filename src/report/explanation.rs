//! An explanation in words and drawings.

use itertools::Itertools;

use super::appraisal::{best_moves, is_wide, word};
use super::boards::{self, Drawing};
use super::text::{percent, prospect, row, signed};
use crate::game::{CellSet, Mark, Outcome, Position};
use crate::judge::review::{CellValues, Explanation, Opinion};
use crate::wording::counted;

pub fn text(explanation: &Explanation) -> String {
    let Explanation { position, .. } = explanation;
    let plain = boards::side_by_side(&[boards::grid(position, 3, |_| ".".to_owned())]);
    let opener = if explanation.opener == Mark::O { ", read as opened by O" } else { "" };
    let title = boards::title(position);
    if let Some(outcome) = explanation.result {
        let why = boards::reason_for_ending(position);
        return format!("{title}{opener}: the game is over: {outcome}{why}.\n\n{plain}");
    }
    let me = position.turn();
    let truth = truth(explanation);
    let opinions = explanation.players.iter().map(|opinion| describe(position, opinion));
    row![format!("{title}{opener}: {me} to move. {truth}"), ..opinions].join("\n\n")
}

/// The position's value, and the board with each move's.
fn truth(explanation: &Explanation) -> String {
    let Explanation { position, board, best_play, appraisal, opener, .. } = explanation;
    let value = best_play.map_or("Its value is not proven within the budget".to_owned(), |value| {
        format!("With best play: {value}")
    });
    let winner = best_play.and_then(Outcome::winner);
    let line = winner.zip(explanation.winning_line.as_ref()).map(|(winner, line)| {
        let movers = line
            .iter()
            .scan(*position, |at, &cell| Some(std::mem::replace(at, at.play(cell)).turn()));
        let length = counted(movers.filter(|&mover| mover == winner).count(), "move");
        let doubt = if board.is_small() { "" } else { " Another defence may last longer." };
        format!(
            "\nA winning line, with {length} by {winner}: {}.{doubt}",
            boards::moves(*board, line)
        )
    });
    let best = (!appraisal.estimates.is_empty()).then(|| {
        format!(
            "\nThe best moves seem to be {}.",
            best_moves(appraisal, |cell| board.cell_name(cell))
        )
    });
    let played = explanation.played.map(|cell| {
        let value =
            appraisal.value(cell).map_or(String::new(), |value| format!(" ({})", word(value)));
        format!("\nThe game went on with {}{value}.", board.cell_name(cell))
    });
    let remarks: String = [line, best, played].into_iter().flatten().collect();
    let drawing = super::appraisal::drawing(appraisal, *opener);
    format!("{value}.{remarks}\n\n{}", boards::side_by_side(&[drawing]))
}

fn describe(position: &Position, opinion: &Opinion) -> String {
    let board = position.board();
    let chosen = opinion.moves.cells();
    let list = |cells| boards::cells(board, cells);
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
    let Opinion { values, averages, probabilities, visits, beads, moves, .. } = opinion;
    let mut drawings = Vec::new();
    let mut draw = |caption, values: &CellValues, label: fn(f64) -> String| {
        drawings.extend(
            (!values.is_empty()).then(|| drawing(position, caption, values, label, chosen)),
        );
    };
    let [values, averages] = [values, averages].map(|list| list.clone().unwrap_or_default());
    match (values.is_empty(), probabilities.is_empty()) {
        (true, true) => draw("chance", &moves.iter().collect(), percent),
        (true, false) => draw("its policy", probabilities, percent),
        (false, _) => {
            let caption = if averages.is_empty() { "its values" } else { "its worst cases" };
            draw(caption, &values, |value| signed(value, 2));
            draw("its averages", &averages, |value| signed(value, 2));
        }
    }
    for (caption, counts) in [("its visits", visits), ("its beads", beads)] {
        let counts = counts.iter().map(|(&cell, &count)| (cell, count.into())).collect();
        draw(
            caption,
            &counts,
            |n| if n < 1e5 { n.to_string() } else { format!("{:.0}k", n / 1e3) },
        );
    }
    let drawings = boards::side_by_side(&drawings);
    let forecast = opinion.win_probability.map(|probability| {
        let probability = prospect(probability, opinion.win_probability_proven);
        let line = boards::moves(board, &opinion.line);
        let noun = if opinion.win_probability_proven { "" } else { " chance" };
        format!("\nIt gives {} {probability}{noun}, and expects {line}.", position.turn())
    });
    let forecast = forecast.unwrap_or_default();
    format!("{} plays {}{reason}.{verdict}{forecast}\n\n{drawings}", opinion.player, list(chosen))
}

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
    if is_wide(board) || board.grid().is_none() {
        let best = values.iter().sorted_by(|a, b| b.1.total_cmp(a.1));
        let best = best.sorted_by_key(|&(&cell, _)| !chosen.contains(cell)).take(MOST_LISTED);
        let lines =
            best.map(|(&cell, &value)| format!("{:>3} {:>6}", board.cell_name(cell), label(value)));
        let rest = values.len().saturating_sub(MOST_LISTED);
        return row![caption, ..lines, ..(rest > 0).then(|| format!("and {rest} more"))];
    }
    let content = |cell| match values.get(&cell) {
        Some(&value) if chosen.contains(cell) => format!("[{}]", label(value)),
        Some(&value) => label(value),
        None => ".".to_owned(),
    };
    [vec![caption.to_owned()], boards::grid(position, 7, content)].concat()
}
