//! The class report, and the reports to hand back. They are made a student at a time.

use battleship_marking::CaseMark;
use battleship_marking::class::Overview;
use battleship_marking::report::{hand_back, html};
use serde::Serialize;
use ts_rs::TS;

use super::Class;
use crate::{Error, NamedFile, archive};

#[derive(Default)]
pub(super) struct Reports {
    overview: Overview,
    hand_backs: Vec<NamedFile>,
}

#[derive(Serialize, TS)]
pub struct ReportEnds {
    /// What goes before the students' parts of the class report, and after them.
    opening: String,
    closing: &'static str,
    hand_backs: NamedFile,
}

impl Reports {
    /// Gives the student's part of the class report.
    pub(super) fn add(
        &mut self,
        class: &Class,
        (student, marks): (usize, Vec<CaseMark>),
    ) -> Result<String, Error> {
        let (row, sheet) = class.row(student, marks)?;
        sheet.iter().for_each(|sheet| self.overview.add(sheet));
        let name = format!("{}.txt", class.students[student].file_stem);
        let contents = hand_back::report(class.exam.scheme.course, &row, sheet.as_ref()).into();
        self.hand_backs.push(NamedFile { name, contents });
        Ok(class.part(student, &row, sheet.as_ref()))
    }

    pub(super) fn finish(self, class: &Class) -> Result<ReportEnds, Error> {
        let contents =
            archive::pack(&self.hand_backs).map_err(|cause| Error::Zip(cause.to_string()))?;
        Ok(ReportEnds {
            opening: html::opening(class.exam.scheme.course, &class.every_row()?, &self.overview),
            closing: html::CLOSING,
            hand_backs: NamedFile { name: "reports.zip".into(), contents },
        })
    }
}
