//! Positions as keys of a transposition table.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

/// A hash of 128 bits. Among a billion positions, two share one with a probability of 1 in 10²⁰.
pub type Key = [u64; 2];

#[inline(always)]
pub fn key(of: impl Hash + Copy) -> Key {
    [1, 2].map(|seed| FixedState::with_seed(seed).hash_one(of))
}
