//! Zobrist keys: the exclusive or of a random number for each mark, so that a move changes the key
//! with one more exclusive or.

use std::sync::LazyLock;

use rand::Rng as _;

use crate::game::{ByCell, BySeat, Cell, Mark, Position};
use crate::random::Rng;

/// In the largest graph, two positions share a key with a probability of 1 in 5 million.
pub type ZobristKey = u64;

static NUMBERS: LazyLock<BySeat<ByCell<ZobristKey>>> = LazyLock::new(|| {
    let mut rng = Rng::new(0);
    BySeat::from_fn(|_| std::array::from_fn(|_| rng.next_u64()))
});

pub fn of_move(mark: Mark, cell: Cell) -> ZobristKey {
    NUMBERS[mark][cell.index()]
}

pub fn of_position(position: &Position) -> ZobristKey {
    let marks = |mark| position.marks(mark).iter().map(move |cell| of_move(mark, cell));
    Mark::BOTH.into_iter().flat_map(marks).fold(0, |key, number| key ^ number)
}
