//! What a hunt found, in words and drawings.

use itertools::Itertools;

use super::boards;
use super::text::NONE_SEEN;
use crate::game::{Board, Mark};
use crate::judge::Variation;
use crate::judge::audit::{HuntReport, SeatHunt, Verdict};
use crate::wording::counted;

pub fn text(report: &HuntReport) -> String {
    let HuntReport { player, error, board, unbeatable, hunt, .. } = report;
    let seat = match hunt.seats().exactly_one() {
        Ok(seat) => format!(", marked as {seat} alone,"),
        Err(_) => String::new(),
    };
    let lost_seat = hunt.seats().find(|&seat| hunt.seat(seat).lost_by_force);
    let mut verdict = match (unbeatable, lost_seat) {
        (Some(true), Some(lost)) if !seat.is_empty() => {
            format!("{player}{seat} has a seat in which even best play loses on {board}: {lost}.")
        }
        (Some(true), Some(lost)) => format!(
            "{player} is proven unbeatable on {board} as {}; as {lost} even best play loses.",
            lost.other()
        ),
        (Some(true), None) => format!("{player}{seat} is proven unbeatable on {board}."),
        (Some(false), _) => format!("{player}{seat} can be beaten on {board}."),
        (None, _) => format!("Whether {player}{seat} can be beaten on {board} is unknown."),
    };
    if hunt.variation == Variation::NoneSeen {
        verdict = format!("{verdict} {NONE_SEEN}");
    }
    let mut parts = vec![verdict];
    if let Some(seed) = hunt.seed {
        parts.push(format!("It searches with its dice fixed by seed {seed}, and the verdicts hold for that seed alone."));
    }
    if let Some(cause) = hunt.variation.cause() {
        let caveat = "so nothing can be proven about it, and a losing game may not repeat";
        parts.push(format!("It {cause}, {caveat}."));
    }
    if hunt.variation == Variation::Seen {
        parts.push("Have it list all the cells that it might choose.".to_owned());
    }
    if let Some(error) = error {
        parts.push(format!("A position with no legal move loses the game.\n{error}"));
    }
    parts.extend(
        hunt.seats().map(|seat| format!("\nAs {seat} {}", describe(*board, seat, hunt.seat(seat)))),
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
