//! A contest's folder with any settings or any journal is refused, or gives its results.

#![no_main]

use std::fs;
use std::time::Duration;

use battleship_arena::Allowance;
use battleship_contest::{Contest, Host, Options};
use battleship_grader::{Environment, Isolation};

const STORED: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/release-4/contest/out/state");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    fs::create_dir(&state).unwrap();
    let replaced = if bytes.starts_with(b"[") { "jsonl" } else { "json" };
    for file in fs::read_dir(STORED).unwrap().map(Result::unwrap) {
        let is_replaced = file.path().extension().is_some_and(|it| it == replaced);
        let contents = if is_replaced { bytes.to_vec() } else { fs::read(file.path()).unwrap() };
        fs::write(state.join(file.file_name()), contents).unwrap();
    }
    let options = Options {
        rules: None,
        games: None,
        seed: None,
        assign_fleets: false,
        series: false,
        limits: &|stored| stored,
        built_in: Vec::new(),
        usual_games: 2,
        usual_allowance: Allowance { move_time: None, start_time: Duration::ZERO, memory: 0 },
        fresh_seed: 0,
    };
    // With no entries, only the built-in bots are admitted, and no program runs.
    let unused = || Isolation { environment: Environment::new(&[]), sandbox: None };
    let _refused = Contest::open(folder.path(), options)
        .and_then(|it| it.admit(&[], Host { building: unused(), playing: unused() }, |_| {}))
        .and_then(|field| field.publish(|_| {}, |_| String::new()));
});
