//! A program and everything that it starts.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Once;

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group,
    setrlimit, setsid, waitid,
};

use super::members::{self, FamilyTag};
use crate::Limits;
use crate::living::Census;

/// Each program takes four, so the usual limit would not last for 256 jobs.
const OPEN_FILES: u64 = 1 << 17;

pub(crate) struct Family {
    pub(super) leader: Pid,
    tag: FamilyTag,
}

impl Family {
    /// Starts a program in a session of its own, away from our terminal, and with no core dumps.
    #[allow(unsafe_code)]
    pub(crate) fn start(
        command: &mut Command,
        _: &Limits,
        file_limit: Option<u64>,
    ) -> io::Result<(Child, Family)> {
        static MAKE_ROOM: Once = Once::new();
        MAKE_ROOM.call_once(|| battleship_platform::files::allow_open_files(OPEN_FILES));
        let tag = FamilyTag::new();
        let at_most = |bytes: u64| Rlimit { current: Some(bytes), maximum: Some(bytes) };
        let prepare = move || {
            setsid()?;
            tag.wear();
            // These fail only where a lower limit is already in force.
            let _ = setrlimit(Resource::Core, at_most(0));
            let _ = file_limit.map(|bytes| setrlimit(Resource::Fsize, at_most(bytes)));
            Ok(())
        };
        // SAFETY: between fork and exec the closure makes system calls only: no allocation, no lock.
        let child = unsafe { command.pre_exec(prepare) }.spawn()?;
        let leader = Pid::from_child(&child);
        Ok((child, Family { leader, tag }))
    }

    /// Whether the first process has exited. It is left unreaped.
    pub(crate) fn has_lost_leader(&self, _: &mut Child) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(self.leader), options), Ok(None))
    }

    pub(crate) fn census(&self, limits: &Limits) -> Census {
        let members = members::list(self.leader, self.tag);
        let memory = members::memory(&members, limits.memory);
        Census { processes: members.len(), memory, has_flooded_file: false }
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
