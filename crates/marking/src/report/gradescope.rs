//! Gradescope's `results.json`, and the metadata of a submission, as its specification has them.

use battleship_core::text::printable;
use serde::{Deserialize, Serialize};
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

/// There is a test for each case, each manual part, and each deduction that is not wholly its cases',
/// so that the tests add up to the score.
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
    let manual = sheet.parts.iter().filter(|it| it.part.is_manual).map(|it| {
        let comment = it.comment.as_deref().unwrap_or_default();
        match it.points {
            Some(points) => json!({
                "name": it.part.name,
                "score": points,
                "max_score": it.part.out_of,
                "output": comment,
            }),
            None => {
                json!({ "name": format!("{}: {}", it.part.name, it.score()), "output": comment })
            }
        }
    });
    let remark = sheet.remark.iter().map(|remark| json!({ "name": "Remark", "output": remark }));
    let reasons =
        sheet.deductions.iter().map(|it| format!("\n{} {}", it.points.as_deduction(), it.reason));
    // The specification promises to hide only the tests.
    let mut output = match visibility {
        Visibility::Visible => format!("{}.{}", sheet.score(), String::from_iter(reasons)),
        _ => "Your program was found and run.".into(),
    };
    output.extend(sheet.still_to_come().map(|to_come| format!("\n{to_come}")));
    // These give no case away, and the student can still put them right.
    let hand_in = &sheet.inspection.hand_in;
    output.extend(hand_in.faults.iter().map(|fault| format!("\nHand-in: {}.", fault.message)));
    let results = json!({
        "score": sheet.points,
        "output": output,
        "visibility": visibility,
        "execution_time": sheet.marks.iter().map(|mark| mark.seconds).sum::<f64>().ceil() as u64,
        "tests": Vec::from_iter(cases.chain(manual).chain(others).chain(remark)),
    });
    format!("{results:#}\n")
}

/// There is no score. The student sees the `reason` at once, while they can still hand in again.
pub fn not_marked(reason: &str) -> String {
    let output = format!("Not marked: {reason}.");
    format!("{:#}\n", json!({ "output": output, "visibility": Visibility::Visible, "tests": [] }))
}

/// What is needed of `submission_metadata.json`.
#[derive(Deserialize)]
pub struct Metadata {
    id: u64,
    /// When it was handed in.
    pub created_at: String,
    users: Vec<User>,
}

#[derive(Deserialize)]
struct User {
    email: Option<String>,
    sid: Option<String>,
}

impl Metadata {
    pub fn read(bytes: &[u8]) -> serde_json::Result<Metadata> {
        serde_json::from_slice(bytes)
    }

    /// What a book or a scheme may call its student: the submission's folder in an export, and each
    /// member's address and number. A name is not among them, as two students may have one.
    pub fn names(&self) -> Vec<String> {
        let members = self.users.iter().flat_map(|user| [&user.email, &user.sid]).flatten();
        let members = members.filter(|it| !it.trim().is_empty()).map(|it| printable(it));
        [format!("submission_{}", self.id)].into_iter().chain(members).collect()
    }
}

/// Whether a file that starts with `text` holds results.
pub fn is_results(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && text.contains("\"output\":")
        && text.contains("\"tests\":")
}
