//! What every program is held to.

use std::path::Path;

use anyhow::{Context, Result, bail};
use battleship_grader::{Marker, Suite};
use battleship_marking::book::Basis;
use battleship_marking::{Allowance, Course, Scheme, Source, Strictness, Template};
use battleship_runner::Limits;

use super::{ExamArgs, Isolation};
use crate::files;
use crate::output::{self, Usage};

/// The end of standard error that is kept must reach back past Java's deepest stack trace.
const LOG_KEPT: usize = 256 << 10;

pub(crate) struct Exam {
    pub(super) suite: Suite,
    pub(super) scheme: Scheme,
    pub(super) basis: Basis,
    template: Option<Template>,
    limits: Limits,
    strictness: Strictness,
}

impl Exam {
    /// `guess` is the course to take if the arguments name none.
    pub(crate) fn new(args: &ExamArgs, guess: Option<Course>) -> Result<Exam> {
        let named = args.game.map(Course::from);
        let mut suite = match (&args.cases, named.or(guess)) {
            (Some(folder), _) => Suite::read(folder, &args.names)?,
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
        let basis = Basis::of(&suite.cases);
        let template =
            args.template.as_deref().map(|path| read_template(path, suite.course)).transpose()?;
        let scheme = match &args.scheme {
            Some(path) => {
                read_scheme(path, &mut suite).with_context(|| path.display().to_string())?
            }
            None => Scheme::new(suite.course),
        };
        for case in &suite.cases {
            if let Some(warning) = &case.warning {
                output::warn(format_args!("the expected output of {} {warning}", case.name));
            }
        }
        let limits = Limits {
            time: args.timeout,
            memory: u64::from(args.memory.get()) << 20,
            log_kept: LOG_KEPT,
            ..Limits::default()
        };
        let strictness = if args.strict { Strictness::Strict } else { Strictness::Lenient };
        let basis = basis.under(&scheme, strictness);
        Ok(Exam { suite, scheme, basis, template, limits, strictness })
    }

    pub(super) fn marker<'a>(
        &'a self,
        Isolation { environment, sandbox }: &'a Isolation,
        keep: bool,
        progress: &'a (dyn Fn() + Sync),
    ) -> Marker<'a> {
        let Exam { ref suite, ref scheme, limits, strictness, .. } = *self;
        let (template, sandbox) = (self.template.as_ref(), sandbox.as_ref());
        Marker { suite, scheme, template, limits, strictness, environment, sandbox, keep, progress }
    }

    /// For a site that marks in the browser.
    pub(crate) fn published(self) -> battleship_marking::Exam {
        let Exam {
            suite,
            scheme,
            limits: Limits { time, memory, output, log, file, .. },
            strictness,
            template,
            ..
        } = self;
        let allowance = Allowance { seconds: time.as_secs_f64(), memory, output, log, file };
        battleship_marking::Exam { cases: suite.cases, scheme, template, strictness, allowance }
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

fn read_scheme(path: &Path, suite: &mut Suite) -> Result<Scheme> {
    let scheme = Scheme::from_toml(suite.course, &files::read_up_to(path, Scheme::MAX_FILE_SIZE)?)?;
    suite.drop(&scheme.dropped)?;
    if !scheme.has_points_for(&Vec::from_iter(suite.cases.iter().map(|case| case.category))) {
        bail!("it gives no points to any of these cases");
    }
    Ok(scheme)
}
