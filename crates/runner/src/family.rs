//! A program and everything that it starts.
//!
//! A process group holds most children, but one that calls `setsid` leaves it. So on Linux each
//! program also gets a random *mark*, kept in its limit on file locks. The kernel no longer
//! enforces that limit, every descendant inherits it, even with an empty environment, and one
//! system call reads it.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

/// A process stuck in the kernel dies only when it wakes, and is not worth waiting for.
const DYING_TIME: Duration = Duration::from_secs(2);

static LIVING: Mutex<Vec<Family>> = Mutex::new(Vec::new());

fn living() -> MutexGuard<'static, Vec<Family>> {
    LIVING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every program that is running, and all that they started. Call it before an exit that
/// runs no destructors. It takes a lock, so call it from a thread and not in a signal handler.
pub fn kill_all() {
    living().iter().for_each(Family::kill);
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Mark(u64);

impl Mark {
    pub(crate) fn new() -> Mark {
        // Far above any real limit, and below "unlimited".
        Mark(RandomState::new().hash_one(()) >> 2 | 1 << 62)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Family {
    pub(crate) leader: Pid,
    mark: Mark,
}

/// A process that has not yet exited.
pub(crate) struct Member {
    pid: Pid,
    pub(crate) resident_bytes: u64,
}

impl Family {
    pub(crate) fn register(leader: Pid, mark: Mark) -> Family {
        let family = Family { leader, mark };
        living().push(family);
        family
    }

    /// Kills everyone for the last time. Reap the leader only afterwards: until then its number,
    /// which is the group's too, cannot pass to a stranger.
    pub(crate) fn disband(self) {
        self.kill();
        living().retain(|family| *family != self);
    }

    fn kill(&self) {
        let start = Instant::now();
        // Failure means that the process has gone already.
        let _ = kill_process_group(self.leader, Signal::KILL);
        loop {
            let members = self.members();
            for member in &members {
                let _ = kill_process(member.pid, Signal::KILL);
            }
            if members.is_empty() || start.elapsed() > DYING_TIME {
                return;
            }
            thread::sleep(Duration::from_micros(500));
        }
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{fs, ptr};

    use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

    use super::{Family, Mark, Member};

    impl Mark {
        /// Marks this process. Where a hard limit forbids it, the session still holds the family.
        pub(crate) fn wear(self) {
            let limit = Rlimit { current: Some(self.0), ..getrlimit(Resource::Locks) };
            let _ = setrlimit(Resource::Locks, limit);
        }
    }

    impl Family {
        pub(crate) fn members(&self) -> Vec<Member> {
            let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
            entries
                .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
                .filter(|&pid| self.includes(pid))
                .filter_map(member)
                .collect()
        }

        #[allow(unsafe_code)]
        fn includes(&self, pid: Pid) -> bool {
            let (pid, mut limit) = (pid.as_raw_pid(), libc::rlimit64 { rlim_cur: 0, rlim_max: 0 });
            // SAFETY: both calls only ask, and the one pointer that is written to is valid.
            unsafe {
                libc::prlimit64(pid, libc::RLIMIT_LOCKS, ptr::null(), &mut limit);
                limit.rlim_cur == self.mark.0 || libc::getsid(pid) == self.leader.as_raw_pid()
            }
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
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    impl super::Mark {
        pub(crate) fn wear(self) {}
    }

    impl super::Family {
        pub(crate) fn members(&self) -> Vec<super::Member> {
            Vec::new()
        }
    }
}
