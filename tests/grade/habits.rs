//! Each kind of habit that real programs have is charged once, and hides no other fault.

use serde_json::Value;

use crate::{Desk, assert_says};

#[rustfmt::skip]
const REFEREE: [(&str, &str); 14] = [
    ("misspelt", "capitals"),
    ("spaces-for-tabs", "spacing"),
    ("trailing-space", "trailing-space"),
    ("debug-line", "extra-line"),
    ("boards-twice", "extra-boards"),
    ("stacked", "stacked-boards"),
    ("round-first", "line-order"),
    ("file-lacks-title", "missing-title"),
    ("marks-by-ship", "sunk-order"),
    ("spaced-class", "error-names"),
    ("own-assertion", "wording-assertionerror"),
    ("one-wording", "same-explanation"),
    ("errors-before-game", "early-errors"),
    ("errors-before-round", "early-errors"),
];

const ULTIMATE: [(&str, &str); 4] = [
    ("no-trailing-spaces", "trailing-space"),
    ("lower-case-name", "capitals"),
    ("boards-after-miss", "extra-boards"),
    ("reads-on", "missing-prompt-after-a-bad-line"),
];

fn habits(report: &Value) -> Vec<&str> {
    let deductions = report["deductions"].as_array().unwrap();
    deductions.iter().filter_map(|it| it["habit"].as_str().or(it["fault"].as_str())).collect()
}

#[test]
fn each_habit_is_named_and_charged_once() {
    let referee = "--case draw --case index-errors --case assertion-error-row";
    let ultimate = "--case player1-wins --case place-already-placed --case strike-format";
    let mut failures = String::new();
    for (game, solution, cases, table) in [
        ("referee", "Assignment4.py", referee, &REFEREE[..]),
        ("ultimate", "ultimate.py", ultimate, &ULTIMATE),
    ] {
        let desk = Desk::new(game, 27);
        for (quirk, habit) in table {
            let report = desk
                .grade(&format!("--cases cases {cases} --json -- python {solution} --{quirk}"))
                .json();
            let share = report["points"].as_f64().unwrap() / report["out_of"].as_f64().unwrap();
            if habits(&report) != [*habit] || !(0.96..=0.98).contains(&share) {
                failures += &format!("{quirk}: {}\n", report["deductions"]);
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn bugs_are_found_behind_habits_and_behind_each_other() {
    let desk = Desk::new("referee", 6);
    let quirks = "--misspelt --debug-line --spaces-for-tabs --no-draws --lost-turn --greedy";
    let report =
        desk.grade(&format!("--cases cases --json -- python Assignment4.py {quirks}")).json();
    let mut found = habits(&report);
    found.sort();
    assert_eq!(found, ["capitals", "extra-line", "lost-turn", "sinking", "spacing", "winner"]);
    let lost: f64 = report["deductions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["points"].as_f64().unwrap())
        .sum();
    assert!((report["points"].as_f64().unwrap() + lost - 50.0).abs() < 1e-9);
}

#[test]
fn our_own_choices_cost_nothing() {
    for (game, case, command) in [
        ("referee", "moves-run-out", "Assignment4.py --own-ending"),
        ("ultimate", "place-order-of-checks", "ultimate.py --name-first"),
        ("ultimate", "place-order-of-checks", "ultimate.py --occupied-first"),
    ] {
        let ran = Desk::new(game, 1)
            .grade(&format!("--game {game} --case {case} --strict -- python {command}"));
        assert_says(&ran, 0, &["1 of 1 case passed", "Forgiven"]);
    }
}
