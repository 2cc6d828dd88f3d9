//! How long an engine may think, and how to call it off.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::game::Position;

/// The most simulations for one move.
pub const MOST_SIMULATIONS: u32 = 10_000_000;

/// Simulations between two looks at the clock and at the stop request.
pub const BETWEEN_CHECKS: u32 = 16;

/// The limits on one move. Thinking ends at whichever is reached first.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub simulations: u32,
    pub time: Duration,
}

impl Budget {
    pub fn simulations(simulations: u32) -> Self {
        Self { simulations, time: Duration::MAX }
    }

    pub fn time(time: Duration) -> Self {
        Self { simulations: MOST_SIMULATIONS, time }
    }
}

/// A position to think about, for so long or until stopped.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub position: &'a Position,
    pub budget: Budget,
    pub stop: &'a Stop,
}

/// A request, from any thread, to give up the work in hand, which then ends in [`Error::Stopped`].
#[derive(Debug, Default)]
pub struct Stop(AtomicBool);

impl Stop {
    /// One that has not been requested yet.
    pub const fn new() -> Self {
        Self(AtomicBool::new(false))
    }

    /// For work that nothing calls off.
    pub(crate) fn never() -> &'static Self {
        static NEVER: Stop = Stop::new();
        &NEVER
    }

    /// Asks all work that watches it to end soon.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether that has been asked.
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Fails once a stop is requested. Work that is cut short has no result, because that would
    /// depend on the moment of the request.
    pub fn check(&self) -> Result<()> {
        if self.is_requested() { Err(Error::Stopped) } else { Ok(()) }
    }
}
