//! The back end for Linux, macOS and the BSDs.

#[cfg_attr(target_os = "linux", path = "members/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "members/elsewhere.rs")]
mod members;
mod pipes;
mod process_tree;
mod watchdog;

use std::ffi::OsStr;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

pub(crate) use pipes::Pipes;
pub(crate) use process_tree::ProcessTree;
use signal_hook::consts::{SIGXCPU, SIGXFSZ};
pub(crate) use watchdog::kill_when_we_die;

use crate::Verdict;

/// What to start for a command's first word. The system looks it up itself.
pub(crate) fn locate(name: &OsStr, _: Option<&Path>) -> io::Result<PathBuf> {
    Ok(name.into())
}

/// What may be Python, the likeliest first.
pub(crate) fn pythons() -> Vec<PathBuf> {
    vec!["python3".into(), "python".into()]
}

pub(crate) fn verdict(status: ExitStatus) -> Verdict {
    match status.signal() {
        Some(SIGXCPU) => Verdict::OutOfProcessorTime,
        Some(SIGXFSZ) => Verdict::FloodedFile,
        Some(signal) => Verdict::Signalled(signal),
        None => Verdict::Exited(status.code().unwrap_or(-1)),
    }
}

pub(crate) fn signal_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal).map_or(format!("signal {signal}"), String::from)
}

/// Why a file that is there was not started, if the system's own words would mislead.
pub(crate) fn why_not_started(name: &OsStr, error: &io::Error) -> Option<String> {
    let shown = name.display();
    (error.kind() == io::ErrorKind::NotFound).then(|| match name.as_encoded_bytes().contains(&b'/') {
        false => format!("`{shown}` was not found as a command: put its interpreter or ./ before it"),
        true => format!(
            "the interpreter of `{shown}` was not found: check its #! line, which must not end in CRLF"
        ),
    })
}
