//! Which files a sandboxed program may read.

#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

const SYSTEM: [&str; 14] = [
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
    "/dev/random",
    "/dev/urandom",
];
/// Where languages and their packages are installed for one user.
const IN_HOME: [&str; 6] = [
    ".asdf/installs",
    ".local/lib",
    ".local/share/mise/installs",
    ".local/share/uv/python",
    ".rustup",
    ".volta/tools",
];
/// What a language or its version manager keeps beside the folder of its programs.
const BESIDE_PROGRAMS: [&str; 11] = [
    "bin",
    "conf",
    "include",
    "lib",
    "lib64",
    "libexec",
    "plugins",
    "pyenv.d",
    "pyvenv.cfg",
    "version",
    "versions",
];

/// The system's files and the programs on `PATH`, with whatever is shown or hidden besides.
#[derive(Clone, Debug, Default)]
pub struct FileView {
    /// What any program gets. The user's own folders are left out where they lie within it.
    usual: BTreeSet<PathBuf>,
    /// What this one has been granted.
    granted: BTreeSet<PathBuf>,
    listed: BTreeSet<PathBuf>,
    secrets: BTreeSet<PathBuf>,
    withheld: BTreeSet<PathBuf>,
    installations: BTreeSet<PathBuf>,
}

/// What a program may do with a path and all under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Right {
    Read,
    /// See the names in folders.
    List,
}

fn real(path: impl AsRef<Path>) -> Option<PathBuf> {
    path.as_ref().canonicalize().ok()
}

/// Whether one of `paths` is `folder` or lies under it. Those come first after it, in order.
fn holds_any(folder: &Path, paths: &BTreeSet<PathBuf>) -> bool {
    paths.range(folder.to_owned()..).next().is_some_and(|path| path.starts_with(folder))
}

impl FileView {
    /// The view in which the usual languages run.
    pub fn of_system() -> FileView {
        let mut view = FileView::default();
        view.usual.extend(SYSTEM.iter().filter_map(real));
        let home = env::home_dir();
        view.usual.extend(IN_HOME.iter().filter_map(|path| real(home.as_ref()?.join(path))));
        let path = env::var_os("PATH").unwrap_or_default();
        for folder in env::split_paths(&path).filter(|folder| folder.is_absolute()) {
            let installation = view.installation(&folder);
            view.usual.extend(real(folder).into_iter().chain(installation));
        }
        view.hide(&env::temp_dir());
        view
    }

    /// Lets a program read and run `path` and all under it, but for what is hidden there.
    pub fn show(&mut self, path: &Path) {
        self.granted.extend(real(path));
    }

    /// Lets a program run `program`, with the libraries that are installed beside it.
    pub fn show_program(&mut self, program: &Path) {
        self.show(program);
        for program in [Some(program.into()), real(program)].into_iter().flatten() {
            let installation = self.installation(program.parent().unwrap_or(&program));
            self.granted.extend(installation);
        }
    }

    /// Lets a program see the names in `folder` and all under it.
    pub fn list(&mut self, folder: &Path) {
        self.listed.extend(real(folder));
    }

    /// Keeps a program from `path` and all under it, unless a part of that is shown by name.
    pub fn hide(&mut self, path: &Path) {
        self.secrets.extend(real(path).filter(|path| !holds_system(path)));
    }

    /// Keeps a program from what `/proc` tells of any process, its own included, such as a command line.
    pub fn hide_processes(&mut self) {
        self.usual.remove(Path::new("/proc"));
        let items = fs::read_dir("/proc").into_iter().flatten().flatten();
        let of_system = |item: &fs::DirEntry| {
            !item.file_name().as_encoded_bytes()[0].is_ascii_digit() && !item.path().is_symlink()
        };
        self.usual.extend(items.filter(of_system).map(|item| item.path()));
    }

    /// Keeps a program from reading or running `path`. Unlike [`FileView::hide`], it lets the
    /// folders above be listed, as Python must to find the packages beside one that is withheld.
    pub fn withhold(&mut self, path: &Path) {
        self.withheld.extend(real(path));
    }

    /// Each folder that has a `bin` or `shims` in view, such as `/usr/local`.
    pub fn installations(&self) -> impl Iterator<Item = &Path> {
        self.installations.iter().map(PathBuf::as_path)
    }

    /// What belongs with a folder of `programs`.
    fn installation(&mut self, programs: &Path) -> Vec<PathBuf> {
        let is_installation = |root: &&Path| {
            (programs.ends_with("bin") || programs.ends_with("shims"))
                && Some(*root) != env::home_dir().as_deref()
        };
        let Some(root) = programs.parent().filter(is_installation) else { return Vec::new() };
        self.installations.insert(root.into());
        BESIDE_PROGRAMS.iter().filter_map(|name| real(root.join(name))).collect()
    }

    /// All that is hidden or withheld.
    pub(super) fn unreadable(&self) -> impl Iterator<Item = &Path> {
        self.secrets.iter().chain(&self.withheld).map(PathBuf::as_path)
    }

    /// The view as the kernel takes it, which is only as what is allowed.
    pub(super) fn rules(&self) -> Vec<(PathBuf, Right)> {
        let own = [env::current_dir().ok(), env::home_dir()].into_iter().flatten().filter_map(real);
        let mut private = self.secrets.clone();
        private.extend(own.filter(|folder| !holds_system(folder)));
        let mut rules = Vec::from_iter(self.listed.iter().map(|it| (it.clone(), Right::List)));
        for (paths, secrets) in [(&self.usual, &private), (&self.granted, &self.secrets)] {
            paths.iter().for_each(|path| self.allow(path, secrets, &mut rules));
        }
        // Each rule costs time whenever a program starts, so those within another are dropped.
        rules.sort();
        rules.dedup_by(|next, (above, right)| *right == Right::Read && next.0.starts_with(above));
        rules
    }

    /// What must not be read is left out by allowing all around it.
    fn allow(&self, path: &Path, secrets: &BTreeSet<PathBuf>, rules: &mut Vec<(PathBuf, Right)>) {
        if secrets.contains(path) || path.ancestors().any(|it| self.withheld.contains(it)) {
            return;
        }
        match (holds_any(path, secrets), holds_any(path, &self.withheld)) {
            (false, false) => return rules.push((path.into(), Right::Read)),
            (false, true) => rules.push((path.into(), Right::List)),
            (true, _) => {}
        }
        // A link needs no right of its own: the kernel looks at what it leads to.
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
            .for_each(|entry| self.allow(&entry.path(), secrets, rules));
    }
}

/// Hiding such a folder would leave no program able to start.
fn holds_system(folder: &Path) -> bool {
    SYSTEM.iter().any(|system| Path::new(system).starts_with(folder))
}
