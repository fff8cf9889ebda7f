//! What tests do in another way on each system.

use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

pub fn python() -> &'static str {
    battleship_runner::find_python().expect("Python 3 is installed").to_str().unwrap()
}

/// Waits a long time for `is_so`.
#[track_caller]
pub fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(120), "it did not happen");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[allow(unused_imports, reason = "each test binary uses its own part")]
pub use os::*;

#[cfg(unix)]
mod os {
    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// A line for the user's shell.
    pub fn shell(line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]);
        shell
    }

    /// The binary, to be started so that [`press_ctrl_c`] can reach it.
    pub fn interruptible() -> Command {
        Command::new(crate::common::BINARY)
    }

    pub fn press_ctrl_c(child: &Child) {
        kill_process(Pid::from_child(child), Signal::INT).unwrap();
    }

    /// Whether all have ended of the processes that the file `pids` lists, and that hold it open.
    pub fn are_gone(pids: &Path) -> bool {
        let pids = std::fs::read_to_string(pids).unwrap();
        assert!(pids.lines().count() >= 2);
        // One that has died but is not yet reaped has no command line.
        pids.lines()
            .all(|pid| std::fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty())
    }
}

#[cfg(windows)]
mod os {
    use std::os::windows::process::CommandExt;

    use super::*;

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    pub fn shell(line: &str) -> Command {
        let mut shell = Command::new("cmd");
        shell.raw_arg(format!("/s /c \"{line}\""));
        shell
    }

    /// It has a console to itself.
    pub fn interruptible() -> Command {
        let mut command = Command::new(crate::common::BINARY);
        command.creation_flags(CREATE_NO_WINDOW);
        command
    }

    pub fn press_ctrl_c(child: &Child) {
        let script = format!(
            "from ctypes import windll; k = windll.kernel32; k.FreeConsole(); \
             assert k.AttachConsole({}); print('attached', flush=True); k.GenerateConsoleCtrlEvent(0, 0)",
            child.id()
        );
        // The key reaches this helper too, so its status says nothing.
        let helper = Command::new(python()).args(["-c", &script]).output().unwrap();
        assert!(helper.stdout.starts_with(b"attached"), "{helper:?}");
    }

    /// A file that Python has open cannot be renamed.
    pub fn are_gone(pids: &Path) -> bool {
        assert!(std::fs::read_to_string(pids).unwrap().lines().count() >= 2);
        let moved = pids.with_extension("moved");
        std::fs::rename(pids, &moved).and_then(|()| std::fs::rename(moved, pids)).is_ok()
    }
}
