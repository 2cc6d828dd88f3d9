//! From a network's outputs to the moves that it plays, and its value.

use super::graph::Wire;
use super::observation::Shown;
use crate::learn::{Chooser, Readout, Values};

/// Returns the probability of each of so many `moves`, which is shared evenly by the best ones, and the value.
pub fn choose<'g>(
    outputs: Wire<'g>,
    readout: Readout,
    shown: &Shown<'g>,
    moves: usize,
) -> (Wire<'g>, Wire<'g>) {
    let graph = outputs.graph();
    let only_legal = |values| shown.legal.select(values, graph.number(f32::MIN));
    let of_moves = |first: usize| {
        let values = outputs.at(first..first + moves);
        shown.outputs_of_moves.map_or(values, |places| values.at_each(places))
    };

    let first = only_legal(of_moves(0));
    let (merits, value) = match readout {
        Readout::ActionValues => (first, first.highest()),
        Readout::LogitsAndBaseline => (first, outputs.at([moves])),
        Readout::LogitsAndValue => (first, outputs.at([moves]).tanh()),
        Readout::TwoValues(Chooser { values, margin }) => {
            let merits = match values {
                Values::WorstCase => first,
                Values::Average => only_legal(of_moves(moves)),
                Values::Both => only_legal(safe_averages(first, of_moves(moves), margin)),
            };
            let played_by = if values == Values::Average { merits } else { first };
            (merits, played_by.highest().clamp(-1.0, 1.0))
        }
    };
    let is_best = merits.equals(merits.highest()) * shown.legal;
    // A full board has no move, and gets zeros.
    (is_best / is_best.sum().max(graph.number(1.0)), value.as_scalar())
}

/// The rule of [`Chooser`]: where it expects a draw, a safe move counts for its average, but for no less than
/// the best worst case. Any other move counts for its worst case.
fn safe_averages<'g>(worst_cases: Wire<'g>, averages: Wire<'g>, margin: f32) -> Wire<'g> {
    let margin = worst_cases.graph().number(margin);
    let best = worst_cases.highest();
    let is_drawn = best.abs().is_below(margin);
    let is_safe = is_drawn * worst_cases.is_below(best - margin).is_zero();
    is_safe.select(averages.max(best), worst_cases)
}
