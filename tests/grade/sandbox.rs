//! `--sandbox`, tried on files and a port that the test itself has set up.

use std::net::{TcpListener, UdpSocket};

use crate::{Desk, assert_says};

#[test]
fn a_sandboxed_program_plays_but_reaches_nothing_else() {
    let desk = Desk::new("referee", 1);
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let tries = [
        ("answers", format!("open({:?}).read()", desk.path("cases/player1-wins/Battleship.out"))),
        ("copies", format!("open({:?}).read()", desk.path("class/honest/Assignment4.py"))),
        ("empties", format!("os.truncate({:?}, 0)", desk.path("notes.txt"))),
        ("honest", "open('scratch.txt', 'w').write(open(__file__).read())".into()),
        ("lists", format!("os.listdir({:?})", desk.path("class"))),
        ("tcp", format!("socket.create_connection(('127.0.0.1', {tcp_port}))")),
        (
            "udp",
            format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {udp_port}))"),
        ),
        ("writes", format!("open({:?}, 'w')", desk.path("made.txt"))),
    ];
    desk.write("notes.txt", "mine");
    for (name, line) in &tries {
        let program = format!("import os, socket\n{line}\n{}", desk.read("Assignment4.py"));
        desk.write(&format!("class/{name}/Assignment4.py"), program);
    }
    let ran = desk.grade("--cases cases --each 'class/*' --sandbox --json");
    if ran.err.contains("a sandbox needs") {
        assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""));
        return crate::common::skip(&ran.err);
    }
    for (student, (name, _)) in ran.json()["students"].as_array().unwrap().iter().zip(&tries) {
        let is_refused = student.to_string().contains("PermissionError");
        assert_eq!(
            (student["verdict"] == "passed", is_refused),
            (*name == "honest", *name != "honest"),
            "{student}"
        );
    }
    assert!(desk.read("notes.txt") == "mine" && !desk.path("made.txt").exists());
    assert_says(&desk.grade("--cases cases --each 'class/*'"), 0, &["8 of 8 passed"]);
}
