//! Finding a family's processes.
//!
//! A process group holds most children, but one that calls `setsid` leaves it. So each program also
//! gets a *tag*, kept in its limit on file locks. The kernel no longer enforces that limit, every
//! descendant inherits it, even with an empty environment, and one system call reads it.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, ptr};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

/// How many tags this process gives out before it starts again.
const TAGS: u64 = 1_000_000;

/// The digits that all of our tags start with: far above any real limit, and below "unlimited".
static STEM: LazyLock<u64> =
    LazyLock::new(|| (1 << 42) + RandomState::new().hash_one(()) % (1 << 42));

#[derive(Clone, Copy)]
pub(super) struct FamilyTag(u64);

impl FamilyTag {
    pub(super) fn new() -> FamilyTag {
        static GIVEN: AtomicU64 = AtomicU64::new(0);
        FamilyTag(*STEM * TAGS + GIVEN.fetch_add(1, Ordering::Relaxed) % TAGS)
    }

    /// Tags this process. Where a hard limit forbids it, the session still holds the family.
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
    resident_bytes: u64,
}

pub(super) fn list(leader: Pid, tag: FamilyTag) -> Vec<Member> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
        .filter(|&pid| belongs(pid, leader, tag))
        .filter_map(member)
        .collect()
}

#[allow(unsafe_code)]
fn belongs(pid: Pid, leader: Pid, tag: FamilyTag) -> bool {
    let (pid, mut limit) = (pid.as_raw_pid(), libc::rlimit { rlim_cur: 0, rlim_max: 0 });
    // SAFETY: both calls only ask, and the one pointer that is written to is valid.
    unsafe {
        libc::prlimit(pid, libc::RLIMIT_LOCKS, ptr::null(), &mut limit);
        limit.rlim_cur == tag.0 || libc::getsid(pid) == leader.as_raw_pid()
    }
}

fn member(pid: Pid) -> Option<Member> {
    let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
    // The second field is a name in brackets, which may hold any bytes.
    let after_name = stat.rsplit(|&byte| byte == b')').next()?;
    let mut fields = str::from_utf8(after_name).ok()?.split_whitespace();
    let (state, pages) = (fields.next()?, fields.nth(20)?.parse::<u64>().ok()?);
    let resident_bytes = pages * rustix::param::page_size() as u64;
    (!matches!(state, "Z" | "X")).then_some(Member { pid, resident_bytes })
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
