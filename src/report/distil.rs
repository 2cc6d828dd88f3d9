//! A rule card in words and drawings, beside the player that it came from.

use itertools::Itertools;

use super::boards;
use super::text::{percent, signed, table};
use crate::game::Mark;
use crate::judge::audit::ExactReport;
use crate::judge::compare::Distilled;
use crate::player::Exception;
use crate::wording::{count, counted};

/// More exceptions than this are for the file, and not for the screen.
const MOST_DRAWN: usize = 60;

pub fn text(Distilled { card, covered, original, distilled }: &Distilled) -> String {
    let (rules, exceptions) = (card.rules.names().collect_vec(), card.exceptions());
    let mut parts = vec![format!(
        "{} as a rule card: {} and {}{}. In each of the {} covered, the card plays only moves that {} may play.",
        original.player,
        counted(rules.len(), "rule"),
        counted(exceptions.len(), "exception"),
        if card.mirrors && !exceptions.is_empty() { ", each with its mirror images" } else { "" },
        counted(*covered, "position"),
        original.player,
    )];
    parts.push(format!("Rules: {}", rules.into_iter().chain(["else any free cell"]).join(", ")));
    for (Exception { position, play, why }, number) in exceptions.iter().take(MOST_DRAWN).zip(1..) {
        let cells = boards::one_of(play.iter().map(|cell| card.board.cell_name(cell)));
        let mut drawing = boards::choices(String::new(), position, *play).split_off(1);
        drawing[0] += &format!(
            "   {number}. {} plays {cells}, which {}",
            position.turn(),
            why.replace("only taste", "is only taste")
        );
        parts.push(boards::side_by_side(&[drawing]));
    }
    parts.extend(
        (exceptions.len() > MOST_DRAWN)
            .then(|| format!("And {} more.", count(exceptions.len() - MOST_DRAWN))),
    );
    let both = |label: String, figure: &dyn Fn(&ExactReport) -> String| {
        vec![label, figure(original), figure(distilled)]
    };
    let mut rows = vec![
        both("verdict".to_owned(), &|report| report.verdict().to_owned()),
        both("optimal positions".to_owned(), &|report| count(report.audit.optimal)),
    ];
    rows.extend(Mark::BOTH.map(|seat| {
        both(format!("worst-case loss as {seat}"), &|report| {
            percent(report.audit.seat(seat).worst_case_loss)
        })
    }));
    rows.extend(original.scores.iter().enumerate().map(|(index, score)| {
        both(format!("as {} against {}", score.seat, score.against), &|report| {
            signed(report.scores[index].score, 3)
        })
    }));
    parts.push(table(&["", &original.player, &distilled.player], rows, 1));
    parts.join("\n\n")
}
