//! A set of cases: a folder that `battleship cases` or a course made, or those that are built in.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use battleship_classroom::MAX_FILE_SIZE;
use battleship_classroom::referee::{OUTPUT_NAME, found_ships_name};
use battleship_core::text::excerpt;
use battleship_core::{Rules, Side};
use battleship_marking::book::Basis;
use battleship_marking::case::Files;
use battleship_marking::generate::Recipe;
use battleship_marking::{Allowance, Case, Course, Exam, Scheme, Strictness, Template, Version};
use rayon::prelude::*;

use crate::find::{self, Findings, Found, Source};
use crate::{Disk, Error};

/// Fixed, so that a student's marks change only when their program does.
const BUILT_IN_SEED: u64 = 0;

/// At least one case, all of one course and its rules, in the order of their categories.
pub struct Suite {
    pub course: Course,
    cases: Vec<Arc<Case>>,
    /// The names of those that have been left out.
    others: Vec<String>,
}

impl Suite {
    /// Reads the cases at `path`, or just those called one of `names` if there are any.
    pub fn read(disk: &dyn Disk, path: &Path, names: &[String]) -> Result<Suite, Error> {
        let Findings { cases: found, rules } = find::cases(disk, path)?;
        let course = found.first().ok_or_else(|| Error::NoCases(path.into()))?.course();
        if found.iter().any(|case| case.course() != course) {
            return Err(Error::BothCourses(path.into()));
        }
        let (found, others) = choose(found, |case| &case.name, names)?;
        let version = read_version(disk, course, &rules)?;
        let read = found.into_iter().map(|it| read_case(disk, version.rules(), it));
        let read: Vec<_> = read.collect::<Result<_, _>>()?;
        let cases: Vec<Case> = read.into_par_iter().map(|make| make()).collect();
        match cases.iter().find(|case| case.is_of_other_rules()) {
            Some(case) => {
                Err(Error::OtherRules(case.name.clone(), path.into(), rules.first().cloned()))
            }
            None => Ok(Suite::new(course, cases, others)),
        }
    }

    /// One case of each kind, or just those called one of `names` if there are any.
    pub fn built_in(course: Course, names: &[String]) -> Result<Suite, Error> {
        let recipe = Recipe::new(course, BUILT_IN_SEED);
        let cases = (0..recipe.kinds()).into_par_iter().map(|index| recipe.case(index)).collect();
        let (cases, others) = choose(cases, |case| &case.name, names)?;
        Ok(Suite::new(course, cases, others))
    }

    fn new(course: Course, mut cases: Vec<Case>, others: Vec<String>) -> Suite {
        cases.sort_by(|a, b| (a.category, &a.name).cmp(&(b.category, &b.name)));
        Suite { course, cases: cases.into_iter().map(Arc::new).collect(), others }
    }

    /// Its cases under the `scheme` that a file holds, or else the course's own. Any error is that file's.
    pub fn into_exam(
        mut self,
        scheme: Option<&[u8]>,
        template: Option<Template>,
        strictness: Strictness,
        allowance: Allowance,
    ) -> Result<(Exam, Basis), Error> {
        let basis = Basis::of(&self.cases);
        let scheme = scheme.map_or(Ok(Scheme::new(self.course)), |toml| self.read_scheme(toml))?;
        let basis = basis.under(&scheme, strictness);
        Ok((Exam { cases: self.cases, scheme, template, strictness, allowance }, basis))
    }

    fn read_scheme(&mut self, toml: &[u8]) -> Result<Scheme, Error> {
        let scheme = Scheme::from_toml(self.course, toml)?;
        self.drop(&scheme.dropped)?;
        let categories = Vec::from_iter(self.cases.iter().map(|case| case.category));
        if scheme.has_points_for(&categories) { Ok(scheme) } else { Err(Error::NoPoints) }
    }

    /// Leaves out the cases called one of `names`. One that only `--all-rules` makes need not be there.
    fn drop(&mut self, names: &[String]) -> Result<(), Error> {
        let needed = names.iter().filter(|name| !Recipe::is_unlisted(self.course, name));
        check_names(
            &Vec::from_iter(self.cases.iter().map(|case| &case.name).chain(&self.others)),
            &Vec::from_iter(needed.cloned()),
        )?;
        self.cases.retain(|case| !names.iter().any(|name| is_called(&case.name, name)));
        if self.cases.is_empty() { Err(Error::AllDropped) } else { Ok(()) }
    }
}

/// The folders above a case need not be typed, and a shell may add a `/`.
fn is_called(case: &str, name: &str) -> bool {
    !name.is_empty() && Path::new(case).ends_with(name)
}

fn check_names(known: &[&String], names: &[String]) -> Result<(), Error> {
    match names.iter().find(|name| !known.iter().any(|case| is_called(case, name))) {
        Some(name) => Err(Error::NoSuchCase(
            excerpt(name),
            Vec::from_iter(known.iter().map(|it| it.as_str())).join(", "),
        )),
        None => Ok(()),
    }
}

/// Those of `all` that are asked for, and the names of the others.
fn choose<T>(
    all: Vec<T>,
    name_of: fn(&T) -> &String,
    names: &[String],
) -> Result<(Vec<T>, Vec<String>), Error> {
    check_names(&Vec::from_iter(all.iter().map(name_of)), names)?;
    let is_chosen =
        |case: &T| names.is_empty() || names.iter().any(|name| is_called(name_of(case), name));
    let (chosen, others): (Vec<T>, Vec<T>) = all.into_iter().partition(is_chosen);
    Ok((chosen, others.iter().map(name_of).cloned().collect()))
}

/// That of the rules `files`, which must agree, or else the usual one.
fn read_version(disk: &dyn Disk, course: Course, files: &[PathBuf]) -> Result<Version, Error> {
    let version = |path: &PathBuf| {
        let refuse = |cause: &dyn ToString| Error::Rules(path.clone(), cause.to_string());
        let rules = Rules::from_toml(&disk.read(path, MAX_FILE_SIZE)?.unwrap_or_default());
        Version::new(course, &rules.map_err(|cause| refuse(&cause))?)
            .map_err(|cause| refuse(&cause))
    };
    let Some((first, others)) = files.split_first() else { return Ok(course.into()) };
    let agreed = version(first)?;
    for other in others {
        if version(other)? != agreed {
            return Err(Error::SeveralRules(first.clone(), other.clone()));
        }
    }
    Ok(agreed)
}

/// Reads a case's files, and gives the slow work of making a case of them.
fn read_case<'a>(
    disk: &dyn Disk,
    rules: &'a Rules,
    found: Found,
) -> Result<Box<dyn FnOnce() -> Case + Send + 'a>, Error> {
    let read = |path: &Path| disk.read(path, MAX_FILE_SIZE);
    match found.source {
        Source::Referee(folder, arguments) => {
            let mut files = Files::new();
            for name in arguments
                .iter()
                .cloned()
                .chain(Side::BOTH.map(found_ships_name))
                .chain([OUTPUT_NAME.into()])
            {
                files.extend(read(&folder.join(&name))?.map(|bytes| (name, bytes)));
            }
            Ok(Box::new(move || Case::referee(rules, found.name, arguments, &files)))
        }
        Source::Ultimate(input, output) => {
            let input = read(&input)?.ok_or(Error::Read(input, ErrorKind::NotFound.into()))?;
            let output = read(&output)?;
            Ok(Box::new(move || Case::ultimate(rules, found.name, &input, output.as_deref())))
        }
    }
}
