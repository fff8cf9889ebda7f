//! The assignment's autograder, run as Gradescope runs it: as root, on a kernel that may have no Landlock.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::common::{BINARY, Ran, skip};
use crate::sandbox::without_landlock;
use crate::{Desk, assert_says};

/// A folder that stands for `/autograder`, open to all as that is.
fn autograder() -> Option<Desk> {
    if !rustix::process::geteuid().is_root() {
        skip("Gradescope's autograder runs as root");
        return None;
    }
    let desk = Desk::empty();
    fs::set_permissions(desk.path(""), fs::Permissions::from_mode(0o755)).unwrap();
    desk.run("cases --game referee --count 1 source/exam");
    desk.write("results/stdout", "");
    fs::copy(BINARY, desk.path("source/battleship")).unwrap();
    Some(desk)
}

#[test]
fn the_assignments_autograder_keeps_a_student_from_the_answers_and_the_results() {
    let Some(desk) = autograder() else { return };
    desk.run("assignment --game referee set");
    let script = desk.read("set/teacher-only/run_autograder");
    desk.write("run_autograder", script.replace("/autograder", desk.0.path().to_str().unwrap()));
    desk.write("source/scheme.toml", desk.read("set/teacher-only/scheme.toml"));
    desk.write(
        "submission_metadata.json",
        r#"{"id": 1, "created_at": "2030-01-31T12:00:00-08:00", "users": []}"#,
    );
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut plain = Command::new("sh");
    plain.arg("run_autograder").current_dir(&desk.0);
    for mut command in [without_landlock(&plain), plain] {
        for (line, score) in [
            ("open('scratch', 'w')".into(), 50),
            (format!("open({:?})", desk.path("source/exam/player1-wins/Battleship.out")), 0),
            (format!("open({:?}, 'w')", desk.path("results/results.json")), 0),
            (
                format!(
                    "os.execv({:?}, ['battleship', *sys.argv[1:]])",
                    desk.path("source/battleship")
                ),
                0,
            ),
            (
                format!(
                    "socket.create_connection(('127.0.0.1', {}))",
                    listener.local_addr().unwrap().port()
                ),
                0,
            ),
            ("os.kill(os.getppid(), 0)".into(), 0),
        ] {
            desk.write(
                "submission/Assignment4.py",
                format!("import os, socket, sys\n{line}\n{}", desk.read("Assignment4.py")),
            );
            assert_says(&Ran::of(&mut command), 0, &[]);
            let results = desk.read("results/results.json");
            assert_eq!(
                serde_json::from_str::<serde_json::Value>(&results).unwrap()["score"],
                score,
                "{line}"
            );
            assert_eq!(results.contains("PermissionError"), score == 0, "{results}");
            fs::remove_file(desk.path("results/results.json")).unwrap();
        }
    }
}

#[test]
fn another_user_is_no_sandbox_while_they_can_read_the_cases() {
    let Some(desk) = autograder() else { return };
    let command = desk.command("grade --user nobody --cases source/exam Assignment4.py");
    assert_says(
        &Ran::of(&mut without_landlock(&command)),
        1,
        &["that user can reach", "chmod 700"],
    );
    assert_says(&desk.grade("--user root --cases source/exam Assignment4.py"), 1, &["every right"]);
}
