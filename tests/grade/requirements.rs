//! What a hand-in must be like, checked on what was really handed in.

use crate::{Desk, assert_says};

impl Desk {
    /// Writes the solution with a name and a number in it.
    fn sign(&self, name: &str) {
        self.write(name, format!("# Ada King 2210001\n{}", self.read("Assignment4.py")));
    }

    /// What is wrong with each hand-in that `pattern` matches.
    fn hand_in_faults(&self, pattern: &str) -> Vec<String> {
        let _ = std::fs::remove_file(self.path("book.csv"));
        assert_says(&self.grade(&format!("--cases cases --csv book.csv --each {pattern}")), 0, &[]);
        self.column("book.csv", "hand-in faults")
    }
}

#[test]
fn a_wrong_hand_in_is_told_everywhere_and_is_free_unless_the_scheme_charges() {
    let desk = Desk::new("referee", 1);
    desk.sign("class/ada/src/hw.py");
    let said =
        ["called hw.py, not Assignment4.py", "no Assignment4.pdf", "src/hw.py must not be inside"];
    let ran = desk.grade("--cases cases class/ada --gradescope r.json");
    assert_says(&ran, 0, &[&said[..], &["50 of 50 points"]].concat());
    assert_says(&desk.grade("--cases cases class/ada --json"), 0, &said);
    let ran =
        desk.grade("--cases cases --each 'class/*' --csv book.csv --html c.html --reports back");
    assert_says(&ran, 0, &["wrong name for the program", "handed in inside a folder"]);
    for name in ["r.json", "book.csv", "c.html", "back/ada.txt"] {
        desk.assert_has(name, &said);
    }
    desk.write(
        "s.toml",
        "[hand_in]\nprogram = 'hw.py'\n[hand_in.costs]\nprogram = 9\nreport = 2.5",
    );
    let ran = desk.grade("--cases cases class/ada --scheme s.toml");
    assert_says(&ran, 0, &["47.5 of 50 points", "-2.5  No report of the right name"]);
}

#[test]
fn one_named_file_is_not_taken_for_a_hand_in() {
    let desk = Desk::new("referee", 1);
    desk.sign("work/Assignment4.py");
    desk.write("work/Player1.txt", "");
    desk.write("work/scratch.py", "");
    let faults = |program: &str| {
        let report = desk.grade(&format!("--cases cases --json {program}")).json();
        let faults = report["hand_in"]["faults"].as_array().unwrap().iter();
        Vec::from_iter(faults.map(|it| it["message"].as_str().unwrap().to_owned())).join("; ")
    };
    assert_eq!(faults("work/Assignment4.py"), "there is no Assignment4.pdf beside Assignment4.py");
    desk.write("work/Assignment4.pdf", "%PDF");
    assert_eq!(faults("work/Assignment4.py"), "");
    assert_eq!(faults("-- battleship referee"), "");
    assert!(faults("work").ends_with("with scratch.py; Player1.txt must not be handed in"));
    desk.write("work/Assignment4.pdf", vec![b' '; (3 << 20) + 1]);
    assert_eq!(faults("work/Assignment4.py"), "Assignment4.pdf must not be over 3 MB");
}

#[test]
fn what_a_platform_or_a_zip_file_adds_is_not_the_students() {
    let desk = Desk::new("referee", 1);
    for start in ["hw/", "class/Ada_1_assignsubmission_file/", "class/Bo_2_assignsubmission_file_"]
    {
        desk.sign(&format!("{start}Assignment4.py"));
        desk.write(&format!("{start}Assignment4.pdf"), "%PDF");
    }
    desk.sign("class/cy_3_31_Assignment4-1.py");
    desk.write("class/cy_3_32_Assignment4-1.pdf", "%PDF");
    desk.python(
        "import shutil
shutil.make_archive('class/Di_4_assignsubmission_file/hw', 'zip', '.', 'hw')
shutil.make_archive('class/ed', 'zip', 'hw')
shutil.make_archive('class/flo', 'zip', '.', 'hw')",
    );
    let inside = "hw/Assignment4.py, hw/Assignment4.pdf must not be inside a folder";
    assert_eq!(desk.hand_in_faults("'class/*'"), ["", "", "", "", "", inside]);
    assert_eq!(
        desk.hand_in_faults("'class/*' -- python {}/Assignment4.py"),
        ["", "", "", "", "", inside]
    );

    // The teacher's pattern has left out the reports, and a file may be named after its student.
    desk.sign("class/gus.py");
    assert_eq!(desk.hand_in_faults("'class/*.py'"), ["", "", ""]);
}
