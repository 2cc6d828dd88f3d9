//! One game that shows how a proven win comes about.

use super::alpha_beta::AlphaBeta;
use super::{MakerBreakerGame, Oracle};
use crate::game::{Cell, Position};

/// So many of the loser's likeliest defences are tried for one that does not lose at once.
const DEFENCES_TRIED: usize = 12;

/// The moves to the end of a won game, if the oracle can find them with its present node budget. On a small
/// board the winner hurries and the loser lingers. On a large one both only play sensibly.
pub fn winning_line(oracle: &mut Oracle<'_>, start: &Position) -> Option<Vec<Cell>> {
    let winner = oracle.value(start)?.winner()?;
    let mut position = *start;
    let mut line = Vec::new();
    while position.outcome().is_none() {
        let cell = if let Oracle::Solver(solver) = oracle
            && !position.board().has_lines()
        {
            let node = solver.graph().node(&position);
            let sign = if position.turn() == winner { 1 } else { -1 };
            let length = |child| sign * i32::from(solver.moves_to_win(node, child));
            solver.optimal_moves(node).min_by_key(|&(_, child)| length(child))?.0
        } else if position.board().is_small() {
            let mut search = AlphaBeta::unlimited();
            let plies =
                (1..).find(|&plies| search.wins_within(&position, winner, plies) == Some(true))?;
            let mut wins_within =
                |cell, plies| search.wins_within(&position.play(cell), winner, plies) == Some(true);
            let blocks = position.winning_cells(position.turn().other()) & position.legal();
            blocks.iter().chain(position.legal().iter()).find(|&cell| {
                wins_within(cell, plies - 1) && (plies == 1 || !wins_within(cell, plies - 2))
            })?
        } else if position.turn() == winner {
            position.winning_cells(winner).first().or(oracle.prove(&position)?.winning_move)?
        } else {
            best_defence(&position)
        };
        position = position.play(*line.push_mut(cell));
    }
    Some(line)
}

fn best_defence(position: &Position) -> Cell {
    let winner = position.turn().other();
    let legal = position.legal();
    let blocks = (position.winning_cells(winner) & legal).non_empty();
    let cells = position.safe_moves().non_empty().or(blocks).unwrap_or(legal);
    let ranked = match position.board().has_lines() {
        true => MakerBreakerGame::of(position, winner).defences(cells),
        false => cells.iter().collect(),
    };
    let mut search = AlphaBeta::unlimited();
    let lingers = |&cell: &Cell| search.wins_within(&position.play(cell), winner, 3) == Some(false);
    ranked.iter().copied().take(DEFENCES_TRIED).find(lingers).unwrap_or(ranked[0])
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::solve::MoveValues;
    use crate::stop::Stop;

    #[test]
    fn a_line_ends_in_the_win_that_was_proven() {
        for (board, moves, length) in [
            ("3x3", "5 2", Some(5)),
            ("3x3", "5 1", None),
            ("3x3-misere", "1", Some(8)),
            ("15x15", "f8 a1 g8 o1 h6 a15 h7 o15", Some(5)),
        ] {
            let position = Position::parse(moves, board.parse().unwrap()).unwrap();
            let known = MoveValues::of(&position, Duration::from_millis(400), Stop::never());
            assert_eq!(known.line.as_ref().map(Vec::len), length, "{board} {moves}");
            if let Some(line) = known.line {
                let end = line.iter().fold(position, |at, &cell| at.try_play(cell).unwrap());
                assert_eq!(end.outcome(), known.value);
            }
        }
    }
}
