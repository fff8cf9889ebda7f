//! One command for a student.

use crate::{Desk, assert_says};

#[test]
fn a_python_file_is_all_that_is_needed() {
    let desk = Desk::empty();
    assert_says(&desk.grade("Assignment4.py"), 0, &["Battle of Ships: 50 of 50 points"]);
    desk.write("hw.PY", desk.read("ultimate.py"));
    assert_says(&desk.grade("hw.PY"), 0, &["Ultimate Battleships: 100 of 100 points"]);
}

#[test]
fn many_faults_fit_on_a_screen_with_the_worst_first() {
    let desk = Desk::empty();
    let quirks = "silent-errors greedy no-draws fixed-names misspelt debug-line spaces-for-tabs";
    desk.plant("mine.py", quirks);
    let ran = desk.grade("mine.py");
    assert!(ran.out.lines().count() <= 30, "{}", ran.out);
    let costs = ran.out.lines().filter_map(|line| line.split_whitespace().next()?.parse().ok());
    let costs: Vec<f64> = costs.filter(|&cost| cost < 0.0).collect();
    assert!(costs.len() >= 7 && costs.is_sorted(), "{}", ran.out);
    let points =
        format!("{} of 50 points", (5000.0 + 100.0 * costs.iter().sum::<f64>()).round() / 100.0);
    assert_says(&ran, 1, &[&points, "--full"]);
}

#[test]
fn a_bug_that_only_one_case_shows_still_costs_more_than_a_habit() {
    let desk = Desk::empty();
    desk.plant("mine.py", "greedy no-draws misspelt");
    let report = desk.grade("mine.py --json").json();
    let faults =
        Vec::from_iter(report["deductions"].as_array().unwrap().iter().map(|it| &it["fault"]));
    assert_eq!(faults, ["sinking", "winner", "text"]);
}

#[test]
fn what_cannot_be_run_is_explained() {
    let desk = Desk::empty();
    desk.write("hello.py", "print('hello')");
    desk.write("broken.py", desk.read("Assignment4.py").replacen("def say(", "def say((", 1));
    for (line, code, cause) in [
        ("", 2, "name a program"),
        ("nothing.py", 1, "cannot read nothing.py"),
        ("Main.java", 2, "after `--`"),
        ("hello.py broken.py", 2, "--each"),
        ("hello.py", 2, "cannot tell which course"),
        ("broken.py --case draw", 1, "SyntaxError"),
    ] {
        assert_says(&desk.grade(line), code, &[cause]);
    }
}

#[test]
fn a_ban_is_reported_with_its_line_and_is_free_unless_the_scheme_charges() {
    let desk = Desk::empty();
    desk.write(
        "mine.py",
        format!("# input()\nask = lambda: input()\n{}", desk.read("Assignment4.py")),
    );
    let parts = ["50 of 50 points", "Uses input()", "line 2: `ask = lambda: input()`"];
    assert_says(&desk.grade("mine.py --case draw"), 0, &parts);
    desk.write("scheme.toml", "[bans]\ninput = 5");
    assert_says(&desk.grade("mine.py --case draw --scheme scheme.toml"), 0, &["45 of 50 points"]);
}

#[test]
fn a_folder_with_no_program_still_gets_results() {
    let desk = Desk::new("referee", 1);
    desk.write("handed-in/work.zip", "");
    desk.grade("--cases cases handed-in --gradescope results.json");
    assert!(desk.read("results.json").contains("it holds work.zip"));
}

#[test]
fn gradescope_gets_tests_that_add_up_to_the_score() {
    let desk = Desk::new("referee", 3);
    let ran = desk.grade("--cases cases --gradescope results.json --json -- python Assignment4.py --no-draws --misspelt");
    let results: serde_json::Value = serde_json::from_str(&desk.read("results.json")).unwrap();
    assert_eq!(results["score"], ran.json()["points"]);
    let tests = results["tests"].as_array().unwrap();
    let sum = |field: &str| tests.iter().map(|test| test[field].as_f64().unwrap()).sum::<f64>();
    assert!((sum("score") - results["score"].as_f64().unwrap()).abs() < 1e-9);
    assert!((sum("max_score") - 50.0).abs() < 1e-9);
    assert!(tests[0]["output"].as_str().unwrap().contains("so it is a draw"));
}
