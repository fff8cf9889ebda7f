//! The environment variables that a student's program gets. The teacher's others may be secrets.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Where languages and their libraries are installed.
const LOCATIONS: [&str; 6] =
    ["DOTNET_ROOT", "DYLD_LIBRARY_PATH", "GOROOT", "JAVA_HOME", "LD_LIBRARY_PATH", "RUSTUP_HOME"];
/// What else is needed to find and start them.
const PASSED: [&str; 5] = ["HOME", "PATH", "PYENV_ROOT", "PYENV_VERSION", "RUSTUP_TOOLCHAIN"];
const PASSED_ON_WINDOWS: [&str; 9] = [
    "APPDATA",
    "COMSPEC",
    "LOCALAPPDATA",
    "PATHEXT",
    "PROGRAMFILES",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "USERPROFILE",
    "WINDIR",
];
const FIXED: [(&str, &str); 4] = [
    ("LANG", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" }),
    // The order of a `set` is otherwise new in each run.
    ("PYTHONHASHSEED", "0"),
    // What Python holds back is lost when it is stopped, and with it the place where it hung.
    ("PYTHONUNBUFFERED", "1"),
    // It would be taken for a file that the program has made.
    ("PYTHONDONTWRITEBYTECODE", "1"),
];
/// These name the folder of the case's copy, the only one that a program can write in.
const SCRATCH: [&str; 4] = ["TEMP", "TMP", "TMPDIR", "XDG_CACHE_HOME"];

type Variables = Vec<(OsString, OsString)>;

pub struct Environment {
    usual: Variables,
    added: Variables,
}

fn inherited(name: &str) -> Option<(OsString, OsString)> {
    Some((name.into(), env::var_os(name)?))
}

impl Environment {
    /// The usual variables, and those `added` as `NAME=VALUE`, or as `NAME` for our own value.
    pub fn new(added: &[String]) -> Environment {
        let on_windows = PASSED_ON_WINDOWS.into_iter().filter(|_| cfg!(windows));
        let passed = LOCATIONS.into_iter().chain(PASSED).chain(on_windows).filter_map(inherited);
        let added = added.iter().filter_map(|text| match text.split_once('=') {
            Some((name, value)) => Some((name.into(), value.into())),
            None => inherited(text),
        });
        let fixed = FIXED.map(|(name, value)| (name.into(), value.into()));
        Environment { usual: passed.chain(fixed).collect(), added: added.collect() }
    }

    /// For a program that runs in `folder`, within the copy at `root`.
    pub(crate) fn variables(&self, root: &Path, folder: &Path) -> Variables {
        let paths = SCRATCH.map(|name| (name, root)).into_iter().chain([("PWD", folder)]);
        let paths = paths.map(|(name, path)| (name.into(), path.into()));
        self.usual.iter().cloned().chain(paths).chain(self.added.iter().cloned()).collect()
    }

    /// The libraries that its variables lead to, such as those of an added `CLASSPATH`.
    pub(crate) fn locations(&self) -> impl Iterator<Item = PathBuf> {
        let usual = self.usual.iter().filter(|(name, _)| LOCATIONS.iter().any(|it| name == it));
        let added = self.added.iter().filter(|(name, _)| name.to_string_lossy().ends_with("PATH"));
        usual
            .chain(added)
            .flat_map(|(_, paths)| env::split_paths(paths))
            .filter(|it| it.is_absolute())
    }
}
