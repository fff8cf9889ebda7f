//! What Python and Java need, to act the same on every machine.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::{Limits, Program, Verdict, os};

const JAVA_OPTIONS: &str = "JAVA_TOOL_OPTIONS";
/// Java otherwise sizes its heap from the machine, and lets garbage grow past our limit. Unlike
/// `-Xmx`, this gives way to a program's own options.
const JAVA_HEAP: &str = "-XX:ErgoHeapSizeLimit=";
/// What Java needs beside its heap, as a round estimate.
const JAVA_ITSELF: u64 = 96 << 20;

/// The variables that every program gets. Its own options for Java come after ours, and so win.
pub(crate) fn variables(program: &Program, limits: &Limits) -> [(&'static str, OsString); 2] {
    let heap = (limits.memory / 4 * 3).min(limits.memory.saturating_sub(JAVA_ITSELF)).max(16 << 20);
    let mut java = OsString::from(format!(
        "{JAVA_HEAP}{heap} -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 "
    ));
    if program.sandbox.is_some() {
        // Java ignores `TMPDIR`, and can write nothing in `/tmp`.
        java.push("-Djava.io.tmpdir=. -XX:-UsePerfData ");
    }
    let given = program.variables.iter().rfind(|(name, _)| name == JAVA_OPTIONS);
    let inherited = || env::var_os(JAVA_OPTIONS).filter(|_| program.inherits_variables);
    java.extend(given.map(|(_, options)| options.clone()).or_else(inherited));
    // On Windows, Python's files and pipes are otherwise in a legacy code page.
    [("PYTHONUTF8", "1".into()), (JAVA_OPTIONS, java)]
}

/// A program's `log` without the lines in which Java repeats our options.
pub(crate) fn without_notices(log: &[u8]) -> Vec<u8> {
    let notice = format!("Picked up {JAVA_OPTIONS}: {JAVA_HEAP}");
    let lines = log.split_inclusive(|&byte| byte == b'\n');
    lines.filter(|line| !line.starts_with(notice.as_bytes())).flatten().copied().collect()
}

/// Python 3's interpreter itself, since a launcher or a version manager's stand-in can take longer
/// than a whole game. Only one that answers is taken, which the Microsoft Store's stub does not.
pub fn find_python() -> Option<&'static Path> {
    const ASK: &str = "import sys; assert sys.version_info[0] > 2; print(sys.executable)";
    static FOUND: OnceLock<Option<PathBuf>> = OnceLock::new();
    let ask = |python: PathBuf| {
        let run = Program::new([python, "-c".into(), ASK.into()]).run(b"", &Limits::default());
        let path = PathBuf::from(str::from_utf8(&run.stdout).ok()?.trim());
        (run.verdict == Verdict::Exited(0) && path.is_file()).then_some(path)
    };
    FOUND.get_or_init(|| os::pythons().into_iter().find_map(ask)).as_deref()
}
