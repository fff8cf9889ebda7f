//! Marking as a Windows user types it.

use crate::common::BINARY;
use crate::common::system::{python, shell};
use crate::{Desk, assert_says};

#[test]
fn a_curly_apostrophe_survives_text_mode_and_the_legacy_code_page() {
    let desk = Desk::new("referee", 1);
    let expected = "cases/player1-wins/Battleship.out";
    desk.write(expected, desk.read(expected).replace('\'', "’"));
    let then = "text = open('Battleship.out').read().replace(\"'\", '’')\n\
                print(text, end=''); open('Battleship.out', 'w').write(text)";
    desk.wrap("Ödev 4/ödev.py", then);
    desk.write("Ödev 4/ödev.py", desk.read("Ödev 4/ödev.py").replacen("])", "], stdout=-3)", 1));
    assert_says(&desk.grade(r"--cases cases --strict '.\Ödev 4\ödev.py'"), 0, &["50 of 50"]);
}

#[test]
fn wildcards_backslashes_and_drive_letters_name_a_class() {
    let desk = Desk::new("referee", 1);
    for name in ["Çağla Öz", "bo"] {
        desk.plant(&format!("class/{name}/Assignment4.py"), "");
    }
    let whole = format!(r#""{}\*""#, desk.path("class").display());
    for rest in [r"class\*", &whole, r#""class\*\*.PY""#, r"class\* -- python {}\Assignment4.py"] {
        let line =
            format!(r#""{BINARY}" grade --no-sandbox --timeout 120 --cases .\cases --each {rest}"#);
        let ran = shell(&line).current_dir(desk.path("")).output().unwrap();
        let table = String::from_utf8(ran.stdout).unwrap();
        assert!(table.contains("2 of 2 passed") && table.contains("\nÇağla Öz"), "{rest}: {table}");
        assert!(!table.contains('\\'));
    }
    let check = format!(r#""{BINARY}" check "cases\player1-wins\player?.TXT""#);
    let ran = shell(&check).current_dir(desk.path("")).output().unwrap();
    assert_eq!(String::from_utf8(ran.stdout).unwrap().matches(": ok").count(), 2);
}

#[test]
fn a_locked_file_stops_nothing() {
    use std::os::windows::fs::OpenOptionsExt;
    let desk = Desk::new("referee", 1);
    desk.plant("class/a b/Assignment4.py", "");
    let mut options = std::fs::File::options();
    let _locked = options
        .write(true)
        .create_new(true)
        .share_mode(0)
        .open(desk.path("class/a b/report.docx"))
        .unwrap();
    assert_says(&desk.grade("--cases cases --each class/*"), 0, &["1 of 1 passed"]);
}

#[test]
fn the_stores_stub_is_never_run_where_there_is_a_python() {
    let desk = Desk::new("referee", 1);
    desk.write("WindowsApps/python.cmd", "@echo ran> %~dp0ran\r\n@exit 9009");
    desk.write("WindowsApps/python3.cmd", desk.read("WindowsApps/python.cmd"));
    desk.write("launcher/py.cmd", format!("@\"{}\" %*", python()));
    let path = std::env::join_paths([desk.path("WindowsApps"), desk.path("launcher")]).unwrap();
    for program in [&["Assignment4.py"][..], &["--", "python3", "Assignment4.py"]] {
        let mut grade = std::process::Command::new(BINARY);
        grade.args(["grade", "--timeout", "120", "--cases", "cases"]).args(program);
        let ran = grade.env("PATH", &path).current_dir(desk.path("")).output().unwrap();
        assert!(ran.status.success(), "{ran:?}");
    }
    assert!(!desk.path("WindowsApps/ran").exists());
}

#[test]
fn with_no_sandbox_a_class_is_marked_only_when_the_risk_is_taken() {
    let desk = Desk::new("referee", 1);
    desk.plant("class/ada/Assignment4.py", "");
    let ran = desk.run("grade --cases cases --each class/* --csv marks.csv");
    assert_says(&ran, 2, &["needs Linux", "can read the answers", "--no-sandbox"]);
    assert!(!desk.path("marks.csv").exists());
    assert_says(&desk.run("grade --timeout 120 --cases cases class/ada"), 0, &["50 of 50"]);
    assert_says(&desk.run("grade --sandbox --cases cases class/ada"), 1, &["needs Linux"]);
}
