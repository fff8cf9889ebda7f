//! The time that the server has run, over all of its starts.
//!
//! Turn clocks and expiry are measured in it, so neither moves while the server is down.

use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant};

use battleship_web::Moment;

pub(crate) fn millis(duration: Duration) -> Moment {
    duration.as_millis() as Moment
}

pub(crate) struct Uptime {
    started: Instant,
    at_start: AtomicI64,
}

impl Uptime {
    pub(super) fn resume(from: Moment) -> Uptime {
        Uptime { started: Instant::now(), at_start: from.into() }
    }

    pub(crate) fn now(&self) -> Moment {
        self.at_start.load(Ordering::Relaxed) + millis(self.started.elapsed())
    }

    pub(crate) fn set(&self, now: Moment) {
        self.at_start.store(now - millis(self.started.elapsed()), Ordering::Relaxed);
    }
}
