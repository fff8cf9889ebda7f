//! What a program got for each case.

use std::collections::BTreeSet;
use std::fmt;

use battleship_core::text::counted;
use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use crate::{Category, FaultKind, Finding, Leniency, Points};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS, BorshSerialize, BorshDeserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Passed,
    /// Right but for white space.
    WhiteSpace,
    Failed,
}

impl Grade {
    /// The grade for a case with these `findings`, the worst first.
    pub(crate) fn of(findings: &[Finding]) -> Grade {
        match findings.first().map(|finding| finding.fault) {
            None => Grade::Passed,
            Some(FaultKind::WhiteSpace) => Grade::WhiteSpace,
            Some(_) => Grade::Failed,
        }
    }
}

/// How many cases got each grade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub passed: usize,
    pub white_space: usize,
    pub failed: usize,
    pub total: usize,
}

impl Counts {
    pub fn all_passed(self) -> bool {
        self.passed == self.total
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counts { passed, white_space, failed, total } = *self;
        let cases = counted(total, "case");
        write!(
            f,
            "{passed} of {cases} passed, {white_space} right but for white space, {failed} failed."
        )
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Grade::Passed => "passed",
            Grade::WhiteSpace => "white space",
            Grade::Failed => "FAILED",
        })
    }
}

impl FromIterator<Grade> for Counts {
    fn from_iter<I: IntoIterator<Item = Grade>>(grades: I) -> Counts {
        let mut counts = Counts::default();
        for grade in grades {
            counts.total += 1;
            match grade {
                Grade::Passed => counts.passed += 1,
                Grade::WhiteSpace => counts.white_space += 1,
                Grade::Failed => counts.failed += 1,
            }
        }
        counts
    }
}

/// One program on one case.
#[derive(Clone, Debug, Serialize, BorshSerialize, BorshDeserialize)]
pub struct CaseMark {
    pub name: String,
    pub category: Category,
    pub grade: Grade,
    /// The one that decides the grade comes first.
    pub findings: Vec<Finding>,
    /// The last lines of standard error, if the case failed.
    pub stderr: Vec<String>,
    pub seconds: f64,
    pub kept: Option<KeptFolder>,
    /// What it earns of its share, before habits. A [`Sheet`](crate::Sheet) fills both in.
    pub points: Points,
    pub out_of: Points,
    #[serde(skip)]
    pub(crate) forgiven: BTreeSet<Leniency>,
}

impl CaseMark {
    /// All that a sheet needs of a program's `marks`, in a form that only this build can [load](CaseMark::load).
    pub fn store(mut marks: Vec<CaseMark>) -> Vec<u8> {
        // Only an example's screens are ever shown, and they are most of the size.
        for finding in
            marks.iter_mut().flat_map(|mark| &mut mark.findings).filter(|it| !it.is_example)
        {
            finding.screens = None;
        }
        borsh::to_vec(&marks).expect("it goes to memory, and no share is NaN")
    }

    pub fn load(bytes: &[u8]) -> Option<Vec<CaseMark>> {
        borsh::from_slice(bytes).ok()
    }

    /// Its standard error, if that bears on `finding`, which is one of its own.
    pub fn stderr_of(&self, finding: &Finding) -> &[String] {
        let crash = self.findings.iter().find(|it| it.fault == FaultKind::Crash);
        let is_meant = crash.or(self.findings.first()).is_some_and(|it| std::ptr::eq(it, finding));
        if is_meant { &self.stderr } else { &[] }
    }

    /// Its worst fault in a few words, or nothing if it passed.
    pub fn why(&self) -> String {
        self.findings.first().map_or(String::new(), |first| match first.habit {
            Some(_) => format!("only habits: {}", first.title),
            None if first.is_incidental => format!("not for its bad input: {}", first.title),
            None => first.title.clone(),
        })
    }

    /// Whether every fact is right, whatever its habits.
    pub fn is_right(&self) -> bool {
        self.findings.iter().all(|finding| finding.habit.is_some())
    }
}

/// A working folder that was not removed.
#[derive(Clone, Debug, Serialize, BorshSerialize, BorshDeserialize)]
pub struct KeptFolder {
    pub folder: String,
    /// A shell command that runs the case there again.
    pub command: String,
}
