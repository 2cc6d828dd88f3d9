//! Generators that the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::{Board, Cell, Game, Position, Rule};
use crate::random::stream;

/// Settings that make a property test try the same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Any board, from 1×1 to 20×20.
pub fn board() -> impl Strategy<Value = Board> {
    (1..=20usize, 1..=20usize, 1..=6usize)
        .prop_map(|(width, height, k)| Board::new(width, height, k.min(width.max(height))).unwrap())
}

/// A position part of the way through a random game on any board.
pub fn unfinished_position() -> impl Strategy<Value = Position> {
    unfinished_position_on(board())
}

pub fn unfinished_position_under_any_rule() -> impl Strategy<Value = Position> {
    let rules = proptest::sample::select(&Rule::ALL);
    unfinished_position_on((board(), rules).prop_map(|(board, rule)| board.with_rule(rule)))
}

fn unfinished_position_on(boards: impl Strategy<Value = Board>) -> impl Strategy<Value = Position> {
    (boards, any::<u64>(), 0..120usize).prop_map(|(board, seed, moves)| {
        Position::new(board).random_game(&mut stream(seed, 0)).take(moves + 1).last().unwrap()
    })
}

/// Cells with a space between them.
pub fn spaced(cells: impl Iterator<Item = Cell>) -> String {
    cells.map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}

/// A game on 3×3 from its cells' numbers.
pub fn game(moves: &str) -> Game {
    let board = Board::default();
    let cells: Vec<Cell> = moves.split(' ').map(|cell| board.parse_cell(cell).unwrap()).collect();
    Game::from_moves(board, &cells).unwrap()
}

/// The unfinished positions of one random game after another.
pub fn random_positions(board: Board) -> impl Iterator<Item = Position> {
    let mut rng = stream(1, 0);
    std::iter::successors(Some(Position::new(board)), move |position| {
        let next = position.play(position.legal().choose(&mut rng));
        Some(if next.outcome().is_some() { Position::new(board) } else { next })
    })
}
