//! Marking a whole class.

use std::fs;

use serde_json::json;

use crate::{Desk, assert_says, class_of};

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
            "cy 46 4 0 1 wrong winner, or no draw",
            "di 34.62 3 0 2 an error costs the turn",
            "ed - - - - not marked: it has no Assignment4.py: it holds assignment4.txt",
            "flo 0 0 0 5 floods its output",
        ]
    );
    assert_eq!(
        rows[9..11],
        ["Commonest faults Students Mean cost Habit", "wrong winner, or no draw 2 3.7"]
    );
    assert_says(
        &ran,
        1,
        &["1 of 6 passed every case, 1 right but for white space, 3 failed, 1 not marked."],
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
    assert!(book.contains("\n\"ed\",\"not marked\",\"\",\"\","));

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
    assert_eq!(report["students"][1]["verdict"], "not-marked");
    assert_eq!(report["faults"][0], json!({"fault": "winner", "students": 1, "cases": 1}));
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
        fs::write(folder.join("run.sh"), "exec python3 Assignment4.py \"$@\"").unwrap();
        fs::copy(desk.path("Assignment4.py"), folder.join("Assignment4.py")).unwrap();
    }
    desk.write("class/none/notes.txt", "");
    let outputs = "--csv book.csv --junit j.xml --reports back";
    let ran = desk.grade(&format!(
        "--cases cases --each 'class/*' {outputs} -- sh -c 'sh {{}}/run.sh \"$@\"' sh"
    ));
    assert_says(&ran, 1, &["10 of 11 passed every case", "1 not marked", r"x\u{1b}[2J\ny"]);

    let book = desk.read("book.csv");
    assert_eq!(book.lines().count(), 12);
    assert!(
        ["\n\"'=1+1\",", "\n\"'@SUM(A1)\",", "\n\"'-rf\","].iter().all(|cell| book.contains(cell))
    );
    assert_eq!(fs::read_dir(desk.path("back")).unwrap().count(), 11);
    assert!(desk.read("back/a b.txt").starts_with("a b\n"));
    let parse = "import xml.dom.minidom as x; assert len(x.parse('j.xml').getElementsByTagName('testsuite')) == 11";
    desk.python(parse);
}

#[test]
fn a_program_finds_its_other_files_under_any_name() {
    let desk = Desk::new("referee", 1);
    for name in ["ada", "Ada King"] {
        desk.plant(&format!("class/{name}/game.py"), "");
        desk.write(&format!("class/{name}/run.py"), "import game\ngame.main()");
    }
    assert_says(&desk.grade("--cases cases --each 'class/*/run.py'"), 0, &["2 of 2 passed"]);
}

#[test]
fn the_page_and_junit_have_each_diagnosis_and_take_no_markup_from_a_student() {
    let desk = class_of(["ada", "b&o", "cy"]);
    for name in ["ada", "b&o"] {
        desk.plant(&format!("class/{name}/Assignment4.py"), "no-draws");
    }
    desk.write("class/di/Assignment4.py", "print('<script>alert(1)</script>')");
    let ran = desk.grade("--cases cases --each 'class/*' --html class.html --junit j.xml");
    assert_says(&ran, 1, &["Everybody fails draw."]);
    let (page, xml) = (desk.read("class.html"), desk.read("j.xml"));
    for part in ["Everybody fails draw.", "b&amp;o", "&lt;script&gt;", "<mark>", "Player1's Board"]
    {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<script") && !page.contains("src=") && !xml.contains("<script"));
    assert_eq!(xml.matches("expected  It is a Draw!").count(), 3);
}

#[test]
#[cfg_attr(windows, ignore = "such a folder cannot be made")]
fn no_report_has_a_name_that_windows_reserves() {
    let desk = class_of(["CON", "com1.old", "Conan"]);
    desk.grade("--cases cases --each 'class/*' --reports back");
    for (file, name) in [("%43ON", "CON"), ("%63om1.old", "com1.old"), ("Conan", "Conan")] {
        assert!(desk.read(&format!("back/{file}.txt")).starts_with(name));
    }
}

#[test]
fn litter_is_skipped_and_names_stay_distinct_and_readable() {
    let desk = class_of(["a b", "a_b", "Zoe\u{308}"]);
    desk.write("class/__MACOSX/a b/._Assignment4.py", "");
    desk.write("class/index.html", "");
    let ran = desk.grade("--cases cases --each 'class/*' --reports back");
    assert_says(
        &ran,
        1,
        &["__MACOSX, which is no submission", "index.html, which", "1 of 3 passed"],
    );
    for name in ["a b", "a_b", "Zoë"] {
        assert!(desk.read(&format!("back/{name}.txt")).starts_with(&format!("{name}\n")));
    }
}

#[test]
fn a_class_is_marked_only_on_secret_cases() {
    let desk = class_of(["ada", "bo", "cy"]);
    assert_says(&desk.grade("--each 'class/*'"), 2, &["battleship cases --game referee exam"]);
    assert_says(&desk.grade("--each 'class/*' --game ultimate"), 2, &["--game ultimate exam"]);
}
