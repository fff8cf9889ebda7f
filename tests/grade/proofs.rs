//! A diagnosis is proved by experiment, shrunk, and pointed to its line.

use serde_json::Value;

use crate::{Desk, assert_says};

const REFEREE: &str = "as_it_goes.py";
const ULTIMATE: &str = "templated.py";

/// A right solution with each of `changes` made once, as `mine.py`.
fn changed(solution: &str, changes: &[(&str, &str)]) -> Desk {
    let mut text =
        std::fs::read_to_string(crate::common::project("tests/fixtures/solutions").join(solution))
            .unwrap()
            .replace("\r\n", "\n");
    for (old, new) in changes {
        assert!(text.contains(old), "{old}");
        text = text.replacen(old, new, 1);
    }
    let desk = Desk::empty();
    desk.write("mine.py", text);
    desk
}

/// Its report on some of the built-in cases, or on all.
fn report(desk: &Desk, cases: &str) -> Value {
    let cases = String::from_iter(cases.split_whitespace().map(|name| format!("--case {name} ")));
    desk.grade(&format!("mine.py --json {cases}")).json()
}

/// The one deduction of `report`, which has all these `words`, and its finding.
#[track_caller]
fn only<'a>(report: &'a Value, words: &[&str]) -> &'a Value {
    let deductions = report["deductions"].as_array().unwrap();
    let said = report["deductions"].to_string();
    assert!(deductions.len() == 1 && words.iter().all(|it| said.contains(it)), "{said}");
    let mut cases = report["cases"].as_array().unwrap().iter();
    &cases.find(|case| case["name"] == deductions[0]["cases"][0]).unwrap()["findings"][0]
}

/// The text of the line that `finding` points to.
#[track_caller]
fn code(desk: &Desk, finding: &Value) -> String {
    let (file, line) = (&finding["source"]["file"], &finding["source"]["line"]);
    let line = line.as_u64().unwrap_or_else(|| panic!("no source in {finding}")) as usize;
    desk.read(file.as_str().unwrap()).lines().nth(line - 1).unwrap().trim().into()
}

fn percent(report: &Value) -> f64 {
    100.0 * report["points"].as_f64().unwrap() / report["out_of"].as_f64().unwrap()
}

#[test]
fn an_echo_that_disagrees_with_the_boards_is_the_fault() {
    let echo = "{enemy.moves[0] if player.first and not any(it in move for it in ['K', '11']) and move[:1].isdigit() and move[-1:].isalpha() and enemy.moves else move}";
    let desk = changed(
        REFEREE,
        &[
            ("your move: {move}", &format!("your move: {echo}")),
            ("    say(\"Battle of", "    one.first, two.first = 1, 0\n    say(\"Battle of"),
        ],
    );
    let report = report(&desk, "player1-wins draw");
    let finding = only(&report, &["shows the wrong move"]);
    assert!(finding["expected"] != finding["actual"] && percent(&report) >= 95.0);
}

#[test]
fn a_variation_is_blamed_only_if_the_game_without_it_passes() {
    let fixed = ("sys.argv[1:5]", "['Player1.txt', 'Player2.txt', 'Player1.in', 'Player2.in']");
    let cases = "player1-wins other-file-names";
    only(&report(&changed(REFEREE, &[fixed]), cases), &["fails when the files have other names"]);

    let desk = Desk::empty();
    desk.run("cases --game referee --seed 0 --count 9 cases");
    let board = desk.read("cases/other-file-names/Player1board.txt");
    let desk = changed(
        REFEREE,
        &[(
            "\nwith open(\"Battle",
            &format!("\nassert open(sys.argv[1]).read() != {board:?}\nwith open(\"Battle"),
        )],
    );
    let report = report(&desk, cases);
    assert!(
        code(&desk, only(&report, &["\"crashes with AssertionError\""])).starts_with("assert open")
    );
}

#[test]
fn errors_are_tried_on_a_game_that_the_program_can_play() {
    let desk = Desk::empty();
    desk.run("cases --game referee --seed 0 --count 5 cases");
    let board = desk.read("cases/index-errors/Player1.txt");
    let crash = format!("    assert texts[0] != {board:?}\n    one = ");
    let cases = "player1-wins index-errors";
    let right = report(&changed(REFEREE, &[("    one = ", &crash)]), cases);
    only(&right, &["\"crashes with AssertionError\""]);
    assert_eq!(right["cases"][1]["points"], right["cases"][1]["out_of"]);

    let silent = ("say(f\"IndexError: {error}\")", "pass");
    let wrong = report(&changed(REFEREE, &[("    one = ", &crash), silent]), cases);
    assert_eq!(wrong["deductions"][0]["reason"], "misses an IndexError");
    assert!(
        wrong["cases"][1]["findings"][0]["input"][0]
            .to_string()
            .contains("the game of player1-wins")
    );
}

#[test]
fn ultimates_errors_are_tried_on_such_a_game_too() {
    let desk = Desk::empty();
    desk.run("cases --game ultimate --seed 0 --count 5 cases");
    let first = desk.read("cases/place-occupied/input.txt").lines().next().unwrap().to_owned();
    let crash = format!(
        "        assert ' '.join(words) != {first:?} or me or len(waiting) < 5\n        try:\n"
    );
    let report =
        report(&changed(ULTIMATE, &[("        try:\n", &crash)]), "player1-wins place-occupied");
    only(&report, &["\"crashes with AssertionError\""]);
    assert_eq!(report["cases"][1]["points"], report["cases"][1]["out_of"]);
}

#[test]
fn a_habit_hides_no_bug() {
    let [alone, both] = ["lost-turn", "lost-turn errors-first"].map(|quirks| {
        let desk = Desk::empty();
        desk.plant("mine.py", quirks);
        report(&desk, "draw index-errors value-error-swapped assertion-error-row")
    });
    only(&both, &["an error costs the turn"]);
    assert!(percent(&both) <= percent(&alone) + 1.0);
}

#[test]
fn one_slip_is_one_charge() {
    let both_wins =
        "        say(\"Player1 Wins!\\n\\nPlayer2 Wins!\\n\")\n        say(\"It is a Draw!\")";
    for (solution, change, said) in [
        (REFEREE, ("\"X\" if square", "\"\\033[31mX\\033[0m\" if square"), "\"colours\""),
        (ULTIMATE, ("= \"!\"", "= \"\\033[31m!\\033[0m\""), "\"colours\""),
        (REFEREE, ("{' '.join(marks)}\"", "{' '.join(marks)} \""), "\"trailing-space\""),
        (REFEREE, ("        say(\"It is a Draw!\")", both_wins), "so it is a draw"),
        (REFEREE, ("{two.row(", "{one.row("), "Player 1's board is drawn on both sides"),
        (
            REFEREE,
            ("{one.row(number, reveal)}\\t\\t{two", "{two.row(number, reveal)}\\t\\t{one"),
            "changed places",
        ),
    ] {
        let cases = if solution == REFEREE { "player2-wins draw" } else { "player2-wins" };
        only(&report(&changed(solution, &[change]), cases), &[said]);
    }
}

#[test]
fn moves_that_run_out_need_a_word_and_no_crash() {
    let kaboom = "say(\"kaBOOM: run for your life!\")";
    for (instead, said) in [
        ("say('No moves are left.'); raise", "crashes with IndexError"),
        ("say('Final Information')", "the moves have run out"),
    ] {
        only(&report(&changed(REFEREE, &[(kaboom, instead)]), "moves-run-out"), &[said]);
    }
}

#[test]
fn a_flood_is_one_fault_with_its_round_and_its_loop() {
    let flood = "        round_number += 1\n        while round_number > 1:\n            print(\"Round\", round_number)\n";
    let desk = changed(REFEREE, &[("        round_number += 1\n", flood)]);
    let report = report(&desk, "draw");
    assert_eq!(
        code(&desk, only(&report, &["floods its output", "round 2, Player 1"])),
        "while round_number > 1:"
    );
}

#[test]
fn a_hang_gets_the_whole_time_once_and_a_slow_program_always() {
    let desk =
        changed(REFEREE, &[("    say(\"Battle of", "    while True: pass\n    say(\"Battle of")]);
    let grade = |desk: &Desk| {
        let command = desk.grading("mine.py --json --case draw --case player1-wins");
        let words = command.get_args().map(|it| if it == "120" { "2.5".as_ref() } else { it });
        crate::Ran::of(
            std::process::Command::new(crate::common::BINARY).args(words).current_dir(&desk.0),
        )
        .json()
    };
    let report = grade(&desk);
    assert_eq!(code(&desk, only(&report, &["ran out of time (2.5 s)"])), "while True: pass");
    assert_eq!(report["cases"][1]["findings"][0]["message"], "the program ran out of time (1 s)");
    let slow = "import time\nwhile time.process_time() < 1.3: pass\nimport sys";
    assert_eq!(percent(&grade(&changed(REFEREE, &[("import sys", slow)]))), 100.0);
}

#[test]
fn a_miscount_names_its_ship_and_is_shrunk_to_the_shots_at_it() {
    let early = "ship <= self.shot or (letter == 'B' and max(ship) - min(ship) < 10 and len(ship & self.shot) > 1) else";
    let desk = changed(REFEREE, &[("ship <= self.shot else", early)]);
    let report = report(&desk, "player1-wins");
    let finding = only(&report, &["a Battleship is shown sunk"]);
    let (_, span) = finding["hint"].as_str().unwrap().split_once(" lies from ").unwrap();
    let rows = Vec::from_iter(span.split(" to ").map(|cell| cell.split(',').next()));
    assert_eq!(rows[0], rows[1], "{span}");
    // Two shots at it, and two more for the frames that show it.
    assert!(finding["smallest"]["files"]["Player1.in"].as_str().unwrap().matches(';').count() <= 4);

    let ran = desk.grade("mine.py --case player1-wins --keep --json").json();
    let kept = [&ran["cases"][0]["kept"], &ran["cases"][0]["findings"][0]["smallest"]["kept"]];
    let folders = kept.map(|it| std::path::PathBuf::from(it["folder"].as_str().unwrap()));
    assert_eq!(
        std::fs::read_to_string(folders[1].join("Player1.in")).unwrap(),
        finding["smallest"]["files"]["Player1.in"]
    );
    folders.iter().for_each(|folder| std::fs::remove_dir_all(folder).unwrap());
}

#[test]
fn equal_errors_in_a_row_are_each_counted() {
    let first_only =
        "        if not again: say(f\"Enter your move: {move}\".strip())\n        again = True\n";
    let changes = [
        ("    while True:\n        move", "    again = False\n    while True:\n        move"),
        ("        say(f\"Enter your move: {move}\".strip())\n", first_only),
        ("{error}\")\n        except Value", "bad.\")\n        except Value"),
    ];
    only(&report(&changed(REFEREE, &changes), "index-errors"), &["\"same-explanation\""]);
}

#[test]
fn a_flag_that_is_never_reset_ignores_a_good_ship() {
    let changes = [
        ("    me = 0\n", "    me = clash = 0\n"),
        (
            "                print_occupied(name)\n            else:",
            "                print_occupied(name)\n                clash = 1\n            elif not clash:",
        ),
    ];
    let report =
        report(&changed(ULTIMATE, &changes), "player1-wins place-occupied place-order-of-checks");
    only(&report, &["ignores a good ship when a line is bad"]);
}

#[test]
fn a_slip_points_to_its_literal_in_every_build() {
    for solution in [REFEREE, "gathered.py", "printed_back.py"] {
        for (old, new) in
            [("Wins!", "wins!"), ("Hidden Board\\t\\t", "Hidden Board\\t"), ("\"O\"", "\"o\"")]
        {
            let desk = changed(solution, &[(old, new)]);
            let report = report(&desk, "player1-wins player2-wins");
            assert!(code(&desk, only(&report, &[])).contains(new), "{solution}: {new}");
        }
    }
}

#[test]
fn a_pointer_follows_modules_and_a_traceback_names_only_them() {
    let desk = changed(
        REFEREE,
        &[("\"Battle of Ships Game\"", "texts_.TITLE"), ("import sys", "import sys, texts_")],
    );
    desk.write("texts_.py", "\n\nTITLE = 'Battle of ships Game'\n");
    let slip = report(&desk, "draw");
    assert_eq!(only(&slip, &[])["source"], serde_json::json!({"file": "texts_.py", "line": 3}));
    desk.write("texts_.py", "import json\njson.loads('{')\n");
    let ran = desk.grade("mine.py --case draw");
    assert_says(&ran, 1, &["the crash is at line 2 of texts_.py", "File \"mine.py\", line 1"]);
    assert!(!ran.out.contains("decoder.py"), "{}", ran.out);
}

#[test]
fn a_habit_shows_each_of_its_places() {
    let changes = [
        ("\\t\\t\\t\\t\\tGrid", "\\tGrid"),
        ("Carrier\\t\\t{one", "Carrier {one"),
        ("Board\\t\\t\\t\\t", "Board "),
    ];
    let desk = changed(REFEREE, &changes);
    let report = report(&desk, "draw player1-wins");
    let first = only(&report, &["\"spacing\""]);
    let places = [first].into_iter().chain(first["elsewhere"].as_array().unwrap());
    let lines = Vec::from_iter(places.map(|place| code(&desk, place)));
    assert_eq!(lines.len(), 3, "{lines:?}");
    assert!(lines.iter().zip(changes).all(|(line, (_, new))| line.contains(new)), "{lines:?}");
}

#[test]
fn a_broken_rule_costs_more_than_a_slip_and_two_bugs_more_than_all_slips() {
    let mark = |solution: &str, changes: &[(&str, &str)]| {
        percent(&report(&changed(solution, changes), ""))
    };
    let slip = mark(REFEREE, &[("It is a Draw!", "It's a Draw!")]);
    assert!(mark(REFEREE, &[("say(f\"IOError", "print(f\"IOError")]) < slip);
    assert!(mark(ULTIMATE, &[("input().strip().lower()", "input().lower()")]) < slip);
    // Each shows in one case.
    let miscount = (
        "marks = [\"X\" if ship <= self.shot",
        "marks = [\"X\" if ship <= self.shot and len(self.moves) != 2",
    );
    let crash = ("        say(\"It is a Draw!\")", "        say(1 / 0)");
    assert!(mark(REFEREE, &[miscount, crash]) < 85.0);
}

#[test]
fn a_case_without_files_of_ships_is_given_them() {
    let desk = changed(
        REFEREE,
        &[("import sys", "import sys\nassert 'B1:' in open('OptionalPlayer2.txt').read()")],
    );
    desk.run("cases --game referee --seed 1 --count 1 cases");
    std::fs::remove_file(desk.path("cases/player1-wins/OptionalPlayer2.txt")).unwrap();
    assert_says(&desk.grade("mine.py --cases cases"), 0, &["50 of 50"]);
}

#[test]
fn a_scheme_may_drop_a_case_that_is_no_longer_built_in() {
    let desk = Desk::empty();
    desk.write("scheme.toml", "drop = ['wrapped-moves']");
    assert_says(&desk.grade("Assignment4.py --case draw --scheme scheme.toml"), 0, &["50 of 50"]);
}

#[cfg(unix)]
#[test]
fn seeded_mutants_get_the_planted_fault_and_its_line() {
    let mut python = std::process::Command::new(crate::common::system::python());
    python.arg(crate::common::project("tests/mutants.py")).args([
        crate::common::BINARY,
        "7",
        "10",
        "3",
    ]);
    let ran = crate::Ran::of(python.args((!crate::has_sandbox()).then_some("--no-sandbox")));
    let counts: Value = serde_json::from_str(ran.out.lines().last().expect(&ran.err)).unwrap();
    assert!(counts["planted"] == 10 && counts["literal near"].as_u64() > Some(0), "{}", ran.out);
    assert!(
        ["literal far", "literal none", "raised"].iter().all(|it| counts[it].is_null()),
        "{}",
        ran.out
    );
}
