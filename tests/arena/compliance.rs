//! The compliance check, and the starter bots that must pass it.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{Arena, common, faulty, served};

fn assert_complies(arena: &Arena, bot: &str) {
    let report = arena.report("check", &[bot], "");
    let checks = report["checks"].as_array().unwrap();
    assert!(
        checks.len() > 10 && checks.iter().all(|check| check["result"] == "passed"),
        "{report}"
    );
}

fn starter(language: &str) -> Arena {
    let arena = Arena::new();
    assert_eq!(common::run(arena.path(), &["arena", "new", language]).code, Some(0));
    arena
}

#[test]
fn the_python_starter_complies() {
    assert_complies(&starter("python"), "python3 -E bot.py");
}

#[test]
#[cfg_attr(windows, ignore = "Wine has only Python")]
fn the_javascript_starter_complies() {
    assert_complies(&starter("javascript"), "node bot.mjs");
}

#[test]
#[cfg_attr(windows, ignore = "Wine has only Python")]
fn the_java_starter_complies() {
    assert_complies(&starter("java"), "java Bot.java");
}

#[test]
#[cfg_attr(windows, ignore = "Wine has only Python")]
fn the_rust_starter_complies() {
    let (arena, target) = (starter("rust"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("starter"));
    // Its libraries are among this project's own, so they have been fetched.
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--target-dir"]).arg(&target).current_dir(arena.path());
    let built = cargo.output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    assert_complies(&arena, &crate::join([target.join("debug/bot").to_str().unwrap()]));
}

#[test]
fn a_built_in_bot_complies() {
    assert_complies(&Arena::new(), &served("density"));
}

#[test]
fn a_starter_overwrites_nothing() {
    let arena = Arena::new();
    fs::write(arena.path().join("Cargo.toml"), "mine").unwrap();
    let ran = common::run(arena.path(), &["arena", "new", "rust"]);
    assert!(ran.code == Some(1) && ran.err.contains("Cargo.toml exists already"), "{}", ran.err);
    assert_eq!(fs::read_to_string(arena.path().join("Cargo.toml")).unwrap(), "mine");
    assert!(!arena.path().join("src").exists());
}

#[test]
fn a_failure_shows_the_exact_line_and_what_was_expected() {
    let ran = Arena::new().run("check", &[&faulty("repeated-shot")], "");
    assert_eq!(ran.code, Some(1));
    let expected = r#"  > {"type":"fire","shots":1}
  < {"at": ["A1"]}

Fault:    repeated-shot: A1 has already been shot
Expected: one flushed line such as {"at":["E5"]}"#;
    assert!(ran.out.contains(expected), "{}", ran.out);
    assert!(ran.out.contains(r"about to go wrong \u{1b}[2J"), "{}", ran.out);
}

#[test]
fn faults_that_a_single_game_would_hide_are_found() {
    for (fault, check, cause) in [
        ("one-game", "plays by the classic rules", "crash"),
        ("quit-ahead", "plays by the classic rules", "refusal"),
        ("strict", "ignores messages and fields that it does not know", "crash"),
        ("linger", "exits when its input ends", "timeout"),
    ] {
        let arena = Arena::new();
        let report = arena.run("check", &[&faulty(fault)], "--rules classic --json").json();
        let last = report["checks"].as_array().unwrap().last().unwrap();
        assert_eq!([&last["name"], &last["cause"]], [check, cause]);
        assert_eq!(report["ok"], false);
        arena.assert_no_process_is_left();
    }
}

#[test]
fn a_bot_that_does_not_flush_is_told_so() {
    let arena = starter("python");
    let source = arena.path().join("bot.py");
    fs::write(&source, fs::read_to_string(&source).unwrap().replace(", flush=True", "")).unwrap();
    let bot = "python3 -E bot.py";
    let ran = arena.run("check", &[bot], "--move-ms 500 --start-ms 0");
    assert!(ran.out.contains("timeout: no answer in 500 ms"), "{}", ran.out);
    assert!(ran.out.contains("Expected: one flushed line with every ship"), "{}", ran.out);
}

#[test]
fn refusals_and_warnings_pass_unless_nothing_was_played() {
    let (arena, picky) = (Arena::new(), faulty("refuse-salvo"));
    let report = arena.report("check", &[&picky], "");
    let results = report["checks"].as_array().unwrap().iter().map(|check| &check["result"]);
    let unusual: Vec<&Value> = results.filter(|&result| result != "passed").collect();
    assert_eq!(unusual, ["refused", "refused", "warning"]);
    let ran = arena.run("check", &[&picky], "--rules salvo");
    assert!(ran.code == Some(1) && ran.out.contains("refused every game"), "{}", ran.out);
}
