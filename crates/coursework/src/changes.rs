//! What one try mended and broke, against the try before.

use battleship_marking::{Course, Deduction, Sheet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What is kept of a whole marking, to compare the next with.
#[derive(Serialize, Deserialize, TS)]
pub struct Standing {
    course: Course,
    points: f64,
    faults: Vec<KnownFault>,
    /// Each case's name, and whether all its facts were right.
    cases: Vec<(String, bool)>,
}

#[derive(Serialize, Deserialize, TS)]
struct KnownFault {
    key: String,
    reason: String,
}

#[derive(Serialize, TS)]
pub(crate) struct Changes {
    points_before: f64,
    mended: Vec<String>,
    /// These may have been hidden behind a fault that is now mended.
    new: Vec<String>,
    /// The cases that were right, and no longer are.
    broken: Vec<String>,
}

impl Standing {
    pub(crate) fn of(course: Course, sheet: &Sheet) -> Standing {
        // A fault of the source or the hand-in has no finding, and nothing but its reason to be known by.
        let known = |it: &Deduction| KnownFault {
            key: sheet.example(it).map_or(&it.reason, |(_, finding)| &finding.cause).clone(),
            reason: it.reason.clone(),
        };
        Standing {
            course,
            points: sheet.points.get(),
            faults: sheet.deductions.iter().map(known).collect(),
            cases: sheet.marks.iter().map(|mark| (mark.name.clone(), mark.is_right())).collect(),
        }
    }

    /// `None` if that was a marking of other cases.
    pub(crate) fn since(&self, before: &Standing) -> Option<Changes> {
        let is_alike = self.course == before.course
            && self.cases.iter().map(|it| &it.0).eq(before.cases.iter().map(|it| &it.0));
        let broken = self.cases.iter().zip(&before.cases).filter(|(now, then)| then.1 && !now.1);
        is_alike.then(|| Changes {
            points_before: before.points,
            mended: before.faults_not_in(self),
            new: self.faults_not_in(before),
            broken: broken.map(|(now, _)| now.0.clone()).collect(),
        })
    }

    fn faults_not_in(&self, other: &Standing) -> Vec<String> {
        let is_own = |fault: &&KnownFault| other.faults.iter().all(|it| it.key != fault.key);
        self.faults.iter().filter(is_own).map(|fault| fault.reason.clone()).collect()
    }
}
