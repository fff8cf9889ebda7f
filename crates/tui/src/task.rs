//! Slow work, done on a thread so that the screen keeps answering.

use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

/// Work that gives its result once. Dropping it lets the work run out unheard.
pub(crate) struct Task<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Task<T> {
    pub(crate) fn idle() -> Task<T> {
        Task(None)
    }

    pub(crate) fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        Task(Some(thread::spawn(work)))
    }

    /// Whether a result is still to be collected.
    pub(crate) fn is_pending(&self) -> bool {
        self.0.is_some()
    }

    /// The result, if it is ready or `waiting` allows waiting for it.
    pub(crate) fn collect(&mut self, waiting: Waiting) -> Option<T> {
        let thread = self.0.take_if(|thread| waiting == Waiting::Block || thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

/// Whether to wait for work that is not done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waiting {
    Poll,
    Block,
}
