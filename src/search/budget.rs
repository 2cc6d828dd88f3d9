//! How long an engine may think.

use std::time::Duration;

/// The most simulations for one move.
pub const MOST_SIMULATIONS: u32 = 10_000_000;

const GIGABYTE: usize = 1 << 30;

/// The limits on one move. Thinking ends at whichever is reached first.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub simulations: u32,
    pub time: Duration,
    /// The graph search keeps within this by forgetting the positions that it has visited least.
    pub bytes: usize,
    /// Whether the graph search may use every core, if it thinks by the clock.
    pub every_core: bool,
}

impl Budget {
    pub fn simulations(simulations: u32) -> Self {
        Self { simulations, time: Duration::MAX, bytes: GIGABYTE, every_core: false }
    }

    pub fn time(time: Duration) -> Self {
        Self { time, ..Self::simulations(MOST_SIMULATIONS) }
    }

    pub fn goes_by_the_clock(&self) -> bool {
        self.time != Duration::MAX
    }
}
