//! Ctrl-C, for commands that ask for it to be handled.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, mem, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::kill_all;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C, `SIGTERM`, `SIGQUIT` or a hang-up kills every program and sets
/// [`interrupted`], so that the caller can report what it has and exit. Runs in progress, and later
/// ones, end as [`Verdict::Interrupted`](crate::Verdict::Interrupted). Signals in the next second
/// count as the same one; a later one ends this process at once. Call it once.
pub fn catch_interrupts() -> io::Result<()> {
    on_interrupt(|| {})
}

/// Like [`catch_interrupts`], for a caller that cannot keep looking: `then` is called on another
/// thread after each signal, once every program is dead.
pub fn on_interrupt(then: impl Fn() + Send + 'static) -> io::Result<()> {
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up))?;
    thread::Builder::new().name("interrupts".into()).spawn(move || {
        let mut first = None;
        for signal in signals.forever() {
            INTERRUPTED.store(true, Ordering::SeqCst);
            kill_all();
            then();
            // `timeout` signals both its child and its group, so one request can arrive twice.
            if first.get_or_insert_with(std::time::Instant::now).elapsed().as_secs() >= 1 {
                let _ = emulate_default_handler(signal);
            }
        }
    })?;
    Ok(())
}

/// Whether a signal has arrived since [`catch_interrupts`].
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// `nohup` asks for a signal to be ignored, and a handler would undo that.
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is plain data, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
