//! The programs that are running, each with all that it has started.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::os::{self, ProcessTree};

/// A process stuck in the kernel dies only when it wakes, and is not worth waiting for.
const DYING_TIME: Duration = Duration::from_secs(2);

static LIVING: Mutex<Vec<Arc<ProcessTree>>> = Mutex::new(Vec::new());

/// What a process tree uses at one moment.
pub(crate) struct Usage {
    pub(crate) processes: usize,
    /// In bytes. It may be too high while it is within the limit.
    pub(crate) memory: u64,
    /// Zero where the system does not report it.
    pub(crate) processor_time: Duration,
    /// Whether a file has passed its limit, where the system does not stop that itself.
    pub(crate) has_flooded_file: bool,
}

fn living() -> MutexGuard<'static, Vec<Arc<ProcessTree>>> {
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
    living().iter().for_each(|tree| kill(tree));
}

pub(crate) fn register(tree: ProcessTree) -> Arc<ProcessTree> {
    let (tree, mut living) = (Arc::new(tree), living());
    living.push(tree.clone());
    os::kill_when_we_die(&living);
    tree
}

/// Kills everyone for the last time. Reap the first process only afterwards: until then its number,
/// which on Unix is the group's too, cannot pass to a stranger.
pub(crate) fn disband(tree: &Arc<ProcessTree>) {
    kill(tree);
    let mut living = living();
    living.retain(|other| !Arc::ptr_eq(other, tree));
    os::kill_when_we_die(&living);
}

fn kill(tree: &ProcessTree) {
    let start = Instant::now();
    while tree.kill() && start.elapsed() < DYING_TIME {
        thread::sleep(Duration::from_micros(500));
    }
}
