//! The scratch disk is shared, so a program that fills it makes those beside it fail too.

use std::env;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock};

/// With less room than this, a right program may be unable to write its output.
const LEAST_ROOM: u64 = 256 << 10;

#[derive(Default)]
pub(crate) struct Scratch {
    /// Shared by the runs that go on together.
    turn: RwLock<()>,
    /// How often it has been found full, and how often it has been cleared again.
    found: AtomicUsize,
    cleared: AtomicUsize,
}

pub(crate) fn is_full() -> bool {
    fs4::available_space(env::temp_dir()).is_ok_and(|room| room < LEAST_ROOM)
}

impl Scratch {
    /// Does `run`, whose files last as long as its result. If the disk is full at any time during
    /// it, it is done again with nothing beside it, so that a full disk is then its own doing.
    pub(crate) fn fairly<T>(
        &self,
        run: impl Fn() -> T,
        was_full: impl Fn(&T) -> bool,
        clear: impl Fn(T) -> T,
    ) -> T {
        {
            let _together = self.turn.read().unwrap_or_else(PoisonError::into_inner);
            let cleared = self.cleared.load(SeqCst);
            let result = run();
            if was_full(&result) {
                self.found.fetch_add(1, SeqCst);
                clear(result);
                self.cleared.fetch_add(1, SeqCst);
            } else if self.found.load(SeqCst) == cleared {
                return result;
            } else {
                clear(result);
            }
        }
        let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        let result = run();
        if was_full(&result) { clear(result) } else { result }
    }
}
