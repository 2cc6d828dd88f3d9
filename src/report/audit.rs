//! An audit in words and drawings.

use super::boards;
use super::text::{percent, signed, table};
use crate::game::{Board, Mark};
use crate::judge::assessment::{Assessment, ExactScore};
use crate::judge::{Audit, Example};
use crate::wording::count;

pub fn text(assessment: &Assessment) -> String {
    let Assessment { player, board, exact, audit, scores } = assessment;
    let caveat =
        if *exact { "" } else { "Not exact, because its answers vary. On the answers seen, " };
    let mut parts = vec![format!(
        "{caveat}{player} {}",
        verdict(audit.optimal, audit.positions, audit.is_unbeatable())
    )];
    parts.extend(Mark::BOTH.map(|seat| describe_seat(*board, audit, seat)));
    parts.extend((!audit.is_flawless()).then(|| describe_mistakes(audit)));
    let row = |found: &ExactScore| {
        vec![
            found.against.clone(),
            found.seat.to_string(),
            signed(found.score, 3),
            signed(found.ceiling, 3),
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
    let found = audit.seat(seat);
    let (loss, exploitability) = (percent(found.worst_case_loss), found.exploitability);
    let figures = format!("worst-case loss {loss}, exploitability {exploitability:.3}");
    let Some(line) = &found.losing_line else {
        return format!("\nAs {seat} it never loses: {figures}.");
    };
    let fate = if found.lost_by_force { "even best play loses" } else { "it can lose" };
    format!(
        "\nAs {seat} {fate}: {figures}. A shortest losing game:\n\n{}",
        boards::game(board, Mark::X, line)
    )
}

fn describe_mistakes(audit: &Audit) -> String {
    let rows = audit.mistakes.iter().map(|found| vec![found.kind.to_string(), count(found.count)]);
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
    for found in audit.mistakes.iter().filter(|found| found.count > 0) {
        let sketches: Vec<_> = found.examples.iter().map(sketch).collect();
        text += &format!("\n\nExamples of {}:\n\n{}", found.kind, boards::side_by_side(&sketches));
    }
    text
}
