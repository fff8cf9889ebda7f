//! Landlock guards the files, and seccomp all that Landlock does not see. On a kernel with no
//! Landlock, the superuser can have a user with no rights take its place.

mod chmod;
mod files;
mod seccomp;
mod user;

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Arc;

pub(crate) use chmod::Supervisor;
use files::FileRules;
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};
use seccomp::Filters;
use user::User;

use super::{FileView, SandboxError};

/// What a program is confined to. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Sandbox {
    /// At least one of these two is there.
    files: Option<Arc<FileRules>>,
    user: Option<User>,
    filters: Arc<Filters>,
}

impl Sandbox {
    /// One in which programs see only `view`, and run as `user` if one is named. It fails where
    /// neither the kernel nor that user's lack of rights enforces what `view` hides.
    pub fn new(view: &FileView, user: Option<&str>) -> Result<Sandbox, SandboxError> {
        let user = user.map(User::named).transpose()?;
        let files = match (FileRules::new(view), user) {
            (Ok(rules), _) => Some(Arc::new(rules)),
            (Err(_), Some(user)) => user.check_is_kept_from(view).map(|()| None)?,
            (Err(error), None) => return Err(error),
        };
        let filters = Filters::new(files.is_some() && files::confines_signals())?;
        Ok(Sandbox { files, user, filters: Arc::new(filters) })
    }

    /// Whether programs that run at the same time are kept from each other too. One user's are not.
    pub fn separates_programs(&self) -> bool {
        self.files.is_some()
    }

    /// Starts a program that can write only under `writable`.
    #[allow(unsafe_code)]
    pub(crate) fn spawn(
        &self,
        command: &mut Command,
        writable: &Path,
    ) -> io::Result<(Child, Option<Supervisor>)> {
        if let Some(user) = self.user {
            user.give(writable)?;
            user.run(command);
        }
        let ruleset = self.files.as_ref().map(|files| files.ruleset(writable)).transpose()?;
        let filters = self.filters.clone();
        let enter = move || {
            drop_capabilities()?;
            ruleset.as_ref().map(files::enter).transpose()?;
            filters.refuse()
        };
        // SAFETY: between fork and exec the closure makes system calls only: no allocation, no lock.
        unsafe { command.pre_exec(enter) };
        // A filter binds the thread that takes it, and that thread's children. Taking this one in a
        // thread of ours leaves its listener in our hands.
        let spawn = || {
            let listener = self.filters.intercept()?;
            let supervisor = listener.map(|it| Supervisor::new(it, writable)).transpose()?;
            Ok((command.spawn()?, supervisor))
        };
        std::thread::scope(|scope| {
            let spawner = std::thread::Builder::new().spawn_scoped(scope, spawn)?;
            spawner.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

/// The superuser keeps only the right to pass files' modes, which Landlock overrules. Without it, a
/// language that is installed in another user's home could not start.
fn drop_capabilities() -> io::Result<()> {
    let kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    let sets =
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(set_capabilities(None, sets)?)
}
