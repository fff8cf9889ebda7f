//! A program and everything that it starts.

use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, io};

use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::job::{self, Job};
use crate::Limits;
use crate::living::Usage;

/// How many of the files in a program's folder are watched.
const MOST_FILES: usize = 100;
/// Runtimes and numerical libraries claim much memory that they never touch.
const UNTOUCHED: u64 = 4 << 30;

pub(crate) struct ProcessTree {
    job: Job,
    /// Windows has no limit on a file's size, so the files in this folder are watched.
    file_limit: Option<(PathBuf, u64)>,
}

impl ProcessTree {
    /// Starts a program in a job, and out of the reach of our Ctrl-C.
    pub(crate) fn start(
        command: &mut Command,
        limits: &Limits,
        is_run: bool,
        spawn: impl FnOnce(&mut Command) -> io::Result<Child>,
    ) -> io::Result<(Child, ProcessTree)> {
        // With room to spare, so that polling sees a limit passed first and can name the fault.
        let job = Job::new(
            2 * limits.processes,
            limits.memory.saturating_mul(4).saturating_add(UNTOUCHED),
        )?;
        // It must not run, and start others, before it is in the job.
        let mut child = spawn(command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP))?;
        job.add(&child).and_then(|()| job::resume(&child)).inspect_err(|_| drop(child.kill()))?;
        let file_limit =
            command.get_current_dir().map(PathBuf::from).zip(is_run.then_some(limits.file));
        Ok((child, ProcessTree { job, file_limit }))
    }

    /// Whether the first process has exited.
    pub(crate) fn has_lost_leader(&self, leader: &mut Child) -> bool {
        !matches!(leader.try_wait(), Ok(None))
    }

    pub(crate) fn usage(&self, _: &Limits) -> Usage {
        let members = self.job.members();
        let has_flooded_file = self.file_limit.as_ref().is_some_and(|(folder, limit)| {
            let mut files = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_FILES);
            // A folder's own list is out of date while a file is open.
            files.any(|file| fs::symlink_metadata(file.path()).is_ok_and(|it| it.len() > *limit))
        });
        let memory = members.iter().filter_map(|&id| job::memory(id)).sum();
        let processor_time = self.job.processor_time();
        Usage { processes: members.len(), memory, processor_time, has_flooded_file }
    }

    /// Windows does not report how long a thread has waited for a processor.
    pub(crate) fn time_queued(&self) -> Duration {
        Duration::ZERO
    }

    /// Says whether anyone may still be alive.
    pub(crate) fn kill(&self) -> bool {
        self.job.terminate();
        !self.job.members().is_empty()
    }
}
