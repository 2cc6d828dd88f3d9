//! An audit in words and drawings.

use super::boards;
use super::text::{NONE_SEEN, percent, row, signed, table};
use crate::game::{Board, BySeat, Mark};
use crate::judge::Variation;
use crate::judge::audit::{
    Audit, AuditReport, ExactReport, ExactScore, Example, Intervals, Mistakes, Soundness,
};
use crate::player::Submission;
use crate::wording::{count, counted};
use itertools::Itertools;

pub fn report_text(report: &AuditReport) -> String {
    let findings = match report {
        AuditReport::Exact(report) => text(report),
        AuditReport::Hunted(report) => super::counterexample::text(report),
        AuditReport::Absent { error, .. } => error.clone(),
        AuditReport::Unmarked { player, error } => format!("{player} is not marked.\n{error}"),
    };
    row![findings, ..report.submission().map(submission_text)].join("\n\n")
}

fn submission_text(submission: &Submission) -> String {
    let times = submission.median_seconds.zip(submission.longest_seconds);
    let times = times.map(|(median, longest)| {
        format!("The median move took {}, and the longest {}.", duration(median), duration(longest))
    });
    row![
        format!("It is called as `{}`.", submission.function),
        submission.form,
        ..submission.example.iter().map(|example| format!("{example}.")),
        ..submission.only_seat.map(|seat| format!(
            "It is marked only as {seat}, who moves {}.",
            BySeat(["first", "second"])[seat]
        )),
        ..times,
        ..submission.skipped.iter().cloned()
    ]
    .join("\n")
}

/// The verdict on a player of this name, with all that it rests on.
pub fn headline(name: &str, report: &ExactReport) -> String {
    let only_seat = report.audit.seats().exactly_one().ok();
    let seat = only_seat.map(|seat| format!(", marked as {seat} alone,")).unwrap_or_default();
    let mut verdict = verdict(report.audit.soundness());
    if report.error.is_some() {
        verdict = format!("is broken, and {verdict}");
    }
    let basis = match (report.variation, &report.intervals) {
        (Variation::Runs, None) => "Not exact, but of one run",
        (Variation::Runs, Some(_)) => "Not exact, but sampled from one run",
        _ => "Not exact, but sampled",
    };
    match (report.variation, report.variation.cause()) {
        (_, Some(cause)) => format!("{name}{seat} {verdict} {basis}, because it {cause}."),
        (Variation::NoneSeen, _) => format!("{name}{seat} {verdict} {NONE_SEEN}"),
        _ => format!("{name}{seat} {verdict}"),
    }
}

/// Seconds in a unit that suits them.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}

pub fn text(report: &ExactReport) -> String {
    let ExactReport { player, board, audit, scores, intervals, error, .. } = report;
    if !audit.has_moved() {
        return row![format!("{player} never gave a legal move."), ..error.clone()].join("\n");
    }
    let mut parts = vec![headline(player, report)];
    if let Some(Intervals { optimal, worst_case_loss_x, worst_case_loss_o, games }) = intervals {
        let in_seat = |(ends, seat): (&Option<[f64; 2]>, Mark)| {
            Some(format!("{} as {seat}", (*ends)?.map(percent).join(" to ")))
        };
        let losses = [worst_case_loss_x, worst_case_loss_o]
            .into_iter()
            .zip(Mark::BOTH)
            .filter_map(in_seat)
            .join(" and ");
        let optimal = optimal.map(count).join(" to ");
        let games = count(*games);
        parts.push(format!(
            "The optimal count is {optimal}. Over {games} new games in each seat, the worst-case \
             loss is {losses} (95% intervals)."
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
    parts.extend(audit.seats().map(|seat| describe_seat(*board, audit, seat, intervals.is_some())));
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
        (true, _) if seat.is_empty() => "is flawless and unbeatable".to_owned(),
        (true, _) => format!("is flawless, and unbeatable{seat}"),
        (false, true) => format!("is unbeatable{seat}, but not flawless"),
        (false, false) => format!("can be beaten{seat}"),
    };
    let caveat = lost_seat
        .map_or(String::new(), |lost| format!(" As {lost} even best play loses on this board."));
    format!("{judgement}: optimal in {} of {} positions.{caveat}", count(optimal), count(positions))
}

fn describe_seat(board: Board, audit: &Audit, seat: Mark, is_sampled: bool) -> String {
    let seat_audit = audit.seat(seat);
    let loss = percent(seat_audit.worst_case_loss);
    let exploitability = seat_audit.exploitability;
    let figures = format!("worst-case loss {loss}, exploitability {exploitability:.3}");
    let Some(line) = &seat_audit.losing_line else {
        let fate = if is_sampled { "no loss was seen" } else { "it never loses" };
        return format!("\nAs {seat} {fate}: {figures}.");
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
