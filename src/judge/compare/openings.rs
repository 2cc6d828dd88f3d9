//! Openings by chance, so that players without dice meet in many games.

use itertools::Itertools;
use rand::seq::IteratorRandom;

use crate::game::{Board, Cell, Game};
use crate::random::stream;

const MOST_DRAWS: u64 = 100_000;

/// In k in a row the marks lie at most this far from the middle, so that they have to do with each other.
const REACH: usize = 3;

/// Up to so many different ones, of a move for each side on a small board and two on a large one.
pub fn random_openings(board: Board, count: usize, seed: u64) -> Vec<Game> {
    let is_central = |&cell: &Cell| {
        let (column, row) = board.coordinates(cell);
        !board.has_lines()
            || column.abs_diff(board.width() / 2) <= REACH
                && (board.has_gravity() || row.abs_diff(board.height() / 2) <= REACH)
    };
    let usual = if board.is_small() { 2 } else { 4 };
    let length = if board.has_lines() { usual.min(2 * (board.k() - 1)) } else { usual };
    let draw = |number| {
        // Counted down, since the tournament's own streams count up.
        let mut game = Game::new(board);
        let mut rng = stream(seed, u64::MAX - number);
        for _ in 0..length {
            game.play(game.position().legal().iter().filter(is_central).choose(&mut rng)?).ok()?;
        }
        game.outcome().is_none().then_some(game)
    };
    (0..MOST_DRAWS).filter_map(draw).unique_by(|game| *game.position()).take(count).collect()
}
