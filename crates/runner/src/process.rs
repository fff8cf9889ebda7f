//! A running program: starting it, watching its limits, and ending it.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Once;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource, Rlimit, WaitId, WaitIdOptions, setrlimit, setsid, waitid};

use crate::family::{Family, Mark};
use crate::pipes::Pipes;
use crate::{Limits, Program, Verdict, interrupted, system};

/// The longest wait between looks at a silent program.
const TICK: Duration = Duration::from_millis(10);
/// The time between measurements of memory, in which a program can fill some tens of megabytes.
const CENSUS_INTERVAL: Duration = Duration::from_millis(40);
/// Each program takes four, so the usual limit would not last for 256 jobs.
const OPEN_FILES: u64 = 1 << 17;

pub(crate) struct Process {
    child: Child,
    family: Family,
    /// How the program's first process ended, once it is reaped.
    ended: Option<Verdict>,
    last_census: Instant,
    /// The wait for an exit once the outputs have closed. It starts short, as the exit is near.
    nap: Duration,
    pub(crate) limits: Limits,
    pub(crate) pipes: Pipes,
}

impl Process {
    pub(crate) fn start(
        program: &Program,
        limits: &Limits,
        file_limit: Option<u64>,
    ) -> Result<Process, Verdict> {
        if interrupted() {
            return Err(Verdict::Interrupted);
        }
        let [name, arguments @ ..] = program.argv.as_slice() else {
            return Err(Verdict::FailedToStart("the command is empty".into()));
        };
        static MAKE_ROOM: Once = Once::new();
        MAKE_ROOM.call_once(|| system::allow_open_files(OPEN_FILES));
        let failed = |error: io::Error| {
            Verdict::FailedToStart(match error.kind() {
                ErrorKind::NotFound => not_found(name, program.folder.as_deref()),
                ErrorKind::PermissionDenied if program.sandbox.is_some() => {
                    format!("`{}` is not executable, or is outside the sandbox", name.display())
                }
                ErrorKind::PermissionDenied => format!("`{}` is not executable", name.display()),
                _ => format!("`{}`: {error}", name.display()),
            })
        };
        let mut command = Command::new(name);
        command.args(arguments).envs(program.variables.iter().cloned());
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        let mark = Mark::new();
        confine(&mut command, mark, file_limit);
        if let Some(sandbox) = &program.sandbox {
            let confined = sandbox.confine(&mut command, program.folder.as_deref());
            confined.map_err(|cause| Verdict::FailedToStart(cause.to_string()))?;
        }
        let pipes = Pipes::attach(&mut command, limits.log_kept).map_err(failed)?;
        let child = command.spawn().map_err(failed)?;
        Ok(Process {
            family: Family::register(Pid::from_child(&child), mark),
            child,
            ended: None,
            last_census: Instant::now(),
            nap: Duration::from_micros(50),
            limits: *limits,
            pipes,
        })
    }

    /// Moves the streams along for a moment, and says whether anything was read.
    pub(crate) fn pump(&mut self, patience: Duration) -> bool {
        self.pipes.write();
        if !self.pipes.are_closed() {
            return self.pipes.read(patience.min(TICK));
        }
        self.nap = (self.nap * 3 / 2).min(TICK);
        self.pipes.read(patience.min(self.nap))
    }

    /// Checks all limits but those on time and standard output, whose meaning is the caller's.
    pub(crate) fn check(&mut self) -> Result<(), Verdict> {
        if interrupted() {
            return Err(Verdict::Interrupted);
        }
        if self.pipes.log.total > self.limits.log {
            return Err(Verdict::FloodedLog);
        }
        if self.last_census.elapsed() >= CENSUS_INTERVAL {
            let members = self.family.members();
            self.last_census = Instant::now();
            if members.len() > self.limits.processes {
                return Err(Verdict::TooManyProcesses);
            }
            if members.iter().map(|member| member.resident_bytes).sum::<u64>() > self.limits.memory
            {
                return Err(Verdict::OutOfMemory);
            }
        }
        Ok(())
    }

    /// Whether the first process has exited. It is left unreaped: see [`Family::disband`].
    pub(crate) fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        self.ended.is_some()
            || !matches!(waitid(WaitId::Pid(self.family.leader), options), Ok(None))
    }

    pub(crate) fn has_survivors(&self) -> bool {
        !self.family.members().is_empty()
    }

    /// Kills whatever still runs, collects its last output, and says how the first process ended.
    pub(crate) fn stop(&mut self) -> Verdict {
        if let Some(ended) = &self.ended {
            return ended.clone();
        }
        self.family.disband();
        let status = self.child.wait();
        // Bounded, in case a process that escaped is still writing. A pipe holds at most 16 reads.
        for _ in 0..20 {
            if !self.pipes.read(Duration::ZERO) {
                break;
            }
        }
        let ended = match status {
            _ if interrupted() => Verdict::Interrupted,
            Ok(status) => status.into(),
            // Whoever started us ignores `SIGCHLD`, so the system has thrown the status away.
            Err(_) => Verdict::Exited(0),
        };
        self.ended.insert(ended).clone()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The system says "not found" of two programs that the user can plainly see.
fn not_found(name: &OsStr, folder: Option<&Path>) -> String {
    let is_there = folder.unwrap_or(Path::new(".")).join(name).is_file();
    let shown = name.display();
    match (is_there, name.as_encoded_bytes().contains(&b'/')) {
        (false, _) => format!("`{shown}` was not found"),
        (true, false) => {
            format!("`{shown}` was not found as a command: put its interpreter or ./ before it")
        }
        (true, true) => format!(
            "the interpreter of `{shown}` was not found: check its #! line, which must not end in CRLF"
        ),
    }
}

/// Gives the program a session of its own, away from our terminal, with its mark and no core dumps.
#[allow(unsafe_code)]
fn confine(command: &mut Command, mark: Mark, file_limit: Option<u64>) {
    let at_most = |bytes: u64| Rlimit { current: Some(bytes), maximum: Some(bytes) };
    let prepare = move || {
        setsid()?;
        mark.wear();
        // These fail only where a lower limit is already in force.
        let _ = setrlimit(Resource::Core, at_most(0));
        let _ = file_limit.map(|bytes| setrlimit(Resource::Fsize, at_most(bytes)));
        Ok(())
    };
    // SAFETY: between fork and exec the closure makes system calls only: no allocation, no lock.
    unsafe { command.pre_exec(prepare) };
}
