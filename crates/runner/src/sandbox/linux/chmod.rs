//! Answering the calls that seccomp intercepts (its "user notification").
//!
//! Each seems to succeed. Only `chmod` within the program's own folder is carried out, since a
//! linker needs that to make what it has built executable.

#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{io, mem};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};

use super::seccomp::FCHMODAT2;

/// How many calls are answered at a time, so that the program's limits are still checked.
const CALLS_AT_ONCE: usize = 64;
/// How long the next call is awaited, since they come in runs.
const NEXT_CALL: Timespec = Timespec { tv_sec: 0, tv_nsec: 1_000_000 };

pub(crate) struct Supervisor {
    listener: OwnedFd,
    folder: PathBuf,
}

impl Supervisor {
    pub(super) fn new(listener: OwnedFd, folder: &Path) -> io::Result<Supervisor> {
        Ok(Supervisor { listener, folder: folder.canonicalize()? })
    }

    /// Answers the calls that are waiting.
    pub(crate) fn serve(&self) {
        let mut wait = Timespec::default();
        for _ in 0..CALLS_AT_ONCE {
            let Some(call) = self.receive(&wait) else { return };
            let _ = self.change_mode(&call);
            let answer = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
            // SAFETY: the listener is open, and `answer` is of the type that the request reads.
            unsafe {
                libc::ioctl(
                    self.listener.as_raw_fd(),
                    libc::SECCOMP_IOCTL_NOTIF_SEND,
                    &raw const answer,
                )
            };
            wait = NEXT_CALL;
        }
    }

    fn receive(&self, wait: &Timespec) -> Option<libc::seccomp_notif> {
        let mut listener = [PollFd::new(&self.listener, PollFlags::IN)];
        poll(&mut listener, Some(wait))
            .ok()
            .filter(|_| listener[0].revents().contains(PollFlags::IN))?;
        // SAFETY: `call` is plain data, which the request needs zeroed and then fills in.
        unsafe {
            let mut call: libc::seccomp_notif = mem::zeroed();
            let request = libc::SECCOMP_IOCTL_NOTIF_RECV;
            (libc::ioctl(self.listener.as_raw_fd(), request, &raw mut call) == 0).then_some(call)
        }
    }

    fn change_mode(&self, call: &libc::seccomp_notif) -> io::Result<()> {
        let [first, second, third, ..] = call.data.args;
        let (descriptor, name, mode) = match libc::c_long::from(call.data.nr) {
            libc::SYS_fchmod => (first as i32, None, second),
            libc::SYS_fchmodat | FCHMODAT2 => (first as i32, Some(second), third),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => (libc::AT_FDCWD, Some(first), second),
            _ => return Ok(()),
        };
        let caller = Path::new("/proc").join(call.pid.to_string());
        let mut path = match descriptor {
            libc::AT_FDCWD => caller.join("cwd"),
            _ => caller.join(format!("fd/{descriptor}")),
        };
        if let Some(address) = name {
            let mut bytes = [0; libc::PATH_MAX as usize];
            File::open(caller.join("mem"))?.read_at(&mut bytes, address)?;
            let name = CStr::from_bytes_until_nul(&bytes).map_err(io::Error::other)?;
            path.push(OsStr::from_bytes(name.to_bytes()));
        }
        // The file is checked and changed through one descriptor, so no link can be swapped in.
        let file = rustix::fs::open(&path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        let opened = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
        if fs::read_link(&opened)?.starts_with(&self.folder) {
            // A folder must stay open to us, or it could not be removed.
            let least = if opened.is_dir() { 0o700 } else { 0 };
            fs::set_permissions(&opened, Permissions::from_mode(mode as u32 & 0o777 | least))?;
        }
        Ok(())
    }
}
