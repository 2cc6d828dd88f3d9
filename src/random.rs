//! Seeded random numbers that are the same on every platform.

use rand::{Rng as _, SeedableRng};

/// The generator behind every random choice. Unlike `StdRng`, its output is portable.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// One of a seed's independent streams, so that parallel work never shares a generator.
pub fn stream(seed: u64, index: u64) -> Rng {
    Rng::seed_from_u64(Rng::seed_from_u64(seed).next_u64() ^ index)
}
