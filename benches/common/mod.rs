//! What the benchmarks share. Machines differ, so each compares two timings from one run.

#![allow(dead_code, unreachable_pub, reason = "each benchmark uses its own part")]

#[path = "../../tests/common/system.rs"]
pub mod system;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_battleship");

/// A path in this repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// How long `work` takes.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// The least time of several tries, which is the one that other processes disturbed least.
pub fn fastest<T>(tries: usize, mut work: impl FnMut() -> T) -> Duration {
    (0..tries).map(|_| time(&mut work)).min().expect("at least one try")
}

/// One *run*: the time that the baseline's plain backtracking takes to count the classic layouts.
/// `None`, with a note, where the baseline is not beside this repository.
#[allow(clippy::print_stdout)]
pub fn baseline_run() -> Option<Duration> {
    let source = project("../shared/baseline/count_layouts.c");
    if !source.exists() {
        println!("skipped: {} is missing", source.display());
        return None;
    }
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("count_layouts");
    let mut compile = Command::new("gcc");
    compile.args(["-O3", "-march=native", "-o"]).arg(&program).arg(source);
    assert!(compile.status().expect("gcc is installed").success());
    Some(fastest(5, || {
        assert!(Command::new(&program).stdout(Stdio::null()).status().expect("it runs").success());
    }))
}
