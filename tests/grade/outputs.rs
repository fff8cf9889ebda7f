//! No output replaces an input, or a file of another kind.

use std::fs;

use crate::common::{Ran, project, run_with_input};
use crate::{Desk, assert_says, class_of};

const GAME: &str = "Player1.txt Player2.txt Player1.in Player2.in";

#[test]
fn each_output_replaces_its_own_kind_and_no_other() {
    let desk = class_of(["ada", "bo", "cy"]);
    for name in GAME.split(' ') {
        fs::copy(project("examples").join(name), desk.path(name)).unwrap();
    }
    let grade = "grade --no-sandbox --timeout 120 --cases cases/draw";
    // Each writes `out/ada.txt`.
    let writers = [
        format!("{GAME} --out out/ada.txt"),
        format!("{GAME} --record out/ada.txt"),
        "ultimate --transcript out/ada.txt".into(),
        format!("{grade} class/ada --html out/ada.txt"),
        format!("{grade} class/ada --junit out/ada.txt"),
        format!("{grade} class/ada --gradescope out/ada.txt"),
        format!("{grade} --each class/ada --csv out/ada.txt"),
        format!("{grade} --each class/ada --reports out"),
    ];
    let typed = fs::read(project("examples/ultimate.in")).unwrap();
    let run = |line: &str| run_with_input(&desk.0, &Vec::from_iter(line.split(' ')), &typed);
    let write = |line: &String| {
        desk.write("out/ada.txt", "");
        (0..2).for_each(|_| assert_says(&run(line), 0, &[]));
        desk.read("out/ada.txt")
    };
    let mut files = Vec::from_iter(writers.iter().map(write));
    files.extend([
        desk.read("Assignment4.py"),
        desk.read("ultimate.py"),
        "<!DOCTYPE html>\nMine".into(),
        "{}".into(),
    ]);
    for (kind, line) in writers.iter().enumerate() {
        for (_, file) in files.iter().enumerate().filter(|(other, _)| *other != kind) {
            desk.write("out/ada.txt", file);
            assert_says(&run(line), 1, &["ada.txt"]);
            assert_eq!(&desk.read("out/ada.txt"), file, "{line}");
        }
    }
    desk.write("Battleship.out", "anything");
    assert_says(&run(GAME), 0, &[]);
}

#[test]
fn a_program_in_a_folder_is_not_replaced_by_its_report() {
    let desk = class_of(["ada", "bo", "cy"]);
    let ran = desk.grade("--cases cases class/ada --html class/ada/Assignment4.py");
    assert_says(&ran, 1, &["is no page of marks"]);
    assert_says(&desk.grade("--cases cases class/ada --html class/ada/report.html"), 0, &[]);
}

#[test]
fn a_report_that_a_teacher_has_written_in_is_not_replaced() {
    let desk = class_of(["ada", "bo", "cy"]);
    let grade = || desk.grade("--cases cases --each class/bo --reports back");
    grade();
    let ours = desk.read("back/bo.txt");
    for edited in [
        format!("{ours}See me.\n"),
        ours.replacen("\n\n", "\n\nSee me.\n", 2),
        ours.replace("48.5", "49"),
    ] {
        desk.write("back/bo.txt", &edited);
        assert_says(&grade(), 1, &["cannot write", "bo.txt"]);
        assert_eq!(desk.read("back/bo.txt"), edited);
    }
    let of_version_0_2 =
        fs::read_to_string(project("tests/fixtures/release-2/report.txt")).unwrap();
    for unedited in [ours.replace('\n', "\r\n"), of_version_0_2] {
        desk.write("back/bo.txt", unedited);
        grade();
        assert_eq!(desk.read("back/bo.txt"), ours);
    }
}

#[test]
fn a_bots_log_replaces_no_other_file() {
    let desk = Desk::empty();
    desk.write("logs/1-hunter.log", "mine");
    let ran: Ran = desk.run("arena match hunter random -n 2 --logs logs");
    assert_says(&ran, 1, &["is no log of a bot"]);
}
