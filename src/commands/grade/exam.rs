//! What every program is held to.

use std::path::Path;

use anyhow::{Context, Result, bail};
use battleship_grader::{Isolation, LocalDisk, Marker};
use battleship_marking::book::Basis;
use battleship_marking::{Allowance, Course, Scheme, Source, Strictness, Template};
use battleship_submissions::Suite;

use super::ExamArgs;
use crate::files;
use crate::output::{self, Usage};

pub(crate) struct Exam {
    pub(crate) terms: battleship_marking::Exam,
    pub(super) basis: Basis,
}

impl Exam {
    /// `guess` is the course to take if the arguments name none.
    pub(crate) fn new(args: &ExamArgs, guess: Option<Course>) -> Result<Exam> {
        let named = args.game.map(Course::from);
        let suite = match (&args.cases, named.or(guess)) {
            (Some(folder), _) => Suite::read(&LocalDisk, folder, &args.names)?,
            (None, Some(course)) => Suite::built_in(course, &args.names)?,
            (None, None) => {
                let advice = "cannot tell which course this is: add `--game referee` for Battle of Ships, \
                              `--game ultimate` for Ultimate Battleships, or `--cases DIR`";
                return Err(Usage(advice.into()).into());
            }
        };
        if let Some(named) = named.filter(|&named| named != suite.course) {
            bail!("--game names {named}, but the cases are of {}", suite.course);
        }
        let template =
            args.template.as_deref().map(|path| read_template(path, suite.course)).transpose()?;
        let strictness = if args.strict { Strictness::Strict } else { Strictness::Lenient };
        let allowance = Allowance {
            seconds: args.timeout.as_secs_f64(),
            memory: u64::from(args.memory.get()) << 20,
            ..Allowance::default()
        };
        let name = || args.scheme.clone().unwrap_or_default().display().to_string();
        let scheme =
            args.scheme.as_ref().map(|path| files::read_up_to(path, Scheme::MAX_FILE_SIZE));
        let scheme = scheme.transpose().with_context(name)?;
        let (terms, basis) = suite
            .into_exam(scheme.as_deref(), template, strictness, allowance)
            .with_context(name)?;
        terms.warnings().for_each(output::warn);
        Ok(Exam { terms, basis })
    }

    pub(super) fn scheme(&self) -> &Scheme {
        &self.terms.scheme
    }

    pub(super) fn course(&self) -> Course {
        self.scheme().course
    }

    pub(super) fn marker<'a>(
        &'a self,
        isolation: &'a Isolation,
        keep: bool,
        progress: &'a (dyn Fn() + Sync),
    ) -> Marker<'a> {
        Marker { exam: &self.terms, isolation, keep, progress }
    }
}

fn read_template(path: &Path, course: Course) -> Result<Template> {
    if course != Course::Ultimate {
        return Err(Usage(format!(
            "--template is for {}, but the cases are of {course}",
            Course::Ultimate
        ))
        .into());
    }
    Template::new(&files::read(path, Source::MAX_FILE_SIZE)?)
        .with_context(|| path.display().to_string())
}
