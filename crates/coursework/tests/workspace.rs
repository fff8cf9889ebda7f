//! What new files do to a student's workspace.

use std::io::{Cursor, Write};

use battleship_coursework::{Error, Marker, NamedFile, Request, Response, Workspace};
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const REFEREE: &str = include_str!("../../../tests/fixtures/solutions/Assignment4.py");
const ULTIMATE: &str = include_str!("../../../tests/fixtures/solutions/ultimate.py");

fn file(name: &str, contents: impl Into<Vec<u8>>) -> NamedFile {
    NamedFile { name: name.into(), contents: contents.into() }
}

fn zip(files: &[(&str, &str)]) -> NamedFile {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    file("work.zip", zip.finish().unwrap().into_inner())
}

/// Adds each batch in turn, and gives the last answer.
fn add<const N: usize>(batches: [Vec<NamedFile>; N]) -> Result<Value, Error> {
    let mut answer = json!({"workspace": Workspace::default()});
    for files in batches {
        let workspace = serde_json::from_value(answer["workspace"].take()).unwrap();
        let Response::Add(added) = Marker::default().answer(Request::Add { workspace, files })?
        else {
            panic!("another answer");
        };
        answer = json!(added);
    }
    Ok(answer)
}

fn names(answer: &Value) -> Vec<&str> {
    let files = answer["workspace"]["files"].as_array().unwrap();
    files.iter().map(|file| file["name"].as_str().unwrap()).collect()
}

#[test]
fn a_mended_copy_replaces_its_original_and_a_module_stays_a_module() {
    let answer = add([
        vec![file("game.py", "import helpers\n"), file("helpers.py", REFEREE)],
        vec![file("game (1).py", "import helpers  # mended\n")],
        vec![file("helpers.py", REFEREE)],
    ])
    .unwrap();
    assert_eq!(names(&answer), ["game.py", "helpers.py"]);
    assert_eq!(answer["workspace"]["program"], "game.py");
}

#[test]
fn files_that_come_together_are_all_kept() {
    let files = || vec![file("game.py", REFEREE), file("game-1.py", "older")];
    assert_eq!(names(&add([files()]).unwrap()), ["game.py", "game-1.py"]);
    assert_eq!(
        names(&add([vec![file("game.py", "")], files()]).unwrap()),
        ["game.py", "game-1.py"]
    );
}

#[test]
fn a_new_program_brings_its_own_course() {
    let answer = add([vec![file("Main.py", ULTIMATE)], vec![file("ships.py", REFEREE)]]).unwrap();
    assert_eq!(answer["workspace"]["program"], "ships.py");
    assert_eq!(answer["workspace"]["course"], "referee");
}

#[test]
fn a_zip_gives_its_code_and_inputs_without_their_folder() {
    let entries = [
        ("hw/Assignment4.py", REFEREE),
        ("hw/lib/board.py", ""),
        ("hw/Player1.in", "1,A;"),
        ("hw/report.pdf", ""),
        ("__MACOSX/hw/._Assignment4.py", ""),
        ("../above.py", ""),
    ];
    let answer = add([vec![zip(&entries)]]).unwrap();
    assert_eq!(names(&answer), ["Assignment4.py", "lib/board.py", "Player1.in"]);
    assert_eq!(answer["left_out"], json!(["report.pdf"]));
}

#[test]
fn a_zip_that_is_damaged_or_past_a_limit_is_refused() {
    let large = zip(&[("a.py", &"#".repeat(2 << 20))]);
    assert!(matches!(add([vec![large]]), Err(Error::TooLarge)));
    let names = Vec::from_iter((0..33).map(|number| format!("{number}.py")));
    let many = zip(&Vec::from_iter(names.iter().map(|name| (name.as_str(), ""))));
    assert!(matches!(add([vec![many]]), Err(Error::TooManyFiles)));
    assert!(matches!(add([vec![file("work.zip", "text")]]), Err(Error::Zip(_))));
}
