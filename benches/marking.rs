//! What marking adds to a program's own time, and how its memory grows with a class.

#![allow(clippy::print_stdout)]

mod common;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use common::BINARY;

const CASES: u32 = 30;
const TRIES: usize = 21;
/// What the sandbox and the copy of a submission may add to a case.
const MOST_FOR_SAFETY: Duration = Duration::from_millis(3);
const MOST_ADDED: Duration = Duration::from_millis(5);
/// What a student's row of the table may take. All else about them waits on disk.
const BYTES_A_STUDENT: u64 = 5 << 10;

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let added = ["referee", "ultimate"].map(|game| speed(game, scratch.path()));
    let for_safety = safety(scratch.path());
    marking_again(scratch.path());
    memory(scratch.path());
    assert!(for_safety <= MOST_FOR_SAFETY);
    assert!(added.iter().all(|&added| added < MOST_ADDED));
}

fn make_cases(scratch: &Path, game: &str, count: u32) -> PathBuf {
    let folder = scratch.join(format!("{game}-{count}"));
    let mut cases = Command::new(BINARY);
    cases
        .args(["cases", "--game", game, "--seed", "1", "--count", &count.to_string()])
        .arg(&folder);
    assert!(cases.output().unwrap().status.success());
    folder
}

/// A right program whose output is not the expected one byte for byte, so that it is all compared.
fn program(game: &str) -> [&str; 3] {
    [BINARY, game, if game == "referee" { "--handout" } else { "--intro=/dev/null" }]
}

/// The program as marking runs it, but in a case's own folder.
fn bare_run(game: &str, case: &Path) -> Command {
    let mut program = Command::new(BINARY);
    program.args(&self::program(game)[1..]).current_dir(case);
    if game == "ultimate" {
        program.stdin(File::open(case.join("input.txt")).unwrap());
    } else if case.join("Player1board.txt").exists() {
        program.args([
            "Player1board.txt",
            "Player2board.txt",
            "Player1moves.in",
            "Player2moves.in",
        ]);
    } else {
        program.args(["Player1.txt", "Player2.txt", "Player1.in", "Player2.in"]);
    }
    program
}

/// The whole command's time, so with reading the cases, one at a time.
fn speed(game: &str, scratch: &Path) -> Duration {
    // The referee replaces the expected outputs of the folders that it runs in.
    let [cases, copies] =
        ["marked", "bare"].map(|name| make_cases(&scratch.join(name), game, CASES));
    let bare = || {
        for case in fs::read_dir(&copies).unwrap() {
            assert!(!bare_run(game, &case.unwrap().path()).output().unwrap().stdout.is_empty());
        }
    };
    let marked = || {
        let mut grade = Command::new(BINARY);
        grade.args(["grade", "--jobs", "1", "--cases"]).arg(&cases).arg("--").args(program(game));
        assert!(grade.output().unwrap().status.success());
    };
    // They take turns, so that a busy spell slows both.
    let (bare, marked): (Vec<_>, Vec<_>) =
        (0..TRIES).map(|_| (common::time(bare), common::time(marked))).unzip();
    let [bare, marked] = [bare, marked].map(|times| times.into_iter().min().unwrap() / CASES);
    let added = marked.saturating_sub(bare);
    println!(
        "{game}: {bare:.2?} a case alone, {marked:.2?} marked, {added:.2?} added (the target is under {MOST_ADDED:?})"
    );
    added
}

/// A class whose students each have a program of the usual size, a module and their own inputs.
fn make_class(class: &Path, students: u32) {
    for student in 0..students {
        let folder = class.join(format!("student-{student}"));
        fs::create_dir_all(&folder).unwrap();
        for name in ["Assignment4.py", "helpers.py", "Player1.txt", "Player2.txt", "Report.pdf"] {
            fs::write(folder.join(name), "# A comment.\n".repeat(1000)).unwrap();
        }
    }
}

/// Marks each student of `class` by the same right program, which is given their folder.
fn mark_class(cases: &Path, class: &Path, options: &[&OsStr]) -> Command {
    let mut grade = Command::new(BINARY);
    grade.args(["grade", "--cases"]).arg(cases).arg("--each").arg(class.join("*")).args(options);
    grade.args(["--", "env", "SUBMISSION={}"]).args(program("referee")).stdout(Stdio::null());
    grade
}

/// A submission in the sandbox, against no submission with no sandbox.
fn safety(scratch: &Path) -> Duration {
    let (cases, class) = (make_cases(scratch, "referee", CASES), scratch.join("one"));
    make_class(&class, 1);
    let safe =
        || assert!(mark_class(&cases, &class, &["--jobs=1".as_ref()]).status().unwrap().success());
    let plain = || {
        let mut grade = Command::new(BINARY);
        grade.args(["grade", "--jobs=1", "--no-sandbox", "--cases"]).arg(&cases);
        assert!(
            grade.args(["--", "env"]).args(program("referee")).output().unwrap().status.success()
        );
    };
    let (plain, safe): (Vec<_>, Vec<_>) =
        (0..TRIES).map(|_| (common::time(plain), common::time(safe))).unzip();
    let [plain, safe] = [plain, safe].map(|times| times.into_iter().min().unwrap() / CASES);
    let added = safe.saturating_sub(plain);
    println!(
        "the sandbox and the copy: {added:.2?} added to {plain:.2?} (the target is {MOST_FOR_SAFETY:?})"
    );
    added
}

/// The time around the programs must grow only as the class does.
fn marking_again(scratch: &Path) {
    let cases = make_cases(scratch, "referee", 1);
    let [some, twice] = [1000, 2000].map(|students| {
        let class = scratch.join(format!("again-{students}"));
        make_class(&class, students);
        let book = class.with_extension("csv");
        let mark = || {
            let options = ["--csv".as_ref(), book.as_os_str()];
            assert!(mark_class(&cases, &class, &options).status().unwrap().success());
        };
        mark();
        (0..3).map(|_| common::time(mark)).min().unwrap()
    });
    println!("marking again on one case: {some:.2?} for 1,000 students, and {twice:.2?} for 2,000");
    assert!(twice < 3 * some);
}

fn memory(scratch: &Path) {
    const CASES: u32 = 10;
    let cases = make_cases(scratch, "referee", CASES);
    let [few, many] = [20, 1000];
    let Some((small, large)) = peak_memory(&cases, few).zip(peak_memory(&cases, many)) else {
        return println!("skipped: peak memory is read from /proc");
    };
    let growth = large.saturating_sub(small) * 1024 / u64::from(many - few);
    println!(
        "peak memory: {small} KiB for {few} students and {large} KiB for {many}, so {growth} bytes a student"
    );
    assert!(growth <= BYTES_A_STUDENT);
}

/// In KiB, for a class who all print whole games with the wrong apostrophe, with every report.
fn peak_memory(cases: &Path, students: u32) -> Option<u64> {
    let class = cases.with_file_name(format!("class-{students}"));
    make_class(&class, students);
    let [reports, book, page, junit] =
        ["reports", "csv", "html", "xml"].map(|it| class.with_extension(it));
    let files = [("--reports", &reports), ("--csv", &book), ("--html", &page), ("--junit", &junit)];
    let files = files.into_iter().flat_map(|(option, path)| [option.as_ref(), path.as_os_str()]);
    let options = Vec::from_iter(files.chain(["--strict", "--json"].map(OsStr::new)));
    let mut grade = mark_class(cases, &class, &options).spawn().unwrap();
    let (status, mut peak) = (format!("/proc/{}/status", grade.id()), None);
    while grade.try_wait().unwrap().is_none() {
        let text = fs::read_to_string(&status).unwrap_or_default();
        let kib = text.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next());
        peak = kib.and_then(|kib| kib.parse().ok()).or(peak);
        thread::sleep(Duration::from_millis(2));
    }
    assert_eq!(
        fs::read_to_string(book).unwrap().matches("\"wrong text\"").count(),
        students as usize
    );
    peak
}
