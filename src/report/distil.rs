//! A rule card in words and drawings, beside the player that it came from.

use itertools::Itertools;

use super::boards;
use super::text::{percent, signed, table};
use crate::game::Mark;
use crate::judge::audit::{ExactReport, ExactScore};
use crate::judge::compare::Distilled;
use crate::player::Exception;
use crate::wording::{count, counted};

/// More exceptions than this are for the file, and not for the screen.
const MOST_DRAWN: usize = 60;

pub fn text(result: &Distilled) -> String {
    let Distilled { card, covered, agreement, likeliest_share, original, distilled } = result;
    let player = &original.player;
    let exceptions = card.exceptions();
    let rules = counted(card.rules.names().count(), "rule");
    let covered = counted(*covered, "position");
    let mut others = counted(exceptions.len(), "exception");
    if card.mirrors && !exceptions.is_empty() {
        others += ", each with its mirror images";
    }
    let mut parts = vec![format!(
        "{player} as a rule card: {rules} and {others}.\nThe card plays only moves that {player} is likeliest \
         to play in each of the {covered} covered, and in {} of all positions.",
        percent(*agreement)
    )];
    if *likeliest_share < 0.9995 {
        parts.push(format!("In the covered positions {player} itself plays such a move {} of the time. Its figures below count its other moves too.", percent(*likeliest_share)));
    }
    parts.push(format!("Rules: {}", card.rules.names().chain(["else any legal move"]).join(", ")));
    for (Exception { position, play, why }, number) in exceptions.iter().take(MOST_DRAWN).zip(1..) {
        let cells = boards::cells(card.board, *play);
        let why = why.replace("only taste", "is only taste");
        let mut drawing = boards::sketch(String::new(), position, *play).split_off(1);
        drawing[0] += &format!("   {number}. {} plays {cells}, which {why}", position.turn());
        parts.push(boards::side_by_side(&[drawing]));
    }
    if exceptions.len() > MOST_DRAWN {
        parts.push(format!("And {} more.", count(exceptions.len() - MOST_DRAWN)));
    }
    let rows = figures(original).into_iter().zip(figures(distilled));
    let rows = rows.map(|([label, before], [_, after])| vec![label, before, after]);
    parts.push(table(&["", player, &distilled.player], rows, 1).to_string());
    parts.join("\n\n")
}

/// The main figures of an audit, each after its label.
fn figures(report: &ExactReport) -> Vec<[String; 2]> {
    let ExactReport { audit, scores, .. } = report;
    let mut figures = vec![["verdict".to_owned(), report.verdict().to_owned()]];
    figures.push(["optimal positions".to_owned(), count(audit.optimal)]);
    for seat in Mark::BOTH {
        figures.push([
            format!("worst-case loss as {seat}"),
            percent(audit.seat(seat).worst_case_loss),
        ]);
    }
    for ExactScore { against, seat, score, .. } in scores {
        figures.push([format!("as {seat} against {against}"), signed(*score, 3)]);
    }
    figures
}
