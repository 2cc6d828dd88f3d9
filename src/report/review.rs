//! A log's totals, and one game's mistakes, in words and tables.

use itertools::Itertools;

use super::text::{percent, row, table};
use super::{analysis, boards};
use crate::game::{BySeat, Mark, Position};
use crate::judge::MistakeKind;
use crate::judge::review::{ByKind, GameReview, LogSummary, Mistake, Results, SeatRecord};
use crate::wording::{count, counted, excerpt};

pub fn summary(summary: &LogSummary) -> String {
    let Results { games, x_wins, draws, o_wins, unfinished, winner_unknown } = summary.results;
    let legal = games - summary.invalid;
    let share = |number: u64| {
        format!("{} ({})", count(number), percent(number as f64 / legal.max(1) as f64))
    };
    let [x_wins, draws, o_wins] = [x_wins, draws, o_wins].map(share);
    let games = counted(legal, "legal game");
    let board = summary.board;
    let mut totals =
        format!("{games} on {board}: X won {x_wins}, {draws} drawn, O won {o_wins}.\n");
    totals += &format!("{} unfinished, {} illegal.", count(unfinished), count(summary.invalid));
    if summary.opened_by_o > 0 {
        totals += &format!(" O opened {}.", count(summary.opened_by_o));
    }
    if summary.declared > 0 {
        totals += &format!(
            "\n{} decided before the end, as by resigning, on time or by forfeit.",
            counted(summary.declared, "game")
        );
    }
    if winner_unknown > 0 {
        totals += &format!(
            "\nIn {} of them the record does not tell who won, so they count for neither side.",
            count(winner_unknown)
        );
    }
    if summary.training {
        totals += "\nThis is a training log. It includes the learner's first games, and the random moves that it \
                   makes on purpose to explore.\nSo the trained model may lose far less: `audit` tells how it plays now.";
    }
    if let Some(game) = &summary.game {
        return format!("{totals}\n\n{}", replay(game, None));
    } else if legal == 0 {
        return totals;
    }
    [totals, by_player(summary), by_opening(summary), mistakes(summary)].join("\n\n")
}

fn who(SeatRecord { player, seat, .. }: &SeatRecord) -> [String; 2] {
    [if player.is_empty() { "(unnamed)".to_owned() } else { excerpt(player) }, seat.to_string()]
}

fn by_player(summary: &LogSummary) -> String {
    let rows = summary.players.iter().map(|record| {
        let Results { games, x_wins, draws, o_wins, unfinished, .. } = record.results;
        let wins = BySeat([x_wins, o_wins]);
        let counts = [games, wins[record.seat], draws, wins[record.seat.other()], unfinished];
        row![..who(record), ..counts.map(count)]
    });
    let header = ["player", "as", "games", "wins", "draws", "losses", "unfinished"];
    format!("By player\n{}", table(&header, rows, 2))
}

fn by_opening(summary: &LogSummary) -> String {
    let rows = summary.openings.iter().map(|opening| {
        let Results { games, x_wins, draws, o_wins, unfinished, .. } = opening.results;
        row![
            summary.board.cell_name(opening.cell),
            ..[games, x_wins, draws, o_wins, unfinished].map(count)
        ]
    });
    let header = ["first move", "games", "X wins", "draws", "O wins", "unfinished"];
    format!("By opening\n{}", table(&header, rows, 1))
}

fn mistakes(summary: &LogSummary) -> String {
    let counts =
        |moves: u64, by_kind: &ByKind| row![count(moves), ..by_kind.values().copied().map(count)];
    let all_moves = summary.players.iter().map(|record| record.moves).sum();
    let total = row!["all", "", ..counts(all_moves, &summary.mistakes)];
    let rows =
        summary.players.iter().map(|own| row![..who(own), ..counts(own.moves, &own.mistakes)]);
    let kinds = summary.mistakes.keys().map(|kind| kind.to_string().replace(' ', "\n"));
    let header = row!["player", "as", "moves", ..kinds];
    let mut text = format!("Mistakes\n{}", table(&header, rows.chain([total]), 2));
    if summary.unproven_moves > 0 {
        let moves = counted(summary.unproven_moves, "move");
        text += &format!("\nOf {moves} it is not proven whether they changed the result.");
    }
    if MistakeKind::UNPROVEN.iter().any(|kind| summary.mistakes.get(kind) > Some(&0)) {
        text += "\nThe forced wins are proven, but not that the move made the difference.";
    }
    if summary.searched_games < summary.results.games - summary.invalid {
        text += &format!("\nThe budget reached {}. ", counted(summary.searched_games, "game"));
        text += "In the others only missed wins and blocks are counted.";
    }
    text
}

/// A game move by move, with a comment on each mistake.
pub fn replay(review: &GameReview, place: Option<&str>) -> String {
    let GameReview { board, moves, .. } = review;
    let [x, o] =
        [(&review.x, Mark::X), (&review.o, Mark::O)].map(|(name, seat)| match name.as_str() {
            "" => seat.to_string(),
            name => format!("{} ({seat})", excerpt(name)),
        });
    let end = Position::after(*board, moves).ok();
    let result = match (review.result, review.declared) {
        (Some(outcome), None) => {
            format!("{outcome}{}", end.as_ref().map_or("", boards::reason_for_ending))
        }
        (Some(outcome), Some(how)) => format!("{outcome} {how}"),
        (None, Some(how)) => format!("decided {how}, but it does not tell who won"),
        (None, None) => "unfinished".to_owned(),
    };
    let name = |cell| board.cell_name(cell);
    let comment = |mistake: &Mistake| {
        let Mistake { number, seat, played, .. } = *mistake;
        format!("Move {number}, {seat} plays {}: {}.", name(played), boards::comment(mistake, name))
    };
    // The analysis says more than the prover can guess.
    let mistakes =
        review.mistakes.iter().filter(|mistake| review.analysis.is_none() || !mistake.is_a_guess());
    let comments = match (mistakes.map(comment).join("\n"), &review.analysis) {
        (none, None) if none.is_empty() => "No mistake was found.".to_owned(),
        (comments, None) => comments,
        (comments, Some(found)) => {
            let found = analysis::text(found, *board, review.opener, moves);
            if comments.is_empty() {
                found
            } else {
                format!("{found}\n\nPlain and proven mistakes\n{comments}")
            }
        }
    };
    let limit = match (review.unproven_moves, counted(moves.len(), "move")) {
        (unproven @ 1.., all) if review.analysis.is_none() => {
            format!("\nNot proven either way within the budget: {unproven} of {all}.")
        }
        _ => String::new(),
    };
    let foul = review.forbidden_move.and_then(|cell| end?.obstacle(cell));
    let foul =
        foul.map_or(String::new(), |why| format!("\nMove {}, by X: {why}.", moves.len() + 1));
    let drawings = boards::game(*board, review.opener, moves);
    let place = place.map_or(String::new(), |place| format!(", at {place}"));
    let cause =
        analysis::cause(&review.cause(), name).map_or(String::new(), |why| format!("\n\n{why}"));
    format!("{x} against {o}{place}: {result}.{foul}\n\n{drawings}\n\n{comments}{limit}{cause}")
}
