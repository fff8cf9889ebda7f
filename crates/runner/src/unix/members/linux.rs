//! Finding a process tree's processes.
//!
//! A process group holds most children, but one that calls `setsid` leaves it. So each program also
//! gets a *tag*, kept in its limit on file locks. The kernel no longer enforces that limit, every
//! descendant inherits it, even with an empty environment, and one system call reads it.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use std::{fs, ptr};

use rustix::process::{Pid, Resource, Rlimit, geteuid, getrlimit, setrlimit};

/// How many tags this process gives out before it starts again.
const TAGS: u64 = 1_000_000;

/// The digits that all of our tags start with: far above any real limit, and below "unlimited".
static STEM: LazyLock<u64> =
    LazyLock::new(|| (1 << 42) + RandomState::new().hash_one(()) % (1 << 42));

#[derive(Clone, Copy)]
pub(super) struct TreeTag(u64);

impl TreeTag {
    pub(super) fn new() -> TreeTag {
        static GIVEN: AtomicU64 = AtomicU64::new(0);
        TreeTag(*STEM * TAGS + GIVEN.fetch_add(1, Ordering::Relaxed) % TAGS)
    }

    /// Tags this process. Where a hard limit forbids it, the session still holds the process tree.
    pub(super) fn wear(self) {
        let limit = Rlimit { current: Some(self.0), ..getrlimit(Resource::Locks) };
        let _ = setrlimit(Resource::Locks, limit);
    }
}

/// A shell command that prints the number of each process with any of our tags.
pub(super) fn script_to_list_all() -> String {
    format!("grep -ls '^Max file locks  *{}' /proc/[0-9]*/limits | cut -d/ -f3", *STEM)
}

/// A process that has not yet exited.
pub(super) struct Member {
    pub(super) pid: Pid,
    /// With that of the children that it has waited for.
    pub(super) processor_time: Duration,
    resident_bytes: u64,
}

pub(super) fn list(leader: Pid, tag: TreeTag) -> Vec<Member> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
        .filter(|&pid| belongs(pid, leader, tag))
        .filter_map(member)
        .collect()
}

#[allow(unsafe_code)]
fn belongs(pid: Pid, leader: Pid, tag: TreeTag) -> bool {
    let (pid, mut limit) = (pid.as_raw_pid(), libc::rlimit { rlim_cur: 0, rlim_max: 0 });
    // SAFETY: both calls only ask, and the one pointer that is written to is valid.
    let (status, session) = unsafe {
        (libc::prlimit(pid, libc::RLIMIT_LOCKS, ptr::null(), &mut limit), libc::getsid(pid))
    };
    // In a container even root may not ask that of another user's process, but it can read it.
    let shows_tag = || {
        fs::read_to_string(format!("/proc/{pid}/limits"))
            .is_ok_and(|limits| limits.contains(&tag.0.to_string()))
    };
    limit.rlim_cur == tag.0
        || session == leader.as_raw_pid()
        || (status != 0 && geteuid().is_root() && shows_tag())
}

fn member(pid: Pid) -> Option<Member> {
    let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
    // The second field is a name in brackets, which may hold any bytes.
    let after_name = stat.rsplit(|&byte| byte == b')').next()?;
    let fields = Vec::from_iter(str::from_utf8(after_name).ok()?.split_whitespace());
    // They are numbered as in proc_pid_stat(5), where the state is the third.
    let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
    let (ticks, threads, pages) =
        ((14..=17).map(number).sum::<Option<u64>>()?, number(20)?, number(24)?);
    let processor_time =
        Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second());
    let resident_bytes = pages * rustix::param::page_size() as u64;
    // The state is that of the first thread, which others may outlive.
    let is_alive = !matches!(fields[0], "Z" | "X") || threads > 1;
    is_alive.then_some(Member { pid, processor_time, resident_bytes })
}

/// The longest that any of its threads has waited for a processor.
pub(super) fn time_queued(member: &Member) -> Duration {
    let threads = fs::read_dir(format!("/proc/{}/task", member.pid.as_raw_pid()));
    let nanoseconds = threads.into_iter().flatten().flatten().filter_map(|thread| {
        fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok()
    });
    Duration::from_nanos(nanoseconds.max().unwrap_or(0))
}

/// Forked processes share most of their pages. Sharing those out takes a walk over each page, so it
/// is done only where the plain sum is over the `limit`.
pub(super) fn memory(members: &[Member], limit: u64) -> u64 {
    let sum: u64 = members.iter().map(|member| member.resident_bytes).sum();
    let shared_out = || members.iter().map(own_share).sum::<u64>();
    match sum > limit && members.len() > 1 {
        // A page whose sharer exits in the middle of a count is counted more than once.
        true => Some(shared_out()).filter(|&bytes| bytes <= limit).unwrap_or_else(shared_out),
        false => sum,
    }
}

fn own_share(old: &Member) -> u64 {
    let read = || {
        let text =
            fs::read_to_string(format!("/proc/{}/smaps_rollup", old.pid.as_raw_pid())).ok()?;
        text.split_once("\nPss:")?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    // It has exited, or hides its pages from us.
    read().map_or_else(|| member(old.pid).map_or(0, |now| now.resident_bytes), |kib| kib << 10)
}
