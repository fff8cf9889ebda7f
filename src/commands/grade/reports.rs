//! The reports on a class, which have a part for each student.

use std::path::PathBuf;

use anyhow::Result;
use battleship_marking::book::Identity;
use battleship_marking::class::{FaultCount, Overview, PassRate, Row};
use battleship_marking::report::{hand_back, html, junit};
use battleship_marking::{Course, Points, Sheet};
use battleship_submissions::Student;
use serde::Serialize;

use super::spool::Spool;
use super::{Args, table};
use crate::files::{self, Kind};
use crate::output;

pub(super) struct Reports<'a> {
    args: &'a Args,
    course: Course,
    junit: Option<Spool>,
    html: Option<Spool>,
    json: Option<Spool>,
}

#[derive(Serialize)]
struct ClassJson<'a> {
    ok: bool,
    game: Course,
    out_of: Points,
    students: Spool,
    faults: Vec<&'a FaultCount>,
    pass_rates: &'a [PassRate],
}

fn hand_back_path(args: &Args, student: &Student) -> Option<PathBuf> {
    Some(args.reports.as_ref()?.join(format!("{}.txt", student.file_stem)))
}

impl<'a> Reports<'a> {
    pub(super) fn new(args: &'a Args, course: Course, students: &[Student]) -> Result<Reports<'a>> {
        args.reports.as_deref().map(files::make_folder).transpose()?;
        for path in students.iter().filter_map(|student| hand_back_path(args, student)) {
            files::check_outputs(&[(&path, Kind::HandBack)], &[])?;
        }
        let spool = |is_wanted: bool| is_wanted.then(|| Spool::new(students.len())).transpose();
        Ok(Reports {
            args,
            course,
            junit: spool(args.junit.is_some())?,
            html: spool(args.html.is_some())?,
            json: spool(args.json)?,
        })
    }

    /// A student who is not marked has no `sheet`.
    pub(super) fn add(
        &self,
        index: usize,
        student: &Student,
        row: &Row,
        sheet: Option<&Sheet>,
    ) -> Result<()> {
        if let Some(path) = hand_back_path(self.args, student) {
            files::write(&path, hand_back::report(self.course, row, sheet))?;
        }
        if let Some(spool) = &self.junit {
            spool.put(index, &junit::suite(row, sheet))?;
        }
        if let Some(spool) = &self.html {
            spool.put(index, &html::student(index, row, sheet))?;
        }
        if let Some(spool) = &self.json {
            spool.put(index, &serde_json::to_string(&row.record(sheet))?)?;
        }
        Ok(())
    }

    pub(super) fn finish(
        self,
        students: &[&Identity],
        rows: &[Row],
        overview: &Overview,
    ) -> Result<()> {
        let args = self.args;
        if let Some((spool, path)) = self.junit.zip(args.junit.as_ref()) {
            spool.write(
                path,
                &junit::opening(rows, overview.seconds),
                |_, part| part.into(),
                junit::CLOSING,
            )?;
        }
        if let Some((spool, path)) = self.html.zip(args.html.as_ref()) {
            let standings = html::Standings::of(rows);
            let finish = |student: usize, part: &str| standings.fill_in(part, &rows[student]);
            spool.write(
                path,
                &html::opening(self.course, rows, overview),
                finish,
                html::CLOSING,
            )?;
        }
        match self.json {
            Some(students) => output::print_json(&ClassJson {
                ok: rows.iter().all(Row::has_passed),
                game: self.course,
                out_of: rows[0].out_of,
                students,
                faults: overview.faults(),
                pass_rates: &overview.cases,
            }),
            // The grade book has standard output.
            None if args.csv == Some(None) => Ok(()),
            None => output::print(table::describe(students, rows, overview)),
        }
    }
}
