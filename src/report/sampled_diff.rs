//! Two players' differences on a large game, in words and drawings.

use itertools::Itertools;

use super::boards;
use super::text::{percent, prospect, row, shortened_apart, signed, table};
use crate::judge::compare::{Difference, Dispute, DisputedMove, SampledDiff};
use crate::judge::valuation::Valuation;
use crate::wording::count;

/// Positions drawn for each verdict, unless all are asked for.
const SHOWN: usize = 2;

/// An estimated gap of less than this between two moves is not worth showing.
const LEAST_STAKE: f64 = 0.15;

pub fn text(diff: &SampledDiff, shows_all: bool) -> String {
    let mut parts = vec![summary(diff)];
    let mut has_estimates = false;
    for verdict in Difference::OF_A_SAMPLE {
        let is_a_mistake = verdict <= Difference::BWrong;
        let matters = |dispute: &&Dispute| {
            shows_all
                || is_a_mistake
                || verdict == Difference::Unproven && dispute.stake() >= LEAST_STAKE
        };
        let disputes = diff.disputes.iter().filter(|dispute| dispute.verdict == verdict);
        let shown = disputes.filter(matters).take(if shows_all { usize::MAX } else { SHOWN });
        let shown = shown.collect_vec();
        if shown.is_empty() {
            continue;
        }
        let all = diff.verdicts[&verdict];
        let which = match shown.len() as u64 {
            every if every == all => String::new(),
            some => format!(": the {some} of {} with the most at stake", count(all)),
        };
        parts.push(format!("== {}{which}", finding(diff, verdict)));
        parts.extend(shown.iter().map(|dispute| describe(diff, dispute)));
        let mut values = shown.iter().flat_map(|one| [one.value, one.a.value, one.b.value]);
        has_estimates |= values.any(|value| !value.proven);
    }
    if has_estimates {
        let estimator = &diff.estimator;
        parts.push(format!(
            "An estimate is the mover's chance of winning, with a draw as half, by {estimator}.\n\
             It may be wrong, and it favours players like itself."
        ));
    }
    parts.join("\n\n")
}

fn summary(diff: &SampledDiff) -> String {
    let SampledDiff { a, b, board, duel, .. } = diff;
    let row = |name: String, positions: u64, interval: [f64; 2]| {
        let share = percent(positions as f64 / diff.positions as f64);
        row![name, count(positions), share, interval.map(percent).join(" to ")]
    };
    let by_verdict = diff.verdicts.iter().map(|(&verdict, &positions)| {
        row(format!("  {}", finding(diff, verdict)), positions, diff.verdict_intervals[&verdict])
    });
    let different =
        row("they choose different moves".into(), diff.different, diff.different_interval);
    let rows = [different].into_iter().chain(by_verdict.filter(|_| diff.different > 0));
    let rows = table(&["where", "positions", "share", "95% interval"], rows, 1);
    let [wins, draws, losses] = [duel.wins, duel.draws, duel.losses].map(count);
    let [low, high] = duel.score_interval.map(|end| signed(end, 2));
    format!(
        "This is a sample: {a} and {b} played {} games of {board} from random openings,\n\
         and both were asked about one position of each.\n{rows}\n\
         {a} won {wins} of the games, drew {draws} and lost {losses}: a score of {} (95% interval {low} to {high}).",
        count(duel.games),
        signed(duel.score, 2),
    )
}

fn finding(diff: &SampledDiff, verdict: Difference) -> String {
    match verdict {
        Difference::BothWrong => "both are proven wrong".to_owned(),
        Difference::AWrong => format!("only {} is proven wrong", diff.a),
        Difference::BWrong => format!("only {} is proven wrong", diff.b),
        Difference::Lost => "the game is lost already".to_owned(),
        Difference::Trap | Difference::Taste => "both are proven optimal".to_owned(),
        Difference::Unproven => "the proofs do not settle it".to_owned(),
    }
}

fn describe(diff: &SampledDiff, Dispute { position, value, a, b, .. }: &Dispute) -> String {
    let sides = [(&diff.a, a), (&diff.b, b)];
    let captions = shortened_apart([diff.a.as_str(), &diff.b], 20);
    let sketch = |(caption, own): (String, &DisputedMove)| {
        boards::sketch(caption, position, own.cell.into())
    };
    let sketches = captions.into_iter().zip([a, b]).map(sketch).collect_vec();
    let sketches = if position.picture().is_some() { &sketches[..1] } else { &sketches };
    let worth = |value: &Valuation| prospect(value.probability(), value.proven);
    let sentence = |(name, DisputedMove { cell, reason, value }): (&String, &DisputedMove)| {
        let reason =
            reason.as_ref().map_or(String::new(), |reason| format!("\n    Its reason: {reason}."));
        format!("  {name} plays {}: {}.{reason}", diff.board.cell_name(*cell), worth(value))
    };
    format!(
        "{position}\n{} to move, with {}.\n\n{}\n\n{}",
        position.turn(),
        worth(value),
        boards::side_by_side(sketches),
        sides.map(sentence).join("\n")
    )
}
