//! Summing up a whole class. Little is kept of a student once their sheet has been written out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use battleship_core::text::counted;
use serde::Serialize;

use crate::book::some_students;
use crate::hand_in::{HandIn, HandInFault};
use crate::report::html::readable;
use crate::{
    Breach, Category, Counts, Deduction, Entries, FaultKind, Grade, Leniency, Metrics, PartMark,
    Points, Sheet,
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
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub name: String,
    /// None for a student who is not marked or has a part to come, unless the teacher has set them.
    pub points: Option<Points>,
    /// Of all the parts.
    pub out_of: Points,
    /// What they have while a part is still to come.
    pub points_so_far: Option<Points>,
    pub parts: Vec<PartMark>,
    pub remark: Option<String>,
    pub handed_in: Option<String>,
    pub days_late: Option<u32>,
    pub metrics: Option<Metrics>,
    #[serde(skip)]
    pub hand_in: Vec<HandInFault>,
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
    row: &'a Row,
    deductions: &'a [Deduction],
    breaches: &'a [Breach],
    hand_in: Option<&'a HandIn>,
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

impl Row {
    pub fn new(name: &str, sheet: &Sheet) -> Row {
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
            name: name.into(),
            points: sheet.final_points(),
            out_of: sheet.out_of + sheet.to_come,
            points_so_far: sheet.final_points().is_none().then_some(sheet.points),
            parts: sheet.parts.clone(),
            remark: sheet.remark.clone(),
            handed_in: sheet.handed_in.clone(),
            days_late: sheet.days_late,
            metrics: Metrics::of(&sheet.inspection.code),
            hand_in: sheet.inspection.hand_in.faults.clone(),
            verdict,
            not_marked: None,
            counts: sheet.counts,
            categories,
            forgiven: sheet.forgiven.clone(),
            main_fault: sheet.deductions.iter().find_map(|it| Some((it.fault?, it.reason.clone()))),
            reasons: Vec::from_iter(sheet.deductions.iter().map(reason)).join("; "),
        }
    }

    /// For a student who is not marked for this `reason`. They have points only by an override.
    pub fn not_marked(name: &str, reason: &str, out_of: Points, entries: &Entries) -> Row {
        let (points, ruling) = entries.overridden.clone().unzip();
        Row {
            name: name.into(),
            points,
            out_of,
            points_so_far: None,
            parts: Vec::new(),
            remark: entries.remark.clone(),
            handed_in: None,
            days_late: None,
            metrics: None,
            hand_in: Vec::new(),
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
    pub fn main_reason(&self) -> &str {
        match (&self.not_marked, &self.main_fault) {
            (None, Some((_, reason))) => reason,
            // Why they are not marked, or any breach.
            _ => &self.reasons,
        }
    }

    /// Their points as a table shows them.
    pub fn shown_points(&self) -> String {
        match (self.points, self.points_so_far) {
            (Some(points), _) => points.to_string(),
            (None, Some(points)) => format!("{points} so far"),
            (None, None) => "-".into(),
        }
    }

    /// What is wrong with their hand-in, in one line.
    pub fn hand_in_faults(&self) -> String {
        Vec::from_iter(self.hand_in.iter().map(|fault| &*fault.message)).join("; ")
    }

    pub fn record<'a>(&'a self, sheet: Option<&'a Sheet>) -> Record<'a> {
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
            breaches: sheet.map_or(&[], |sheet| &sheet.inspection.breaches),
            hand_in: sheet.map(|sheet| &sheet.inspection.hand_in),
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

    /// The cases that may themselves be at fault.
    pub fn failed_by_all(&self) -> Vec<&str> {
        self.cases.iter().filter(|case| case.is_failed_by_all()).map(|case| &*case.name).collect()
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

/// The points of a class. While anybody has a part to come, only the automatic parts can be compared.
pub struct Spread {
    /// In order.
    pub(crate) points: Vec<Points>,
    pub(crate) out_of: Points,
    /// How many students have a part to come.
    waiting: usize,
}

impl Spread {
    /// `None` if nobody is marked.
    pub fn of(rows: &[Row]) -> Option<Spread> {
        let waiting = rows.iter().filter(|row| row.points_so_far.is_some()).count();
        let score = |row: &Row| match waiting {
            0 => Some((row.points?, row.out_of)),
            _ => (row.parts.iter().filter(|it| !it.part.is_manual))
                .map(|it| (it.points.unwrap_or_default(), it.part.out_of))
                .reduce(|sum, next| (sum.0 + next.0, sum.1 + next.1)),
        };
        let mut points = Vec::from_iter(rows.iter().filter_map(score).map(|it| it.0));
        points.sort();
        Some(Spread { points, out_of: rows.iter().find_map(score)?.1, waiting })
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Spread { points, out_of, waiting } = self;
        let mean = points.iter().copied().sum::<Points>().get() / points.len() as f64;
        let [mean, median] =
            [mean, median(points, |it| it.get()).unwrap_or(0.0)].map(Points::nearest);
        let of = if *waiting > 0 { " of the automatic parts" } else { "" };
        write!(f, "The mean{of} is {mean} and the median {median}, out of {out_of}.")
    }
}

pub(crate) fn median<T>(sorted: &[T], value: impl Fn(&T) -> f64) -> Option<f64> {
    Some((value(sorted.get(sorted.len() / 2)?) + value(&sorted[(sorted.len() - 1) / 2])) / 2.0)
}

/// Who has no total yet, in a sentence.
pub fn still_to_mark(rows: &[Row]) -> Option<String> {
    let waiting = Vec::from_iter(
        rows.iter().filter(|it| it.points_so_far.is_some()).map(|it| readable(&it.name)),
    );
    let (count, names) = (counted(waiting.len(), "student"), some_students(&waiting));
    let sentence =
        format!("No total yet for {count}, with parts to mark in the grade book: {names}.");
    (!waiting.is_empty()).then_some(sentence)
}

/// Each way in which hand-ins are wrong, with those who did so. The commonest comes first.
pub fn hand_in_faults(rows: &[Row]) -> Vec<(&'static str, Vec<usize>)> {
    let mut students = BTreeMap::<_, Vec<usize>>::new();
    for (index, row) in rows.iter().enumerate() {
        row.hand_in.iter().for_each(|fault| students.entry(fault.check).or_default().push(index));
    }
    let mut faults =
        Vec::from_iter(students.into_iter().map(|(check, all)| (check.failure(), all)));
    faults.sort_by_key(|(_, students)| Reverse(students.len()));
    faults
}
