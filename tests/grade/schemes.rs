//! The scheme that a class is marked by.

use crate::{Desk, assert_says, class_of};

fn points(desk: &Desk, options: &str) -> Vec<f64> {
    desk.marks(options).into_iter().map(|(_, points)| points.unwrap()).collect()
}

#[test]
fn a_scheme_changes_only_what_it_names() {
    let desk = class_of(["ada", "bo", "cy"]);
    assert_says(&desk.run("scheme --game referee s.toml"), 0, &["Wrote"]);
    assert_says(&desk.run("scheme --game referee s.toml"), 1, &["exists already"]);
    assert_eq!(points(&desk, "--scheme s.toml"), [50.0, 48.5, 42.5]);
    for (scheme, marks) in [
        ("drop = ['draw']", [50.0, 48.5, 50.0]),
        ("presentation.accept = ['capitals']", [50.0, 50.0, 42.5]),
        ("presentation.cap = 1", [50.0, 49.5, 42.5]),
        ("points.correctness = 80", [100.0, 97.0, 85.0]),
        (
            "[[override]]\nstudent = 'cy\u{a0}'\npoints = 49\nreason = 'Shown in class'",
            [50.0, 48.5, 49.0],
        ),
    ] {
        desk.write("s.toml", scheme);
        assert_eq!(points(&desk, "--scheme s.toml"), marks, "{scheme}");
    }
    desk.grade("--cases cases --each 'class/*' --scheme s.toml --reports back");
    assert!(desk.read("back/cy.txt").contains("+6.5  Set by the teacher: Shown in class"));
    desk.write("s.toml", "drop = ['tie']");
    assert_says(
        &desk.grade("--cases cases --each 'class/*' --scheme s.toml"),
        1,
        &["no case called `tie`"],
    );
}

#[test]
fn an_override_is_for_one_student() {
    let desk = class_of(["one/ada", "two/ada", "two/cy"]);
    desk.write("s.toml", "[[override]]\nstudent = 'ada'\npoints = 9\nreason = 'Late'");
    let ran = desk.grade("--cases cases --each 'class/*/*' --scheme s.toml");
    assert_says(&ran, 1, &["could be one/ada or two/ada"]);
}

#[test]
fn a_mistyped_override_is_refused_and_one_for_a_classmate_is_not() {
    let desk = class_of(["Zeynep", "Zeyneb", "b01"]);
    for (student, pattern, code, said) in [
        ("Zeynpe", "class/Zeynep", 1, "is that Zeynep?"),
        ("zeynep", "class/Zeynep", 1, "is that Zeynep?"),
        ("Zeyneb", "class/Zeynep", 0, "not among these students"),
        ("b02", "class/b01", 1, "not among these students"),
    ] {
        desk.write(
            "s.toml",
            format!("[[override]]\nstudent = '{student}'\npoints = 9\nreason = 'Late'"),
        );
        assert_says(
            &desk.grade(&format!("--cases cases --each {pattern} --scheme s.toml")),
            code,
            &[said],
        );
    }
}
