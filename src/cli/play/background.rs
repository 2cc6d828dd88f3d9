//! Thinking on another thread, so that the screen keeps taking keys.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::error::Result;
use crate::game::Position;
use crate::stop::Stop;

/// Work on one position, which is called off when this is dropped.
pub struct Background<T> {
    position: Position,
    result: Receiver<Result<T>>,
    stop: Arc<Stop>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Background<T> {
    /// Keeps the work in a `slot` to what is `due`, if anything is. Gives its result if that comes in time.
    pub fn poll(
        slot: &mut Option<Self>,
        due: Option<(Position, impl FnOnce(&Stop) -> Result<T> + Send + 'static)>,
        patience: Duration,
    ) -> Result<Option<T>> {
        slot.take_if(|old| due.as_ref().is_none_or(|(position, _)| *position != old.position));
        let Some((position, work)) = due else { return Ok(None) };
        let running = slot.get_or_insert_with(|| Self::start(position, work));
        let result = running.result.recv_timeout(patience).ok();
        slot.take_if(|_| result.is_some());
        result.transpose()
    }

    fn start(position: Position, work: impl FnOnce(&Stop) -> Result<T> + Send + 'static) -> Self {
        let (sender, result) = channel();
        let stop = Arc::new(Stop::new());
        let theirs = Arc::clone(&stop);
        let thread = std::thread::spawn(move || drop(sender.send(work(&theirs))));
        Self { position, result, stop, thread: Some(thread) }
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.stop.request();
        self.thread.take().map(JoinHandle::join);
    }
}
