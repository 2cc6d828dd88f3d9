//! Two players' differences in words and drawings.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::boards;
use super::text::{percent, shortened, signed, table};
use crate::game::Mark;
use crate::judge::compare::{DecisiveGame, Diff, Difference, Play, Shape, Trap};
use crate::wording::{count, counted};

/// Shapes drawn for each verdict, unless all are asked for.
const SHOWN: usize = 3;

pub fn text(diff: &Diff, shows_all: bool) -> String {
    let mut parts = vec![summary(diff)];
    if let Some(DecisiveGame { x, o, moves, chance }) =
        diff.decisive_game.as_ref().filter(|_| diff.different > 0)
    {
        let winner = if moves.len() % 2 == 1 { x } else { o };
        let drawing = boards::game(diff.board, Mark::X, moves);
        parts.push(format!("The likeliest game that {winner} wins, with {x} as X and {o} as O (chance {}):\n\n{drawing}", percent(*chance)));
    }
    for &verdict in diff.verdicts.keys() {
        let shapes = diff.shapes.iter().filter(|shape| shape.verdict == verdict).collect_vec();
        let shown = if shows_all {
            shapes.len()
        } else {
            shapes.len().min(if verdict == Difference::Taste { 1 } else { SHOWN })
        };
        let (positions, all) =
            (counted(diff.verdicts[&verdict], "position"), counted(shapes.len(), "shape"));
        let which = if shown < shapes.len() {
            format!("; the {shown} that matter{} most", if shown == 1 { "s" } else { "" })
        } else {
            String::new()
        };
        parts.push(format!("== {}: {positions}, {all}{which}", heading(diff, verdict)));
        parts.extend(shapes[..shown].iter().map(|shape| describe(diff, shape)));
    }
    for (name, totals) in [(&diff.a, &diff.rules_of_a), (&diff.b, &diff.rules_of_b)]
        .into_iter()
        .filter(|(_, totals)| !totals.is_empty())
    {
        let header = std::iter::once("rule".to_owned())
            .chain(diff.verdicts.keys().map(|&verdict| heading(diff, verdict)))
            .collect_vec();
        let row = |(rule, counts): (&String, &BTreeMap<Difference, usize>)| {
            std::iter::once(rule.clone())
                .chain(
                    diff.verdicts
                        .keys()
                        .map(|verdict| count(counts.get(verdict).copied().unwrap_or(0))),
                )
                .collect()
        };
        parts.push(format!(
            "The differences by the rule of {name} that fired\n{}",
            table(&header, totals.iter().map(row), 1)
        ));
    }
    parts.join("\n\n")
}

pub fn summary(diff: &Diff) -> String {
    let Diff { a, b, .. } = diff;
    let caveat = if diff.exact { "" } else { "On the answers seen, which vary, " };
    if diff.different == 0 {
        return format!(
            "{caveat}{a} and {b} choose among the same moves in all {} positions.",
            count(diff.positions)
        );
    }
    let total = |verdicts: &[Difference]| {
        count(verdicts.iter().filter_map(|verdict| diff.verdicts.get(verdict)).sum::<usize>())
    };
    format!(
        "{caveat}{a} and {b} play differently in {} of {} positions, and share no move in {}.\n\
         Where they differ, {a} is wrong in {} and {b} in {}; in {} both are safe but one sets a better trap.\n\
         Against {b}, {a} scores {} as X and {} as O.",
        count(diff.different),
        count(diff.positions),
        count(diff.disjoint),
        total(&[Difference::AWrong, Difference::BothWrong]),
        total(&[Difference::BWrong, Difference::BothWrong]),
        total(&[Difference::Trap]),
        signed(diff.score_as_x, 3),
        signed(diff.score_as_o, 3)
    )
}

fn heading(diff: &Diff, verdict: Difference) -> String {
    match verdict {
        Difference::BothWrong => "both are wrong".to_owned(),
        Difference::AWrong => format!("{} is wrong", diff.a),
        Difference::BWrong => format!("{} is wrong", diff.b),
        Difference::Trap => "a trap".to_owned(),
        Difference::Taste => "only taste".to_owned(),
    }
}

fn describe(diff: &Diff, shape: &Shape) -> String {
    let sketch = |name: &str, choice: &Play| {
        boards::choices(shortened(name, 20), &shape.position, choice.moves.cells())
    };
    format!(
        "{}: {}\n\n{}\n\n  {}",
        shape.position,
        occasion(shape),
        boards::side_by_side(&[sketch(&diff.a, &shape.a), sketch(&diff.b, &shape.b)]),
        choices(diff, shape).join("\n  ")
    )
}

/// Whose move it is, and how often it comes up.
pub fn occasion(Shape { position, chance, .. }: &Shape) -> String {
    let often = match *chance > 0.0 {
        true => format!("comes up in {} of", percent(*chance)),
        false => "never comes up in".to_owned(),
    };
    format!("{} to move. It {often} their games.", position.turn())
}

/// A sentence on each player's move, and one on any trap.
pub fn choices(diff: &Diff, Shape { a, b, trap, .. }: &Shape) -> Vec<String> {
    let sentence = |name: &str, Play { moves, reason, mistake }: &Play| {
        let cells = boards::one_of(moves.cells().iter().map(|cell| diff.board.cell_name(cell)));
        let reason = reason.as_ref().map_or(String::new(), |reason| format!(" ({reason})"));
        format!(
            "{name} plays {cells}{reason}{}.",
            mistake.map_or(String::new(), |kind| format!(": {}", boards::fault(kind)))
        )
    };
    let trap = trap.iter().map(|Trap { by, rival, gain }| {
        format!("{by}'s move can score {gain:.3} more against {rival}.")
    });
    [sentence(&diff.a, a), sentence(&diff.b, b)].into_iter().chain(trap).collect()
}
