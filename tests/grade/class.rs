//! Marking a whole class.

use std::fs;

use serde_json::json;

use crate::{Desk, assert_says};

fn class() -> Desk {
    let desk = Desk::new("referee", 5);
    let students =
        [("ada", ""), ("bo", "spaces-for-tabs"), ("cy", "no-draws"), ("di", "no-draws lost-turn")];
    for (name, quirks) in students {
        desk.plant(&format!("class/{name}/Assignment4.py"), quirks);
    }
    desk.write("class/ed/assignment4.txt", "");
    desk.write("class/flo/Assignment4.py", "while True: print('x' * 9999)");
    desk.write("class/.git/config", "");
    desk
}

#[test]
fn a_class_gets_a_table_a_grade_book_and_reports() {
    let desk = class();
    let ran = desk.grade(
        "--cases cases --each 'class/*' --csv book.csv --reports back -- python {}/Assignment4.py",
    );
    let rows: Vec<String> =
        ran.out.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect();
    assert_eq!(
        rows[..7],
        [
            "Student Points Passed Space Failed Main fault",
            "ada 50 5 0 0",
            "bo 49 0 5 0 wrong spaces or tabs",
            "cy 46.62 4 0 1 wrong winner, or no draw",
            "di 37.03 3 0 2 an error costs the turn",
            "ed 0 0 0 5 the program is missing",
            "flo 0 0 0 5 floods its output",
        ]
    );
    assert_eq!(
        rows[9..11],
        ["Commonest faults Students Mean cost Habit", "wrong winner, or no draw 2 3.4"]
    );
    assert_says(
        &ran,
        1,
        &["1 of 6 passed every case, 1 right but for white space, 3 failed, 1 with no program."],
    );

    let book = desk.read("book.csv");
    assert!(book.starts_with(
        r#""student","verdict","passed","white space","failed","total","play passed""#
    ));
    assert!(
        book.contains(
            "\n\"bo\",\"white space\",0,5,0,5,0,4,0,4,0,1,0,1,\"wrong white space\",49,50,"
        )
    );
    assert!(book.contains("\n\"ed\",\"no program\",0,0,5,5,"));

    assert_eq!(fs::read_dir(desk.path("back")).unwrap().count(), 6);
    assert!(desk.read("back/di.txt").contains("an error costs no turn"));
    assert!(!desk.read("back/di.txt").contains('\x1b'));
    assert!(desk.read("back/ed.txt").contains("it holds assignment4.txt"));
}

#[test]
fn a_class_as_json_or_csv_on_standard_output() {
    let desk = class();
    let grade = |options: &str| {
        desk.grade(&format!("--cases cases/draw {options} -- python {{}}/Assignment4.py"))
    };
    let report = grade("--each class/cy class/ed --json").json();
    assert_eq!(
        report["students"][0]["categories"],
        json!({"play": {"passed": 0, "white_space": 0, "failed": 1, "total": 1}})
    );
    assert_eq!(report["students"][1]["verdict"], "no-program");
    assert_eq!(report["faults"][1], json!({"fault": "winner", "students": 1, "cases": 1}));
    let ran = grade("--each 'class/a*' --csv");
    assert_eq!((ran.code, ran.out.lines().count()), (Some(0), 2));
    assert_says(&grade("--each 'nobody/*'"), 1, &["nothing matches `nobody/*`"]);
    assert_says(&grade("--each 'class/[a'"), 1, &["is not a pattern"]);
    assert_says(&grade("--each 'class/*' --csv --json"), 2, &["cannot share"]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_name_becomes_a_formula_a_command_or_another_students_file() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use crate::common::BINARY;

    let desk = Desk::new("referee", 1);
    let names: [&[u8]; 10] = [
        b"=1+1",
        b"@SUM(A1)",
        b"-rf",
        b"a;exit 3",
        b"a$(exit 3)",
        b"a b",
        b"A_b",
        b"<a&\"'>",
        b"x\x1b[2J\ny",
        b"caf\xe9",
    ];
    for name in names {
        let folder = desk.path("class").join(OsStr::from_bytes(name));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("run.sh"), format!("exec '{BINARY}' \"$@\"")).unwrap();
    }
    desk.write("class/none/notes.txt", "");
    let outputs = "--csv book.csv --junit j.xml --reports back";
    let ran = desk.grade(&format!(
        "--cases cases --each 'class/*' {outputs} -- sh -c 'sh {{}}/run.sh \"$@\"' sh"
    ));
    assert_says(&ran, 1, &["10 of 11 passed every case", "1 with no program", r"x\u{1b}[2J\ny"]);

    let book = desk.read("book.csv");
    assert_eq!(book.lines().count(), 12);
    assert!(
        ["\n\"'=1+1\",", "\n\"'@SUM(A1)\",", "\n\"'-rf\","].iter().all(|cell| book.contains(cell))
    );
    assert_eq!(fs::read_dir(desk.path("back")).unwrap().count(), 11);
    assert!(desk.read("back/a b.txt").starts_with("a b\n"));
    let parse = "import xml.dom.minidom as x; assert len(x.parse('j.xml').getElementsByTagName('testsuite')) == 11";
    let mut python = std::process::Command::new(crate::common::system::python());
    assert!(python.args(["-c", parse]).current_dir(desk.path("")).status().unwrap().success());
}
