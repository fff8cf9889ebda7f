//! Marking a whole class. Only a row of the table is kept for each student.

mod roll;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;

use rayon::prelude::*;
use serde::Serialize;

pub use roll::{Student, roll};

use crate::{Category, Counts, Error, Fault, Grade, Leniency, Marker, Sheet, Submission};

/// How a student did on the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    #[error("passed")]
    Passed,
    /// Nothing but white space is wrong.
    #[error("white space")]
    WhiteSpace,
    #[error("failed")]
    Failed,
    #[error("no program")]
    NoProgram,
}

#[derive(Debug, Serialize)]
pub struct Row<'a> {
    pub name: &'a str,
    pub verdict: Standing,
    #[serde(flatten)]
    pub counts: Counts,
    pub categories: BTreeMap<Category, Counts>,
    pub forgiven: BTreeSet<Leniency>,
    pub cases: Vec<Entry<'a>>,
}

/// A mark without its evidence.
#[derive(Debug, Serialize)]
pub struct Entry<'a> {
    pub name: &'a str,
    pub category: Category,
    pub grade: Grade,
    pub fault: Option<Fault>,
    pub diagnosis: Option<String>,
    pub seconds: f64,
}

/// How widespread a fault is, counting the one that decided each case.
#[derive(Debug, Serialize)]
pub struct Tally {
    pub fault: Fault,
    pub students: usize,
    pub cases: usize,
}

#[derive(Debug, Serialize)]
pub struct Table<'a> {
    pub students: Vec<Row<'a>>,
    /// The commonest first.
    pub faults: Vec<Tally>,
}

impl<'a> Row<'a> {
    pub fn new(name: &'a str, sheet: &Sheet<'a>) -> Row<'a> {
        let cases = Vec::from_iter(sheet.marks.iter().map(|mark| Entry {
            name: mark.name,
            category: mark.category,
            grade: mark.grade,
            fault: mark.findings.first().map(|finding| finding.fault),
            diagnosis: mark.findings.first().map(ToString::to_string),
            seconds: mark.seconds,
        }));
        let verdict = match sheet.counts {
            _ if cases.iter().any(|case| case.fault == Some(Fault::NoProgram)) => {
                Standing::NoProgram
            }
            Counts { failed: 1.., .. } => Standing::Failed,
            Counts { white_space: 1.., .. } => Standing::WhiteSpace,
            _ => Standing::Passed,
        };
        let categories = cases
            .chunk_by(|a, b| a.category == b.category)
            .map(|alike| (alike[0].category, alike.iter().map(|case| case.grade).collect()))
            .collect();
        Row {
            name,
            verdict,
            counts: sheet.counts,
            categories,
            forgiven: sheet.forgiven.clone(),
            cases,
        }
    }

    /// The number of cases that each fault decided.
    pub fn faults(&self) -> BTreeMap<Fault, usize> {
        let mut faults = BTreeMap::new();
        for fault in self.cases.iter().filter_map(|case| case.fault) {
            *faults.entry(fault).or_default() += 1;
        }
        faults
    }

    /// The fault that decided most cases, where failing counts for more than white space.
    pub fn main_fault(&self) -> Option<Fault> {
        let weight = |&(fault, cases): &(Fault, usize)| (fault != Fault::WhiteSpace, cases);
        self.faults().into_iter().rev().max_by_key(weight).map(|(fault, _)| fault)
    }
}

impl<'a> Table<'a> {
    /// Marks everyone on rayon's current pool. `hand_back` gets each whole sheet before it is dropped.
    pub fn mark<E: From<Error> + Send>(
        marker: &Marker<'a>,
        students: &'a [Student],
        command: &[OsString],
        hand_back: impl Fn(&Student, &Sheet) -> Result<(), E> + Sync,
    ) -> Result<Table<'a>, E> {
        let rows = students.par_iter().with_max_len(1).map(|student| {
            let sheet = marker.mark(&Submission::at(&student.path, command)?)?;
            hand_back(student, &sheet)?;
            Ok(Row::new(&student.name, &sheet))
        });
        Ok(Table::new(rows.collect::<Result<_, E>>()?))
    }

    fn new(students: Vec<Row<'a>>) -> Table<'a> {
        let mut tallies = BTreeMap::new();
        for (fault, cases) in students.iter().flat_map(Row::faults) {
            let tally = tallies.entry(fault).or_insert(Tally { fault, students: 0, cases: 0 });
            tally.students += 1;
            tally.cases += cases;
        }
        let mut faults: Vec<Tally> = tallies.into_values().collect();
        faults.sort_by_key(|tally| std::cmp::Reverse((tally.students, tally.cases)));
        Table { students, faults }
    }
}
