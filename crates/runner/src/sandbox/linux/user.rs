//! Running programs as another user, which only the superuser can.

use std::ffi::OsStr;
use std::io;
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use walkdir::WalkDir;

use crate::sandbox::{FileView, SandboxError};

#[derive(Clone, Copy, Debug)]
pub(super) struct User {
    id: u32,
    group: u32,
}

impl User {
    pub(super) fn named(name: &str) -> Result<User, SandboxError> {
        let number = |option: &str| {
            let answer = Command::new("id").args([option, "--", name]).output().ok()?;
            str::from_utf8(&answer.stdout).ok()?.trim().parse().ok()
        };
        match number("-u").zip(number("-g")) {
            _ if !rustix::process::geteuid().is_root() => {
                Err(SandboxError("only root can run programs as another user".into()))
            }
            None => Err(SandboxError(format!("there is no user called `{name}`"))),
            Some((0, _)) => Err(SandboxError(format!("`{name}` has every right: try `nobody`"))),
            Some((id, group)) => Ok(User { id, group }),
        }
    }

    pub(super) fn run(self, command: &mut Command) {
        command.uid(self.id).gid(self.group);
    }

    /// Makes `folder` and all in it theirs.
    pub(super) fn give(self, folder: &Path) -> io::Result<()> {
        let mut entries = WalkDir::new(folder).contents_first(true).into_iter();
        entries.try_for_each(|entry| lchown(entry?.path(), Some(self.id), Some(self.group)))
    }

    /// Fails if the user can reach anything that `view` hides. They must use the temporary folder.
    pub(super) fn check_is_kept_from(self, view: &FileView) -> Result<(), SandboxError> {
        const FIRST_OPEN: &str = r#"for path; do
            if [ -r "$path" ] || [ -w "$path" ] || [ -x "$path" ]; then printf %s "$path"; break; fi
        done"#;
        let temporary = std::env::temp_dir().canonicalize().unwrap_or_default();
        let paths = view.unreadable().filter(|path| *path != temporary).map(Path::as_os_str);
        let mut shell = Command::new("/bin/sh");
        self.run(shell.args(["-c", FIRST_OPEN, "sh"].map(OsStr::new).into_iter().chain(paths)));
        match shell.current_dir("/").output().map(|answer| answer.stdout) {
            Ok(open) if open.is_empty() => Ok(()),
            Ok(open) => Err(SandboxError(format!(
                "this kernel has no Landlock, and that user can reach {}: close it with `chmod 700`",
                String::from_utf8_lossy(&open)
            ))),
            Err(cause) => Err(SandboxError(format!("cannot act as that user: {cause}"))),
        }
    }
}
