//! What to run, and within what limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Sandbox;

/// A command line, with its folder and environment. No shell reads it.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) argv: Vec<OsString>,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) variables: Vec<(OsString, OsString)>,
    pub(crate) inherits_variables: bool,
    /// With the folder that it may write in.
    pub(crate) sandbox: Option<(Sandbox, PathBuf)>,
}

impl Program {
    /// The program named by the first word, with the rest as its arguments.
    pub fn new(argv: impl IntoIterator<Item = impl Into<OsString>>) -> Program {
        let argv = argv.into_iter().map(Into::into).collect();
        Program {
            argv,
            folder: None,
            variables: Vec::new(),
            inherits_variables: true,
            sandbox: None,
        }
    }

    /// Runs it in `folder`, where relative paths then start, the program's own included.
    pub fn in_folder(mut self, folder: impl Into<PathBuf>) -> Program {
        self.folder = Some(folder.into());
        self
    }

    /// Confines it to `sandbox`, if there is one, and lets it write only under `writable`.
    pub fn within(mut self, sandbox: Option<&Sandbox>, writable: &Path) -> Program {
        self.sandbox = sandbox.map(|sandbox| (sandbox.clone(), writable.into()));
        self
    }

    /// Gives it these `variables`, in place of ours.
    pub fn only_env(mut self, variables: &[(OsString, OsString)]) -> Program {
        (self.variables, self.inherits_variables) = (variables.into(), false);
        self
    }

    /// Adds a variable to its environment.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Program {
        self.variables.push((name.into(), value.into()));
        self
    }
}

/// What a program may use. Sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Processor time for a whole run, of all its processes together. A conversation has a time on
    /// the clock for each answer instead.
    pub time: Duration,
    /// Resident memory of all its processes together, with shared pages counted once. It is
    /// sampled, so a brief peak may pass.
    pub memory: u64,
    /// Processes alive at once.
    pub processes: usize,
    /// Standard output: all of it in a run, and each line of a conversation.
    pub output: usize,
    /// Standard error: all of it in a run, and between calls of
    /// [`Conversation::renew_log`](crate::Conversation::renew_log).
    pub log: usize,
    /// How much of the end of standard error is kept.
    pub log_kept: usize,
    /// The size of any file that it writes; on Windows, of those that a run writes in its folder.
    pub file: u64,
}

impl Limits {
    /// How many times [`Limits::time`] a run may take on the clock.
    pub(crate) const CLOCK_FACTOR: u32 = 3;

    /// Time on the clock for a whole run, which stops a program that sleeps. On Linux, time spent
    /// waiting for a processor does not count.
    pub fn clock(&self) -> Duration {
        self.time.saturating_mul(Limits::CLOCK_FACTOR)
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: Duration::from_secs(10),
            memory: 1 << 30,
            processes: 256,
            output: 4 << 20,
            log: 4 << 20,
            log_kept: 16 << 10,
            file: 64 << 20,
        }
    }
}
