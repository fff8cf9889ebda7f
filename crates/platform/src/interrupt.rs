//! Ctrl-C, for commands that ask for it to be handled.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C sets [`interrupted`] and calls `then` on another thread, so that the caller
/// can report what it has and exit. So do `SIGTERM`, `SIGQUIT`, a hang-up and Ctrl-Break. Those in
/// the next second count as the same request; a later one ends this process. Call it once.
pub fn on_interrupt(then: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut first = None;
    crate::os::watch_interrupts(move || {
        INTERRUPTED.store(true, Ordering::SeqCst);
        then();
        // `timeout` signals both its child and its group, so one request can arrive twice.
        first.get_or_insert_with(Instant::now).elapsed().as_secs() >= 1
    })
}

/// Whether a request to stop has arrived since [`on_interrupt`].
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}
