//! Long work, which leaves the interpreter free and stops on Ctrl-C.
//!
//! The work goes to other threads. The caller's thread waits for it, watches for signals, and runs
//! the user's functions, so that they keep their debugger and what is local to their thread, such
//! as `torch.no_grad()`.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use noughts::{Error, Stop};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon_core::ThreadPoolBuilder;

use crate::errors::{carried, raised};

const POLL: Duration = Duration::from_millis(20);

/// How long interrupted work gets to save its run, before it is left to wind down alone.
const GRACE: Duration = Duration::from_secs(1);

type Errand = Box<dyn FnOnce(Python<'_>) + Send>;

thread_local! {
    /// On a working thread, the way to the caller's.
    static CALLER: RefCell<Option<Sender<Errand>>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy)]
pub enum Cores {
    One,
    All,
}

pub fn long<T: Send + 'static>(
    py: Python<'_>,
    cores: Cores,
    work: impl FnOnce(&Stop) -> noughts::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (caller, mut errands) = channel::<Errand>();
    // A pool of its own, because a global one has no threads in a forked process.
    let pool = match cores {
        Cores::One => ThreadPoolBuilder::new().num_threads(1),
        Cores::All => ThreadPoolBuilder::new(),
    };
    let pool = pool.start_handler(move |_| CALLER.set(Some(caller.clone()))).build();
    let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
    let stop = Arc::new(Stop::new());
    let watched = Arc::clone(&stop);
    let worker = thread::Builder::new().spawn(move || pool.install(|| work(&watched)))?;
    loop {
        let inbox = &mut errands;
        match py.detach(move || inbox.recv_timeout(POLL)) {
            Ok(errand) => errand(py),
            Err(RecvTimeoutError::Timeout) => {}
            // The pool has ended, and its senders with it.
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if let Err(interrupt) = py.check_signals() {
            stop.request();
            drop(errands);
            py.detach(|| wait_briefly(&worker));
            return Err(interrupt);
        }
    }
    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(raised)
}

fn wait_briefly<T>(worker: &JoinHandle<T>) {
    let started = Instant::now();
    while !worker.is_finished() && started.elapsed() < GRACE {
        thread::sleep(POLL);
    }
}

/// Runs Python code from within [`long`] work.
pub fn back<T: Send + 'static>(
    errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
) -> noughts::Result<T> {
    let Some(caller) = CALLER.with_borrow(Clone::clone) else {
        return Python::attach(errand).map_err(carried);
    };
    let (reply, answer) = channel();
    // Either channel closes only if the caller has been interrupted.
    caller.send(Box::new(move |py| drop(reply.send(errand(py))))).map_err(|_| Error::Stopped)?;
    answer.recv().map_err(|_| Error::Stopped)?.map_err(carried)
}
