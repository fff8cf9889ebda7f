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
    assert_eq!(faults, ["winner", "sinking", "text"]);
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
fn no_ban_is_escaped_by_a_large_file_or_a_module() {
    let desk = Desk::new("referee", 1);
    let padded = |mebibytes: usize| {
        format!("ask = input\n{}#{}", desk.read("Assignment4.py"), " ".repeat(mebibytes << 20))
    };
    desk.write("mine.py", padded(2));
    assert_says(&desk.grade("--cases cases mine.py"), 0, &["Uses input()", "line 1"]);
    desk.write("mine.py", padded(4));
    for how in ["mine.py", "-- python mine.py"] {
        assert_says(&desk.grade(&format!("--cases cases {how}")), 1, &["not marked", "over 4 MiB"]);
    }
    desk.write("mine.py", format!("import tools.asking\n{}", desk.read("Assignment4.py")));
    desk.write("tools/asking.py", "\nask = input");
    desk.write("unused.py", "input()");
    let report = desk.grade("--cases cases mine.py --json").json();
    assert_eq!(report["deductions"][0]["diagnosis"], "line 2 of tools/asking.py: `ask = input`");
}

#[test]
fn the_template_that_a_teacher_gives_is_held_to() {
    let desk = Desk::new("ultimate", 1);
    let template = "SIZE = 10\n# DO_NOT_EDIT_ANYTHING_ABOVE_THIS_LINE\n";
    desk.write("template.py", template);
    desk.write("s.toml", "bans.template = 7");
    for (head, points) in
        [(template.to_owned(), "100 of 100"), (template.replace("10", "8"), "93 of 100")]
    {
        desk.write("mine.py", head + &desk.read("ultimate.py"));
        assert_says(
            &desk.grade("--cases cases --template template.py --scheme s.toml mine.py"),
            0,
            &[points],
        );
    }
    let table = desk.grade("--cases cases --template template.py --each mine.py").out;
    assert!(table.lines().nth(1).unwrap().contains("template"), "{table}");
    assert_says(&desk.grade("--cases cases --template s.toml mine.py"), 1, &["is no template"]);
}

#[test]
fn a_program_that_runs_only_for_its_author_gets_a_hint() {
    let desk = Desk::new("referee", 1);
    let solution = desk.read("Assignment4.py");
    let utf16 =
        Vec::from_iter(format!("\u{feff}{solution}").encode_utf16().flat_map(u16::to_le_bytes));
    for (program, error, hint) in [
        (
            [b"word = '\xf6\xf0renci'\n", solution.as_bytes()].concat(),
            "SyntaxError",
            "save it as UTF-8",
        ),
        (utf16, "SyntaxError", "save it as UTF-8"),
        (
            format!("import nunpy\n{solution}").into(),
            "No module named 'nunpy'",
            "nunpy is neither installed",
        ),
    ] {
        desk.write("mine.py", program);
        assert_says(&desk.grade("--cases cases mine.py"), 1, &[error, hint]);
    }
}

#[test]
fn a_folder_with_no_program_gets_results_with_no_score() {
    let desk = Desk::new("referee", 1);
    desk.write("handed-in/work.docx", "");
    let ran = desk.grade("--cases cases handed-in --gradescope results.json --json");
    assert_says(&ran, 1, &["not marked, as it has no Python file: it holds work.docx"]);
    let results = desk.read("results.json");
    assert!(results.contains("it holds work.docx") && !results.contains("score"));
    assert!(ran.json()["points"].is_null());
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
    assert_eq!(results["visibility"], "after_published");
    assert!(!results["output"].as_str().unwrap().contains("draw"));
    desk.grade("--cases cases --gradescope results.json --visibility visible Assignment4.py");
    assert!(desk.read("results.json").contains(r#""visibility": "visible""#));
}
