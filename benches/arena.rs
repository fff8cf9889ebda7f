//! What a move through the arena costs beside a bare line over a pipe, and whether memory grows.
//!
//! This program is also the other end of both pipes: an echo, and a trivial bot.

#![allow(clippy::print_stdout)]

mod common;

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::Value;

const TRIES: usize = 9;
const ROUND_TRIPS: u32 = 40_000;
const SMALL_RULES: &str = "rows = 4\ncolumns = 4\n[[fleet]]\nname = \"Tug\"\nlength = 2\n";

fn main() {
    match env::args().nth(1).as_deref() {
        Some("echo") => answer_lines(|line| Some(line.to_owned())),
        Some("bot") => trivial_bot(env::args().nth(2).and_then(|side| side.parse().ok()).unwrap()),
        _ => {
            speed();
            memory();
        }
    }
}

fn answer_lines(mut answer: impl FnMut(&str) -> Option<String>) {
    let (mut input, mut output, mut line) =
        (io::stdin().lock(), io::stdout().lock(), String::new());
    while input.read_line(&mut line).unwrap() > 0 {
        if let Some(answer) = answer(&line) {
            output.write_all(answer.as_bytes()).unwrap();
        }
        line.clear();
    }
}

/// Takes the fleet that it is given, and shoots a square board in reading order.
fn trivial_bot(side: u8) {
    let mut fired = 0;
    answer_lines(|line| {
        if line.starts_with(r#"{"type":"start""#) {
            fired = 0;
            return Some("{}\n".into());
        }
        line.starts_with(r#"{"type":"fire""#).then(|| {
            let (letter, number) = (char::from(b'A' + fired % side), fired / side + 1);
            fired += 1;
            format!("{{\"at\":[\"{letter}{number}\"]}}\n")
        })
    });
}

fn bare_round_trip() -> Duration {
    let mut echo = Command::new(env::current_exe().unwrap());
    let mut echo = echo.arg("echo").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut to, mut from) =
        (echo.stdin.take().unwrap(), BufReader::new(echo.stdout.take().unwrap()));
    let (question, mut line) = ("{\"type\":\"fire\",\"shots\":1}\n", String::new());
    let time = common::time(|| {
        for _ in 0..ROUND_TRIPS {
            line.clear();
            to.write_all(question.as_bytes()).unwrap();
            from.read_line(&mut line).unwrap();
            assert_eq!(line, question);
        }
    });
    drop(to);
    echo.wait().unwrap();
    time / ROUND_TRIPS
}

fn trivial_match(side: u8, games: u32) -> Command {
    let exe = env::current_exe().unwrap();
    let bot = shell_words::join([exe.to_str().unwrap(), "bot", &side.to_string()]);
    let mut arena = Command::new(common::BINARY);
    arena.args(["arena", "match", &bot, &bot, "--assign-fleets", "--json", "--seed", "1"]);
    arena.args(["--move-ms", "60000", "--games", &games.to_string()]).stdout(Stdio::piped());
    arena
}

/// The moves of both bots in a match that had all its games and no forfeit.
fn moves(report: &[u8], games: u32) -> f64 {
    let report: Value = serde_json::from_slice(report).unwrap();
    let bots = report["bots"].as_array().unwrap();
    assert!(bots.iter().all(|bot| bot["fleets_sunk"] == games));
    bots.iter().map(|bot| bot["mean_shots"]["value"].as_f64().unwrap() * f64::from(games)).sum()
}

/// The whole command's time, so with starting up, layouts, both bots' messages and the tally.
fn arena_move() -> Duration {
    const GAMES: u32 = 200;
    let mut report = Vec::new();
    let time = common::time(|| {
        report = trivial_match(10, GAMES).args(["--jobs", "1"]).output().unwrap().stdout;
    });
    time.div_f64(moves(&report, GAMES))
}

fn speed() {
    // A round trip varies severalfold with where the system puts the two processes, so the least of
    // several tries would compare luck. Take turns, and compare medians.
    let (mut bare, mut arena): (Vec<_>, Vec<_>) =
        (0..TRIES).map(|_| (bare_round_trip(), arena_move())).unzip();
    bare.sort();
    arena.sort();
    for (name, times) in [("a bare round trip", &bare), ("a move in the arena", &arena)] {
        let (least, median, most) = (times[0], times[TRIES / 2], times[TRIES - 1]);
        println!("{name}: {median:.1?} (median of {TRIES}, from {least:.1?} to {most:.1?})");
    }
    let ratio = arena[TRIES / 2].div_duration_f64(bare[TRIES / 2]);
    println!("ratio: {ratio:.2} (the target is at most 3)");
    assert!(ratio <= 3.0);
}

/// The arena's own peak of resident memory in KiB, where the system tells it.
fn peak_memory(games: u32) -> Option<u64> {
    let rules = Path::new(env!("CARGO_TARGET_TMPDIR")).join("arena-rules.toml");
    fs::write(&rules, SMALL_RULES).unwrap();
    let mut arena = trivial_match(4, games).arg("--rules").arg(rules).spawn().unwrap();
    let (status, mut peak) = (format!("/proc/{}/status", arena.id()), None);
    while arena.try_wait().unwrap().is_none() {
        let text = fs::read_to_string(&status).unwrap_or_default();
        let line = text.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok()).or(peak);
        thread::sleep(Duration::from_millis(10));
    }
    assert!(moves(&arena.wait_with_output().unwrap().stdout, games) > 0.0);
    peak
}

fn memory() {
    let Some((few, many)) = peak_memory(2000).zip(peak_memory(100_000)) else {
        return println!("skipped: peak memory is read from /proc");
    };
    println!("peak memory: {few} KiB over 2,000 games, {many} KiB over 100,000");
    assert!(many < few + 1024);
}
