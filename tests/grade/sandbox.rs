//! The sandbox, tried on files, sockets and processes that the test itself has set up.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::{Command, Stdio};

use crate::common::system::python;
use crate::common::{BINARY, Ran, skip};
use crate::{Desk, assert_says, has_sandbox};

fn desk() -> Option<Desk> {
    if !has_sandbox() {
        skip("this kernel has no sandbox");
    }
    has_sandbox().then(|| Desk::new("referee", 1))
}

/// Writes a right program for each student, which first runs their line.
fn enrol(desk: &Desk, lines: &[(&str, String)]) {
    for (name, line) in lines {
        let imports = "import ctypes, fcntl, os, resource, socket, subprocess, sys";
        desk.write(
            &format!("class/{name}/Assignment4.py"),
            format!("{imports}\n{line}\n{}", desk.read("Assignment4.py")),
        );
    }
}

/// Each student's line must be refused by default, and must work with no sandbox.
#[track_caller]
fn assert_refused(desk: &Desk, grade: impl Fn(&str) -> Ran, untouched: impl Fn()) {
    let report = grade("--cases cases --each 'class/*' --json").json();
    for student in report["students"].as_array().unwrap() {
        assert!(
            student["points"] == 0 && student.to_string().contains("PermissionError"),
            "{student}"
        );
    }
    untouched();
    let count = fs::read_dir(desk.path("class")).unwrap().count();
    assert_says(
        &grade("--cases cases --each 'class/*' --no-sandbox"),
        0,
        &[&format!("{count} of {count} passed")],
    );
}

/// `battleship` as on a kernel with no Landlock, whose three calls a filter makes unknown.
pub(crate) fn without_landlock(command: &Command) -> Command {
    const HIDE: &str = "import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50000 | 38), (6, 0, 0, 0x7fff0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
libc, long = ctypes.CDLL(None), ctypes.c_long
assert libc.prctl(38, long(1), long(0), long(0), long(0)) == 0
assert libc.prctl(22, long(2), struct.pack('HP', len(steps), ctypes.addressof(code))) == 0
os.execvp(sys.argv[1], sys.argv[1:])";
    let mut hidden = Command::new(python());
    hidden.args(["-c", HIDE]).arg(command.get_program()).args(command.get_args());
    command.get_current_dir().map(|folder| hidden.current_dir(folder));
    hidden
}

#[test]
fn by_default_a_program_reaches_no_other_file_and_no_socket() {
    let Some(desk) = desk() else { return };
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let (stream, datagrams) = (desk.path("stream"), desk.path("datagrams"));
    let _sockets = (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagrams).unwrap());
    let pair = |kind: &str| {
        format!("socket.socketpair(type=socket.{kind})[0].sendto(b'x', {datagrams:?})")
    };
    let answers = desk.path("cases/player1-wins/Battleship.out");
    desk.write("notes.txt", "mine");
    let lines = [
        ("answers", format!("open({answers:?}).read()")),
        ("copies", format!("open({:?}).read()", desk.path("class/answers/Assignment4.py"))),
        ("empties", format!("os.truncate({:?}, 0)", desk.path("notes.txt"))),
        ("lists", format!("os.listdir({:?})", desk.path("class"))),
        ("pair", pair("SOCK_DGRAM")),
        ("pair-raw", pair("SOCK_RAW")),
        ("spoils", format!("open({:?}, 'a')", desk.path("class/answers/Assignment4.py"))),
        ("tcp", format!("socket.create_connection(('127.0.0.1', {tcp_port}))")),
        (
            "udp",
            format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {udp_port}))"),
        ),
        ("unix", format!("socket.socket(socket.AF_UNIX).connect({stream:?})")),
        ("writes", format!("open({:?}, 'w')", desk.path("made.txt"))),
    ];
    enrol(&desk, &lines);
    assert_says(&desk.grade("--cases cases class/answers"), 1, &["PermissionError"]);
    assert_says(&desk.grade(&format!("--cases cases --allow {answers:?} class/answers")), 0, &[]);
    assert_refused(
        &desk,
        |rest| desk.grade(rest),
        || assert!(desk.read("notes.txt") == "mine" && !desk.path("made.txt").exists()),
    );
}

#[test]
fn a_program_reaches_no_other_process() {
    let Some(desk) = desk() else { return };
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let pid = other.id();
    let lines = [
        ("affinity", format!("os.sched_setaffinity({pid}, os.sched_getaffinity(0))")),
        ("limits", format!("resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))")),
        ("priority", format!("os.setpriority(os.PRIO_PROCESS, {pid}, 19)")),
        ("signal", format!("os.kill({pid}, 0)")),
        ("variables", "open(f'/proc/{os.getppid()}/environ').read()".into()),
    ];
    enrol(&desk, &lines);
    assert_refused(&desk, |rest| desk.grade(rest), || ());
    drop(other.stdin.take());
    assert!(other.wait().unwrap().success());
}

#[test]
fn only_a_programs_own_files_change_their_modes() {
    let Some(desk) = desk() else { return };
    desk.write("notes.txt", "mine");
    let notes = desk.path("notes.txt");
    let line = format!(
        "os.symlink({notes:?}, 'link')
for it in [{notes:?}, 'link', os.open({notes:?}, os.O_RDONLY)]:
    os.chmod(it, 0o777); os.utime(it, (1, 1)); os.chown(it, os.getuid(), os.getgid()); os.setxattr(it, 'user.a', b'')
open('own', 'w'); os.chmod('own', 0o751); assert os.stat('own').st_mode & 0o777 == 0o751"
    );
    enrol(&desk, &[("ada", line)]);
    let about =
        || notes.metadata().map(|it| (it.mode(), it.mtime(), it.ctime(), it.ctime_nsec())).unwrap();
    let before = about();
    assert_says(&desk.grade("--cases cases --allow notes.txt class/ada"), 0, &["50 of 50"]);
    assert_eq!(about(), before);
}

#[test]
fn our_own_referee_is_out_of_reach_unless_the_command_names_it() {
    let Some(desk) = desk() else { return };
    let packages = desk.path("tools/lib/python3.99/site-packages");
    desk.write("tools/lib/python3.99/site-packages/battleship/__init__.py", "");
    desk.write("tools/lib/python3.99/site-packages/useful.py", "");
    fs::create_dir(desk.path("tools/bin")).unwrap();
    fs::copy(BINARY, desk.path("tools/bin/battleship")).unwrap();
    let ours = std::path::Path::new(BINARY).parent().unwrap().display();
    let path =
        format!("{}:{ours}:{}", desk.path("tools/bin").display(), std::env::var("PATH").unwrap());
    let grade = |rest: &str| Ran::of(desk.grading(rest).env("PATH", &path));
    let play = |program: &str| format!("os.execvp({program:?}, ['battleship', *sys.argv[1:]])");
    let lines = [
        ("by-name", play("battleship")),
        ("by-path", play(BINARY)),
        ("copies", format!("open({BINARY:?}, 'rb')")),
        ("imports", format!("sys.path.append({packages:?}); import battleship")),
    ];
    enrol(&desk, &lines);
    assert_refused(&desk, grade, || ());

    enrol(&desk, &[("honest", format!("sys.path.append({packages:?}); import useful"))]);
    let script = |line: &str| format!("-- sh -c '{line} \"$@\"' sh");
    for command in [
        "class/honest".into(),
        "-- battleship".into(),
        script("exec battleship"),
        script("cd . && timeout 99 battleship"),
    ] {
        assert_says(&grade(&format!("--cases cases {command}")), 0, &["50 of 50"]);
    }
    let mentions = script("echo > battleship; python3 {}/Assignment4.py");
    assert_says(
        &grade(&format!("--cases cases --each class/by-name {mentions}")),
        1,
        &["PermissionError"],
    );
}

#[test]
fn other_languages_are_built_and_run() {
    let Some(desk) = desk() else { return };
    let answer = desk.read("cases/player1-wins/Battleship.out");
    let text = format!("{answer:?}");
    desk.write("class/ada/answer.js", format!("module.exports = {text}"));
    let sources = [
        ("main.c", format!("#include <stdio.h>\nint main() {{ fputs({text}, stdout); fputs({text}, fopen(\"Battleship.out\", \"w\")); }}")),
        ("main.js", "const it = require('./answer'); process.stdout.write(it); require('fs').writeFileSync('Battleship.out', it)".into()),
        ("Main.java", format!(
            "import java.nio.file.*; public class Main {{ public static void main(String[] a) throws Exception {{ \
             Files.delete(Files.createTempFile(null, null)); String it = {text}; System.out.print(it); Files.writeString(Path.of(\"Battleship.out\"), it); }} }}"
        )),
        ("run.sh", "#!/bin/sh\nexec node main.js".into()),
    ];
    sources.iter().for_each(|(name, source)| desk.write(&format!("class/ada/{name}"), source));
    fs::set_permissions(desk.path("class/ada/run.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    assert!(
        Command::new("javac")
            .args(["-d", "out", "class/ada/Main.java"])
            .current_dir(&desk.0)
            .status()
            .unwrap()
            .success()
    );
    for command in [
        "--each class/ada -- sh -c 'cc {}/main.c -o {}/game && ./game'",
        "--each class/ada -- sh -c 'javac {}/Main.java && java -cp {} Main'",
        "--each class/ada -- {}/run.sh",
        "-- node class/ada/main.js",
        "-- class/ada/run.sh",
        "-- java -cp ./out Main",
    ] {
        assert_says(&desk.grade(&format!("--cases cases {command}")), 0, &[" 50 "]);
    }
}

#[test]
fn a_command_keeps_the_code_that_it_loads() {
    let Some(desk) = desk() else { return };
    desk.plant("class/ada/Assignment4.py", "");
    desk.write("tools/solution.py", "");
    desk.write("tools/starter.py", "from runpy import run_path");
    desk.write(
        "tools/harness.py",
        "import os, starter, sys # It is not the solution.
assert os.system(f'cat {os.path.dirname(__file__)}/solution.* 2>/dev/null')
sys.argv.pop(0); starter.run_path(sys.argv[0], run_name='__main__')",
    );
    let ran =
        desk.grade("--cases cases --each class/ada -- python tools/harness.py {}/Assignment4.py");
    assert_says(&ran, 0, &["1 of 1 passed"]);

    desk.plant("js/game.py", "");
    desk.write("js/settings.json", r#"{"script": "game.py"}"#);
    desk.write("js/node_modules/@our/start/package.json", r#"{"main": "lib/go.js"}"#);
    desk.write("js/node_modules/@our/start/lib/go.js", "module.exports = require('child_process')");
    desk.write(
        "js/main.js",
        "const words = [require('./settings').script, ...process.argv.slice(2)];
require('@our/start').execFileSync('python3', words, { stdio: 'inherit' })",
    );
    assert_says(&desk.grade("--cases cases -- node js/main.js"), 0, &["50 of 50"]);
}

#[test]
fn with_no_landlock_one_program_runs_and_a_class_needs_the_risk_taken() {
    let desk = Desk::new("referee", 1);
    desk.plant("class/ada/Assignment4.py", "");
    for (rest, code, said) in [
        ("class/ada", 0, "50 of 50"),
        ("--sandbox class/ada", 1, "needs Landlock"),
        ("--each class/ada", 2, "can read the answers"),
        ("--each class/ada --no-sandbox", 0, "1 of 1 passed"),
    ] {
        let command = desk.command(&format!("grade --cases cases {rest}"));
        assert_says(&Ran::of(&mut without_landlock(&command)), code, &[said]);
    }
}
