//! A program's marks, as the page is told them.

use battleship_marking::{CaseMark, Deduction, Grade, Inspection, Sheet};
use serde::Serialize;
use ts_rs::TS;

use crate::case::purpose;
use crate::changes::{Changes, Standing};
use crate::diagnosis::Diagnosis;

#[derive(Serialize, TS)]
pub struct Marks {
    /// Only a marking of every case, to its end, has one.
    total: Option<Total>,
    /// How many cases passed, in a sentence.
    summary: String,
    deductions: Vec<DeductionShape>,
    cases: Vec<CaseShape>,
}

#[derive(Serialize, TS)]
pub(crate) struct Total {
    points: f64,
    out_of: f64,
    /// What a person has yet to mark, in a sentence.
    to_come: Option<String>,
    /// What is wrong with the hand-in, but costs nothing.
    hand_in: Vec<String>,
    /// The requirements of the hand-in that the files can tell nothing of.
    unchecked: Vec<String>,
    /// Each line with something banned: its module, if it is in one, its number and the ban.
    breaches: Vec<(Option<String>, usize, String)>,
    changes: Option<Changes>,
    standing: Standing,
}

#[derive(Serialize, TS)]
#[ts(rename = "Deduction")]
struct DeductionShape {
    /// There are none without a total.
    points: Option<String>,
    reason: String,
    note: Option<&'static str>,
    cases: Vec<String>,
    /// What is wrong in the first of the cases, or in the source.
    text: Option<String>,
    /// The file and the line of the code that is to blame.
    code: Option<(String, usize)>,
    example: Option<Diagnosis>,
    stderr: Vec<String>,
}

#[derive(Serialize, TS)]
#[ts(rename = "CaseMark")]
pub struct CaseShape {
    name: String,
    purpose: &'static str,
    grade: Grade,
    /// Its worst fault in a few words, or nothing if it passed.
    why: String,
    /// What it earns and what it is worth, if there is a total.
    points: Option<(f64, f64)>,
}

impl Total {
    pub(crate) fn new(sheet: &Sheet, standing: Standing, before: Option<&Standing>) -> Total {
        let Inspection { hand_in, breaches, .. } = &sheet.inspection;
        Total {
            points: sheet.points.get(),
            out_of: sheet.out_of.get(),
            to_come: sheet.still_to_come(),
            hand_in: hand_in.free_faults().into_iter().map(String::from).collect(),
            unchecked: hand_in.unchecked.clone(),
            breaches: Vec::from_iter(
                breaches.iter().map(|it| (it.file.clone(), it.line, it.ban.to_string())),
            ),
            changes: before.and_then(|before| standing.since(before)),
            standing,
        }
    }
}

impl CaseShape {
    pub(crate) fn new(mark: &CaseMark, has_points: bool) -> CaseShape {
        CaseShape {
            name: mark.name.clone(),
            purpose: purpose(mark.category),
            grade: mark.grade,
            why: match mark.findings.first() {
                Some(first) if mark.is_right() => format!("only presentation: {}", first.title),
                _ => mark.why(),
            },
            points: has_points.then(|| (mark.points.get(), mark.out_of.get())),
        }
    }
}

impl Marks {
    pub(crate) fn new(sheet: &Sheet, total: Option<Total>) -> Marks {
        let has_points = total.is_some();
        let deduction = |it: &Deduction| {
            let example = sheet.example(it);
            DeductionShape {
                points: has_points.then(|| it.points.as_deduction()),
                reason: it.reason.clone(),
                note: it.note.filter(|_| has_points),
                cases: it.cases.clone(),
                text: it.diagnosis.clone(),
                code: it.source.as_ref().map(|at| (at.file.clone(), at.line)),
                example: example.map(|(_, finding)| Diagnosis::new(finding)),
                stderr: example.map(|(mark, it)| mark.stderr_of(it).into()).unwrap_or_default(),
            }
        };
        Marks {
            total,
            summary: sheet.counts.to_string(),
            deductions: sheet.deductions.iter().map(deduction).collect(),
            cases: sheet.marks.iter().map(|mark| CaseShape::new(mark, has_points)).collect(),
        }
    }
}
