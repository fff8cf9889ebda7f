//! Long work, which leaves Python free and answers Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const LOOK_EVERY: Duration = Duration::from_millis(50);

/// Lets work end early once nobody waits for it.
#[derive(Clone, Default)]
pub(crate) struct Checkpoint(Arc<AtomicBool>);

impl Checkpoint {
    /// The engine's progress calls cannot fail, so this leaves by unwinding. It prints nothing.
    pub(crate) fn pass(&self) {
        if self.0.load(Relaxed) {
            resume_unwind(Box::new(()));
        }
    }
}

/// Does `work` on a pool of so many `threads`, or with 0 of one for each core. The pool is new, since
/// one that is kept would be dead in a process that `multiprocessing` has forked.
pub(crate) fn wait_for<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Checkpoint) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    let (checkpoint, (done, result)) = (Checkpoint::default(), channel());
    let shared = checkpoint.clone();
    pool.spawn(move || drop(catch_unwind(AssertUnwindSafe(|| done.send(work(&shared))))));
    py.detach(move || {
        loop {
            match result.recv_timeout(LOOK_EVERY) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                    .inspect_err(|_| checkpoint.0.store(true, Relaxed))?,
                Err(_) => return Err(PyRuntimeError::new_err("the engine failed at this")),
            }
        }
    })
}
