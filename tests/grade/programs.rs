//! Programs that misbehave get a named verdict, and leave nothing behind.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::BINARY;
use crate::{Desk, assert_says};

#[test]
fn each_way_to_misbehave_has_a_name() {
    let desk = Desk::new("ultimate", 1);
    for (options, command, verdict) in [
        ("--timeout 0.2", "sleep 60", "ran out of time (0.2 s), and never read its input"),
        ("", "yes", "flooded standard output (over 4 MiB)"),
        ("", "sh -c 'yes >&2'", "flooded standard error"),
        (
            "--memory 32",
            "python -c 'import time; a = b\"x\" * 2**27; time.sleep(60)'",
            "used too much memory",
        ),
        ("", "echo hello", "never read its input"),
        ("", "sh -c 'cat >/dev/null'", "nothing is printed"),
        ("", "sh -c 'kill -SEGV $$'", "crashed: it was ended by SIGSEGV"),
        ("", "sh -c 'sleep 60 & exec \"$0\" ultimate' battleship", "left processes running"),
        ("", "ultimate.py", "could not be started: `ultimate.py` was not found"),
    ] {
        let ran = desk.run(&format!("grade --cases cases {options} -- {command}"));
        assert_says(&ran, 1, &[verdict, "1 failed"]);
    }
}

#[test]
fn whatever_stands_in_for_the_output_file_is_not_opened() {
    let desk = Desk::new("referee", 1);
    for (script, verdict) in [
        ("rm Battleship.out; mkfifo Battleship.out", "Battleship.out is not written"),
        ("ln -sf /dev/zero Battleship.out", "Battleship.out is not written"),
        (": >Battleship.out", "Battleship.out is empty"),
        ("head -c 9000000 /dev/zero >Battleship.out", "flooded Battleship.out"),
    ] {
        let ran =
            desk.grade(&format!("--cases cases -- sh -c '\"$0\" \"$@\"; {script}' battleship"));
        assert_says(&ran, 1, &[verdict]);
    }
}

#[test]
fn an_endless_loop_that_writes_the_file_is_a_flood() {
    let desk = Desk::empty();
    desk.write(
        "loop.py",
        "file = open('Battleship.out', 'w')\nwhile True: file.write('-' * 99999)",
    );
    assert_says(&desk.grade("loop.py --game referee --case draw"), 1, &["flooded Battleship.out"]);
}

#[test]
fn a_node_program_is_marked_the_same_under_any_name_and_its_crash_is_named() {
    let desk = Desk::new("referee", 1);
    let guarded =
        |body: &str| format!("if (import.meta.url === `file://${{process.argv[1]}}`) {{ {body} }}");
    let play = format!(
        "(await import('node:child_process')).execFileSync({BINARY:?}, process.argv.slice(2), {{stdio: 'inherit'}})"
    );
    desk.write("class/Ada Öz/main.mjs", guarded(&play));
    desk.write("class/bo/main.mjs", guarded("null.length"));
    let report = desk.grade("--cases cases --each 'class/*' --json -- node {}/main.mjs").json();
    assert_eq!(report["students"][0]["verdict"], "passed");
    assert!(
        report["students"][1].to_string().contains("crashed: TypeError: Cannot read"),
        "{report}"
    );
}

#[test]
fn a_programs_text_cannot_command_the_terminal() {
    let desk = Desk::new("referee", 1);
    let script = r#"printf "\033[2Jout\n"; printf "\033[2Jerr\n" >&2"#;
    let ran = desk.grade(&format!("--cases cases -- sh -c '{script}'"));
    assert_says(&ran, 1, &[r"\u{1b}[2Jout", r"\u{1b}[2Jerr"]);
}

#[test]
fn ctrl_c_leaves_no_process_folder_or_marks() {
    let desk = Desk::new("referee", 3);
    let (scratch, pid_file) = (desk.path("scratch"), desk.path("pid"));
    fs::create_dir(&scratch).unwrap();
    let grade = Command::new(BINARY)
        .args([
            "grade",
            "--cases",
            "cases",
            "--jobs",
            "1",
            "--timeout",
            "120",
            "--junit",
            "j.xml",
            "--",
        ])
        .args(["sh", "-c", "sleep 120 & echo $! >\"$0\"; wait", pid_file.to_str().unwrap()])
        .current_dir(desk.path(""))
        .env("TMPDIR", &scratch)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let start = Instant::now();
    while !fs::read_to_string(&pid_file).is_ok_and(|pid| pid.ends_with('\n')) {
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&grade), Signal::INT).unwrap();
    let ended = grade.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("interrupted"));
    // A process that has died but is not yet reaped has no command line.
    let child = fs::read(format!("/proc/{}/cmdline", desk.read("pid").trim()));
    assert!(child.unwrap_or_default().is_empty());
    assert_eq!(fs::read_dir(scratch).unwrap().count(), 0);
    assert!(!desk.path("j.xml").exists());
}
