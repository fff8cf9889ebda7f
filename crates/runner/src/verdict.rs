//! Every way that a program can end has a name.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use signal_hook::consts::SIGXFSZ;
use signal_hook::low_level::signal_name;

/// How a program ended. It displays as what the program did: "ran out of time".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Verdict {
    /// It ended by itself, with this status.
    #[error("exited with status {0}")]
    Exited(i32),
    /// It was ended by this signal, as after a segmentation fault.
    #[error("was ended by {}", signal_name(*.0).map_or(format!("signal {}", .0), String::from))]
    Signalled(i32),
    /// It could not be started, for this reason.
    #[error("could not be started: {0}")]
    FailedToStart(String),
    /// It hung, or was too slow.
    #[error("ran out of time")]
    TimedOut,
    /// It passed [`Limits::output`](crate::Limits::output).
    #[error("flooded standard output")]
    FloodedOutput,
    /// It passed [`Limits::log`](crate::Limits::log).
    #[error("flooded standard error")]
    FloodedLog,
    /// It was ended for passing [`Limits::file`](crate::Limits::file). A program that ignores the
    /// signal, as Python does, sees its write fail instead.
    #[error("wrote too large a file")]
    FloodedFile,
    /// It passed [`Limits::memory`](crate::Limits::memory).
    #[error("used too much memory")]
    OutOfMemory,
    /// It passed [`Limits::processes`](crate::Limits::processes).
    #[error("started too many processes")]
    TooManyProcesses,
    /// It exited with status 0 and had read none of its input. Its output is whole.
    #[error("never read its input")]
    IgnoredInput,
    /// It exited with status 0 while processes that it had started ran on. Its output is whole.
    #[error("left processes running")]
    LeftChildren,
    /// The user interrupted us, which says nothing about the program.
    #[error("was interrupted")]
    Interrupted,
}

impl From<ExitStatus> for Verdict {
    fn from(status: ExitStatus) -> Verdict {
        match status.signal() {
            Some(SIGXFSZ) => Verdict::FloodedFile,
            Some(signal) => Verdict::Signalled(signal),
            None => Verdict::Exited(status.code().unwrap_or(-1)),
        }
    }
}
