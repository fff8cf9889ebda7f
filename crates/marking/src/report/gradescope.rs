//! Gradescope's `results.json`, as its autograder specification has it.

use serde::Serialize;
use serde_json::json;

use super::evidence;
use crate::{Deduction, Grade, Points, Sheet};

/// When students see the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

/// There is a test for each case, and one for each deduction that is not wholly its cases', so that the
/// tests add up to the score.
pub fn results(sheet: &Sheet, visibility: Visibility) -> String {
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
    let is_apart =
        |it: &&Deduction| it.habit.is_some() || it.fault.is_none() || it.apart > Points::default();
    let others = sheet.deductions.iter().filter(is_apart).map(|it| {
        json!({
            "name": it.reason,
            "score": Points::default() - it.apart,
            "max_score": 0,
            "status": status(it.points < Points::default()),
            "output": it.diagnosis.as_deref().unwrap_or_default(),
        })
    });
    let reasons =
        sheet.deductions.iter().map(|it| format!("\n{} {}", it.points.as_deduction(), it.reason));
    // The specification promises to hide only the tests.
    let output = match visibility {
        Visibility::Visible => {
            format!("{} of {} points.{}", sheet.points, sheet.out_of, String::from_iter(reasons))
        }
        _ => "Your program was found and run.".into(),
    };
    let results = json!({
        "score": sheet.points,
        "output": output,
        "visibility": visibility,
        "execution_time": sheet.marks.iter().map(|mark| mark.seconds).sum::<f64>().ceil() as u64,
        "tests": Vec::from_iter(cases.chain(others)),
    });
    format!("{results:#}\n")
}

/// There is no score. The student sees the `reason` at once, while they can still hand in again.
pub fn not_marked(reason: &str) -> String {
    let output = format!("Not marked: {reason}.");
    format!("{:#}\n", json!({ "output": output, "visibility": Visibility::Visible, "tests": [] }))
}

/// Whether a file that starts with `text` holds results.
pub fn is_results(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && text.contains("\"output\":")
        && text.contains("\"tests\":")
}
