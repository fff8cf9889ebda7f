//! Marking a whole class, and writing all that is asked for about it.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anstream::adapter::strip_str;
use anyhow::{Result, bail};
use battleship_core::text::excerpt;
use battleship_grader::{Launch, Roll, Student, Submission, find_python};
use battleship_marking::class::{Overview, Row};
use battleship_marking::report::{html, junit};
use battleship_marking::{Course, Scheme, Sheet};
use rayon::prelude::*;
use serde_json::json;

use super::sheet::{self, Detail};
use super::spool::Spool;
use super::{Args, Exam, books, table};
use crate::{files, output};

/// How many programs are looked at to tell the course.
const STUDENTS_ASKED: usize = 9;

/// Says whether everything passed.
pub(super) fn mark(args: &Args) -> Result<bool> {
    let students = call_roll(args)?;
    let exam = Exam::new(
        &args.exam,
        args.exam.cases.is_none().then(|| commonest_course(&students)).flatten(),
    )?;
    let course = exam.suite.course;
    books::check(args, &students)?;
    check_overrides(&exam.scheme, &students)?;
    if !args.exam.names.is_empty() {
        output::note("The points are for the chosen cases only.");
    }
    let launch = if args.command.is_empty() {
        Launch::Python(find_python()?, course)
    } else {
        Launch::Command(args.command.clone())
    };
    // The rest of the class lies beside those who are marked.
    let folders = students
        .iter()
        .filter_map(|student| Some(std::path::absolute(&student.path).ok()?.parent()?.into()));
    let sandbox =
        args.sandbox(students.iter().map(|student| student.path.clone()).chain(folders).collect())?;
    let reports = Reports::new(args, course, students.len())?;

    let bar = output::progress_bar((exam.suite.cases.len() * students.len()) as u64, "cases");
    let progress = || bar.inc(1);
    let (marker, overview) =
        (exam.marker(sandbox.as_ref(), false, &progress), Mutex::new(Overview::default()));
    let rows = students.par_iter().enumerate().with_max_len(1).map(|(index, student)| {
        let mut sheet = marker.mark(&Submission::at(&student.path, &student.home, &launch)?)?;
        if let Some(ruling) =
            exam.scheme.overrides.iter().find(|ruling| student.is(&ruling.student))
        {
            sheet.overrule(ruling);
        }
        overview.lock().unwrap_or_else(PoisonError::into_inner).add(&sheet);
        let row = Row::new(&student.name, &sheet);
        reports.add(index, student, &row, &sheet).map(|()| row)
    });
    let rows: Vec<Row> = rows.collect::<Result<_>>()?;
    bar.finish_and_clear();
    reports.finish(&students, &rows, &overview.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn commonest_course(students: &[Student]) -> Option<Course> {
    let courses = Vec::from_iter(students.iter().filter_map(Student::course).take(STUDENTS_ASKED));
    courses
        .iter()
        .copied()
        .max_by_key(|course| courses.iter().filter(|&other| other == course).count())
}

fn check_overrides(scheme: &Scheme, students: &[Student]) -> Result<()> {
    for ruling in &scheme.overrides {
        let name = excerpt(&ruling.student);
        match &Vec::from_iter(students.iter().filter(|student| student.is(&ruling.student)))[..] {
            [] => output::warn(format_args!(
                "the scheme sets the mark of `{name}`, who is not among these students"
            )),
            [_] => {}
            [one, other, ..] => bail!(
                "the scheme sets the mark of `{name}`, who could be {} or {}: give the whole name",
                one.name,
                other.name
            ),
        }
    }
    Ok(())
}

fn call_roll(args: &Args) -> Result<Vec<Student>> {
    let ours = Vec::from_iter(args.own_paths().iter().filter_map(|path| path.canonicalize().ok()));
    let could_be = |path: &Path| !path.canonicalize().is_ok_and(|path| ours.contains(&path));
    let Roll { students, skipped } = Roll::call(&args.each, could_be, &books::known_names(args)?)?;
    for path in skipped {
        output::note(format_args!("Skipped {}, which is no submission.", path.display()));
    }
    Ok(students)
}

/// The reports that have a part for each student.
struct Reports<'a> {
    args: &'a Args,
    course: Course,
    junit: Option<Spool>,
    html: Option<Spool>,
    json: Option<Spool>,
}

impl<'a> Reports<'a> {
    fn new(args: &'a Args, course: Course, students: usize) -> Result<Reports<'a>> {
        args.reports.as_deref().map(files::make_folder).transpose()?;
        let spool = |is_wanted: bool| is_wanted.then(|| Spool::new(students)).transpose();
        Ok(Reports {
            args,
            course,
            junit: spool(args.junit.is_some())?,
            html: spool(args.html.is_some())?,
            json: spool(args.json)?,
        })
    }

    fn add(&self, index: usize, student: &Student, row: &Row, sheet: &Sheet) -> Result<()> {
        if let Some(folder) = &self.args.reports {
            let text = sheet::describe(self.course, sheet, Detail::HandedBack);
            files::write(
                &folder.join(format!("{}.txt", student.file_stem)),
                format!("{}\n\n{}", row.name, strip_str(&text)),
            )?;
        }
        if let Some(spool) = &self.junit {
            spool.put(index, &junit::suite(row.name, sheet))?;
        }
        if let Some(spool) = &self.html {
            spool.put(index, &html::student(index, row.name, sheet))?;
        }
        if let Some(spool) = &self.json {
            let separator = if index == 0 { "" } else { "," };
            spool.put(
                index,
                &format!("{separator}{}", serde_json::to_string(&row.record(sheet))?),
            )?;
        }
        Ok(())
    }

    /// Says whether everything passed.
    fn finish(self, students: &[Student], rows: &[Row], overview: &Overview) -> Result<bool> {
        let (args, ok) = (self.args, rows.iter().all(|row| row.counts.all_passed()));
        if let Some(path) = args.book() {
            books::check_losses(args, students)?;
            files::write(path, books::grade_book(args, rows)?)?;
        }
        if let Some(path) = &args.moodle {
            books::fill_worksheet(path, students, rows)?;
        }
        if let Some((spool, path)) = self.junit.zip(args.junit.as_ref()) {
            spool.write(
                path,
                &junit::opening(rows.iter().map(|row| row.counts), overview.seconds),
                junit::CLOSING,
            )?;
        }
        if let Some((spool, path)) = self.html.zip(args.html.as_ref()) {
            spool.write(path, &html::opening(self.course, rows, overview), html::CLOSING)?;
        }
        match self.json {
            Some(spool) => {
                let (game, out_of) = (json!(self.course), json!(rows[0].out_of));
                output::print(format_args!(
                    r#"{{"ok":{ok},"game":{game},"out_of":{out_of},"students":["#
                ))?;
                spool.drain(|record| output::print(record))?;
                let (faults, cases) = (json!(overview.faults()), json!(overview.cases));
                output::print(format_args!("],\"faults\":{faults},\"pass_rates\":{cases}}}\n"))?;
            }
            None if args.csv == Some(None) => output::print(books::grade_book(args, rows)?)?,
            None => output::print(table::describe(rows, overview))?,
        }
        Ok(ok)
    }
}
