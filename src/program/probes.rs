//! Positions that show whether a function understands the form in which it is asked.

use itertools::Itertools;

use crate::game::{Board, Cell, CellSet, Game, Mark, Position};
use crate::random::stream;
use crate::solve::Solver;

const FOR_EACH_SEAT: usize = 24;
const MOST_GAMES: u64 = 2000;

/// A position, its mover from 0, and the right cells from 0.
pub type Probe = (String, usize, Vec<usize>);

/// Late positions, which even a plain minimax answers at once, with a win to take or a loss to
/// avoid. X and O move in turn.
pub fn probes(board: Board) -> Vec<Probe> {
    let solver = (board.area() <= 12).then(|| Solver::of(board).ok()).flatten();
    let right = |position: &Position| {
        let (wins, safe) = (position.winning_cells(position.turn()), position.safe_moves());
        let is_urgent = !wins.is_empty() || safe != position.legal();
        match &solver {
            _ if !is_urgent => CellSet::EMPTY,
            Some(solver) if board.line_wins() => {
                solver.optimal_cells(solver.graph().node(position))
            }
            // A bot that sees the game lost may well complete a line.
            Some(solver) if solver.value(position).score(position.turn()) < 0 => CellSet::EMPTY,
            _ => wins.non_empty().unwrap_or(safe),
        }
    };
    let late = (0..MOST_GAMES).flat_map(|seed| {
        let (mut game, mut rng) = (Game::new(board), stream(0, seed));
        game.play_out(|position| {
            // Only in long games do columns fill up, which shows how a bot holds the board.
            let quiet = position.safe_moves() - position.winning_cells(position.turn());
            let quiet = quiet.non_empty().filter(|_| board.has_gravity());
            Ok(quiet.unwrap_or(position.legal()).choose(&mut rng))
        })
        .ok();
        let positions = game.steps().map(|(position, _)| position).collect_vec();
        positions.into_iter().rev().take(4)
    });
    let is_telling = |position: &Position| {
        let (legal, right) = (position.legal().len(), right(position).len());
        let is_no_guess = if board.line_wins() { 2 * right < legal } else { right < legal };
        right > 0 && is_no_guess && (legal <= 4 || board.area() > 9 && !board.has_gravity())
    };
    let [mut for_x, mut for_o] = Mark::BOTH.map(|seat| {
        late.clone()
            .filter(|position| position.turn() == seat && is_telling(position))
            .unique()
            .take(FOR_EACH_SEAT)
            .collect_vec()
    });
    if for_x.is_empty() || for_o.is_empty() {
        // On a tiny board any positions must do.
        (for_x, for_o) =
            late.take(2 * FOR_EACH_SEAT).partition(|position| position.turn() == Mark::X);
    }
    let probe = |position: Position| {
        (
            position.to_string(),
            position.turn() as usize,
            right(&position).iter().map(Cell::index).collect(),
        )
    };
    for_x.into_iter().interleave(for_o).map(probe).collect()
}
