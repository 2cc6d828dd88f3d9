//! What a hunt found, in words and drawings.

use super::boards;
use crate::game::{Board, Mark};
use crate::judge::audit::{HuntReport, SeatHunt, Verdict};
use crate::wording::counted;

pub fn text(report: &HuntReport) -> String {
    let HuntReport { player, error, board, unbeatable, hunt, .. } = report;
    let mut parts = vec![match unbeatable {
        Some(true) => match Mark::BOTH.into_iter().find(|&seat| hunt.seat(seat).lost_by_force) {
            Some(lost) => format!(
                "{player} is proven unbeatable on {board} as {}; as {lost} even best play loses.",
                lost.other()
            ),
            None => format!("{player} is proven unbeatable on {board}."),
        },
        Some(false) => format!("{player} can be beaten on {board}."),
        None => format!("Whether {player} can be beaten on {board} is unknown."),
    }];
    if let Some(seed) = hunt.seed {
        parts.push(format!("It searches with its dice fixed by seed {seed}, and the verdicts hold for that seed alone."));
    }
    if !hunt.exact {
        let caveat = "Its answers vary, so nothing can be proven about it, and a losing game may not repeat.";
        parts.push(format!("{caveat} Have it list all the cells that it might choose."));
    }
    if let Some(error) = error {
        parts.push(format!("A position with no legal move loses the game.\n{error}"));
    }
    parts.extend(
        Mark::BOTH.map(|seat| format!("\nAs {seat} {}", describe(*board, seat, hunt.seat(seat)))),
    );
    parts.join("\n")
}

fn describe(board: Board, mark: Mark, seat: &SeatHunt) -> String {
    let asked = counted(seat.positions, "position");
    match (seat.verdict, seat.losing_line.as_deref()) {
        (_, Some([])) => "it gives no first move.".to_owned(),
        (_, Some(line)) => {
            let (fate, game) = match seat.lost_by_force {
                true => ("even best play loses. Its loss", boards::game(board, Mark::X, line)),
                false => ("it can lose", boards::lost_game(board, line, mark)),
            };
            format!("{fate}: {}\n\n{game}", boards::moves(board, line))
        }
        (Verdict::Wins, _) => format!("it always wins: proven against every reply, in {asked}."),
        (Verdict::Safe, _) => {
            let wins = match seat.can_be_held {
                true => "It can be held to a draw",
                false => "Whether it always wins is unknown",
            };
            format!("it never loses: proven against every reply, in {asked}. {wins}.")
        }
        _ => {
            let within = |moves| {
                format!(", and no opponent wins within {} of its own", counted(moves, "move"))
            };
            let depth = seat.safe_for_moves.map(within).unwrap_or_default();
            format!(
                "it is unknown: no loss turned up in {asked}{depth}. A larger budget looks further."
            )
        }
    }
}
