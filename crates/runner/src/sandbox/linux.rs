//! Landlock guards the files. It has no rule for most sockets, so seccomp refuses to make any.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::SandboxError;

/// The first that can stop a file from being emptied, in Linux 6.2.
const FILES: ABI = ABI::V3;
/// `io_uring` can make a socket without `socket`.
const NETWORK_CALLS: [libc::c_long; 2] = [libc::SYS_socket, libc::SYS_io_uring_setup];
/// x86-64 has each call again under this bit, for programs with 32-bit pointers.
const X32: i64 = 0x4000_0000;

pub(super) fn check() -> Result<(), SandboxError> {
    ruleset().map_err(|_| {
        SandboxError("a sandbox needs Landlock to be on, in Linux 6.2 or later".into())
    })?;
    let filter = filter()?;
    // A filter binds only the thread that takes it.
    let tried = std::thread::spawn(move || seccompiler::apply_filter(&filter).is_ok()).join();
    tried
        .unwrap_or(false)
        .then_some(())
        .ok_or(SandboxError("a sandbox needs seccomp to be on".into()))
}

fn ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(FILES))?
        // From Linux 6.12, a program cannot signal the marker or another student's program either.
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::Signal)?
        .create()
}

fn filter() -> Result<BpfProgram, SandboxError> {
    let calls = NETWORK_CALLS
        .into_iter()
        .flat_map(|call| [call, call | X32])
        .map(|call| (call, Vec::new()));
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    (std::env::consts::ARCH.try_into())
        .and_then(|arch| {
            SeccompFilter::new(calls.collect(), SeccompAction::Allow, refusal, arch)?.try_into()
        })
        .map_err(|cause| {
            SandboxError(format!("a sandbox cannot shut off the network here: {cause}"))
        })
}

#[allow(unsafe_code)]
pub(super) fn confine(
    command: &mut Command,
    readable: &[PathBuf],
    writable: Option<&Path>,
) -> Result<(), SandboxError> {
    let writable = writable.into_iter().chain(["/dev/null", "/dev/zero"].map(Path::new));
    let rules = ruleset()
        .and_then(|it| it.add_rules(path_beneath_rules(readable, AccessFs::from_read(FILES))))
        .and_then(|it| {
            it.add_rules(path_beneath_rules(
                writable,
                AccessFs::from_all(FILES) & !(AccessFs::MakeChar | AccessFs::MakeBlock),
            ))
        })
        .map_err(|cause| SandboxError(format!("the sandbox cannot be made: {cause}")))?;
    let rules =
        Option::<OwnedFd>::from(rules).ok_or(SandboxError("the sandbox cannot be made".into()))?;
    let filter = filter()?;
    let enter = move || {
        // This also gives up gaining privileges, which Landlock asks for.
        seccompiler::apply_filter(&filter).map_err(|_| io::Error::last_os_error())?;
        // SAFETY: the call takes a descriptor that is open, and no pointer.
        let status =
            unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) };
        if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    };
    // SAFETY: between fork and exec the closure makes system calls only: no allocation, no lock.
    unsafe { command.pre_exec(enter) };
    Ok(())
}
