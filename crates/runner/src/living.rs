//! The programs that are running, each with all that it has started.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::os::{self, Family};

/// A process stuck in the kernel dies only when it wakes, and is not worth waiting for.
const DYING_TIME: Duration = Duration::from_secs(2);

static LIVING: Mutex<Vec<Arc<Family>>> = Mutex::new(Vec::new());

/// What a family uses at one moment.
pub(crate) struct Census {
    pub(crate) processes: usize,
    /// In bytes. It may be too high while it is within the limit.
    pub(crate) memory: u64,
    /// Zero where the system does not report it.
    pub(crate) processor_time: Duration,
    /// Whether a file has passed its limit, where the system does not stop that itself.
    pub(crate) has_flooded_file: bool,
}

fn living() -> MutexGuard<'static, Vec<Arc<Family>>> {
    LIVING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, Ctrl-C kills every program. Runs in progress, and later ones, end as
/// [`Verdict::Interrupted`](crate::Verdict::Interrupted). Call it once, in place of
/// [`battleship_platform::on_interrupt`].
pub fn catch_interrupts() -> io::Result<()> {
    battleship_platform::on_interrupt(kill_all)
}

/// Kills every program that is running, and all that they started, and waits until they are dead.
pub fn kill_all() {
    living().iter().for_each(|family| kill(family));
}

pub(crate) fn register(family: Family) -> Arc<Family> {
    let (family, mut living) = (Arc::new(family), living());
    living.push(family.clone());
    os::kill_when_we_die(&living);
    family
}

/// Kills everyone for the last time. Reap the first process only afterwards: until then its number,
/// which on Unix is the group's too, cannot pass to a stranger.
pub(crate) fn disband(family: &Arc<Family>) {
    kill(family);
    let mut living = living();
    living.retain(|other| !Arc::ptr_eq(other, family));
    os::kill_when_we_die(&living);
}

fn kill(family: &Family) {
    let start = Instant::now();
    while family.kill() && start.elapsed() < DYING_TIME {
        thread::sleep(Duration::from_micros(500));
    }
}
