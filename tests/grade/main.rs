//! `battleship grade`, as students and teachers use it.

mod books;
mod class;
#[path = "../common/mod.rs"]
mod common;
mod diagnoses;
#[cfg(target_os = "linux")]
mod gradescope;
mod habits;
mod hand_ins;
mod moodle;
mod outputs;
mod programs;
mod proofs;
mod requirements;
mod rubric;
#[cfg(target_os = "linux")]
mod sandbox;
mod schemes;
mod student;
mod suites;
mod surroundings;
mod versions;
#[cfg(windows)]
mod windows;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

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

    /// Writes a program that does `then` after it has played as the solution does.
    fn wrap(&self, name: &str, then: &str) {
        for (copy, solution) in [("four.py", "Assignment4.py"), ("typed.py", "ultimate.py")] {
            fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
            fs::copy(self.path(solution), self.path(name).with_file_name(copy)).unwrap();
        }
        let play = "subprocess.run([sys.executable, 'four.py' if sys.argv[1:] else 'typed.py', *sys.argv[1:]])";
        self.write(name, format!("import os, subprocess, sys\n{play}\n{then}"));
    }

    /// Runs some Python here, with no sandbox.
    fn python(&self, script: &str) {
        let mut python = Command::new(common::system::python());
        let ran = Ran::of(python.args(["-c", script]).current_dir(&self.0));
        assert_eq!(ran.code, Some(0), "{}", ran.err);
    }

    /// Splits `line` as a shell would. `python` and `battleship` stand for those programs.
    fn command(&self, line: &str) -> Command {
        let words = shell_words::split(line).unwrap();
        let meant = words.iter().flat_map(|word| match word.as_str() {
            "python" => vec![common::system::python(), "-S"],
            "battleship" => vec![common::BINARY],
            word => vec![word],
        });
        let mut command = Command::new(common::BINARY);
        command.args(meant).current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// Grades with time enough for a busy machine, and with the sandbox if there is one.
    fn grading(&self, rest: &str) -> Command {
        let can_go_without = !has_sandbox() && !rest.contains("sandbox");
        let option = if can_go_without { "--no-sandbox" } else { "" };
        self.command(&format!("grade --timeout 120 {option} {rest}"))
    }

    fn grade(&self, rest: &str) -> Ran {
        Ran::of(&mut self.grading(rest))
    }

    /// Marks `class/*` on the `cases`, and gives each student's name and points.
    fn marks(&self, rest: &str) -> Vec<(String, Option<f64>)> {
        let report = self.grade(&format!("--cases cases --each 'class/*' --json {rest}")).json();
        let students = report["students"].as_array().unwrap().iter();
        students.map(|it| (it["name"].as_str().unwrap().into(), it["points"].as_f64())).collect()
    }

    /// The cells of a CSV file under `title`.
    fn column(&self, name: &str, title: &str) -> Vec<String> {
        let text = self.read(name);
        let separator = if text.lines().next().unwrap().contains(';') { b';' } else { b',' };
        let mut reader =
            csv::ReaderBuilder::new().delimiter(separator).from_reader(text.as_bytes());
        let column = reader.headers().unwrap().iter().position(|it| it == title).expect(&text);
        reader.records().map(|row| row.unwrap()[column].into()).collect()
    }
}

fn has_sandbox() -> bool {
    battleship_runner::Sandbox::new(&battleship_runner::FileView::default(), None).is_ok()
}

/// Three students with 50, 48.5 and 42.5 points.
fn class_of(names: [&str; 3]) -> Desk {
    let desk = Desk::new("referee", 3);
    for (name, quirks) in names.into_iter().zip(["", "misspelt", "no-draws"]) {
        desk.plant(&format!("class/{name}/Assignment4.py"), quirks);
    }
    desk
}

#[track_caller]
fn assert_says(ran: &Ran, code: i32, parts: &[&str]) {
    let said = format!("{}{}", ran.out, ran.err);
    assert_eq!(ran.code, Some(code), "{said}");
    for part in parts {
        assert!(said.contains(part), "no `{part}` in:\n{said}");
    }
}
