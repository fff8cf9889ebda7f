//! Submissions as they arrive.

use crate::{Desk, assert_says};

impl Desk {
    /// Writes a zip file. Each of `entries` is Python for a name and its contents, in which `GAME`
    /// is the solution and `zipped(...)` another zip file.
    fn zip(&self, name: &str, entries: &str) {
        self.write(name, "");
        self.python(&format!(
            "import io, zipfile
GAME = open('Assignment4.py', 'rb').read()
def zipped(*entries):
    data = io.BytesIO()
    with zipfile.ZipFile(data, 'w', zipfile.ZIP_DEFLATED) as file:
        for name, contents in entries: file.writestr(name, contents)
    return data.getvalue()
open({name:?}, 'wb').write(zipped({entries}))"
        ));
    }
}

fn full_marks(names: &[&str]) -> Vec<(String, Option<f64>)> {
    names.iter().map(|name| (name.to_string(), Some(50.0))).collect()
}

#[test]
fn a_zip_file_is_opened_wherever_it_lies() {
    let desk = Desk::new("referee", 1);
    desk.zip("class/ada.zip", "('Assignment4.py', GAME), ('Report.pdf', b'0' * 2**27)");
    desk.zip(
        "class/bo/work.ZIP",
        "('work/Assignment4.py', GAME), ('__MACOSX/work/._Assignment4.py', '')",
    );
    desk.zip("class/cy/a.zip", "('b.zip', zipped(('ödev\\\\Assignment4.py', GAME)))");
    desk.zip("class/di/Tests.zip", "('Assignment4.py', 'crash')");
    desk.plant("class/di/Assignment4.py", "");
    let marks = full_marks(&["ada", "bo", "cy", "di"]);
    assert_eq!(desk.marks(""), marks);
    assert_eq!(desk.marks("-- python {}/Assignment4.py"), marks);
    assert_says(&desk.grade("--cases cases class/ada.zip"), 0, &["50 of 50"]);
    desk.zip(
        "examples.zip",
        "('game.py', GAME), ('Tests.zip', zipped(('model.py', GAME + b'1 / 0')))",
    );
    assert_says(&desk.grade("--cases cases examples.zip"), 0, &["50 of 50"]);
    assert_says(&desk.grade("--cases cases --each class/ada.zip -- python {}"), 0, &[]);
}

#[test]
fn a_virtual_environment_is_no_part_of_the_work() {
    let desk = Desk::new("referee", 1);
    let others = [
        "pyvenv.cfg",
        "bin/activate_this.py",
        "Lib/os.py",
        "lib/python3/site-packages/pip/Assignment4.py",
    ];
    for (student, environment) in [("ada", "venv"), ("bo", "."), ("cy/work", ".")] {
        desk.plant(&format!("class/{student}/battle.py"), "");
        others
            .iter()
            .for_each(|it| desk.plant(&format!("class/{student}/{environment}/{it}"), "no-draws"));
    }
    desk.zip(
        "class/di.zip",
        &format!("('battle.py', GAME), *[('env/' + it, GAME + b'#') for it in {others:?}]"),
    );
    assert_eq!(desk.marks(""), full_marks(&["ada", "bo", "cy", "di"]));
}

#[test]
fn the_files_of_a_flat_download_are_gathered_by_student() {
    let desk = Desk::new("referee", 1);
    desk.plant("class/kingada_LATE_12_34_Assignment4-1.py", "");
    desk.write("class/kingada_LATE_12_35_Report.pdf", "");
    desk.write("class/kingada_120_36_start.py", "import game\ngame.main()");
    desk.plant("class/kingada_120_37_game-2.py", "");
    desk.zip("class/libo_13_38_work.zip", "('Assignment4.py', GAME)");
    desk.plant("class/Cy_4_assignsubmission_file_my_game.py", "");
    desk.write("class/Cy_4_assignsubmission_file_report.pdf", "");
    desk.write(
        "book.csv",
        "Student,ID\n\"King, Ada\",120\n\"King, Ada\",12\n\"Li, Bo\",13\nNo One,14\n",
    );
    let names = ["Cy_4_assignsubmission_file", "kingada_12", "kingada_120", "libo_13"];
    assert_eq!(desk.marks("--csv book.csv --merge"), full_marks(&names));
    assert_eq!(desk.column("book.csv", "points"), ["50", "50", "50", "", "50"]);
}

#[test]
fn a_student_whose_program_is_unclear_is_not_marked_and_told_why() {
    let desk = Desk::new("referee", 1);
    desk.plant("class/a/one.py", "");
    desk.plant("class/a/two.py", "no-draws");
    desk.write("class/b/Assignment4.py.txt", "");
    desk.write("class/c/work.rar", "");
    desk.write("class/d.zip", "not a zip file");
    desk.zip("class/e.zip", "('../Assignment4.py', GAME)");
    desk.zip("class/f.zip", &format!("({:?}, GAME)", desk.path("escaped.py")));
    desk.zip(
        "class/g.zip",
        "('Assignment4.py', GAME), *[(f'{it}.txt', b'0' * 2**23) for it in range(9)]",
    );
    desk.zip("class/h.zip", "*[(f'{it}.py', '') for it in range(5001)]");
    desk.zip("class/i.zip", "('Assignment4.py', GAME), ('a', ''), ('a/b', '')");
    desk.write("class/j/Main.py", desk.read("ultimate.py"));
    desk.write("class/k.pdf", "");
    desk.write("class/l/work.7z", "");
    desk.write("class/l/scratch.py", "");
    desk.write("class/m/work.ipynb", "");
    desk.write("class/m/scratch.py", "");
    desk.plant("class/n_2024_101_main.py", "");
    desk.plant("class/n_2024_102_main.py", "no-draws");
    desk.write("class/o_7_103_notes.pdf", "");
    desk.write("class/o_7_104_plan.pdf", "");
    let outputs = "--csv book.csv --reports back --html page.html --junit j.xml --json";
    let report = desk.grade(&format!("--cases cases --each 'class/*' {outputs}")).json();
    let reasons = [
        "could be any of one.py, two.py",
        "it holds Assignment4.py.txt",
        "unpack work.rar",
        "d.zip cannot be unpacked",
        "would lie outside it",
        "would lie outside it",
        "over 64 MiB",
        "over 5000 files",
        "cannot be copied",
        "looks like Ultimate Battleships",
        "it holds k.pdf",
        "unpack work.7z",
        "scratch.py does not look like the program",
        "and both as main.py",
        "it holds notes.pdf",
    ];
    let students = report["students"].as_array().unwrap();
    assert_eq!(students.len(), reasons.len());
    for (student, reason) in students.iter().zip(reasons) {
        assert!(
            student["points"].is_null() && student["not_marked"].as_str().unwrap().contains(reason),
            "{student}"
        );
        let handed_back = format!("back/{}.txt", student["name"].as_str().unwrap());
        assert!(
            ["book.csv", "page.html", "j.xml", &handed_back]
                .iter()
                .all(|it| desk.read(it).contains(reason))
        );
    }
    assert_eq!(desk.column("book.csv", "points"), [""; 15]);
    assert!(!desk.path("escaped.py").exists());
}

#[test]
fn a_file_that_stands_for_a_student_brings_its_folder_only_if_that_is_theirs() {
    let desk = Desk::new("referee", 1);
    let start = "import game\ngame.main()";
    for name in ["ada", "bo"] {
        desk.plant(&format!("class/{name}/game.py"), "");
        desk.write(&format!("class/{name}/run.py"), start);
    }
    let grade = |rest: &str| desk.grade(&format!("--cases cases --each {rest}"));
    assert_says(&grade("'class/*/run.py' --csv book.csv"), 0, &["2 of 2 passed"]);
    assert_says(&grade("class/bo/run.py --csv book.csv --merge"), 0, &["1 of 1 passed"]);
    assert_says(&grade("class/bo/run.py"), 1, &["not marked: it imports game.py"]);

    // Cy's is the only Python file in a section's folder, which has Di's work too.
    desk.plant("sections/a/ed.py", "");
    desk.write("sections/b/cy.py", "from di import game\ngame.main()");
    desk.plant("sections/b/di/game.py", "");
    assert_says(&grade("'sections/*/*.py'"), 1, &["not marked: it imports di,", "1 of 2 passed"]);
    assert_says(&desk.grade("--cases cases sections/b/cy.py"), 0, &["marked with di/game.py"]);
}

#[test]
#[cfg(unix)]
fn a_link_in_a_submission_brings_nothing_from_outside_it() {
    use std::os::unix::fs::symlink;

    let desk = Desk::new("referee", 1);
    desk.plant("class/ada/src/real.txt", "");
    symlink("src/real.txt", desk.path("class/ada/Assignment4.py")).unwrap();
    desk.write("class/bo/notes.txt", "");
    symlink("../ada/src/real.txt", desk.path("class/bo/Assignment4.py")).unwrap();
    desk.write("class/cy/Assignment4.py", "print(open('answer').read(), end='')");
    symlink(desk.path("cases/player1-wins/Battleship.out"), desk.path("class/cy/answer")).unwrap();
    desk.plant("class/di/Assignment4.py", "");
    desk.write("mine.txt", "mine");
    symlink(desk.path("mine.txt"), desk.path("class/di/Player1.txt")).unwrap();
    let swap = format!(
        "import os; here = os.getcwd(); os.rename(here, here + '2'); os.symlink({:?}, here)",
        desk.path("cases/player1-wins")
    );
    desk.write("class/ed/src/Assignment4.py", swap);
    let points = Vec::from_iter(desk.marks("").into_iter().map(|(_, points)| points));
    assert_eq!(points, [Some(50.0), None, Some(0.0), Some(50.0), Some(0.0)]);
    assert_eq!(desk.read("mine.txt"), "mine");
}

#[test]
fn students_whose_names_only_look_like_canvas_s_are_never_taken_for_one() {
    for [ada, bo, cy] in [
        ["hw_4_1001_ada", "hw_4_1002_bo", "Work_4_1003_cy"],
        ["cs_103_22_ada", "cs_103_22_bo", "cs_104_22_cy"],
        ["hw_4_1001_ada", "hw_4_1002_bo", "odev_5_1003_cy"],
    ] {
        let desk = Desk::new("referee", 1);
        desk.zip(&format!("class/{ada}.zip"), "('Assignment4.py', GAME)");
        desk.zip(&format!("class/{bo}.zip"), "('battle.py', GAME)");
        desk.plant(&format!("class/{cy}.py"), "");
        assert_says(
            &desk.grade("--cases cases --each 'class/*'"),
            1,
            &[ada, bo, "may be two students"],
        );
    }
}

#[test]
fn a_zip_file_that_was_unpacked_beside_itself_keeps_its_whole_name() {
    let desk = Desk::new("referee", 1);
    desk.zip("class/ada.zip", "('Assignment4.py', GAME)");
    desk.plant("class/ada/Assignment4.py", "");
    assert_eq!(desk.marks(""), full_marks(&["ada", "ada.zip"]));
}

#[cfg(unix)]
#[test]
fn a_script_finds_the_program_however_it_is_packed_or_marks_nobody() {
    let desk = Desk::new("referee", 1);
    desk.plant("class/ada/game.py", "");
    desk.plant("class/bo/work/game.py", "");
    desk.plant("class/cy_12_34_game.py", "");
    desk.zip("class/di.zip", "('work/game.py', GAME)");
    let names = ["ada", "bo", "cy_12", "di"];
    assert_eq!(desk.marks("-- sh -c 'python3 {}/*.py \"$@\"' sh"), full_marks(&names));
    for script in ["python3 $(ls {}/*.py)", "ls {}/lib/* 2>&-; python3 {}/game.py"] {
        assert_eq!(desk.marks(&format!("-- sh -c '{script} \"$@\"' sh")), full_marks(&names));
    }
    let zeros = names.map(|name| (name.to_owned(), Some(0.0)));
    assert_eq!(desk.marks("-- sh -c 'ls {}/*.py >&2; ./not-built'"), zeros);
    desk.write("ban.toml", "bans.input = 5");
    desk.write("asks/game.py", desk.read("Assignment4.py") + "\ndef ask(): input()\n");
    let asks = "--cases cases --scheme ban.toml --each asks -- sh -c 'python3 {}/*.py \"$@\"' sh";
    assert_says(&desk.grade(asks), 0, &["asks     45"]);
    let nobody = names.map(|name| (name.to_owned(), None));
    assert_eq!(desk.marks("-- sh -ec 'no-such-compiler {}/*.py'"), nobody);
    let alone =
        "--cases cases --each class/cy_12_34_game.py -- sh -c 'cd {} && python3 *.py \"$@\"' sh";
    assert_says(&desk.grade(alone), 0, &[]);
}

#[test]
fn a_path_that_is_named_whole_counts_before_one_with_a_wildcard() {
    let desk = Desk::new("referee", 1);
    desk.plant("class/ada/work/Assignment4.py", "");
    desk.write("class/ada/old/lib/notes.txt", "");
    let command = "-- python -X {}/lib/* {}/Assignment4.py";
    assert_eq!(desk.marks(command), [("ada".into(), Some(50.0))]);
}
