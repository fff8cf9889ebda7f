//! A running program: starting it, watching its limits, and ending it.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::{Duration, Instant};

use battleship_platform::interrupted;

use crate::os::{self, Pipes, ProcessTree};
use crate::sandbox::Supervisor;
use crate::{Limits, Program, Verdict, living, runtimes};

/// The longest wait between looks at a silent program.
const TICK: Duration = Duration::from_millis(10);
/// The time between measurements of memory, in which a program can fill some tens of megabytes.
const CENSUS_INTERVAL: Duration = Duration::from_millis(40);

pub(crate) struct Process {
    child: Child,
    tree: Arc<ProcessTree>,
    supervisor: Option<Supervisor>,
    /// Whether it is a run. A conversation has no limit on processor time.
    is_run: bool,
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
        is_run: bool,
    ) -> Result<Process, Verdict> {
        if interrupted() {
            return Err(Verdict::Interrupted);
        }
        let [name, arguments @ ..] = program.argv.as_slice() else {
            return Err(Verdict::FailedToStart("the command is empty".into()));
        };
        let failed = |error: io::Error| Verdict::FailedToStart(explain(program, name, &error));
        let mut command =
            Command::new(os::locate(name, program.folder.as_deref()).map_err(failed)?);
        if !program.inherits_variables {
            command.env_clear();
        }
        command.args(arguments).envs(program.variables.clone());
        command.envs(runtimes::variables(program, limits));
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        let pipes = Pipes::attach(&mut command, limits.log_kept).map_err(failed)?;
        let mut supervisor = None;
        let spawn = |command: &mut Command| {
            let Some((sandbox, writable)) = &program.sandbox else { return command.spawn() };
            let child;
            (child, supervisor) = sandbox.spawn(command, writable)?;
            Ok(child)
        };
        let (child, tree) =
            ProcessTree::start(&mut command, limits, is_run, spawn).map_err(failed)?;
        Ok(Process {
            tree: living::register(tree),
            child,
            supervisor,
            is_run,
            ended: None,
            last_census: Instant::now(),
            nap: Duration::from_micros(50),
            limits: *limits,
            pipes,
        })
    }

    /// Moves the streams along for a moment, and says whether anything was read.
    pub(crate) fn pump(&mut self, timeout: Duration) -> bool {
        self.supervisor.iter().for_each(Supervisor::serve);
        self.pipes.write();
        if !self.pipes.are_closed() {
            return self.pipes.read(timeout.min(TICK));
        }
        self.nap = (self.nap * 3 / 2).min(TICK);
        self.pipes.read(timeout.min(self.nap))
    }

    /// Checks all limits but those on the clock and standard output, whose meaning is the caller's.
    pub(crate) fn check(&mut self) -> Result<(), Verdict> {
        if interrupted() {
            return Err(Verdict::Interrupted);
        }
        if self.pipes.log.total > self.limits.log {
            return Err(Verdict::FloodedLog);
        }
        if self.last_census.elapsed() >= CENSUS_INTERVAL {
            let usage = self.tree.usage(&self.limits);
            self.last_census = Instant::now();
            if usage.processes > self.limits.processes {
                return Err(Verdict::TooManyProcesses);
            } else if usage.memory > self.limits.memory {
                return Err(Verdict::OutOfMemory);
            } else if usage.has_flooded_file {
                return Err(Verdict::FloodedFile);
            } else if self.is_run && usage.processor_time > self.limits.time {
                return Err(Verdict::OutOfProcessorTime);
            }
        }
        Ok(())
    }

    /// Whether the first process has exited.
    pub(crate) fn has_exited(&mut self) -> bool {
        self.ended.is_some() || self.tree.has_lost_leader(&mut self.child)
    }

    /// What is left of `time` since `start`. A run is not charged for a busy machine.
    pub(crate) fn time_left(&self, start: Instant, time: Duration) -> Duration {
        match time.saturating_sub(start.elapsed()) {
            Duration::ZERO if self.is_run => {
                time.saturating_add(self.tree.time_queued()).saturating_sub(start.elapsed())
            }
            left => left,
        }
    }

    pub(crate) fn has_survivors(&self) -> bool {
        self.tree.usage(&self.limits).processes > 0
    }

    /// Kills whatever still runs, collects its last output, and says how the first process ended.
    pub(crate) fn stop(&mut self) -> Verdict {
        if let Some(ended) = &self.ended {
            return ended.clone();
        }
        living::disband(&self.tree);
        let status = self.child.wait();
        self.pipes.close();
        let ended = match status {
            _ if interrupted() => Verdict::Interrupted,
            Ok(status) => os::verdict(status),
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

fn explain(program: &Program, name: &OsStr, error: &io::Error) -> String {
    let is_there = program.folder.as_deref().unwrap_or(Path::new(".")).join(name).is_file();
    let shown = name.display();
    os::why_not_started(name, error).filter(|_| is_there).unwrap_or_else(|| match error.kind() {
        ErrorKind::NotFound => format!("`{shown}` was not found"),
        ErrorKind::PermissionDenied if program.sandbox.is_some() => {
            format!("`{shown}` is not executable, or is outside the sandbox")
        }
        ErrorKind::PermissionDenied => format!("`{shown}` is not executable"),
        _ => format!("`{shown}`: {error}"),
    })
}
