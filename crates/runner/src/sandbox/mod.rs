//! Keeping a program from all files but the system's and its own, and from the network.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod kernel;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};

const SYSTEM: [&str; 13] = [
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr",
    "/etc",
    "/opt",
    "/nix/store",
    "/snap",
    "/proc",
    "/sys",
    "/dev/urandom",
];
/// What an interpreter or its version manager keeps beside the folder of its programs.
const BESIDE_PROGRAMS: [&str; 10] = [
    "bin",
    "conf",
    "lib",
    "lib64",
    "libexec",
    "plugins",
    "pyenv.d",
    "pyvenv.cfg",
    "version",
    "versions",
];

/// Why there can be no sandbox here.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SandboxError(String);

/// What a program may read. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Sandbox {
    readable: Arc<Vec<PathBuf>>,
    secrets: Arc<Vec<PathBuf>>,
}

impl Sandbox {
    /// One that shows the system's files and the programs on `PATH`, but for any `secrets` among
    /// them. It fails where the kernel cannot enforce that.
    pub fn new(secrets: &[PathBuf]) -> Result<Sandbox, SandboxError> {
        kernel::check()?;
        let mut secrets =
            Vec::from_iter(secrets.iter().filter_map(|path| path.canonicalize().ok()));
        secrets.retain(|secret| !SYSTEM.iter().any(|system| Path::new(system).starts_with(secret)));
        let mut sandbox = Sandbox { readable: Arc::default(), secrets: Arc::new(secrets) };
        SYSTEM.iter().for_each(|path| sandbox.show(path.as_ref()));
        let programs = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&programs)
            .filter(|folder| folder.is_absolute())
            .for_each(|folder| sandbox.show_installation(&folder));
        Ok(sandbox)
    }

    /// Lets a program read and run `path` and all under it, but for the secrets there.
    pub fn show(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        if self.secrets.contains(&path) || self.readable.iter().any(|shown| path.starts_with(shown))
        {
            return;
        }
        if !self.secrets.iter().any(|secret| secret.starts_with(&path)) {
            return Arc::make_mut(&mut self.readable).push(path);
        }
        // The kernel takes only what is allowed, so a secret is left out by allowing all around it.
        let entries = fs::read_dir(&path).into_iter().flatten().flatten();
        entries
            .filter(|entry| !entry.path().is_symlink())
            .for_each(|entry| self.show(&entry.path()));
    }

    /// Lets a program read `path`, though it is a secret from others.
    pub fn show_own(&mut self, path: &Path) {
        Arc::make_mut(&mut self.readable).push(path.into());
    }

    /// Lets a program run `program`, with the libraries that are installed beside it.
    pub fn show_program(&mut self, program: &Path) {
        self.show(program);
        for program in [Some(program.into()), program.canonicalize().ok()].into_iter().flatten() {
            let folder: &Path = program.parent().unwrap_or(&program);
            if folder.ends_with("bin") {
                self.show_installation(folder);
            }
        }
    }

    fn show_installation(&mut self, programs: &Path) {
        self.show(programs);
        if programs.ends_with("bin") || programs.ends_with("shims") {
            BESIDE_PROGRAMS.iter().for_each(|name| self.show(&programs.with_file_name(name)));
        }
    }

    pub(crate) fn confine(
        &self,
        command: &mut Command,
        writable: Option<&Path>,
    ) -> Result<(), SandboxError> {
        kernel::confine(command, &self.readable, writable)
    }
}
