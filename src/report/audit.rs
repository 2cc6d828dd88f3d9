//! An audit in words and drawings.

use super::boards;
use super::text::{percent, shortened, signed, table};
use crate::game::{Board, Cell, Mark};
use crate::judge::MistakeKind;
use crate::judge::audit::{Audit, AuditReport, Class, ExactReport, ExactScore, Example};
use crate::wording::{count, counted, one_line};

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
    let mut parts = vec![format!(
        "{caveat}{player} {}",
        verdict(audit.optimal, audit.positions, audit.is_unbeatable())
    )];
    parts.extend(intervals.iter().map(|intervals| {
    let [as_x, as_o] = [intervals.worst_case_loss_x, intervals.worst_case_loss_o].map(|ends| ends.map(percent).join(" to "));
    format!(
        "The optimal count is {}. Over {} new games in each seat, the worst-case loss is {as_x} as X and {as_o} as O (95% intervals).",
        intervals.optimal.map(count).join(" to "), count(intervals.games)
    )
}));
    parts.extend(error.iter().map(|error| {
        format!("A position with no legal move counts as a mistake, and loses the game.\n{error}")
    }));
    parts.extend((audit.wins_put_off > 0).then(|| {
        format!(
            "In {} it may put off a win in one move, and still win.",
            counted(audit.wins_put_off, "position")
        )
    }));
    parts.extend(Mark::BOTH.map(|seat| describe_seat(*board, audit, seat)));
    parts.extend((!audit.is_flawless()).then(|| describe_mistakes(audit)));
    let row = |score: &ExactScore| {
        vec![
            score.against.clone(),
            score.seat.to_string(),
            signed(score.score, 3),
            signed(score.ceiling, 3),
        ]
    };
    let rows = table(&["against", "as", "score", "ceiling"], scores.iter().map(row), 2);
    parts.push(format!("\nScores, beside the most that a flawless player can get\n{rows}"));
    parts.join("\n")
}

/// What to say after a player's name.
pub fn verdict(optimal: usize, positions: usize, unbeatable: bool) -> String {
    let judgement = match (optimal == positions, unbeatable) {
        (true, _) => "is flawless and unbeatable",
        (false, true) => "is unbeatable, but not flawless",
        (false, false) => "can be beaten",
    };
    format!("{judgement}: optimal in {} of {} positions.", count(optimal), count(positions))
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
    format!(
        "\nAs {seat} {fate}: {figures}. A shortest losing game:\n\n{}",
        boards::game(board, Mark::X, line)
    )
}

fn describe_mistakes(audit: &Audit) -> String {
    let rows = audit
        .mistakes
        .iter()
        .map(|mistakes| vec![mistakes.kind.to_string(), count(mistakes.count)]);
    let mut text = format!(
        "\nMistakes, in all positions whether it reaches them or not\n{}",
        table(&["kind", "positions"], rows, 1)
    );
    let sketch = |example: &Example| {
        let Example { position, played, right } = example;
        let (board, mover) = (position.board(), position.turn());
        let mut block = boards::sketch(
            format!("{mover} plays {}", board.cell_name(*played)),
            &position.play(*played),
            *played,
        );
        block.push(format!(
            "right: {}",
            boards::one_of(right.iter().map(|cell| board.cell_name(cell)))
        ));
        block
    };
    for mistakes in audit.mistakes.iter().filter(|mistakes| !mistakes.examples.is_empty()) {
        let sketches: Vec<_> = mistakes.examples.iter().map(sketch).collect();
        text +=
            &format!("\n\nExamples of {}:\n\n{}", mistakes.kind, boards::side_by_side(&sketches));
    }
    text
}

/// A row of the class's table, with each share worded by `share`.
pub fn class_row(report: &AuditReport, share: impl Fn(f64) -> String) -> Vec<String> {
    let report = match report {
        AuditReport::Exact(report) => report,
        AuditReport::Hunted(report) => {
            let losses = Mark::BOTH
                .map(|seat| report.hunt.seat(seat))
                .map(|seat| seat.losing_line.as_ref().filter(|_| !seat.lost_by_force));
            return vec![
                report.player.clone(),
                report.verdict().to_owned(),
                shortest_loss(report.board, losses),
            ];
        }
        AuditReport::Absent { player, .. } => return vec![player.clone(), "absent".to_owned()],
    };
    let ExactReport { audit, board, .. } = &**report;
    let mistakes = |kind: &MistakeKind| {
        audit.mistakes.iter().find(|all| all.kind == *kind).map_or(0, |all| all.count).to_string()
    };
    let losses = [&audit.as_x, &audit.as_o]
        .map(|seat| seat.losing_line.as_ref().filter(|_| !seat.lost_by_force));
    let shares = [
        audit.as_x.worst_case_loss,
        audit.as_o.worst_case_loss,
        audit.optimal as f64 / audit.positions as f64,
    ];
    let mut row =
        vec![report.player.clone(), report.verdict().to_owned(), shortest_loss(*board, losses)];
    row.extend(shares.map(share).into_iter().chain(KINDS.iter().map(mistakes)));
    row
}

/// The shorter of the games that a player loses as X and as O.
fn shortest_loss(board: Board, losses: [Option<&Vec<Cell>>; 2]) -> String {
    let games = Mark::BOTH.into_iter().zip(losses).filter_map(|(seat, line)| Some((seat, line?)));
    match games.min_by_key(|(_, line)| line.len()) {
        Some((seat, line)) if line.is_empty() => format!("as {seat}: no first move"),
        Some((seat, line)) => format!("as {seat}: {}", boards::moves(board, line)),
        None => String::new(),
    }
}

/// A hunted player's verdict in each seat.
pub fn verdicts(report: &AuditReport) -> [String; 2] {
    let AuditReport::Hunted(report) = report else { return Default::default() };
    Mark::BOTH.map(|seat| report.hunt.seat(seat).verdict.word().to_owned())
}

/// Every kind of mistake that a class's table has a column for.
pub const KINDS: [MistakeKind; 6] = {
    let [win, block, fork, allowed, other] = MistakeKind::ALL;
    [win, block, fork, allowed, other, MistakeKind::NoMove]
};

pub fn class_text(class: &Class) -> String {
    let dice = class.players.iter().find_map(|report| match report {
        AuditReport::Hunted(report) => report.hunt.seed,
        _ => None,
    });
    let dice = dice
        .map(|seed| format!("\nPlayers that search have their dice fixed by seed {seed}."))
        .unwrap_or_default();
    let is_exact = class.players.iter().any(|report| matches!(report, AuditReport::Exact(_)));
    (if is_exact { exact_table(class) } else { table_of_hunts(class) }) + &dice
}

fn table_of_hunts(class: &Class) -> String {
    let row = |report| {
        let mut row = class_row(report, percent);
        row[0] = shortened(&one_line(&row[0]), 30);
        row.splice(2..2, verdicts(report));
        row
    };
    table(&["player", "verdict", "as X", "as O", "a losing game"], class.players.iter().map(row), 5)
}

fn exact_table(class: &Class) -> String {
    let mut header = ["player", "verdict", "a losing game", "loss\nas X", "loss\nas O", "optimal"]
        .map(str::to_owned)
        .to_vec();
    header.extend(KINDS.map(|kind| kind.to_string().replace(' ', "\n")));
    let is_sampled =
        |report: &AuditReport| matches!(report, AuditReport::Exact(report) if !report.exact);
    let row = |report| {
        let mut row =
            class_row(report, |share| percent(share) + if is_sampled(report) { "~" } else { "" });
        row[0] = shortened(&one_line(&row[0]), 30);
        row
    };
    let legend = if class.players.iter().any(is_sampled) {
        " ~ marks a program whose answers vary."
    } else {
        ""
    };
    let rows = table(&header, class.players.iter().map(row), 3);
    format!(
        "{rows}\nLosses are worst cases. The last columns count positions with each kind of mistake.{legend}"
    )
}
