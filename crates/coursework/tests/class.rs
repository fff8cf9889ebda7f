//! Who is in a class, and what else the files are that a teacher drops.

use std::io::{Cursor, Write};
use std::rc::Rc;

use battleship_coursework::{Blob, Marker};
use battleship_marking::Course;
use battleship_marking::generate::Recipe;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const REFEREE: &str = include_str!("../../../tests/fixtures/solutions/Assignment4.py");
const ULTIMATE: &str = include_str!("../../../tests/fixtures/solutions/ultimate.py");
const ADA: &str = "Ada_1_assignsubmission_file";
const BO: &str = "Bo_2_assignsubmission_file";

type Files = Vec<(String, Vec<u8>)>;

/// Each path holds a program. A `|` in one stands for the inside of a zip.
fn files(paths: &[&str]) -> Files {
    let mut files = Files::new();
    for path in paths {
        let Some((zip, _)) = path.split_once('|') else {
            files.push((path.to_string(), REFEREE.into()));
            continue;
        };
        let inner = paths.iter().filter_map(|it| it.strip_prefix(zip)?.strip_prefix('|'));
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in self::files(&Vec::from_iter(inner)) {
            writer.start_file(name, SimpleFileOptions::default()).unwrap();
            writer.write_all(&bytes).unwrap();
        }
        files.retain(|file| file.0 != zip);
        files.push((zip.into(), writer.finish().unwrap().into_inner()));
    }
    files
}

fn cases(folder: &str) -> Files {
    let (name, files) = Recipe::new(Course::Referee, 1).files(0);
    files.into_iter().map(|(file, bytes)| (format!("{folder}/{name}/{file}"), bytes)).collect()
}

#[derive(Default)]
struct Page {
    marker: Marker,
    blobs: Vec<Rc<dyn Blob>>,
}

impl Page {
    fn bundle(&mut self, files: &Files) -> Value {
        self.blobs.push(Rc::new(Vec::from_iter(files.iter().flat_map(|file| file.1.clone()))));
        let sizes = Vec::from_iter(files.iter().map(|(path, bytes)| (path, bytes.len())));
        json!({"type": "sort", "files": sizes, "blob": self.blobs.len() - 1})
    }

    fn ask(&mut self, request: Value) -> Result<Value, String> {
        let answer =
            self.marker.answer_teacher(serde_json::from_value(request).unwrap(), &self.blobs);
        answer.map(|it| json!(it)["answer"].take()).map_err(|cause| cause.to_string())
    }

    /// The students' names.
    fn open(&mut self, drops: &[Files]) -> Result<Vec<String>, String> {
        let submissions = Vec::from_iter(drops.iter().map(|it| self.bundle(it)));
        let cases = self.bundle(&cases("exam"));
        let class = self.ask(json!({
            "type": "open", "submissions": submissions, "cases": cases, "typed": [], "is_strict": false, "seconds": 1,
        }))?;
        Ok(class["students"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it[0].as_str().unwrap().into())
            .collect())
    }
}

fn sort(files: &Files) -> Result<Value, String> {
    let mut page = Page::default();
    let request = page.bundle(files);
    page.ask(request)
}

#[test]
fn a_class_is_found_however_it_is_packed() {
    let [ada, bo] = [ADA, BO].map(|it| format!("{it}/Assignment4.py"));
    let packed = |before: &str| vec![format!("{before}{ada}"), format!("{before}{bo}")];
    let words = |text: &str| Vec::from_iter(text.split(' ').map(String::from));
    for (paths, students) in [
        (packed(""), format!("{ADA} {BO}")),
        (packed("a.zip|"), format!("{ADA} {BO}")),
        (packed("downloads/a.zip|inner.zip|class/"), format!("{ADA} {BO}")),
        (
            [packed("a.zip|class/"), words("a.zip|__MACOSX/class/._x")].concat(),
            format!("{ADA} {BO}"),
        ),
        (
            [packed("a.zip|"), words("a.zip|Assignment4.py")].concat(),
            format!("{ADA} Assignment4.py {BO}"),
        ),
        (vec![format!("one.zip|{ada}"), format!("two.zip|{bo}")], format!("{ADA} {BO}")),
        (vec![format!("a.zip|{ada}")], ADA.into()),
        (words("ada.zip|Assignment4.py bo.zip|Assignment4.py"), "ada bo".into()),
        (words("bo.zip|Assignment4.py bo.zip|helpers.py"), "bo".into()),
        (words("flat.zip|ada.py flat.zip|main.py"), "ada.py main.py".into()),
        (
            words("c/ada/hw.py c/bo/hw.py c/Assignment4.py c/marks.csv"),
            "Assignment4.py ada bo".into(),
        ),
    ] {
        let files = files(&Vec::from_iter(paths.iter().map(String::as_str)));
        assert_eq!(Page::default().open(&[files]), Ok(words(&students)), "{paths:?}");
    }
}

#[test]
fn a_later_drop_adds_students_and_replaces_all_that_they_had() {
    let first = files(&[
        "a.zip|ada_1_10_Assignment4.py",
        "a.zip|ada_1_11_old.pdf",
        "a.zip|bo_2_12_Assignment4.py",
    ]);
    let mut page = Page::default();
    let students =
        page.open(&[first, files(&["ada_LATE_1_13_Assignment4-1.py", "cy.zip|Assignment4.py"])]);
    assert_eq!(students.unwrap(), ["ada_1", "bo_2", "cy"]);
    assert_eq!(
        page.ask(json!({"type": "document", "path": "ada_1_11_old.pdf"})),
        Err("no such class is open".into())
    );
}

#[test]
fn no_students_files_are_taken_for_the_teachers() {
    let own = |folder: &str| {
        [cases(&format!("{folder}/exam")), files(&[&format!("{folder}/scheme.toml")])].concat()
    };
    for folder in ["set/teacher-only", "mine"] {
        let sorted = sort(&[own(folder), files(&["ada.py"])].concat()).unwrap();
        assert_eq!(
            (&sorted["scheme"]["name"], &sorted["students"]),
            (&json!("teacher-only/scheme.toml"), &json!(["ada.py"]))
        );
    }
    for folder in [format!("class/{BO}"), format!("class/{BO}/teacher-only"), "class/bo".into()] {
        let sorted = sort(&[own(&folder), files(&["class/ada/Assignment4.py"])].concat()).unwrap();
        assert_eq!((&sorted["cases"], &sorted["scheme"]), (&Value::Null, &Value::Null), "{folder}");
    }
    assert_eq!(sort(&cases("exam")).unwrap()["cases"], "exam");
}

#[test]
fn the_wrong_files_are_refused_with_the_reason() {
    for (paths, reason) in [
        (&["notes.pdf"][..], "notes.pdf: it is no program"),
        (&["roster.csv"], "roster.csv: it is no grade book"),
        (&["a.toml", "b.toml"], "two of these could be the scheme"),
        (
            &["s/handout.md", "s/scheme.toml", "s/starter/Main.py"],
            "s: it is the folder for students",
        ),
        (&["a.zip|../ada.py"], "would lie outside it"),
    ] {
        let refusal = sort(&files(paths)).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    let refusal = Page::default().open(&[vec![("ada.py".into(), ULTIMATE.into())]]).unwrap_err();
    assert!(refusal.contains("look like Ultimate Battleships"), "{refusal}");
}
