//! Random beginnings of games, which are left unfinished.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Board, BySeat, Cell, CellSet, Game, Position};
use crate::random::Rng;

impl Game {
    /// Up to so many random moves. In k in a row they are near enough to bear on each other.
    pub(crate) fn random_opening(board: Board, moves: usize, rng: &mut Rng) -> Self {
        let near = match board.has_lines() {
            true => square_around(board, board.cells().choose(rng)),
            false => board.cells(),
        };
        Self::opening(board, moves, rng, |_, _| near)
    }

    /// One that good players would never reach. Each side scatters its marks over a region of its
    /// own, and may put some of them in one line, often along an edge.
    pub(crate) fn odd_opening(board: Board, rng: &mut Rng) -> Self {
        const MOST_MOVES: usize = 24;
        let rim = board.cells().filter(|cell| {
            let (column, row) = board.coordinates(cell);
            [0, board.width() - 1].contains(&column) || [0, board.height() - 1].contains(&row)
        });
        let on_rim: Vec<_> =
            board.lines().iter().copied().filter(|&line| (line - rim).is_empty()).collect();
        let plans = BySeat::from_fn(|_| {
            let lines = if rng.chance(0.4) { &on_rim } else { board.lines() };
            let regions = [board.cells(), rim, square_around(board, board.cells().choose(rng))];
            let [line, region] =
                [lines, &regions].map(|sets| *sets.choose(rng).expect("it has some"));
            (line, region, rng.random_range(0.0..0.7))
        });
        let moves = rng.random_range(2..=MOST_MOVES.min(2 + board.area() / 4));
        Self::opening(board, moves, rng, |position, rng| {
            let (line, region, zeal) = plans[position.turn()];
            if rng.chance(zeal) { line } else { region }
        })
    }

    /// Each move is among the `wanted` cells, if any of them is legal.
    fn opening(
        board: Board,
        moves: usize,
        rng: &mut Rng,
        wanted: impl Fn(&Position, &mut Rng) -> CellSet,
    ) -> Self {
        let mut game = Self::new(board);
        while game.moves().len() < moves {
            let legal = game.position().legal();
            let cell =
                (wanted(game.position(), rng) & legal).non_empty().unwrap_or(legal).choose(rng);
            if game.position().play(cell).outcome().is_some() || game.play(cell).is_err() {
                break;
            }
        }
        game
    }
}

fn square_around(board: Board, centre: Cell) -> CellSet {
    const RADIUS: usize = 3;
    let (column, row) = board.coordinates(centre);
    board.cells().filter(|cell| {
        let (other_column, other_row) = board.coordinates(cell);
        other_column.abs_diff(column).max(other_row.abs_diff(row)) <= RADIUS
    })
}
