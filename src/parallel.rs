//! Work on every core or, where there are no threads, on this one. The results are the same.

use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(feature = "system")]
pub use rayon_core::{current_num_threads, current_thread_index, join};

#[cfg(not(feature = "system"))]
pub use self::one_thread::*;

#[cfg(not(feature = "system"))]
mod one_thread {
    pub fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
        (first(), second())
    }

    pub fn current_num_threads() -> usize {
        1
    }

    pub fn current_thread_index() -> Option<usize> {
        None
    }
}

/// The result of `work` on each item, in the items' order.
pub fn map<T: Send, U: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let slots: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    halve(0, slots.len(), &|index| {
        let (item, result) = &mut *lock(&slots[index]);
        *result = item.take().map(&work);
    });
    slots.iter().filter_map(|slot| lock(slot).1.take()).collect()
}

/// Like [`map`], for work that may fail. The error is that of the first item to have one.
pub fn try_map<T: Send, U: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<U, E> + Sync,
) -> Result<Vec<U>, E> {
    map(items, work).into_iter().collect()
}

/// Like [`try_map`], for long jobs such as training runs or waiting for programs. They get a pool of their
/// own, with so many `threads` or else one for each core. After an error no more jobs are begun.
#[cfg(feature = "system")]
pub fn jobs<T: Send, U: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: Option<usize>,
    work: impl Fn(T) -> crate::error::Result<U> + Sync,
) -> crate::error::Result<Vec<U>> {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    let pool = pool
        .map_err(|why| crate::error::Error::Failed(format!("cannot start the threads: {why}")))?;
    let queue = Mutex::new(items.enumerate());
    let next = || lock(&queue).next();
    // Each thread takes one job at a time, so that a job that waits for its own parallel work cannot be
    // buried under another job. Threads that are done then help the others.
    let by_thread = pool.broadcast(|_| {
        let mut results = Vec::new();
        while let Some((place, item)) = next() {
            let (_, result) = results.push_mut((place, work(item)));
            if result.is_err() {
                lock(&queue).by_ref().for_each(drop);
            }
        }
        results
    });
    let mut results: Vec<_> = by_thread.into_iter().flatten().collect();
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Not generic, so that the thread pool's code is compiled once.
fn halve(first: usize, count: usize, work: &(dyn Fn(usize) + Sync)) {
    let half = count / 2;
    if half > 0 {
        join(|| halve(first, half, work), || halve(first + half, count - half, work));
    } else if count == 1 {
        work(first);
    }
}

/// Locks a mutex, even one that another thread held as it panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
