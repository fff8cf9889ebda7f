//! A program's marks, as the page is told them.

use battleship_marking::{CaseMark, Course, Deduction, Grade, Sheet};
use serde::Serialize;
use ts_rs::TS;

use crate::diagnosis::Diagnosis;

#[derive(Serialize, TS)]
pub struct Marks {
    course: String,
    points: f64,
    out_of: f64,
    /// How many cases passed, in a sentence.
    summary: String,
    /// What a person has yet to mark, in a sentence.
    to_come: Option<String>,
    deductions: Vec<DeductionShape>,
    /// What is wrong with the hand-in, but costs nothing.
    hand_in: Vec<String>,
    /// The requirements of the hand-in that the files can tell nothing of.
    unchecked: Vec<String>,
    cases: Vec<CaseShape>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Deduction")]
struct DeductionShape {
    points: String,
    reason: String,
    note: Option<&'static str>,
    cases: Vec<String>,
    /// What is wrong in the first of the cases, or in the source.
    text: Option<String>,
    example: Option<Diagnosis>,
    stderr: Vec<String>,
}

#[derive(Serialize, TS)]
#[ts(rename = "CaseMark")]
struct CaseShape {
    name: String,
    grade: Grade,
    points: f64,
    out_of: f64,
    why: String,
}

impl Marks {
    pub(crate) fn new(course: Course, sheet: &Sheet) -> Marks {
        let deduction = |it: &Deduction| {
            let example = sheet.example(it);
            DeductionShape {
                points: it.points.as_deduction(),
                reason: it.reason.clone(),
                note: it.note,
                cases: it.cases.clone(),
                text: it.diagnosis.clone(),
                example: example.map(|(_, finding)| Diagnosis::new(finding)),
                stderr: example.map(|(mark, it)| mark.stderr_of(it).into()).unwrap_or_default(),
            }
        };
        let case = |mark: &CaseMark| CaseShape {
            name: mark.name.clone(),
            grade: mark.grade,
            points: mark.points.get(),
            out_of: mark.out_of.get(),
            why: mark.why(),
        };
        Marks {
            course: course.to_string(),
            points: sheet.points.get(),
            out_of: sheet.out_of.get(),
            summary: sheet.counts.to_string(),
            to_come: sheet.still_to_come(),
            hand_in: sheet.inspection.hand_in.free_faults().into_iter().map(String::from).collect(),
            unchecked: sheet.inspection.hand_in.unchecked.clone(),
            deductions: sheet.deductions.iter().map(deduction).collect(),
            cases: sheet.marks.iter().map(case).collect(),
        }
    }
}
