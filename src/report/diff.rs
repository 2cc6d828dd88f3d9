//! Two players' differences in words and drawings.

use itertools::Itertools;

use super::boards;
use super::text::{percent, row, shortened_apart, signed, table};
use crate::game::{BySeat, Mark, Outcome, Position};
use crate::judge::compare::{DecisiveGame, Diff, Difference, Play, Shape, Trap};
use crate::wording::{count, counted};

/// Shapes drawn for each verdict, unless all are asked for.
const SHOWN: usize = 3;

pub fn text(diff: &Diff, shows_all: bool) -> String {
    let mut parts = vec![summary(diff)];
    if let Some(DecisiveGame { x, o, moves, probability }) = &diff.decisive_game
        && diff.different > 0
    {
        let end = Position::after(diff.board, moves).ok().and_then(|end| end.outcome());
        let seat = end.and_then(Outcome::winner).unwrap_or(Mark::X);
        let winner = BySeat([x, o])[seat];
        let probability = percent(*probability);
        parts.push(format!(
            "The likeliest game that {winner} wins, with {x} as X and {o} as O (chance {probability}):"
        ));
        parts.push(boards::lost_game(diff.board, moves, seat.other()));
    }
    for (&verdict, &positions) in &diff.verdicts {
        let shapes = diff.shapes.iter().filter(|shape| shape.verdict == verdict).collect_vec();
        let (shown, which) = match if verdict > Difference::Trap { 1 } else { SHOWN } {
            most if shows_all || shapes.len() <= most => (shapes.len(), String::new()),
            1 => (1, "; the 1 that matters most".to_owned()),
            most => (most, format!("; the {most} that matter most")),
        };
        let positions = counted(positions, "position");
        let all = counted(shapes.len(), "shape");
        parts.push(format!("== {}: {positions}, {all}{which}", heading(diff, verdict)));
        parts.extend(shapes[..shown].iter().map(|shape| describe(diff, shape)));
    }
    let verdicts = || diff.verdicts.keys();
    let header = row!["rule", ..verdicts().map(|&verdict| heading(diff, verdict))];
    for (name, by_rule) in [(&diff.a, &diff.rules_of_a), (&diff.b, &diff.rules_of_b)] {
        let rows = by_rule.iter().map(|(rule, counts)| {
            row![rule, ..verdicts().map(|verdict| count(*counts.get(verdict).unwrap_or(&0)))]
        });
        let title = format!("The differences by the rule of {name} that fired");
        parts
            .extend((!by_rule.is_empty()).then(|| format!("{title}\n{}", table(&header, rows, 1))));
    }
    parts.join("\n\n")
}

pub fn summary(diff: &Diff) -> String {
    let Diff { a, b, .. } = diff;
    let caveat = if diff.exact { "" } else { "On the answers seen, which vary, " };
    let [different, all, disjoint] = [diff.different, diff.positions, diff.disjoint].map(count);
    if diff.different == 0 {
        return format!("{caveat}{a} and {b} choose among the same moves in all {all} positions.");
    }
    let part = |(&verdict, &positions): (&Difference, &usize)| {
        format!("{} in {}", finding([a, b], verdict), count(positions))
    };
    let parts = diff.verdicts.iter().map(part).join("; ");
    let [as_x, as_o] = [diff.score_as_x, diff.score_as_o].map(|score| signed(score, 3));
    format!(
        "{caveat}{a} and {b} play differently in {different} of {all} positions, and share no move \
         in {disjoint}.\nOf the {different}: {parts}.\nAgainst {b}, {a} scores {as_x} as X and {as_o} as O."
    )
}

/// What a verdict says of a position in which two players differ.
fn finding([a, b]: [&String; 2], verdict: Difference) -> String {
    match verdict {
        Difference::BothWrong => "both are wrong".to_owned(),
        Difference::AWrong => format!("only {a} is wrong"),
        Difference::BWrong => format!("only {b} is wrong"),
        Difference::Trap => "both are safe but one sets a better trap".to_owned(),
        Difference::Lost => "the game is lost already".to_owned(),
        Difference::Taste => "both are equally good".to_owned(),
        Difference::Unproven => "nothing is proven".to_owned(),
    }
}

fn heading(diff: &Diff, verdict: Difference) -> String {
    match verdict {
        Difference::BothWrong => "both are wrong".to_owned(),
        Difference::AWrong => format!("{} is wrong", diff.a),
        Difference::BWrong => format!("{} is wrong", diff.b),
        Difference::Trap => "a trap".to_owned(),
        Difference::Lost => "lost already".to_owned(),
        Difference::Taste => "only taste".to_owned(),
        Difference::Unproven => "unproven".to_owned(),
    }
}

fn describe(diff: &Diff, shape: &Shape) -> String {
    let captions = shortened_apart([diff.a.as_str(), &diff.b], 20);
    let sketch = |(caption, play): (String, &Play)| {
        boards::sketch(caption, &shape.position, play.moves.cells())
    };
    let sketches = match shape.position.picture() {
        Some(picture) => vec![picture.lines().map(str::to_owned).collect()],
        None => captions.into_iter().zip([&shape.a, &shape.b]).map(sketch).collect(),
    };
    let sketches = boards::side_by_side(&sketches);
    let choices = choices(diff, shape).join("\n  ");
    format!("{}: {}\n\n{sketches}\n\n  {choices}", boards::title(&shape.position), occasion(shape))
}

/// Whose move it is, and how often it comes up.
pub fn occasion(
    &Shape { position, probability, probability_between, images, .. }: &Shape,
) -> String {
    let often = if probability_between > 0.0 {
        format!("comes up in {} of the games between the two", percent(probability_between))
    } else if probability > 0.0 {
        "comes up only against a rival".to_owned()
    } else {
        "never comes up, between the two or against a rival".to_owned()
    };
    let it = if images > 1 { "With its mirror images, it" } else { "It" };
    format!("{} to move. {it} {often}.", position.turn())
}

/// A sentence on each player's move, and one on any trap.
pub fn choices(diff: &Diff, Shape { a, b, trap, .. }: &Shape) -> Vec<String> {
    let sentence = |name: &str, Play { moves, reason, mistake, scores }: &Play| {
        let cells = boards::cells(diff.board, moves.cells());
        let reason = reason.as_ref().map_or(String::new(), |reason| format!(" ({reason})"));
        let fault = mistake.map_or(String::new(), |kind| {
            format!(": {}, which turns {}", boards::fault(kind), boards::cost(*scores))
        });
        format!("{name} plays {cells}{reason}{fault}.")
    };
    let trap = trap.iter().map(|Trap { by, rival, gain }| {
        format!("{by}'s move can score {gain:.3} more against {rival}.")
    });
    row![sentence(&diff.a, a), sentence(&diff.b, b), ..trap]
}
