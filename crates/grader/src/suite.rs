//! A set of cases: a folder that `battleship cases` or a course made, or those that are built in.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use battleship_classroom::MAX_FILE_SIZE;
use battleship_classroom::referee::{OUTPUT_NAME, found_ships_name};
use battleship_core::text::excerpt;
use battleship_core::{Rules, Side};
use battleship_marking::case::Files;
use battleship_marking::generate::Recipe;
use battleship_marking::{Case, Course, Version};
use rayon::prelude::*;

use crate::Error;
use crate::find::{self, Findings, Found, Source};

/// Fixed, so that a student's marks change only when their program does.
const BUILT_IN_SEED: u64 = 0;

/// At least one case, all of one course and its rules, in the order of their categories.
pub struct Suite {
    pub course: Course,
    pub cases: Vec<Arc<Case>>,
    /// The names of those that have been left out.
    others: Vec<String>,
}

impl Suite {
    /// Reads the cases at `path`, or just those called one of `names` if there are any.
    pub fn read(path: &Path, names: &[String]) -> Result<Suite, Error> {
        let Findings { cases: found, rules } = find::cases(path)?;
        let course = found.first().ok_or_else(|| Error::NoCases(path.into()))?.course();
        if found.iter().any(|case| case.course() != course) {
            return Err(Error::BothCourses(path.into()));
        }
        let (found, others) = choose(found, |case| &case.name, names)?;
        let version = read_version(course, &rules)?;
        let cases: Vec<Case> = found
            .into_par_iter()
            .map(|it| read_case(version.rules(), it))
            .collect::<Result<_, _>>()?;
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

    /// Leaves out the cases called one of `names`. One that only `--all-rules` makes need not be there.
    pub fn drop(&mut self, names: &[String]) -> Result<(), Error> {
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
fn read_version(course: Course, files: &[PathBuf]) -> Result<Version, Error> {
    let version = |path: &PathBuf| {
        let refuse = |cause: &dyn ToString| Error::Rules(path.clone(), cause.to_string());
        let rules = Rules::from_toml(&read(path, MAX_FILE_SIZE)?.unwrap_or_default());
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

fn read_case(rules: &Rules, found: Found) -> Result<Case, Error> {
    match found.source {
        Source::Referee(folder, arguments) => {
            let mut files = Files::new();
            for name in arguments
                .iter()
                .cloned()
                .chain(Side::BOTH.map(found_ships_name))
                .chain([OUTPUT_NAME.into()])
            {
                files.extend(read(&folder.join(&name), MAX_FILE_SIZE)?.map(|bytes| (name, bytes)));
            }
            Ok(Case::referee(rules, found.name, arguments, &files))
        }
        Source::Ultimate(input, output) => {
            let input = read(&input, MAX_FILE_SIZE)?
                .ok_or(Error::Read(input, ErrorKind::NotFound.into()))?;
            Ok(Case::ultimate(rules, found.name, &input, read(&output, MAX_FILE_SIZE)?.as_deref()))
        }
    }
}

/// `None` if there is no such file.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Option<Vec<u8>>, Error> {
    let size = match fs::metadata(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        Err(cause) => Err(cause),
        // Opening a pipe could wait for ever.
        Ok(about) if !about.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(about) if about.len() > limit as u64 => {
            return Err(Error::TooLarge(path.into(), limit >> 20));
        }
        Ok(about) => Ok(about.len()),
    };
    let bytes = size.and_then(|size| {
        let mut bytes = Vec::with_capacity(size as usize);
        File::open(path)?.take(size).read_to_end(&mut bytes).map(|_| bytes)
    });
    bytes.map(Some).map_err(Error::reading(path))
}

/// Writes a folder for each of `count` cases into `folder`, which must be new or empty, and gives
/// their names.
pub fn write_cases(recipe: &Recipe, count: usize, folder: &Path) -> Result<Vec<String>, Error> {
    match fs::read_dir(folder).map(|mut entries| entries.next().is_some()) {
        Ok(true) => return Err(Error::NotEmpty(folder.into())),
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            return Err(Error::Write(folder.into(), cause));
        }
        _ => fs::create_dir_all(folder).map_err(Error::writing(folder))?,
    }
    let mut made = Vec::new();
    let write = |folder: &Path, (name, bytes): (String, Vec<u8>)| {
        let path = folder.join(name);
        File::create_new(&path)
            .and_then(|mut file| file.write_all(&bytes))
            .map_err(Error::writing(&path))
    };
    let write_case = |index: usize| {
        let (name, files) = recipe.files(index);
        let folder = folder.join(&name);
        fs::create_dir(&folder).map_err(Error::writing(&folder))?;
        made.push(folder.clone());
        files.into_iter().try_for_each(|file| write(&folder, file))?;
        if battleship_platform::interrupted() { Err(Error::CasesInterrupted) } else { Ok(name) }
    };
    let names: Result<Vec<String>, Error> = (0..count).map(write_case).collect();
    let rules = |names| {
        recipe.version().file().into_iter().try_for_each(|file| write(folder, file)).map(|()| names)
    };
    // Half a set would pass for a whole one, and a second try would be refused.
    names
        .and_then(rules)
        .inspect_err(|_| made.iter().for_each(|case| drop(fs::remove_dir_all(case))))
}
