//! `battleship arena`, with real child processes.

#[path = "../common/mod.rs"]
mod common;
mod compliance;
mod contest;
mod faults;
mod results;
mod tournaments;

use std::fs;
use std::path::{Path, PathBuf};

use battleship_core::Game;
use battleship_platform::command_line::join;
use common::{BINARY, Ran};
use serde_json::Value;
use tempfile::TempDir;

/// A folder to play in.
struct Arena(TempDir);

impl Arena {
    fn new() -> Arena {
        Arena(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    /// Runs `battleship arena COMMAND BOTS… OPTIONS`, with time to spare for a busy machine.
    fn run(&self, command: &str, bots: &[&str], options: &str) -> Ran {
        let mut args = [&["arena", command], bots].concat();
        args.extend(options.split_whitespace());
        if !options.contains("--move-ms") {
            args.extend(["--move-ms", "60000"]);
        }
        common::run(self.path(), &args)
    }

    fn report(&self, command: &str, bots: &[&str], options: &str) -> Value {
        let ran = self.run(command, bots, &format!("{options} --json"));
        assert_eq!(ran.code, Some(0), "{}{}", ran.out, ran.err);
        ran.json()
    }

    /// The files in `folder` whose names begin with `prefix`, in order.
    fn files(&self, folder: &str, prefix: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path().join(folder)).unwrap().map(Result::unwrap);
        let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
        let mut paths: Vec<PathBuf> = named.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }

    /// Checks that the faulty bot and its children, which leave its session, are all dead.
    fn assert_no_process_is_left(&self) {
        assert!(common::system::are_gone(&self.path().join("pids")));
    }
}

/// The fixture bot, under the name `faulty`.
fn faulty(fault: &str) -> String {
    let script = common::project("tests/fixtures/bots/faulty.py");
    format!("faulty={}", join([common::system::python(), script.to_str().unwrap(), fault]))
}

/// A built-in bot behind the protocol, under its own name.
fn served(name: &str) -> String {
    format!("{name}={}", join([BINARY, "bot", name]))
}

/// A report without what may differ between runs, or between a built-in bot and its program.
fn lasting(mut report: Value) -> Value {
    for bot in report["bots"].as_array_mut().unwrap() {
        for key in ["move_ms", "own_name", "version"] {
            bot.as_object_mut().unwrap().remove(key).unwrap();
        }
    }
    report
}

fn saved_games(arena: &Arena) -> Vec<Game> {
    let paths = arena.files("games", "game-");
    paths.iter().map(|path| Game::from_record(&fs::read(path).unwrap()).unwrap()).collect()
}
