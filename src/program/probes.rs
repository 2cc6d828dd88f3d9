//! Positions that show whether a function understands the form in which it is asked.

use itertools::Itertools;

use crate::game::{Board, Cell, CellSet, Game, Mark, Position};
use crate::random::stream;
use crate::solve::Solver;

const FOR_EACH_SEAT: usize = 24;
const MOST_GAMES: u64 = 2000;

/// A position, its mover from 0, and the right cells from 0.
pub type Probe = (String, usize, Vec<usize>);

/// Late positions, which even a plain minimax answers at once, with a win to take or to block. X and O
/// move in turn.
pub fn probes(board: Board) -> Vec<Probe> {
    let solver = (board.area() <= 12).then(|| Solver::of(board).ok()).flatten();
    let right = |position: &Position| {
        let [wins, blocks] =
            [position.turn(), position.turn().other()].map(|mark| position.winning_cells(mark));
        match &solver {
            _ if (wins | blocks).is_empty() => CellSet::EMPTY,
            Some(solver) => solver.optimal_cells(solver.graph().node(position)),
            None if wins.is_empty() => blocks,
            None => wins,
        }
    };
    let late = (0..MOST_GAMES).flat_map(|seed| {
        let (mut game, mut rng) = (Game::new(board), stream(0, seed));
        game.play_out(|position| Ok(position.random_move(&mut rng))).ok();
        let positions = game.steps().map(|(position, _)| position).collect_vec();
        positions.into_iter().rev().take(4)
    });
    let is_telling = |position: &Position| {
        let (free, right) = (position.free().len(), right(position).len());
        right > 0 && 2 * right < free && (free <= 4 || board.area() > 9)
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
