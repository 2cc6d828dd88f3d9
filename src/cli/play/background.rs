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
    pub position: Position,
    result: Receiver<Result<T>>,
    stop: Arc<Stop>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Background<T> {
    pub fn start(
        position: Position,
        work: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
    ) -> Self {
        let (sender, result) = channel();
        let stop = Arc::new(Stop::new());
        let theirs = Arc::clone(&stop);
        let thread = std::thread::spawn(move || drop(sender.send(work(&theirs))));
        Self { position, result, stop, thread: Some(thread) }
    }

    /// The result, if it comes within this time.
    pub fn wait(&self, patience: Duration) -> Result<Option<T>> {
        self.result.recv_timeout(patience).ok().transpose()
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.stop.request();
        self.thread.take().map(JoinHandle::join);
    }
}
