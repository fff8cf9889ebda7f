//! Every way that a program can end has a name.

/// How a program ended. It displays as what the program did: "ran out of time".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Verdict {
    /// It ended by itself, with this status.
    #[error("exited with status {0}")]
    Exited(i32),
    /// It was ended by this signal, or on Windows this exception, as after a segmentation fault.
    #[error("was ended by {}", crate::os::signal_name(*.0))]
    Signalled(i32),
    /// It could not be started, for this reason.
    #[error("could not be started: {0}")]
    FailedToStart(String),
    /// It passed its time on the clock: it hung, or was too slow to answer.
    #[error("ran out of time")]
    TimedOut,
    /// It passed [`Limits::time`](crate::Limits::time).
    #[error("ran out of processor time")]
    OutOfProcessorTime,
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
