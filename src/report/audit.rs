//! An audit in words and drawings.

use super::boards;
use super::text::{percent, row, signed, table};
use crate::game::{Board, Mark};
use crate::judge::audit::{
    Audit, AuditReport, ExactReport, ExactScore, Example, Intervals, Mistakes, Soundness,
};
use crate::wording::{count, counted};

pub fn report_text(report: &AuditReport) -> String {
    match report {
        AuditReport::Exact(report) => text(report),
        AuditReport::Hunted(report) => super::counterexample::text(report),
        AuditReport::Absent { error, .. } => error.clone(),
    }
}

pub fn text(report: &ExactReport) -> String {
    let ExactReport { player, board, exact, audit, scores, intervals, error } = report;
    let caveat =
        if *exact { "" } else { "Not exact, because its answers vary. On the answers seen, " };
    let verdict = verdict(audit.soundness());
    let mut parts = vec![format!("{caveat}{player} {verdict}")];
    if let Some(Intervals { optimal, worst_case_loss_x, worst_case_loss_o, games }) = intervals {
        let [as_x, as_o] =
            [worst_case_loss_x, worst_case_loss_o].map(|ends| ends.map(percent).join(" to "));
        let (optimal, games) = (optimal.map(count).join(" to "), count(*games));
        parts.push(format!(
            "The optimal count is {optimal}. Over {games} new games in each seat, the worst-case \
             loss is {as_x} as X and {as_o} as O (95% intervals)."
        ));
    }
    if let Some(error) = error {
        parts.push("A position with no legal move counts as a mistake, and loses the game.".into());
        parts.push(error.clone());
    }
    if audit.wins_put_off > 0 {
        let positions = counted(audit.wins_put_off, "position");
        parts.push(format!("In {positions} it may put off a win in one move, and still win."));
    }
    parts.extend(Mark::BOTH.map(|seat| describe_seat(*board, audit, seat)));
    parts.extend((!audit.is_flawless()).then(|| describe_mistakes(audit)));
    let row = |one: &ExactScore| {
        row![one.against, one.seat, signed(one.score, 3), signed(one.ceiling, 3)]
    };
    let rows = table(&["against", "as", "score", "ceiling"], scores.iter().map(row), 2);
    parts.push(format!("\nScores, beside the most that a flawless player can get\n{rows}"));
    parts.join("\n")
}

/// What to say after a player's name.
pub fn verdict(Soundness { optimal, positions, unbeatable, lost_seat }: Soundness) -> String {
    let seat = lost_seat.map_or(String::new(), |lost| format!(" as {}", lost.other()));
    let judgement = match (optimal == positions, unbeatable) {
        (true, _) => format!("is flawless and unbeatable{seat}"),
        (false, true) => format!("is unbeatable{seat}, but not flawless"),
        (false, false) => format!("can be beaten{seat}"),
    };
    let caveat = lost_seat
        .map_or(String::new(), |lost| format!(" As {lost} even best play loses on this board."));
    format!("{judgement}: optimal in {} of {} positions.{caveat}", count(optimal), count(positions))
}

fn describe_seat(board: Board, audit: &Audit, seat: Mark) -> String {
    let seat_audit = audit.seat(seat);
    let (loss, exploitability) = (percent(seat_audit.worst_case_loss), seat_audit.exploitability);
    let figures = format!("worst-case loss {loss}, exploitability {exploitability:.3}");
    let Some(line) = &seat_audit.losing_line else {
        return format!("\nAs {seat} it never loses: {figures}.");
    };
    let fate = if seat_audit.lost_by_force { "even best play loses" } else { "it can lose" };
    if line.is_empty() {
        return format!("\nAs {seat} {fate}: {figures}. It gives no first move.");
    }
    let game = boards::lost_game(board, line, seat);
    format!("\nAs {seat} {fate}: {figures}. A shortest losing game:\n\n{game}")
}

fn describe_mistakes(audit: &Audit) -> String {
    let rows = audit.mistakes.iter().map(|mistakes| row![mistakes.kind, count(mistakes.count)]);
    let counts = table(&["kind", "positions"], rows, 1);
    let mut text = format!("\nMistakes, in all positions whether it reaches them or not\n{counts}");
    let sketch = |&Example { position, played, right }: &Example| {
        let caption = format!("{} plays {}", position.turn(), position.board().cell_name(played));
        let right = format!("right: {}", boards::cells(position.board(), right));
        row![..boards::sketch(caption, &position, played.into()), right]
    };
    for Mistakes { kind, examples, .. } in
        audit.mistakes.iter().filter(|all| !all.examples.is_empty())
    {
        let sketches: Vec<_> = examples.iter().map(sketch).collect();
        text += &format!("\n\nExamples of {kind}:\n\n{}", boards::side_by_side(&sketches));
    }
    text
}
