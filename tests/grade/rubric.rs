//! Manual parts, adjustments and lateness, from the grade book to every output.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::{Ran, skip};
use crate::{Desk, assert_says, class_of};

const MANUAL: &str = "manual = { naming = 10, report = 40 }\n";
const LATE: &str =
    "[late]\ndue = '2030-01-31 23:00'\nzone = 'Europe/Istanbul'\npercent_per_day = 10\n";
const FOLDERS: [&str; 3] =
    ["Ada_1_assignsubmission_file", "Bo_2_assignsubmission_file", "Cy_3_assignsubmission_file"];
const WORKSHEET: &str = "\
Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Feedback comments
Participant 1,Ada,Submitted,,100.00,Yes,\"Thursday, 31 January 2030, 11:00 PM\",
Participant 2,Bo,Submitted,,100.00,Yes,\"Friday, 1 February 2030, 12:05 AM\",
Participant 3,Cy,Submitted,,100.00,Yes,-,
";

impl Desk {
    fn mark_class(&self, rest: &str) -> Ran {
        self.grade(&format!("--cases cases --each 'class/*' --scheme s.toml --csv book.csv {rest}"))
    }

    /// Types each text under its title in the book, in the row of the `student`th student.
    fn type_in(&self, student: usize, cells: &[(&str, &str)]) {
        let text = self.read("book.csv");
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let mut rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
        for (title, text) in cells {
            let column = rows[0].iter().position(|it| it == title).expect(title);
            rows[student + 1][column] = text.to_string();
        }
        let mut writer = csv::Writer::from_path(self.path("book.csv")).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
    }

    #[track_caller]
    pub(crate) fn assert_has(&self, name: &str, parts: &[&str]) {
        let text = self.read(name);
        parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
    }
}

#[test]
fn what_is_typed_in_the_book_reaches_every_output() {
    let desk = class_of(FOLDERS);
    desk.write("s.toml", format!("{MANUAL}{LATE}"));
    desk.write("sheet.csv", WORKSHEET);
    let all = "--moodle sheet.csv --reports back --html class.html";
    assert_says(
        &desk.mark_class(all),
        1,
        &["50 so far", "No total yet for 3", "time is known for Cy,"],
    );
    assert_eq!(desk.column("book.csv", "points"), ["", "", ""]);
    assert_eq!(desk.column("book.csv", "correctness points"), ["50", "48.5", "42.5"]);
    assert_eq!(desk.column("sheet.csv", "Grade"), ["", "", ""]);

    let comment = ("report comment", "Thin <b>\non design");
    desk.type_in(
        0,
        &[("naming", "9,5"), ("report", " 30 "), comment, ("remark to student", "Well done")],
    );
    desk.type_in(0, &[("adjustment points", "+2"), ("adjustment reason", "Found a typo")]);
    desk.type_in(1, &[("naming", "1.5"), ("report", "0")]);
    desk.type_in(2, &[("naming", "5")]);
    assert_says(&desk.mark_class(all), 1, &["47.5 so far", "2030-02-01 00:05 +03:00"]);
    assert_eq!(desk.column("book.csv", "points"), ["91.5", "45", ""]);
    assert_eq!(desk.column("book.csv", "naming"), ["9,5", "1.5", "5"]);
    assert_eq!(desk.column("sheet.csv", "Grade"), ["91.50", "45.00", ""]);
    let said = ["30 of 40", "on design", "Found a typo", "Well done"];
    for name in ["sheet.csv", "class.html", &format!("back/{}.txt", FOLDERS[0])] {
        desk.assert_has(name, &said);
        assert_eq!(desk.read(name).contains("Thin <b>"), name.ends_with(".txt"));
    }
    desk.assert_has(&format!("back/{}.txt", FOLDERS[1]), &["-5  Handed in 1 day late"]);
    desk.assert_has(
        &format!("back/{}.txt", FOLDERS[2]),
        &["47.5 of 60 points so far", "40 points for report"],
    );
    desk.assert_has(
        "class.html",
        &["The code of Assignment4.py", "the same for all", "data-line=\"8\""],
    );

    // The book remembers Moodle's times, and one that is typed counts before Moodle's.
    desk.mark_class("");
    assert_eq!(desk.column("book.csv", "points"), ["91.5", "45", ""]);
    desk.type_in(1, &[("handed in", "2030-01-31 22:00")]);
    desk.type_in(0, &[("report", "")]);
    assert_says(&desk.mark_class(all), 1, &["earlier mark, 91.5, is taken out"]);
    assert_eq!(desk.column("book.csv", "points"), ["", "50", ""]);
    assert_eq!(desk.column("sheet.csv", "Grade"), ["", "50.00", ""]);
    assert_eq!(desk.column("sheet.csv", "Feedback comments")[0], "");
}

#[test]
fn a_book_that_was_left_open_or_copied_gets_this_runs_marks() {
    let desk = class_of(FOLDERS);
    desk.write("s.toml", format!("{MANUAL}{LATE}"));
    desk.write("sheet.csv", WORKSHEET);
    desk.mark_class("--moodle sheet.csv");
    desk.type_in(1, &[("naming", "1.5"), ("report", "10")]);
    desk.mark_class("");
    let left_open = desk.read("book.csv");
    desk.type_in(1, &[("report", "20")]);
    desk.mark_class("");
    assert_eq!(desk.column("book.csv", "points")[1], "63");

    desk.write("book.csv", left_open);
    desk.type_in(1, &[("report", "30")]);
    desk.mark_class("");
    assert_eq!(desk.column("book.csv", "points")[1], "72");

    // Bo turns out to have been on time, and the copy has no record of who wrote the old time.
    desk.write("copy.csv", desk.read("book.csv"));
    desk.write("new.csv", WORKSHEET.replace("Friday, 1 February", "Thursday, 31 January"));
    desk.grade("--cases cases --each 'class/*' --scheme s.toml --csv copy.csv --moodle new.csv");
    assert_eq!(desk.column("new.csv", "Grade")[1], "80.00");
}

#[test]
fn no_mark_is_lost_to_a_typed_total_or_a_forgotten_scheme() {
    let desk = class_of(FOLDERS);
    desk.write("s.toml", MANUAL);
    desk.write("sheet.csv", format!("{WORKSHEET}Participant 4,Di,No submission,,100.00,Yes,-,\n"));
    assert_says(&desk.mark_class("--moodle sheet.csv"), 1, &["No work was found for Di"]);
    desk.type_in(0, &[("naming", "10"), ("adjustment points", "5"), ("adjustment reason", "Neat")]);
    desk.mark_class("--reports back");
    desk.assert_has(&format!("back/{}.txt", FOLDERS[0]), &["60 of 60 points so far"]);
    desk.type_in(0, &[("report", "30")]);
    desk.mark_class("");
    assert_eq!(desk.column("book.csv", "points")[0], "95");

    let book = desk.read("book.csv");
    let ran = desk.grade("--cases cases --each 'class/*' --csv book.csv");
    assert_says(&ran, 1, &["count the column `naming`", "give the scheme"]);
    assert_eq!(desk.read("book.csv"), book);
    desk.type_in(0, &[("points", "99")]);
    assert_says(&desk.mark_class(""), 1, &["row 2", "`99` is not the sum"]);
}

#[test]
fn a_mark_can_be_set_in_the_book_for_one_who_is_not_marked() {
    let desk = class_of(FOLDERS);
    std::fs::remove_file(desk.path(&format!("class/{}/Assignment4.py", FOLDERS[1]))).unwrap();
    desk.write("s.toml", MANUAL);
    desk.write("sheet.csv", WORKSHEET);
    desk.write(
        "book.csv",
        "student,override points,override reason\nAda,,\nBo,20,'- a report only\nCy,,\n",
    );
    desk.mark_class("--moodle sheet.csv --merge");
    assert_eq!(desk.column("sheet.csv", "Grade"), ["", "20.00", ""]);
    desk.assert_has("sheet.csv", &["set by the teacher: - a report only"]);
}

#[test]
fn a_wrong_entry_stops_the_run_and_changes_nothing() {
    let desk = class_of(FOLDERS);
    desk.write("s.toml", format!("{MANUAL}{LATE}"));
    let book = "student,naming\nAda,1\nBo,11\nCy,\n";
    desk.write("book.csv", book);
    let ran = desk.mark_class("--reports back");
    assert_says(
        &ran,
        1,
        &["book.csv: row 3 (Bo), column `naming`: `11` is not a number from 0 to 10"],
    );
    assert_eq!((&*desk.read("book.csv"), &*ran.out, desk.path("back").exists()), (book, "", false));

    desk.edit("book.csv", "11", "10");
    desk.write("sheet.csv", WORKSHEET.replace("1 February", "1 Februar"));
    let ran = desk.mark_class("--moodle sheet.csv");
    assert_says(&ran, 1, &["sheet.csv: row 3, column `Last modified (submission)`"]);
    let ran = desk.grade("--cases cases --each 'class/*' --scheme s.toml --moodle sheet.csv");
    assert_says(&ran, 2, &["add the grade book"]);
}

#[test]
fn a_group_has_one_mark_and_a_teachers_own_notes_stay_private() {
    let desk = Desk::new("referee", 1);
    desk.plant("class/Team A_7_assignsubmission_file/Assignment4.py", "");
    desk.write("s.toml", MANUAL);
    desk.write(
        "book.csv",
        "student,team,naming,report,remark\nAda,Team A,8,,Copied?\nBo,Team A,8.0,30,\n",
    );
    assert_says(&desk.mark_class("--reports back"), 0, &[]);
    assert_eq!(desk.column("book.csv", "points"), ["88", "88"]);
    assert!(!desk.read("back/Team A_7_assignsubmission_file.txt").contains("Copied"));
    desk.type_in(0, &[("report", "31")]);
    assert_says(&desk.mark_class(""), 1, &["`30` differs from `31` in row 2"]);
}

#[test]
fn gradescope_finds_the_row_by_the_submission_or_the_address_and_never_by_the_name() {
    let desk = Desk::new("referee", 1);
    desk.write("s.toml", format!("{MANUAL}{LATE}"));
    let book = "student,email,naming,report,report comment\nsubmission_7,,10,20,Thin\nBo,bo@example.com,0,10,\n";
    desk.write("book.csv", book);
    let options = "--cases cases --scheme s.toml --book book.csv";
    for (id, email, score) in
        [(7, "ada@example.com", 72.0), (8, "BO@example.com", 54.0), (9, "cy@example.com", 45.0)]
    {
        let users = json!([{ "email": email, "id": 1, "name": "Bo" }]);
        let metadata =
            json!({ "id": id, "created_at": "2030-01-31T12:01:32.365935-08:00", "users": users });
        desk.write("metadata.json", metadata.to_string());
        let ran = desk.grade(&format!(
            "{options} --metadata metadata.json --gradescope r.json Assignment4.py"
        ));
        assert_eq!((ran.code, ran.err.contains("has no row")), (Some(0), id == 9), "{}", ran.err);
        let results: Value = serde_json::from_str(&desk.read("r.json")).unwrap();
        let scores =
            results["tests"].as_array().unwrap().iter().filter_map(|it| it["score"].as_f64());
        assert_eq!((results["score"].as_f64(), scores.sum::<f64>()), (Some(score), score));
        assert_eq!(results["output"].as_str().unwrap().contains("Still to come"), id == 9);
        assert_eq!(desk.read("r.json").contains("Thin"), id == 7);
    }
    assert_says(
        &desk.grade(&format!("{options} --student bo Assignment4.py")),
        0,
        &["60 of 100 points"],
    );
    assert_says(
        &desk.grade(&format!("{options} --student bob Assignment4.py")),
        1,
        &["no row for bob"],
    );
    assert_eq!(desk.read("book.csv"), book);
}

#[test]
#[cfg_attr(windows, ignore = "the Wine that runs these has no git")]
fn a_clone_is_timed_by_its_last_commit_and_its_settings_are_not_read() {
    if Command::new("git").arg("--version").output().is_err() {
        return skip("there is no git");
    }
    let desk = class_of(["ada", "bo", "cy"]);
    desk.write("s.toml", LATE);
    for (student, time) in [("ada", "2030-02-01T20:01:00Z"), ("bo", "2030-01-31T20:00:30Z")] {
        let commit =
            "-c user.name=A -c user.email=a@example.com -c commit.gpgsign=false commit -m Done";
        for line in ["init", "add .", commit, if student == "bo" { "gc" } else { "status" }] {
            let mut git = Command::new("git");
            git.args(line.split(' ')).current_dir(desk.path("class").join(student));
            assert_says(&Ran::of(git.env("GIT_COMMITTER_DATE", time)), 0, &[]);
        }
    }
    // Any git that read this would stop at once.
    desk.write("class/ada/.git/config", "[not a setting");
    desk.write("class/cy/.git/HEAD", "ref: refs/heads/main\n");
    assert_says(&desk.mark_class(""), 1, &["its HEAD names no commit", "time is known for cy,"]);
    assert_eq!(desk.column("book.csv", "points"), ["40", "48.5", "42.5"]);
    assert_eq!(
        desk.column("book.csv", "hand-in time found"),
        ["2030-02-01 23:01 +03:00", "2030-01-31 23:00 +03:00", ""]
    );
}
