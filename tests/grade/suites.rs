//! Cases as people keep them, and the options for one program.

use std::fs;

use crate::{Desk, assert_says};

#[test]
fn the_engine_supplies_a_missing_expected_output() {
    let desk = Desk::new("referee", 8);
    for case in ["draw", "index-errors", "missing-files"] {
        fs::remove_file(desk.path(&format!("cases/{case}/Battleship.out"))).unwrap();
        assert_says(&desk.grade(&format!("--cases cases/{case}/ -- battleship")), 0, &[case]);
    }
    assert_says(
        &desk.grade("--cases cases/draw -- python Assignment4.py --no-draws"),
        1,
        &["a draw"],
    );
}

#[test]
fn a_cases_own_output_is_used_even_where_it_looks_wrong() {
    let desk = Desk::new("referee", 3);
    let path = "cases/draw/Battleship.out";
    desk.write(path, desk.read(path).replace("It is a Draw!", "Player1 Wins!"));
    let ran = desk.grade("--cases cases/draw -- python Assignment4.py --no-draws");
    assert_says(&ran, 0, &["warning: the expected output of draw is used, but looks wrong"]);
    assert_says(
        &desk.grade("--cases cases/draw -- battleship"),
        1,
        &["a win for Player 1, but `It is a Draw!`"],
    );
}

#[test]
fn an_expected_output_in_the_handouts_form_sets_the_strict_form() {
    let desk = Desk::new("referee", 1);
    let path = "cases/player1-wins/Battleship.out";
    desk.write(path, desk.read(path).replace('\'', "’").trim_end());
    assert_says(&desk.grade("--cases cases --strict -- battleship referee --handout"), 0, &[]);
    assert_says(&desk.grade("--cases cases --strict -- battleship"), 1, &["apostrophe"]);
    assert_says(&desk.grade("--cases cases -- battleship"), 0, &["apostrophe", "ending"]);
}

#[test]
fn the_engine_fills_the_gaps_of_an_abridged_output() {
    let desk = Desk::new("referee", 3);
    let (path, whole) = ("cases/draw/Battleship.out", desk.read("cases/draw/Battleship.out"));
    let (start, end) = (whole.find("Player2's Move").unwrap(), whole.find("It is a Draw").unwrap());
    desk.write(path, format!("{}{{The game goes on}}\n\n{}", &whole[..start], &whole[end..]));
    let ran = desk.grade("--cases cases/draw --strict -- python Assignment4.py");
    assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
    assert_says(
        &desk.grade("--cases cases/draw -- python Assignment4.py --sunk-at-first-hit"),
        1,
        &["is shown sunk"],
    );
}

#[test]
fn ultimate_cases_may_be_loose_files_saved_on_windows() {
    let desk = Desk::new("ultimate", 1);
    let saved = |name: &str| format!("\u{feff}{}", desk.read(name).replace('\n', "\r\n"));
    let (input, output) =
        (saved("cases/player1-wins/input.txt"), saved("cases/player1-wins/output.txt"));
    desk.write("loose/week 1/input1.txt", &input);
    desk.write("loose/week 1/output1.txt", &output);
    desk.write("loose/long.in", &input);
    desk.write("loose/unfinished.in", "carrier 1 1 h\n");
    desk.write("loose/._long.in", [0, 5, 22, 7]);
    desk.write("loose/notes.txt", "not a case");
    // A folder of this name must not turn the word `ultimate` into a path.
    desk.write("ultimate/notes.txt", "");
    let ran = desk.grade("--cases loose --strict -- battleship ultimate");
    assert_says(&ran, 0, &["week 1/input1", "3 of 3 cases passed"]);
    assert_says(&desk.grade("--cases loose/long.in -- python ultimate.py"), 0, &["1 of 1"]);
    assert_says(&desk.grade("--cases loose --case input1 -- python ultimate.py"), 0, &["1 of 1"]);
}

#[test]
fn only_the_inputs_enter_the_working_folder_and_keep_shows_how_to_rerun() {
    let desk = Desk::new("referee", 3);
    desk.write("cases/draw/answer.txt", desk.read("cases/draw/Battleship.out"));
    desk.write("look.py", "import os\nexit(' '.join(sorted(name for name in os.listdir() if 'Round' not in open(name).read())))");
    let ran = desk.grade("--cases cases/draw look.py");
    let files = "Battleship.out OptionalPlayer1.txt OptionalPlayer2.txt Player1.in Player1.txt Player2.in Player2.txt";
    assert_says(&ran, 1, &[&format!("exited with an error: {files}\n")]);

    for (game, command, file) in [
        ("referee", "battleship", "Battleship.out"),
        ("ultimate", "battleship ultimate", "output.txt"),
    ] {
        let desk = Desk::new(game, 2);
        let report = desk
            .grade(&format!("--cases cases --case player2-wins --keep --json -- {command}"))
            .json();
        let kept = |field: &str| report["cases"][0]["kept"][field].as_str().unwrap();
        let again = crate::common::system::shell(kept("command")).output().unwrap();
        fs::remove_dir_all(kept("folder")).unwrap();
        assert_eq!(again.stdout, desk.read(&format!("cases/player2-wins/{file}")).as_bytes());
    }
}

#[test]
fn junit_has_each_case_and_its_evidence() {
    let desk = Desk::new("referee", 3);
    assert_says(
        &desk.grade("--cases cases --junit j.xml -- python Assignment4.py --no-draws"),
        1,
        &[],
    );
    let xml = desk.read("j.xml");
    assert!(
        xml.contains(r#"<testsuites tests="3" failures="1""#)
            && xml.contains("expected  It is a Draw!")
    );
    assert_eq!(xml.matches("<testcase ").count(), 3);
}

#[test]
fn what_cannot_be_marked_is_a_clear_error() {
    let desk = Desk::new("referee", 1);
    desk.write("empty/notes.txt", "");
    desk.write("twins/Player1a.txt", "");
    desk.write("twins/Player1b.txt", "");
    desk.write("both/a.in", "");
    desk.write("both/b/Player1.txt", "");
    for (options, code, cause) in [
        ("--cases nowhere", 1, "cannot read nowhere"),
        ("--cases empty", 1, "empty holds no case"),
        ("--cases twins", 1, "both Player1a.txt and Player1b.txt"),
        ("--cases both", 1, "cases of both games"),
        ("--cases cases --case wins", 1, "the cases are player1-wins"),
        ("--cases cases --junit nowhere/j.xml", 1, "cannot write nowhere/j.xml"),
        ("--cases cases --junit Assignment4.py", 1, "it is the input"),
        ("--cases cases --timeout 0", 2, "above 0"),
        ("--cases cases --timeout NaN", 2, "above 0"),
        ("--cases cases --each '*'", 2, "needs {}"),
        ("--cases cases --csv a.csv", 2, "--each"),
    ] {
        assert_says(
            &desk.run(&format!("grade {options} -- python Assignment4.py")),
            code,
            &[cause],
        );
    }
}
