//! Landlock, the kernel's control of a process's access to files.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
};
use walkdir::WalkDir;

use crate::sandbox::view::Right;
use crate::sandbox::{FileView, SandboxError};

/// The first that can stop a file from being emptied, in Linux 6.2.
const VERSION: ABI = ABI::V3;
const WRITABLE_DEVICES: [&str; 2] = ["/dev/null", "/dev/zero"];

#[derive(Debug)]
pub(super) struct FileRules(Vec<(PathBuf, BitFlags<AccessFs>)>);

fn empty_ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(VERSION))?
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::Signal)?
        .create()
}

/// Whether Landlock keeps a program's signals to its own processes, as it does from Linux 6.12.
pub(super) fn confines_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}

impl FileRules {
    pub(super) fn new(view: &FileView) -> Result<FileRules, SandboxError> {
        empty_ruleset().map_err(|_| {
            SandboxError("a sandbox needs Landlock to be on, in Linux 6.2 or later".into())
        })?;
        let mut view = view.clone();
        superusers_secrets().for_each(|path| view.hide(&path));
        let rules = view.rules().into_iter().map(|(path, right)| match right {
            Right::Read if path.is_dir() => (path, AccessFs::from_read(VERSION)),
            Right::Read => (path, AccessFs::ReadFile | AccessFs::Execute),
            Right::List => (path, AccessFs::ReadDir.into()),
        });
        let devices = WRITABLE_DEVICES.map(|path| (path.into(), AccessFs::from_file(VERSION)));
        Ok(FileRules(rules.chain(devices).collect()))
    }

    /// The rules for one program, which may do anything under `writable` but make a device.
    pub(super) fn ruleset(&self, writable: &Path) -> io::Result<OwnedFd> {
        let all = AccessFs::from_all(VERSION) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        let rules = self.0.iter().map(|(path, access)| (&**path, *access)).chain([(writable, all)]);
        // What has gone since needs no rule.
        let rules = rules
            .filter_map(|(path, access)| Some(PathBeneath::new(PathFd::new(path).ok()?, access)));
        let ruleset = empty_ruleset().and_then(|it| it.add_rules(rules.map(Ok::<_, RulesetError>)));
        Option::from(ruleset.map_err(io::Error::other)?).ok_or(io::ErrorKind::Unsupported.into())
    }
}

/// The settings that only their owner may read, such as passwords and keys, if we are that owner.
fn superusers_secrets() -> impl Iterator<Item = PathBuf> {
    let settings = rustix::process::geteuid().is_root().then(|| WalkDir::new("/etc").max_depth(2));
    let entries = settings.into_iter().flatten().flatten().filter(|it| !it.path_is_symlink());
    entries
        .filter(|entry| entry.metadata().is_ok_and(|it| it.mode() & libc::S_IROTH == 0))
        .map(walkdir::DirEntry::into_path)
}

/// Puts this process under `ruleset`. It must have given up gaining privileges.
#[allow(unsafe_code)]
pub(super) fn enter(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: the call takes a descriptor that is open, and no pointer.
    let status = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
