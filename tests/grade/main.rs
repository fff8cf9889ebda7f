//! `battleship grade`, as students and teachers use it.

mod books;
mod class;
#[path = "../common/mod.rs"]
mod common;
mod diagnoses;
mod habits;
mod programs;
#[cfg(target_os = "linux")]
mod sandbox;
mod student;
mod suites;
#[cfg(windows)]
mod windows;

use std::fs;
use std::path::PathBuf;

use common::Ran;
use tempfile::TempDir;

/// A student's folder, with both solutions and a folder of `cases`.
struct Desk(TempDir);

impl Desk {
    /// One with no cases.
    fn empty() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        for name in ["Assignment4.py", "ultimate.py"] {
            let solution = common::project("tests/fixtures/solutions").join(name);
            fs::copy(solution, desk.path(name)).unwrap();
        }
        desk
    }

    fn new(game: &str, count: usize) -> Desk {
        let desk = Desk::empty();
        assert_eq!(
            desk.run(&format!("cases --game {game} --count {count} --seed 1 cases")).code,
            Some(0)
        );
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Writes a solution of Battle of Ships that has these quirks.
    fn plant(&self, name: &str, quirks: &str) {
        let planted = format!("QUIRKS = set({quirks:?}.split()) or ");
        self.write(name, self.read("Assignment4.py").replacen("QUIRKS = ", &planted, 1));
    }

    /// Writes a program that does `then` after it has played as `battleship` does.
    fn wrap(&self, name: &str, then: &str) {
        let play = format!("subprocess.run([{:?}, *sys.argv[1:]])", common::BINARY);
        self.write(name, format!("import os, subprocess, sys\n{play}\n{then}"));
    }

    /// Splits `line` as a shell would. `python` and `battleship` stand for those programs.
    fn run(&self, line: &str) -> Ran {
        let words = shell_words::split(line).unwrap();
        let meant = words.iter().flat_map(|word| match word.as_str() {
            "python" => vec![common::system::python(), "-S"],
            "battleship" => vec![common::BINARY],
            word => vec![word],
        });
        common::run(&self.0, &Vec::from_iter(meant))
    }

    /// Grades with time enough for a busy machine.
    fn grade(&self, rest: &str) -> Ran {
        self.run(&format!("grade --timeout 120 {rest}"))
    }
}

#[track_caller]
fn assert_says(ran: &Ran, code: i32, parts: &[&str]) {
    let said = format!("{}{}", ran.out, ran.err);
    assert_eq!(ran.code, Some(code), "{said}");
    for part in parts {
        assert!(said.contains(part), "no `{part}` in:\n{said}");
    }
}
