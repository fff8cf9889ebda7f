//! Cases, and programs that print the right output with something done to it.

#![allow(dead_code, unreachable_pub, reason = "each test binary uses its own part")]

use std::sync::LazyLock;

use battleship_marking::generate::Recipe;
use battleship_marking::{Case, Course, RunResult, Scheme, Sheet, Strictness};

fn suite(course: Course) -> Vec<Case> {
    let recipe = Recipe::new(course, 5);
    let mut cases = Vec::from_iter((0..recipe.kinds()).map(|index| recipe.case(index)));
    cases.sort_by_key(|case| case.category);
    cases
}

pub static REFEREE: LazyLock<Vec<Case>> = LazyLock::new(|| suite(Course::Referee));
pub static ULTIMATE: LazyLock<Vec<Case>> = LazyLock::new(|| suite(Course::Ultimate));

pub fn case(cases: &'static [Case], name: &str) -> &'static Case {
    cases.iter().find(|case| case.name == name).unwrap()
}

/// The sheet of a program that prints and writes `change` of each right output.
pub fn sheet_under(
    scheme: &Scheme,
    cases: &'static [Case],
    change: &dyn Fn(&str) -> String,
) -> Sheet<'static> {
    let mark = |case: &'static Case| {
        let stdout = change(case.expected()).into_bytes();
        case.mark(
            &RunResult { file: Some(stdout.clone()), stdout, ..RunResult::default() },
            Strictness::Lenient,
        )
    };
    let sheet = Sheet::new(cases.iter().map(mark).collect(), Vec::new(), scheme);
    assert_eq!(
        sheet.deductions.iter().map(|it| it.points).sum::<battleship_marking::Points>(),
        sheet.out_of - sheet.points
    );
    sheet
}

pub fn sheet(cases: &'static [Case], change: &dyn Fn(&str) -> String) -> Sheet<'static> {
    sheet_under(&Scheme::new(cases[0].course()), cases, change)
}

pub fn percent(sheet: &Sheet) -> f64 {
    100.0 * sheet.points.get() / sheet.out_of.get()
}

pub fn reasons(sheet: &Sheet) -> String {
    String::from_iter(sheet.deductions.iter().map(|it| {
        format!("{} {}: {:?} {:?}\n", it.points, it.reason, it.diagnosis, it.cases.first())
    }))
}

/// `text` with each line changed, or left out for `None`.
pub fn lines(text: &str, change: impl Fn(&str) -> Option<String>) -> String {
    text.split('\n').filter_map(change).collect::<Vec<_>>().join("\n")
}

pub fn without(text: &str, parts: &[&str]) -> String {
    lines(text, |line| (!parts.iter().any(|part| line.contains(part))).then(|| line.into()))
}

/// `text` with each row of the boards changed, after any prompt on its line.
pub fn rows(text: &str, change: impl Fn(&str) -> String) -> String {
    lines(text, |line| {
        let (prompt, rest) = line.split_at(line.rfind(" : ").map_or(0, |at| at + 3));
        let is_row = rest.starts_with(|it: char| it.is_ascii_digit())
            && rest.contains("\t\t")
            && rest.len() > 40;
        Some(if is_row { format!("{prompt}{}", change(rest)) } else { line.into() })
    })
}
