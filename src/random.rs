//! Seeded random numbers that are the same on every platform.

use std::convert::Infallible;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, RngExt, SeedableRng, TryRng};
use serde::{Deserialize, Serialize};

/// The generator behind every random choice. A seed gives the same numbers on every platform.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The generator that a run with this seed trains with.
    pub fn new(seed: u64) -> Self {
        stream(seed, 0)
    }

    /// `true` with this probability. Anything from 1 up is certain, and from 0 down impossible.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        probability >= 1.0 || self.random_bool(probability.max(0.0))
    }
}

impl TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

/// One of a seed's independent streams, so that parallel work never shares a generator.
pub fn stream(seed: u64, index: u64) -> Rng {
    let seeded = Xoshiro256PlusPlus::seed_from_u64;
    Rng(seeded(seeded(seed).next_u64() ^ index))
}
