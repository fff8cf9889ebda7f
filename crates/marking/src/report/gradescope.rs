//! Gradescope's `results.json`, as its autograder specification has it.

use serde_json::json;

use super::evidence;
use crate::{Deduction, Grade, Points, Sheet};

/// There is a test for each case, and one for each deduction that is not a case's, so that the
/// tests add up to the score.
pub fn gradescope(sheet: &Sheet) -> String {
    let status = |has_passed: bool| if has_passed { "passed" } else { "failed" };
    let cases = sheet.marks.iter().map(|mark| {
        json!({
            "name": mark.name,
            "score": mark.points,
            "max_score": mark.out_of,
            "status": status(mark.grade == Grade::Passed),
            "output": evidence(mark),
            "tags": [mark.category],
        })
    });
    let is_apart = |it: &&Deduction| it.habit.is_some() || it.fault.is_none();
    let others = sheet.deductions.iter().filter(is_apart).map(|it| {
        json!({
            "name": it.reason,
            "score": Points::default() - it.points,
            "max_score": 0,
            "status": status(it.points < Points::default()),
            "output": it.diagnosis.as_deref().unwrap_or_default(),
        })
    });
    let reasons =
        sheet.deductions.iter().map(|it| format!("\n{} {}", it.points.as_deduction(), it.reason));
    let results = json!({
        "score": sheet.points,
        "output": format!("{} of {} points.{}", sheet.points, sheet.out_of, String::from_iter(reasons)),
        "execution_time": sheet.marks.iter().map(|mark| mark.seconds).sum::<f64>().ceil() as u64,
        "tests": Vec::from_iter(cases.chain(others)),
    });
    format!("{results:#}\n")
}
