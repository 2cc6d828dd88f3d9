//! Calling off work in hand.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use crate::error::{Error, Result};

/// A request, from any thread, to give up the work in hand, which then ends in [`Error::Stopped`].
#[derive(Debug, Default)]
pub struct Stop {
    /// Shared with those that only add a deadline.
    flag: OnceLock<Arc<AtomicBool>>,
    deadline: Option<Instant>,
}

impl Stop {
    /// One that has not been requested yet.
    pub const fn new() -> Self {
        Self { flag: OnceLock::new(), deadline: None }
    }

    /// For work that nothing calls off.
    pub(crate) fn never() -> &'static Self {
        static NEVER: Stop = Stop::new();
        &NEVER
    }

    /// One that also counts as requested once the time is up.
    pub(crate) fn or_after(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { flag: Arc::clone(self.flag.get_or_init(Arc::default)).into(), deadline }
    }

    /// Asks all work that watches it to end soon.
    pub fn request(&self) {
        self.flag.get_or_init(Arc::default).store(true, Ordering::Relaxed);
    }

    /// Whether that has been asked.
    pub(crate) fn is_requested(&self) -> bool {
        self.flag.get().is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Fails once a stop is requested. Work that is cut short has no result, because that would
    /// depend on the moment of the request.
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_requested() { Err(Error::Stopped) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_stops_only_its_own_work_and_a_request_stops_all() {
        let outer = Stop::new();
        let [due, later] = [Duration::ZERO, Duration::MAX].map(|time| outer.or_after(time));
        assert_eq!([&outer, &due, &later].map(Stop::is_requested), [false, true, false]);
        outer.request();
        assert!(later.is_requested());
    }
}
