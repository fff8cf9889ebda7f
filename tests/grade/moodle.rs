//! Moodle's worksheet, with the columns and the names that Moodle's source gives.

use std::fs;

use crate::common::{Ran, project};
use crate::{Desk, assert_says, class_of};

const FOLDERS: [&str; 3] = [
    "Ada King_11_assignsubmission_file",
    "Ada King_112_assignsubmission_file_",
    "Çağla Öz_7_assignsubmission_file",
];
const ENGLISH: &str = "\u{feff}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (grade)\",\"Feedback comments\"\n";

/// `row` has `ID` and `NAME` in it.
fn sheet(titles: &str, row: &str) -> String {
    let people = [("7", "Çağla Öz"), ("112", "Ada King"), ("11", "Ada King"), ("5", "Absent")];
    people.iter().fold(titles.into(), |sheet: String, (id, name)| {
        sheet + &row.replace("ID", id).replace("NAME", name) + "\n"
    })
}

fn english() -> String {
    sheet(ENGLISH, "\"Participant ID\",\"NAME\",Submitted,,100.00,Yes,-,")
}

fn fill(desk: &Desk) -> Ran {
    desk.grade("--cases cases --each 'class/*' --moodle sheet.csv")
}

#[test]
fn each_participant_gets_their_grade_and_a_teachers_own_stays() {
    let desk = class_of(FOLDERS);
    desk.write("class/Ada King_11_assignsubmission_onlinetext/onlinetext.html", "Sorry, late");
    desk.write("sheet.csv", english());
    let absent = "sheet.csv: No work was found for Absent, so their grade stays empty. Give any 0 in Moodle.\n";
    assert_eq!(fill(&desk).err, absent);
    assert_eq!(desk.column("sheet.csv", "Grade"), ["85.00", "97.00", "100.00", ""]);
    assert!(
        desk.read("sheet.csv").starts_with('\u{feff}')
            && desk.read("sheet.csv").contains("42.5 of 50 points")
    );

    desk.plant(&format!("class/{}/Assignment4.py", FOLDERS[2]), "");
    let mut last = "97.00".to_owned();
    for typed in ["99.00", "85 (late)", "90%", "=80+5"] {
        desk.edit("sheet.csv", &last, typed);
        assert_says(&fill(&desk), 1, &[&format!("`{typed}`, is kept")]);
        assert_eq!(desk.column("sheet.csv", "Grade"), ["100.00", typed, "100.00", ""]);
        last = typed.into();
    }

    let before = desk.read("sheet.csv");
    desk.plant("others/ada/Assignment4.py", "");
    let ran = desk.grade("--cases cases --each 'others/*' --moodle sheet.csv");
    assert_says(&ran, 1, &["a row for none of these students"]);
    assert_eq!(desk.read("sheet.csv"), before);
}

#[test]
fn the_grades_column_is_found_in_any_language_and_is_ours_the_next_time() {
    let desk = class_of(FOLDERS);
    let third = format!("class/{}/Assignment4.py", FOLDERS[2]);
    for (titles, row, grade, [first, second]) in [
        (
            "Tanımlayıcı,Tam adı,Durum,Not,En yüksek not,Not değiştirilebilir,Geribildirim yorumları,Ek\n",
            "Katılımcı ID,NAME,Gönderildi,,\"10,00\",Evet,Aferin,1",
            "Not",
            ["8,50", "10,00"],
        ),
        (
            "ID;Vollständiger Name;Plus;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Kommentar;Extra\n",
            "Teilnehmer/inID;NAME;1;Abgegeben;;10;Ja;Aferin;1",
            "Bewertung",
            ["8.50", "10.00"],
        ),
        (
            "Identifier;Full name;Status;Grade;Maximum grade;Grade can be changed;Feedback comments\n",
            "Participant ID;NAME;Submitted;;10,00;Yes;Aferin",
            "Grade",
            ["8.50", "10.00"],
        ),
    ] {
        desk.write("sheet.csv", sheet(titles, row));
        for (quirks, wanted) in [("no-draws", first), ("", second)] {
            desk.plant(&third, quirks);
            assert!(!fill(&desk).err.contains("warning"));
            assert_eq!(desk.column("sheet.csv", grade)[0], wanted, "{titles}");
        }
        assert_eq!(desk.read("sheet.csv").matches("Aferin").count(), 4);
    }
}

#[test]
fn a_sheet_that_cannot_take_points_or_is_of_another_class_is_left_alone() {
    let desk = class_of(FOLDERS);
    for (text, cause) in [
        (
            sheet(
                "Tanımlayıcı,Tam adı,Ek,Durum,Not,Ölçek\n",
                "Katılımcı ID,NAME,1,Gönderildi,,\"Kaldı\nGeçti\"",
            ),
            "by a scale",
        ),
        (
            sheet("Id,Nom,Plus,Statut,Note,Barème\n", "Participant ID,NAME,1,Remis,,\"Non\nOui\""),
            "by a scale",
        ),
        (
            sheet(
                "Id,Nom,Statut,Note,Max,Modifiable,Oral,Sur,Vu\n",
                "Participant ID,NAME,Remis,,20,Oui,,5,Oui",
            ),
            "unclear which column",
        ),
        (english().replace("Çağla Öz", "Bo Li"), "Participant 7 is Bo Li"),
        (english().replace("Participant 5", "Participant 7"), "the same identifier"),
        (desk.read("Assignment4.py"), "sheet.csv"),
    ] {
        desk.write("sheet.csv", &text);
        assert_says(&fill(&desk), 1, &[cause]);
        assert_eq!(desk.read("sheet.csv"), text);
    }
}

#[test]
fn every_member_of_a_group_gets_its_grade() {
    let desk = class_of([
        "Team A_7_assignsubmission_file",
        "Default group_assignsubmission_file",
        "Team B 2_8_assignsubmission_file",
    ]);
    let people = [
        (7, "Bo", "Team B_2"),
        (8, "Cy", "Team A"),
        (9, "Di", "Team A"),
        (10, "Ed", "Default group"),
        (11, "Flo", "Team C"),
    ];
    let rows = people.map(|(id, name, group)| {
        format!("Participant {id},{name},Submitted,{group},,100.00,Yes\n")
    });
    let titles = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed\n";
    desk.write("sheet.csv", titles.to_owned() + &rows.concat());
    fill(&desk);
    assert_eq!(desk.column("sheet.csv", "Grade"), ["85.00", "100.00", "100.00", "97.00", ""]);
}

#[test]
fn downloads_that_are_anonymous_old_or_flat_are_matched_too() {
    let desk = Desk::new("referee", 1);
    for (name, sheet) in [
        (
            "Participant_7_assignsubmission_file/Assignment4.py",
            sheet("Identifier,Status,Grade,Maximum Grade\n", "Participant ID,Submitted,,100"),
        ),
        ("Team A-Çağla Öz_7_assignsubmission_file_/Assignment4.py", english()),
        ("├ça─ƒla ├ûz_7_assignsubmission_file/Assignment4.py", english()),
        ("Öz Çağla_7_assignsubmission_file_battle.py", english()),
    ] {
        let _ = fs::remove_dir_all(desk.path("class"));
        desk.plant(&format!("class/{name}"), "");
        desk.write("sheet.csv", sheet);
        assert_says(&fill(&desk), 0, &[]);
        assert_eq!(desk.column("sheet.csv", "Grade"), ["100.00", "", "", ""], "{name}");
    }
}

#[test]
fn a_worksheet_of_version_0_2_is_copied_before_our_grades_in_it_change() {
    let desk = class_of(FOLDERS);
    let old = fs::read_to_string(project("tests/fixtures/release-2/worksheet.csv"))
        .unwrap()
        .replace(",97.00,", ",99.00,");
    desk.write("sheet.csv", &old);
    desk.plant(&format!("class/{}/Assignment4.py", FOLDERS[2]), "");
    assert_says(&fill(&desk), 1, &["row of Çağla Öz_7", "`99.00`, is kept"]);
    assert_eq!(desk.column("sheet.csv", "Grade"), ["100.00", "99.00", "100.00", ""]);
    assert_eq!(desk.read("sheet.before-1.csv"), old);
}
