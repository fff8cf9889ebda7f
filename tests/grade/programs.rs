//! Programs that misbehave get a named verdict, and leave nothing behind.

use std::fs;
use std::process::Stdio;

use crate::common::system::{are_gone, interruptible, press_ctrl_c, python, wait_until};
use crate::{Desk, assert_says};

const START_SLEEPER: &str =
    "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)']";

#[test]
fn each_way_to_misbehave_has_a_name() {
    let desk = Desk::new("ultimate", 1);
    for (options, code, verdict) in [
        ("--timeout 0.2", "time.sleep(60)", "ran out of time (0.2 s), and never read its input"),
        ("", "while True: print('y' * 999)", "flooded standard output (over 4 MiB)"),
        ("", "while True: sys.stderr.write('y' * 999)", "flooded standard error"),
        ("--memory 32", "a = b'x' * 2**27; time.sleep(60)", "used too much memory"),
        ("", "print('hello')", "never read its input"),
        ("", "sys.stdin.read()", "nothing is printed"),
        (
            "",
            "os.abort() if os.name == 'posix' else os._exit(0xC0000409 - 2**32)",
            "crashed: it was ended by",
        ),
    ] {
        desk.write("bad.py", format!("import os, sys, time\n{code}"));
        assert_says(
            &desk.run(&format!("grade --cases cases {options} bad.py")),
            1,
            &[verdict, "1 failed"],
        );
    }
    desk.wrap("bad.py", &format!("{START_SLEEPER})"));
    assert_says(&desk.grade("--cases cases -- python bad.py"), 1, &["left processes running"]);
    assert_says(
        &desk.grade("--cases cases -- ultimate.py"),
        1,
        &["could not be started: `ultimate.py` "],
    );
}

#[test]
fn whatever_stands_in_for_the_output_file_is_not_opened() {
    let desk = Desk::new("referee", 1);
    let anywhere = [
        ("os.mkdir(NAME)", "Battleship.out is not written"),
        ("open(NAME, 'w')", "Battleship.out is empty"),
        ("open(NAME, 'w').write('x' * 9000000)", "flooded Battleship.out"),
    ];
    let on_unix =
        ["os.mkfifo(NAME)", "os.symlink('/dev/zero', NAME)"].map(|code| (code, anywhere[0].1));
    for (code, verdict) in anywhere.into_iter().chain(on_unix.into_iter().filter(|_| cfg!(unix))) {
        desk.wrap("bad.py", &format!("NAME = 'Battleship.out'; os.remove(NAME); {code}"));
        assert_says(&desk.grade("--cases cases bad.py"), 1, &[verdict]);
    }
}

#[test]
fn the_output_files_capitals_count_on_every_system() {
    let desk = Desk::empty();
    desk.write("mine.py", desk.read("Assignment4.py").replace("Battleship.out", "battleship.OUT"));
    assert_says(
        &desk.grade("mine.py --case missing-files"),
        1,
        &["is not written", "battleship.OUT"],
    );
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
#[cfg_attr(windows, ignore = "Wine has only Python")]
fn a_node_program_is_marked_the_same_under_any_name_and_its_crash_is_named() {
    let desk = Desk::new("referee", 1);
    let guarded =
        |body: &str| format!("if (import.meta.url === `file://${{process.argv[1]}}`) {{ {body} }}");
    let play = format!(
        "(await import('node:child_process')).execFileSync({:?}, ['four.py', ...process.argv.slice(2)], {{stdio: 'inherit'}})",
        python()
    );
    desk.plant("class/Ada Öz/four.py", "");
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
    desk.write("bad.py", r"import sys; print('\33[2Jout'); print('\33[2Jerr', file=sys.stderr)");
    let ran = desk.grade("--cases cases bad.py");
    assert_says(&ran, 1, &[r"\u{1b}[2Jout", r"\u{1b}[2Jerr"]);
}

#[test]
fn ctrl_c_leaves_no_process_folder_or_marks() {
    let desk = Desk::new("referee", 3);
    let (scratch, pids) = (desk.path("scratch"), desk.path("pids"));
    fs::create_dir(&scratch).unwrap();
    let script = format!(
        "import os, subprocess, sys; pids = open({pids:?}, 'w'); child = {START_SLEEPER}, stdout=pids); \
         print(os.getpid(), child.pid, sep='\\n', file=pids, flush=True); child.wait()"
    );
    let grade = interruptible()
        .args("grade --no-sandbox --cases cases --jobs 1 --timeout 120 --junit j.xml --".split(' '))
        .args([python(), "-c", &script])
        .current_dir(desk.path(""))
        .envs([("TMPDIR", &scratch), ("TMP", &scratch)])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| fs::read_to_string(&pids).is_ok_and(|text| text.matches('\n').count() == 2));
    press_ctrl_c(&grade);
    let ended = grade.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("interrupted"));
    assert!(are_gone(&pids));
    assert_eq!(fs::read_dir(scratch).unwrap().count(), 0);
    assert!(!desk.path("j.xml").exists());
}
