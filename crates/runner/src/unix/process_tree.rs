//! A program and everything that it starts.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Once;
use std::time::Duration;

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process,
    kill_process_group, setrlimit, setsid, waitid,
};

use super::members::{self, TreeTag};
use crate::Limits;
use crate::living::Usage;

/// Each program takes four file descriptors, so the usual limit would not last for 256 jobs.
const OPEN_FILES: u64 = 1 << 17;

pub(crate) struct ProcessTree {
    pub(super) leader: Pid,
    tag: TreeTag,
}

impl ProcessTree {
    /// Starts a program in a session of its own, away from our terminal, and with no core dumps.
    #[allow(unsafe_code)]
    pub(crate) fn start(
        command: &mut Command,
        limits: &Limits,
        is_run: bool,
        spawn: impl FnOnce(&mut Command) -> io::Result<Child>,
    ) -> io::Result<(Child, ProcessTree)> {
        static MAKE_ROOM: Once = Once::new();
        MAKE_ROOM.call_once(|| battleship_platform::files::allow_open_files(OPEN_FILES));
        let tag = TreeTag::new();
        let at_most = |bytes: u64| Rlimit { current: Some(bytes), maximum: Some(bytes) };
        // Polling its usage finds this limit passed sooner, where the system allows one.
        let seconds = Rlimit {
            current: Some(limits.time.as_secs().saturating_add(1)),
            ..getrlimit(Resource::Cpu)
        };
        let file_size = at_most(limits.file);
        let prepare = move || {
            setsid()?;
            tag.wear();
            // These fail only where a lower limit is already in force.
            let _ = setrlimit(Resource::Core, at_most(0));
            let _ = setrlimit(Resource::Fsize, file_size);
            if is_run {
                let _ = setrlimit(Resource::Cpu, seconds);
            }
            Ok(())
        };
        // SAFETY: between fork and exec the closure makes system calls only: no allocation, no lock.
        let child = spawn(unsafe { command.pre_exec(prepare) })?;
        let leader = Pid::from_child(&child);
        Ok((child, ProcessTree { leader, tag }))
    }

    /// Whether the first process has exited. It is left unreaped.
    pub(crate) fn has_lost_leader(&self, _: &mut Child) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(self.leader), options), Ok(None))
    }

    pub(crate) fn usage(&self, limits: &Limits) -> Usage {
        let members = members::list(self.leader, self.tag);
        let memory = members::memory(&members, limits.memory);
        let processor_time = members.iter().map(|member| member.processor_time).sum();
        Usage { processes: members.len(), memory, processor_time, has_flooded_file: false }
    }

    /// The longest that any of its threads has waited for a processor.
    pub(crate) fn time_queued(&self) -> Duration {
        let members = members::list(self.leader, self.tag);
        members.iter().map(members::time_queued).max().unwrap_or_default()
    }

    /// Says whether anyone may still be alive.
    pub(crate) fn kill(&self) -> bool {
        // Failure means that the process has gone already.
        let _ = kill_process_group(self.leader, Signal::KILL);
        let members = members::list(self.leader, self.tag);
        for member in &members {
            let _ = kill_process(member.pid, Signal::KILL);
        }
        !members.is_empty()
    }
}
