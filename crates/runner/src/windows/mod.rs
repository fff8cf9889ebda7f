//! The back end for Windows 10 and later.

mod job;
mod pipes;
mod process_tree;

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::process::ExitStatus;
use std::sync::Arc;

pub(crate) use pipes::Pipes;
pub(crate) use process_tree::ProcessTree;
use windows_sys::Win32::Foundation::{
    ERROR_BAD_EXE_FORMAT, STATUS_ACCESS_VIOLATION, STATUS_DLL_NOT_FOUND,
    STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_STACK_BUFFER_OVERRUN, STATUS_STACK_OVERFLOW,
};

use crate::{Verdict, find_python};

/// What to start for a command's first word: a program on `PATH`, or else in its own `folder`, with
/// or without its extension. `python` and `python3` are whichever Python there is.
pub(crate) fn locate(name: &OsStr, folder: Option<&Path>) -> io::Result<PathBuf> {
    let here = path::absolute(folder.unwrap_or(Path::new(".")).join(name))?;
    let is_bare = Path::new(name).file_name() == Some(name);

    let is_python = |python: &&str| {
        name.eq_ignore_ascii_case(python) || name.eq_ignore_ascii_case(format!("{python}.exe"))
    };
    let found = match is_bare {
        true if ["python", "python3"].iter().any(is_python) => find_python().map(PathBuf::from),
        true => which::which_global(name).or_else(|_| which::which(&here)).ok(),
        false => which::which(&here).ok(),
    };
    found.ok_or(ErrorKind::NotFound.into())
}

/// What may be Python, the likeliest first.
pub(crate) fn pythons() -> Vec<PathBuf> {
    let named = ["python", "py", "python3"].into_iter().flat_map(which::which_all_global);
    let mut pythons = Vec::from_iter(named.flatten());
    pythons.sort_by_key(|path| is_from_store(path));
    pythons
}

/// What lies there is the Store's Python, or more often a stub that only offers to install it.
fn is_from_store(program: &Path) -> bool {
    program
        .parent()
        .and_then(Path::file_name)
        .is_some_and(|it| it.eq_ignore_ascii_case("WindowsApps"))
}

/// A job ends its processes when its last handle is closed, so there is nothing to arrange.
pub(crate) fn kill_when_we_die(_: &[Arc<ProcessTree>]) {}

/// A program that the system ends has the exception's code for its status.
pub(crate) fn verdict(status: ExitStatus) -> Verdict {
    match status.code().unwrap_or(-1) {
        code if code.cast_unsigned() >> 28 == 0xC => Verdict::Signalled(code),
        code => Verdict::Exited(code),
    }
}

pub(crate) fn signal_name(code: i32) -> String {
    let name = match code {
        STATUS_ACCESS_VIOLATION => "an access violation",
        STATUS_STACK_OVERFLOW => "a stack overflow",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        STATUS_STACK_BUFFER_OVERRUN => "an abort",
        STATUS_DLL_NOT_FOUND => "a missing DLL",
        _ => "an exception",
    };
    format!("{name} ({code:#X})")
}

/// Why a file that is there was not started, if the system's own words would mislead.
pub(crate) fn why_not_started(name: &OsStr, error: &io::Error) -> Option<String> {
    let is_no_program = error.kind() == ErrorKind::NotFound
        || error.raw_os_error() == Some(ERROR_BAD_EXE_FORMAT.cast_signed());
    is_no_program
        .then(|| format!("`{}` is not executable: put its interpreter before it", name.display()))
}
