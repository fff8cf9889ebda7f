//! The grade book: the right student gets the mark, and nothing is lost.

use std::fs;

use crate::common::{Ran, project};
use crate::{Desk, assert_says, class_of};

impl Desk {
    fn enter(&self, rest: &str) -> Ran {
        self.grade(&format!("--cases cases --csv book.csv --each {rest}"))
    }

    pub(crate) fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{}", self.read(name));
        self.write(name, self.read(name).replace(from, to));
    }

    fn points(&self) -> Vec<String> {
        self.column("book.csv", "points")
    }

    /// Asserts that a run is refused for `cause`, and leaves the book as it was.
    #[track_caller]
    fn assert_refused(&self, rest: &str, cause: &str) {
        let before = self.read("book.csv");
        let ran = self.grade(rest);
        assert_says(&ran, 1, &[cause]);
        assert_eq!((self.read("book.csv"), ran.out), (before, String::new()));
    }
}

#[test]
fn some_students_are_marked_again_only_with_merge() {
    let desk = class_of(["ada", "bo", "Zoë"]);
    desk.enter("'class/*' --excel");
    desk.plant("class/Zoë/Assignment4.py", "");
    desk.assert_refused(
        "--cases cases --csv book.csv --each class/Zoë",
        "also has the marks of ada, bo",
    );
    for path in ["class/Zoë", "class/Zoë/", "./class/Zoë/Assignment4.py"] {
        let ran = desk.enter(&format!("{path} --merge"));
        assert_eq!(ran.err.contains("Zoë change from 42.5 to 50"), path == "class/Zoë");
        assert_eq!(desk.points(), ["50", "50", "48.5"]);
    }
    assert!(desk.read("book.csv").starts_with("\u{feff}\"student\""));
    desk.write("book.csv", "Name\nbo\n");
    desk.assert_refused("--cases cases --csv book.csv --each class/bo --merge", "no grade book");
}

#[test]
fn whatever_a_teacher_has_typed_stays() {
    let desk = class_of(["ada", "bo", "cy"]);
    desk.enter("'class/*'");
    let clean = desk.read("book.csv");
    desk.plant("class/bo/Assignment4.py", "");
    desk.plant("class/cy/Assignment4.py", "misspelt");
    for typed in ["45", "85 (late)", "90%", "=80+5"] {
        desk.write("book.csv", clean.replace('\n', ",,a note\r\n").replacen("a note", "", 1));
        fs::remove_file(desk.path("book.csv.battleship")).unwrap();
        desk.enter("'class/*'");
        desk.edit("book.csv", ",48.5,50,", &format!(",{typed},50,"));
        desk.edit("book.csv", "\"ada\",\"passed\"", "ada,excellent");
        for _ in 0..2 {
            assert_says(&desk.enter("'class/*'"), 1, &[&format!("for cy, `{typed}`, is kept")]);
            assert_eq!(desk.points(), ["50", "50", typed]);
            assert_eq!(desk.column("book.csv", "automatic points"), ["", "", "48.5"]);
        }
        assert_eq!(desk.read("book.csv").matches("a note").count(), 3);
        assert_eq!(desk.column("book.csv", "verdict")[0], "excellent");
        desk.edit(
            "book.csv",
            &if typed == "45" { ",45,".into() } else { format!(",\"{typed}\",") },
            ",,",
        );
        desk.enter("'class/*'");
        assert_eq!(desk.points(), ["50", "50", "48.5"]);
        assert_eq!(desk.column("book.csv", "automatic points"), ["", "", ""]);
    }
}

#[test]
fn a_book_that_a_spreadsheet_has_saved_and_sorted_is_still_known() {
    let desk = class_of(["0123", "=bo", "cy"]);
    desk.enter("'class/*'");
    desk.python(
        "import csv; head, *rows = csv.reader(open('book.csv'))
rows = [[it.lstrip('0').replace('.5', ',50') or it for it in row] for row in rows[::-1]]
csv.writer(open('book.csv', 'w', newline=''), delimiter=';').writerows([head, *rows])",
    );
    desk.plant("class/0123/Assignment4.py", "no-draws");
    desk.plant("class/cy/Assignment4.py", "");
    assert_says(&desk.enter("'class/*'"), 1, &["0123 change from 50 to 42,5"]);
    assert_eq!(desk.column("book.csv", "student"), ["cy", "'=bo", "123"]);
    assert_eq!(desk.points(), ["50", "48,5", "42,5"]);

    // That row is not another student's, though it now has their name.
    desk.plant("late/123/Assignment4.py", "");
    desk.enter("late/123 --merge");
    assert_eq!(desk.points(), ["50", "48,5", "42,5", "50"]);
    desk.assert_refused("--cases cases --csv book.csv --merge --each class/0123", "rows 4 and 5");

    desk.write("book.csv", "student,oral\n2.2E+11,9\n");
    desk.plant("late/220356001234/Assignment4.py", "");
    desk.assert_refused("--cases cases --csv book.csv --merge --each late/2*", "has rounded");
}

#[test]
fn a_teachers_own_columns_are_not_taken_for_ours() {
    let desk = class_of(["ada", "bo", "cy"]);
    for [total, passed] in [["Total", "Passed"], ["total", "passed"]] {
        desk.write(
            "book.csv",
            format!("Student,Points,{total},{passed}\nAda,,=B2+9,yes\nbo,12,,\n"),
        );
        for _ in 0..2 {
            desk.enter("'class/*' --merge");
            assert_eq!(desk.column("book.csv", "Points"), ["50", "12", "42.5"]);
            assert_eq!(desk.column("book.csv", total), ["=B2+9", "", ""]);
            assert_eq!(desk.column("book.csv", passed), ["yes", "", ""]);
            assert_eq!(desk.column("book.csv", "automatic points"), ["", "48.5", ""]);
            assert_eq!(desk.column("book.csv", "automatic total"), ["3"; 3]);
        }
    }
}

#[test]
fn a_book_of_version_0_2_is_copied_before_its_rows_change() {
    let desk = class_of(["ada", "bo", "cy"]);
    let old = fs::read_to_string(project("tests/fixtures/release-2/grade-book.csv")).unwrap();
    desk.write("book.csv", old.replace(",42.5,", ",45 (late),"));
    let before = desk.read("book.csv");
    desk.write("class/di/notes.txt", "");
    assert_says(&desk.enter("class/ada --merge"), 0, &[]);
    assert!(!desk.path("book.before-1.csv").exists());
    let merged = desk.read("book.csv");
    let with_new_columns = before.lines().nth(2).unwrap().to_owned() + &",\"\"".repeat(6);
    assert_eq!(merged.lines().nth(2), Some(&*with_new_columns));

    desk.plant("class/bo/Assignment4.py", "");
    assert_says(
        &desk.enter("'class/*'"),
        1,
        &["row of bo changes", "row of di changes", "book.before-1.csv"],
    );
    assert_eq!(desk.read("book.before-1.csv"), merged);
    assert_eq!(desk.points(), ["50", "50", "45 (late)", ""]);
}

#[test]
fn a_scheme_and_a_book_of_version_0_4_keep_what_was_typed() {
    let desk = class_of(["ada", "bo", "cy"]);
    for name in ["scheme.toml", "book.csv", "book.csv.battleship"] {
        desk.write(name, fs::read(project("tests/fixtures/release-4").join(name)).unwrap());
    }
    desk.plant("class/bo/Assignment4.py", "");
    assert_says(&desk.enter("'class/*' --scheme scheme.toml"), 1, &["bo change from 93.5 to 95"]);
    assert_eq!(desk.points(), ["80.55", "95", ""]);
    assert_eq!(desk.column("book.csv", "naming comment"), ["One-letter names", "", ""]);
}

#[test]
fn a_few_cases_never_replace_the_marks_for_all() {
    let desk = class_of(["ada", "bo", "cy"]);
    desk.enter("'class/*'");
    desk.assert_refused(
        "--cases cases --case draw --each 'class/*' --csv book.csv",
        "the chosen cases",
    );
    desk.assert_refused("--cases cases/draw --each 'class/*' --csv book.csv", "only 1 of them");
    fs::remove_file(desk.path("book.csv")).unwrap();
    for _ in 0..2 {
        assert_says(&desk.enter("'class/*' --case draw"), 1, &["1 of 3 passed"]);
    }
}

#[test]
fn marks_that_were_given_on_other_cases_are_named() {
    let desk = class_of(["ada", "bo", "cy"]);
    desk.enter("'class/*'");
    let before = desk.read("book.csv");
    desk.run("cases --game referee --count 2 --seed 2 resit");
    let ran = desk.grade("--cases resit --each class/cy --csv book.csv --merge");
    assert_says(
        &ran,
        0,
        &["marks of ada, bo were given on other cases", "mark of cy was given on other"],
    );
    assert_eq!(
        (desk.points(), desk.read("book.before-1.csv")),
        (vec!["50".into(), "48.5".into(), "50".into()], before)
    );
    desk.write("s.toml", "presentation.cap = 1");
    assert_says(
        &desk.enter("class/bo --merge --scheme s.toml"),
        1,
        &["marks of ada, cy were given"],
    );
}

#[test]
fn namesakes_are_told_apart_by_their_ids_or_refused() {
    let desk = class_of([
        "Ada King_11_assignsubmission_file",
        "Ada King_112_assignsubmission_file",
        "Team A_7_assignsubmission_file",
    ]);
    let first = "--cases cases --csv book.csv --merge --each class/*_11_*";
    for (book, points) in [
        ("student,id\nAda King,11\nAda King,112\n", &["50", ""][..]),
        ("ID number,student\n112,Ada King\n11,Ada King\n", &["", "50"]),
        ("student,oral\nAda King,9\n", &["50"]),
    ] {
        desk.write("book.csv", book);
        assert_says(&desk.grade(first), 0, &[]);
        assert_eq!(desk.points(), points, "{book}");
    }
    // The row is now known to be the first Ada's.
    desk.enter("class/*_112_* --merge");
    assert_eq!(desk.points(), ["50", "48.5"]);
    fs::remove_file(desk.path("book.csv.battleship")).unwrap();
    for (book, cause) in [
        ("student,oral\nAda King,11\nAda King,9\n", "rows 2 and 3 both have"),
        ("student,id\nAda King,112\n", "the id 112"),
    ] {
        desk.write("book.csv", book);
        desk.assert_refused(first, cause);
    }
    desk.write("book.csv", "student\nAda King\n");
    desk.assert_refused(
        "--cases cases --csv book.csv --merge --each 'class/*'",
        "row 2 could be that of",
    );

    desk.write(
        "book.csv",
        "student,id,Group\nBo,7,Team B\nCy,8,Team A\nDi,9,Team A\nAda King,112,\n",
    );
    desk.enter("'class/*' --merge");
    assert_eq!(desk.points(), ["", "42.5", "42.5", "48.5", "50"]);
}

#[test]
fn a_seat_number_tells_no_namesakes_apart() {
    let desk = Desk::new("referee", 1);
    desk.plant("class/Ada King_1_assignsubmission_file/Assignment4.py", "");
    desk.write("book.csv", "No,student,Seat number\n1,Ada King,1\n2,Ada King,2\n");
    desk.assert_refused("--cases cases --csv book.csv --merge --each 'class/*'", "both have");
}

#[test]
fn groups_whose_names_differ_only_in_punctuation_stay_apart() {
    let desk = Desk::new("referee", 1);
    desk.plant("class/Team 1.1_7_assignsubmission_file/Assignment4.py", "");
    desk.write("book.csv", "student,group\nAda,Team 11\nBo,Team 1.1\n");
    desk.enter("'class/*' --merge");
    assert_eq!(desk.points(), ["", "50"]);
    desk.write("book.csv", "student,group\nAda,Team 11\nBo,Team 1-1\n");
    desk.assert_refused("--cases cases --csv book.csv --merge --each 'class/*'", "`Team 1-1` or");
    let titles = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n";
    let rows =
        "Participant 1,Ada,Submitted,Team 11,,100\nParticipant 2,Bo,Submitted,Team 1.1,,100\n";
    desk.write("sheet.csv", format!("{titles}{rows}"));
    desk.grade("--cases cases --each 'class/*' --moodle sheet.csv");
    assert_eq!(desk.column("sheet.csv", "Grade"), ["", "100.00"]);
}

#[test]
fn a_row_that_is_renamed_keeps_what_was_typed_in_it() {
    let desk = class_of(["Ada King_11_assignsubmission_file", "bo", "cy"]);
    desk.write("book.csv", "student\nAda King\n");
    desk.enter("'class/*' --merge");
    desk.edit("book.csv", ",50,50,", ",45,50,");
    desk.edit("book.csv", "Ada King", "Ada King_11_assignsubmission_file");
    assert_says(&desk.enter("'class/*'"), 1, &["`45`, is kept"]);
    assert_eq!(desk.points(), ["45", "48.5", "42.5"]);
}

#[test]
fn a_mark_that_another_folder_of_the_same_name_replaces_is_kept_in_a_copy() {
    let desk = class_of(["ada", "bo", "cy"]);
    desk.enter("'class/*'");
    let before = desk.read("book.csv");
    desk.plant("evening/cy/Assignment4.py", "");
    assert_says(&desk.enter("'evening/*' --merge"), 0, &["class/cy, and is replaced by that of"]);
    assert_eq!(desk.read("book.before-1.csv"), before);
}

#[test]
fn a_student_who_is_not_marked_gets_no_points_and_loses_none() {
    let desk = class_of(["ada", "bo", "cy"]);
    desk.write("class/di/Assignment4.ipynb", "");
    desk.enter("'class/*'");
    assert_eq!(desk.points(), ["50", "48.5", "42.5", ""]);
    fs::remove_file(desk.path("class/bo/Assignment4.py")).unwrap();
    desk.write("s.toml", "[[override]]\nstudent = 'di'\npoints = 30\nreason = 'Run by hand'");
    assert_says(&desk.enter("'class/*' --scheme s.toml"), 1, &["bo is not marked this time"]);
    assert_eq!(desk.points(), ["50", "48.5", "42.5", "30"]);
    assert_says(
        &desk.enter("'class/*' -- no-such-python {}"),
        1,
        &["`no-such-python` was not found"],
    );
    assert_eq!(desk.points(), ["50", "48.5", "42.5", "30"]);
}

#[test]
fn twelve_merges_at_once_lose_no_row() {
    let desk = Desk::new("referee", 1);
    (0..12).for_each(|student| desk.plant(&format!("class/s{student}/Assignment4.py"), ""));
    std::thread::scope(|scope| {
        for student in 0..12 {
            let desk = &desk;
            scope.spawn(move || {
                assert_says(&desk.enter(&format!("class/s{student} --merge")), 0, &[])
            });
        }
    });
    assert_eq!(desk.points(), ["50"; 12]);
}

#[test]
fn a_run_waits_for_one_that_is_replacing_the_book() {
    let desk = class_of(["ada", "bo", "cy"]);
    desk.enter("'class/*'");
    let lock = fs::File::open(desk.path(".book.csv.lock")).unwrap();
    lock.lock().unwrap();
    let book = desk.read("book.csv");
    desk.write("book.csv", "half of \"a book");
    std::thread::scope(|scope| {
        let run = scope.spawn(|| desk.enter("class/ada --merge"));
        std::thread::sleep(std::time::Duration::from_secs(1));
        desk.write("book.csv", &book);
        drop(lock);
        assert_says(&run.join().unwrap(), 0, &[]);
    });
    assert_eq!(desk.points(), ["50", "48.5", "42.5"]);
}

#[test]
fn a_book_in_a_missing_folder_is_refused_before_any_program_runs() {
    let desk = class_of(["ada", "bo", "cy"]);
    let ran = desk.grade("--cases cases --each class/ada --csv none/book.csv");
    assert_says(&ran, 1, &["cannot write none"]);
    assert_eq!(ran.out, "");
}

/// A limit on the size of files kills the run in the middle of whichever first passes it.
#[test]
#[cfg(unix)]
fn a_run_that_dies_while_it_writes_leaves_a_whole_book_that_is_still_ours() {
    use std::os::unix::fs::PermissionsExt;

    let desk = class_of(["ada", "bo", "cy"]);
    let others = String::from_iter((0..500).map(|it| format!("s{it},{}\n", "x".repeat(4000))));
    desk.write("real.csv", format!("student,notes\n{others}"));
    fs::set_permissions(desk.path("real.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink("real.csv", desk.path("book.csv")).unwrap();
    desk.enter("class/cy --merge");
    let before = desk.read("book.csv");
    desk.plant("class/cy/Assignment4.py", "");
    let line = format!(
        "ulimit -f 1000; exec '{}' grade --no-sandbox --cases cases --each class/cy --csv book.csv --merge",
        crate::common::BINARY
    );
    assert_eq!(Ran::of(crate::common::system::shell(&line).current_dir(&desk.0)).code, None);
    assert_eq!(desk.read("book.csv"), before);

    desk.plant("class/cy/Assignment4.py", "misspelt");
    assert_says(&desk.enter("class/cy --merge"), 1, &["change from 42.5 to 48.5"]);
    assert!(desk.path("book.csv").is_symlink() && desk.points().len() == 501);
    for name in ["real.csv", "real.csv.battleship"] {
        assert_eq!(desk.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_name_is_known_with_a_no_break_space_or_its_accents_apart() {
    let desk = class_of(["Zoë Öz", "bo", "cy"]);
    desk.write("book.csv", "student,oral\nZoe\u{308}\u{a0}Öz,9\n");
    desk.grade("--cases cases --each 'class/Z*' --csv book.csv --merge");
    assert!(desk.read("book.csv").lines().nth(1).unwrap().contains(",9,\"passed\""));
}

#[test]
fn a_row_of_the_teachers_own_and_a_typed_mark_outlast_a_copy_of_the_book() {
    let desk = class_of(["ada", "bo", "cy"]);
    desk.enter("'class/*'");
    desk.edit("book.csv", ",48.5,50,", ",0,50,");
    desk.write("book.csv", desk.read("book.csv") + "Average\r\n");
    assert_says(&desk.enter("'class/*'"), 1, &["for bo, `0`, is kept"]);
    let before = desk.read("book.csv");
    fs::remove_file(desk.path("book.csv.battleship")).unwrap();
    desk.enter("'class/*'");
    assert_eq!(desk.read("book.csv"), before);
}
