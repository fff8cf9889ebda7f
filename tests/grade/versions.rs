//! Courses under a teacher's own rules, from `assignment` to the marks.

use std::fs;

use serde_json::Value;

use crate::{Desk, assert_says};

const WIDE: &str = r#"
rows = 9
columns = 12
fleet = [
  { name = "Galleon", length = 4 },
  { name = "Monitor", length = 3, count = 2 },
  { name = "U-boat", length = 2, count = 2 },
]
"#;

/// A desk whose `solution` is right for an assignment under `switches`, which is in `set`.
fn desk_for(game: &str, solution: &str, switches: &str) -> Desk {
    let desk = Desk::empty();
    desk.write("own.toml", format!("{switches}{WIDE}"));
    let rules =
        desk.run(&format!("assignment --game {game} --rules own.toml --seed 1 --json set")).json();
    let python = |is_true: bool| if is_true { "True" } else { "False" }.to_owned();
    let constants = [
        ("ROWS", "9".to_owned()),
        ("COLUMNS", if game == "referee" { "'ABCDEFGHIJKL'" } else { "12" }.into()),
        ("FLEET", "{'Galleon': 4, 'Monitor': 3, 'U-boat': 2}".into()),
        ("COUNTS", "{'Monitor': 2, 'U-boat': 2}".into()),
        ("TOUCHING", rules["rules"]["touching"].to_string()),
        ("AGAIN_ON_HIT", python(rules["rules"]["turn"] == "again-on-hit")),
        ("FINISH_ROUND", python(rules["rules"]["finish_round"] == true)),
    ];
    let set = |line: &str| match constants
        .iter()
        .find(|it| line.split([' ', ':']).next() == Some(it.0))
    {
        Some((name, value)) => format!("{name} = {value}\n"),
        None => format!("{line}\n"),
    };
    desk.write("adapted.py", String::from_iter(desk.read(solution).lines().map(set)));
    desk
}

/// The reasons for the deductions that have a cost.
fn reasons(report: &Value) -> Vec<&str> {
    let deductions = report["deductions"].as_array().unwrap().iter();
    deductions.filter(|it| it["points"] != 0).map(|it| it["reason"].as_str().unwrap()).collect()
}

fn assert_diagnoses(desk: &Desk, planted: &[(&str, &str, &str)]) {
    let exam = "--cases set/teacher-only/exam";
    assert_says(&desk.grade(&format!("{exam} --strict -- python adapted.py")), 0, &[]);
    for (quirk, case, reason) in planted {
        let report =
            desk.grade(&format!("{exam}/{case} --json -- python adapted.py --{quirk}")).json();
        assert_eq!(reasons(&report), [*reason], "{quirk}");
    }
}

#[test]
fn battle_of_ships_is_diagnosed_where_a_hit_shoots_again_and_ships_never_touch() {
    let desk = desk_for(
        "referee",
        "Assignment4.py",
        "turn = 'again-on-hit'\ntouching = 'never'\nfinish_round = true",
    );
    assert_diagnoses(
        &desk,
        &[
            ("no-draws", "draw", "wrong winner, or no draw"),
            ("no-last-shot", "player1-wins", "gives Player 2 no last shot"),
            ("round-zero", "run-of-hits", "counts rounds wrongly"),
            ("sunk-at-first-hit", "player2-wins", "counts sunk ships wrongly"),
            ("trailing-space", "draw", "wrong white space at the end of a line"),
            ("lost-turn", "value-errors", "an error costs the turn"),
            ("gives-up", "index-error-empty-move", "stops at a bad move"),
            ("uncaught", "index-error-empty-move", "crashes with IndexError when a move is bad"),
            ("touching-allowed", "ships-side-by-side", "does not refuse ships that touch"),
            ("corners-allowed", "ships-corner-to-corner", "does not refuse ships that touch"),
        ],
    );
    desk.write(
        "old.py",
        desk.read("adapted.py").replace("AGAIN_ON_HIT = True", "AGAIN_ON_HIT = False"),
    );
    let ran = desk.grade("--cases set/teacher-only/exam/run-of-hits -- python old.py");
    assert_says(&ran, 1, &["Gives the turn to the wrong player", "a hit earns another shot"]);
    assert_errors_are_not_blamed(&desk);
    let report =
        desk.grade("--cases set/teacher-only/exam --json -- python adapted.py --lost-turn");
    assert_eq!(reasons(&report.json()), ["an error costs the turn"]);
}

/// `old.py` has the wrong rule for turns, and handles every bad move well.
fn assert_errors_are_not_blamed(desk: &Desk) {
    let report = desk.grade("--cases set/teacher-only/exam --json -- python old.py").json();
    let reasons = reasons(&report);
    assert!(reasons.contains(&"gives the turn to the wrong player"), "{reasons:?}");
    assert!(!reasons.iter().any(|it| it.contains("costs the turn")), "{reasons:?}");
}

#[test]
fn battle_of_ships_is_diagnosed_where_the_game_ends_at_once() {
    let desk = desk_for("referee", "Assignment4.py", "finish_round = false");
    assert_diagnoses(
        &desk,
        &[(
            "greedy",
            "touching-ships",
            "counts sunk ships wrongly when two ships of one kind touch",
        )],
    );
    desk.write(
        "old.py",
        desk.read("adapted.py").replace("FINISH_ROUND = False", "FINISH_ROUND = True"),
    );
    let ran = desk.grade("--cases set/teacher-only/exam/no-last-turn -- python old.py");
    assert_says(&ran, 1, &["Player 2 has no last turn"]);
    desk.write(
        "old.py",
        desk.read("adapted.py").replace("AGAIN_ON_HIT = False", "AGAIN_ON_HIT = True"),
    );
    assert_errors_are_not_blamed(&desk);
}

#[test]
fn ultimate_is_diagnosed_where_a_hit_passes_the_turn_and_ships_never_touch() {
    let desk = desk_for("ultimate", "ultimate.py", "turn = 'one-shot'\ntouching = 'never'");
    assert_diagnoses(
        &desk,
        &[
            ("ships-shown", "player1-wins", "shows hidden ships"),
            ("one-always-wins", "player2-wins", "wrong winner, or no draw"),
            ("zero-allowed", "strike-coordinates", "gives no message for the coordinates"),
            (
                "touching-allowed",
                "place-side-by-side",
                "gives no message for touching another ship",
            ),
            (
                "corners-allowed",
                "place-corner-to-corner",
                "gives no message for touching another ship",
            ),
        ],
    );

    // The starter's functions print just what the engine does.
    let (marker, own) =
        ("# DO_NOT_EDIT_ANYTHING_BELOW", include_str!("../fixtures/solutions/within-starter.txt"));
    let starter = desk.read("set/for-students/starter/Main.py");
    desk.write("mine/Main.py", starter.replace(marker, &format!("{own}{marker}")));
    let ran = desk.grade(
        "--cases set/for-students/practice --scheme set/for-students/scheme.toml \
         --template set/teacher-only/starter/Main.py --strict --json mine",
    );
    assert_eq!(
        (ran.code, &ran.json()["breaches"], &ran.json()["forgiven"]),
        (Some(0), &Value::Array(vec![]), &Value::Array(vec![]))
    );
}

#[test]
fn the_commands_take_rules_and_refuse_what_a_course_cannot_say() {
    let desk = Desk::empty();
    for game in ["referee", "ultimate"] {
        desk.run(&format!("cases --game {game} --rules sea-battle-8 --count 2 --seed 1 {game}"));
        let ran = desk
            .grade(&format!("--cases {game} --strict -- battleship {game} --rules sea-battle-8"));
        assert_says(&ran, 0, &["2 of 2 cases passed"]);
        assert_says(
            &desk.run(&format!("cases --game {game} --rules salvo new")),
            1,
            &["salvo: ", "not volleys"],
        );
    }
    let board = "referee/player1-wins/Player1.txt";
    assert_says(
        &desk.run(&format!("check {board} --rules referee/rules.toml")),
        0,
        &["Cruiser at"],
    );
    assert_says(
        &desk.run(&format!("check {board}")),
        1,
        &["8 cells, not 10", "add `--rules ", "rules.toml`"],
    );
    assert_says(&desk.run("referee a b c d --rules classic"), 1, &["Carrier and Cruiser share"]);
    assert_says(&desk.run("ultimate --rules hasbro"), 1, &["one word", "Patrol Boat"]);
    assert!(!desk.path("new").exists() && !desk.path("Battleship.out").exists());
}

#[test]
fn cases_whose_rules_are_lost_or_changed_are_refused() {
    for game in ["referee", "ultimate"] {
        let desk = Desk::empty();
        desk.run(&format!("cases --game {game} --rules sea-battle-8 --count 1 cases"));
        let grade = || desk.grade("--cases cases -- battleship");
        desk.write(
            "cases/rules.toml",
            desk.read("cases/rules.toml").replace("rows = 8", "rows = 9"),
        );
        assert_says(&grade(), 1, &["have different rules"]);
        desk.write("cases/rules.toml", "rows = 8\ncolumns = eight");
        assert_says(&grade(), 1, &["rules.toml: line 2"]);
        for file in ["cases/rules.toml", "cases/player1-wins/rules.toml"] {
            fs::remove_file(desk.path(file)).unwrap();
        }
        assert_says(&grade(), 1, &["player1-wins", "another board or fleet", "as rules.toml"]);
    }
}

#[test]
fn an_assignment_follows_its_scheme_or_is_not_written() {
    let desk = Desk::empty();
    let line = "assignment --game referee --scheme scheme.toml set";
    desk.write("scheme.toml", "drop = ['no-such-case']");
    assert_says(&desk.run(line), 1, &["scheme.toml", "`no-such-case`"]);
    assert!(!desk.path("set").exists());
    desk.write("scheme.toml", "[hand_in]\nprogram = 'ships.py'");
    assert_says(&desk.run(line), 0, &[]);
    assert!(desk.path("set/for-students/starter/ships.py").exists());
    assert!(!desk.read("set/for-students/handout.md").contains("Assignment4.py"));
}

#[test]
fn students_get_nothing_that_is_the_teachers() {
    let desk = Desk::empty();
    let scheme = "# Grace was ill\n[late]\ndue = '2030-01-31 23:00 +03:00'\npercent_per_day = 10\n\
                  [[override]]\nstudent = 'grace'\npoints = 1\nreason = 'ill'\n";
    desk.write("scheme.toml", scheme);
    let line = "assignment --game referee --vary --seed 987654321987 --scheme scheme.toml set";
    assert_eq!(desk.run(line).err, "");
    assert_eq!(desk.read("set/teacher-only/scheme.toml"), scheme);
    for name in ["handout.md", "handout.html", "scheme.toml", "rules.toml"] {
        let text = desk.read(&format!("set/for-students/{name}")).to_lowercase();
        assert!(!text.contains("grace") && !text.contains("987654321987"), "{name}");
    }
    assert!(desk.read("set/for-students/handout.html").contains("31 January 2030 at 23:00"));
    let board = |folder: &str| desk.read(&format!("set/{folder}/player1-wins/Player1.txt"));
    assert_ne!(board("for-students/practice"), board("teacher-only/exam"));
    assert_says(&desk.run(line), 1, &["already has files"]);
    assert_says(&desk.run("generate exam . --cases set/teacher-only/exam"), 1, &["are secret"]);
    assert!(!desk.path("referee.json").exists());

    // The teacher's page has the command that makes the same cases again.
    let page = desk.read("set/teacher-only/README.md");
    let again = page.lines().find_map(|line| line.strip_prefix("battleship assignment")).unwrap();
    let status = desk
        .command(&format!("assignment{again}"))
        .current_dir(desk.path("set/teacher-only"))
        .output();
    assert!(status.unwrap().status.success());
    assert_eq!(
        desk.read("final/teacher-only/exam/player1-wins/Player1.txt"),
        board("teacher-only/exam")
    );
}
