//! Cases, and programs that print the right output with something done to it.

#![allow(dead_code, unreachable_pub, reason = "each test binary uses its own part")]

use std::sync::{Arc, LazyLock};

use battleship_marking::generate::Recipe;
use battleship_marking::{
    Case, CaseMark, Course, Examination, Progress, RunResult, Scheme, Sheet, Strictness,
};

fn suite(course: Course) -> Vec<Arc<Case>> {
    let recipe = Recipe::new(course, 5);
    let mut cases = Vec::from_iter((0..recipe.kinds()).map(|index| Arc::new(recipe.case(index))));
    cases.sort_by_key(|case| case.category);
    cases
}

pub static REFEREE: LazyLock<Vec<Arc<Case>>> = LazyLock::new(|| suite(Course::Referee));
pub static ULTIMATE: LazyLock<Vec<Arc<Case>>> = LazyLock::new(|| suite(Course::Ultimate));

pub fn case(cases: &'static [Arc<Case>], name: &str) -> &'static Arc<Case> {
    cases.iter().find(|case| case.name == name).unwrap()
}

/// The marks of a program that does `run` with any case.
pub fn examine(cases: &[Arc<Case>], run: impl Fn(&Case) -> RunResult) -> Vec<CaseMark> {
    let mut examination = Examination::new(cases.to_vec(), None, Strictness::Lenient, false);
    loop {
        match examination.advance() {
            Progress::Run(jobs) => jobs.into_iter().for_each(|job| {
                let result = run(job.case());
                job.finish(result);
            }),
            Progress::Done(marks) => return marks,
        }
    }
}

/// A run that prints and writes `output`.
pub fn printing(output: &str) -> RunResult {
    RunResult { stdout: output.into(), file: Some(output.into()), ..RunResult::default() }
}

/// The sheet of a program that prints and writes `change` of each right output.
pub fn sheet_under(
    scheme: &Scheme,
    cases: &'static [Arc<Case>],
    change: &dyn Fn(&str) -> String,
) -> Sheet {
    let marks = examine(cases, |case| printing(&change(case.expected())));
    let sheet = Sheet::new(marks, scheme);
    assert_eq!(
        sheet.deductions.iter().map(|it| it.points).sum::<battleship_marking::Points>(),
        sheet.out_of - sheet.points
    );
    sheet
}

pub fn sheet(cases: &'static [Arc<Case>], change: &dyn Fn(&str) -> String) -> Sheet {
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
