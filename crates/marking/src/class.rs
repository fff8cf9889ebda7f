//! Summing up a whole class. Little is kept of a student once their sheet has been written out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::{
    Breach, Category, Counts, Deduction, FaultKind, Grade, Leniency, Override, Points, Sheet,
};

/// How a student did on the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum OverallResult {
    #[error("passed")]
    Passed,
    /// Nothing but white space is wrong.
    #[error("white space")]
    WhiteSpace,
    #[error("failed")]
    Failed,
    /// There is no program that could be run.
    #[error("not marked")]
    NotMarked,
}

/// What is kept of a student.
#[derive(Debug, Serialize)]
pub struct Row<'a> {
    pub name: &'a str,
    /// None for a student who is not marked, unless the teacher has set them.
    pub points: Option<Points>,
    pub out_of: Points,
    pub verdict: OverallResult,
    /// Why they are not marked.
    pub not_marked: Option<String>,
    #[serde(flatten)]
    pub counts: Counts,
    pub categories: BTreeMap<Category, Counts>,
    pub forgiven: BTreeSet<Leniency>,
    /// The costliest fault, and its reason.
    #[serde(skip)]
    pub main_fault: Option<(FaultKind, String)>,
    /// Every deduction, in one line.
    #[serde(skip)]
    pub reasons: String,
}

/// A student as JSON has them: their row, and their marks without the evidence.
#[derive(Serialize)]
pub struct Record<'a> {
    #[serde(flatten)]
    row: &'a Row<'a>,
    deductions: &'a [Deduction],
    breaches: &'a [Breach],
    cases: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    category: Category,
    grade: Grade,
    fault: Option<FaultKind>,
    diagnosis: Option<String>,
    seconds: f64,
    points: Points,
    out_of: Points,
}

impl<'a> Row<'a> {
    pub fn new(name: &'a str, sheet: &Sheet) -> Row<'a> {
        let verdict = match sheet.counts {
            Counts { failed: 1.., .. } => OverallResult::Failed,
            Counts { white_space: 1.., .. } => OverallResult::WhiteSpace,
            _ => OverallResult::Passed,
        };
        let categories = (sheet.marks.chunk_by(|a, b| a.category == b.category))
            .map(|alike| (alike[0].category, alike.iter().map(|mark| mark.grade).collect()))
            .collect();
        let reason = |it: &Deduction| format!("{} ({})", it.reason, it.points.as_deduction());
        Row {
            name,
            points: Some(sheet.points),
            out_of: sheet.out_of,
            verdict,
            not_marked: None,
            counts: sheet.counts,
            categories,
            forgiven: sheet.forgiven.clone(),
            main_fault: sheet.deductions.iter().find_map(|it| Some((it.fault?, it.reason.clone()))),
            reasons: Vec::from_iter(sheet.deductions.iter().map(reason)).join("; "),
        }
    }

    /// For a student who is not marked for this `reason`. They have points only by a `ruling`.
    pub fn not_marked(
        name: &'a str,
        reason: &str,
        out_of: Points,
        ruling: Option<&Override>,
    ) -> Row<'a> {
        let (points, ruling) = ruling.map(Override::mark).unzip();
        Row {
            name,
            points,
            out_of,
            verdict: OverallResult::NotMarked,
            not_marked: Some(reason.into()),
            counts: Counts::default(),
            categories: BTreeMap::new(),
            forgiven: BTreeSet::new(),
            main_fault: None,
            reasons: ruling.unwrap_or(format!("not marked: {reason}")),
        }
    }

    pub fn has_passed(&self) -> bool {
        self.verdict == OverallResult::Passed
    }

    /// What stands beside their points in a table.
    pub fn remark(&self) -> &str {
        match (&self.not_marked, &self.main_fault) {
            (None, Some((_, reason))) => reason,
            // Why they are not marked, or any breach.
            _ => &self.reasons,
        }
    }

    /// Their points as a table shows them.
    pub fn shown_points(&self) -> String {
        self.points.map_or("-".into(), |points| points.to_string())
    }

    pub fn record(&'a self, sheet: Option<&'a Sheet>) -> Record<'a> {
        let cases = sheet.iter().flat_map(|sheet| &sheet.marks).map(|mark| Entry {
            name: &mark.name,
            category: mark.category,
            grade: mark.grade,
            fault: mark.findings.first().map(|finding| finding.fault),
            diagnosis: mark.findings.first().map(ToString::to_string),
            seconds: mark.seconds,
            points: mark.points,
            out_of: mark.out_of,
        });
        Record {
            row: self,
            deductions: sheet.map_or(&[], |sheet| &sheet.deductions),
            breaches: sheet.map_or(&[], |sheet| &sheet.breaches),
            cases: cases.collect(),
        }
    }
}

/// How widespread a fault is, counting the one that decided each case.
#[derive(Debug, Serialize)]
pub struct FaultCount {
    pub fault: FaultKind,
    pub students: usize,
    pub cases: usize,
}

/// How many students have a deduction for one reason, and what it costs them together.
#[derive(Clone, Debug, Default)]
pub struct Reason {
    pub students: usize,
    pub points: Points,
    pub habit: Option<String>,
}

/// How the students who are marked did on one case.
#[derive(Debug, Serialize)]
pub struct PassRate {
    pub name: String,
    pub category: Category,
    pub students: usize,
    pub passed: usize,
    /// Those with no wrong fact, whatever their habits.
    pub right: usize,
}

impl PassRate {
    /// Whether the case itself may be at fault.
    pub fn is_failed_by_all(&self) -> bool {
        self.students > 1 && self.right == 0
    }
}

/// The class at a glance. The order in which students are added does not matter.
#[derive(Debug, Default)]
pub struct Overview {
    pub cases: Vec<PassRate>,
    pub seconds: f64,
    faults: BTreeMap<FaultKind, FaultCount>,
    reasons: BTreeMap<String, Reason>,
}

impl Overview {
    pub fn add(&mut self, sheet: &Sheet) {
        let mut seen = BTreeSet::new();
        for (index, mark) in sheet.marks.iter().enumerate() {
            if index == self.cases.len() {
                self.cases.push(PassRate {
                    name: mark.name.clone(),
                    category: mark.category,
                    students: 0,
                    passed: 0,
                    right: 0,
                });
            }
            let rate = &mut self.cases[index];
            rate.students += 1;
            rate.passed += usize::from(mark.grade == Grade::Passed);
            rate.right += usize::from(mark.is_right());
            self.seconds += mark.seconds;
            if let Some(fault) = mark.findings.first().map(|finding| finding.fault) {
                let count =
                    self.faults.entry(fault).or_insert(FaultCount { fault, students: 0, cases: 0 });
                count.students += usize::from(seen.insert(fault));
                count.cases += 1;
            }
        }
        for deduction in sheet.deductions.iter().filter(|it| it.diagnosis.is_some()) {
            let reason = self.reasons.entry(deduction.reason.clone()).or_default();
            reason.students += 1;
            reason.points = reason.points + deduction.points;
            reason.habit = deduction.habit.as_ref().map(ToString::to_string);
        }
    }

    /// The commonest first.
    pub fn faults(&self) -> Vec<&FaultCount> {
        let mut faults = Vec::from_iter(self.faults.values());
        faults.sort_by_key(|count| Reverse((count.students, count.cases)));
        faults
    }

    /// The commonest first.
    pub fn reasons(&self) -> Vec<(&String, &Reason)> {
        let mut reasons = Vec::from_iter(&self.reasons);
        reasons.sort_by_key(|(_, reason)| Reverse((reason.students, reason.points)));
        reasons
    }
}

/// The mean and the median of the class's points.
pub fn middle(rows: &[Row]) -> Option<[Points; 2]> {
    let mut points = Vec::from_iter(rows.iter().filter_map(|row| row.points));
    points.sort();
    let median = (*points.get(points.len() / 2)? + points[(points.len() - 1) / 2]).get() / 2.0;
    Some(
        [points.iter().copied().sum::<Points>().get() / points.len() as f64, median]
            .map(Points::nearest),
    )
}
