//! Where a class's marks go, and the scheme that they follow.

use crate::{Desk, assert_says};

fn class(names: [&str; 3]) -> Desk {
    let desk = Desk::new("referee", 3);
    for (name, quirks) in names.into_iter().zip(["", "misspelt", "no-draws"]) {
        desk.plant(&format!("class/{name}/Assignment4.py"), quirks);
    }
    desk
}

fn points(desk: &Desk, options: &str) -> Vec<f64> {
    let report = desk.grade(&format!("--cases cases --each 'class/*' --json {options}")).json();
    let students = report["students"].as_array().unwrap();
    students.iter().map(|student| student["points"].as_f64().unwrap()).collect()
}

#[test]
fn a_scheme_changes_only_what_it_names() {
    let desk = class(["ada", "bo", "cy"]);
    assert_says(&desk.run("scheme --game referee s.toml"), 0, &["Wrote"]);
    assert_says(&desk.run("scheme --game referee s.toml"), 1, &["exists already"]);
    assert_eq!(points(&desk, "--scheme s.toml"), [50.0, 48.5, 42.5]);
    for (scheme, marks) in [
        ("drop = ['draw']", [50.0, 48.5, 50.0]),
        ("presentation.accept = ['capitals']", [50.0, 50.0, 42.5]),
        ("presentation.cap = 1", [50.0, 49.5, 42.5]),
        ("points.correctness = 80", [100.0, 97.0, 85.0]),
        (
            "[[override]]\nstudent = 'cy\u{a0}'\npoints = 49\nreason = 'Shown in class'",
            [50.0, 48.5, 49.0],
        ),
    ] {
        desk.write("s.toml", scheme);
        assert_eq!(points(&desk, "--scheme s.toml"), marks, "{scheme}");
    }
    desk.grade("--cases cases --each 'class/*' --scheme s.toml --reports back");
    assert!(desk.read("back/cy.txt").contains("+6.5  Set by the teacher: Shown in class"));
    desk.write("s.toml", "drop = ['tie']");
    assert_says(
        &desk.grade("--cases cases --each 'class/*' --scheme s.toml"),
        1,
        &["no case called `tie`"],
    );
}

#[test]
fn a_grade_book_never_loses_a_student_or_a_teachers_column() {
    let desk = class(["ada", "bo", "Zoë"]);
    desk.grade("--cases cases --each 'class/*' --csv book.csv --excel");
    let (titles, rows) =
        desk.read("book.csv").split_once('\n').map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap();
    assert!(titles.starts_with("\u{feff}\"student\""));
    let edited = format!("{titles},notes\r\n{}", rows.replace('\n', ",late\r\n"));
    desk.write("book.csv", &edited);

    desk.plant("class/Zoë/Assignment4.py", "");
    let again = "--cases cases --each class/Zoë --csv book.csv";
    assert_says(&desk.grade(again), 1, &["also has the marks of ada, bo", "--merge"]);
    assert_eq!(desk.read("book.csv"), edited);
    assert_says(&desk.grade(&format!("{again} --merge")), 0, &[]);
    let book = desk.read("book.csv");
    assert!(book.starts_with('\u{feff}') && book.contains("\n\"Zoë\",\"passed\",3,"), "{book}");
    assert!(book.contains(",48.5,50,"));
    assert_eq!((book.lines().count(), book.matches("late").count()), (4, 3));
}

#[test]
fn a_grade_book_is_not_replaced_by_less() {
    let desk = class(["ada", "bo", "cy"]);
    let grade = |rest: &str| desk.grade(&format!("--cases cases --csv book.csv --each {rest}"));
    grade("class/ada/Assignment4.py");
    grade("class/cy/Assignment4.py --merge");
    assert_eq!(desk.read("book.csv").lines().count(), 3);
    desk.plant("class/cy/Assignment4.py", "");
    assert_says(&grade("class/cy/Assignment4.py --merge"), 0, &["change from 42.5 to 50"]);
    assert_says(&grade("class/cy --merge --case draw"), 2, &["cannot be used with"]);
    for (book, cause) in
        [("student,oral\nada,9\n", "the columns oral"), ("Name\nbo\n", "no grade book")]
    {
        desk.write("book.csv", book);
        assert_says(&grade("class/ada"), 1, &[cause]);
        assert_eq!(desk.read("book.csv"), book);
    }
}

#[test]
fn a_name_is_known_with_a_no_break_space_or_its_accents_apart() {
    let desk = class(["Zoë Öz", "bo", "cy"]);
    desk.write("book.csv", "student,oral\nZoe\u{308}\u{a0}Öz,9\n");
    desk.grade("--cases cases --each 'class/Z*' --csv book.csv --merge");
    assert!(desk.read("book.csv").lines().nth(1).unwrap().contains(",9,\"passed\""));
}

#[test]
fn an_override_is_for_one_student() {
    let desk = class(["one/ada", "two/ada", "two/cy"]);
    desk.write("s.toml", "[[override]]\nstudent = 'ada'\npoints = 9\nreason = 'Late'");
    let ran = desk.grade("--each 'class/*/*' --scheme s.toml");
    assert_says(&ran, 1, &["could be one/ada or two/ada"]);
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
fn moodles_worksheet_is_filled_in_by_participant() {
    let desk = class([
        "Ada King_11_assignsubmission_file",
        "Ada King_112_assignsubmission_file_",
        "Çağla Öz_7_assignsubmission_file",
    ]);
    let row =
        |id: u32, name: &str| format!("\"Participant {id}\",\"{name}\",Submitted,,100.00,Yes,-,\n");
    let titles = "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (grade)\",\"Feedback comments\"\n";
    let rows = [row(7, "Çağla Öz"), row(112, "Ada King"), row(11, "Ada King"), row(5, "Absent")];
    desk.write("sheet.csv", titles.to_owned() + &rows.concat());
    assert_eq!(desk.grade("--cases cases --each 'class/*' --moodle sheet.csv").err, "");
    let sheet = desk.read("sheet.csv");
    let grades = Vec::from_iter(sheet.lines().map(|row| row.split(',').nth(3).unwrap()));
    assert_eq!(grades, ["\"Grade\"", "85.00", "97.00", "100.00", "\"\""]);
    assert!(sheet.starts_with('\u{feff}') && sheet.contains("42.5 of 50 points"));

    // A grade of ours is replaced, and the teacher's is not.
    desk.write("sheet.csv", sheet.replace(",97.00,", ",99.00,"));
    desk.plant("class/Çağla Öz_7_assignsubmission_file/Assignment4.py", "");
    let ran = desk.grade("--cases cases --each 'class/*' --moodle sheet.csv");
    assert_says(&ran, 1, &["another grade for Ada King_112"]);
    let sheet = desk.read("sheet.csv");
    assert!(sheet.contains(",99.00,") && !sheet.contains(",85.00,"));

    desk.plant("others/ada/Assignment4.py", "");
    let ran = desk.grade("--cases cases --each 'others/*' --moodle sheet.csv");
    assert_says(&ran, 1, &["a row for none of these students"]);
    assert_eq!(desk.read("sheet.csv"), sheet);
}

#[test]
fn the_page_and_junit_have_each_diagnosis_and_take_no_markup_from_a_student() {
    let desk = class(["ada", "b&o", "cy"]);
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
    let desk = class(["CON", "com1.old", "Conan"]);
    desk.grade("--cases cases --each 'class/*' --reports back");
    for (file, name) in [("%43ON", "CON"), ("%63om1.old", "com1.old"), ("Conan", "Conan")] {
        assert!(desk.read(&format!("back/{file}.txt")).starts_with(name));
    }
}

#[test]
fn litter_is_skipped_and_names_stay_distinct_and_readable() {
    let desk = class(["a b", "a_b", "Zoe\u{308}"]);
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
