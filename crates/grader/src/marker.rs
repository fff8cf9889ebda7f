//! Running a program on each case.

use std::ffi::OsString;
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};
use std::{env, io, thread};

use battleship_marking::{Case, CaseMark, Outcome, Scheme, Sheet, Strictness};
use battleship_runner::{Limits, Program, Sandbox, Verdict};
use rayon::prelude::*;

use crate::disk::{self, Disk};
use crate::workplace::Workplace;
use crate::{Error, Submission, Suite, verdict};

const FOLDERS_AWAITING_REMOVAL: usize = 8;

static DISK: std::sync::LazyLock<Disk> = std::sync::LazyLock::new(Disk::default);

/// How programs are marked.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    pub suite: &'a Suite,
    pub scheme: &'a Scheme,
    pub limits: Limits,
    pub strictness: Strictness,
    pub sandbox: Option<&'a Sandbox>,
    /// Whether working folders are left in place.
    pub keep: bool,
    /// Called after each case.
    pub progress: &'a (dyn Fn() + Sync),
}

/// One run of a program.
struct Attempt {
    outcome: Outcome,
    /// Gone if the disk was full.
    workplace: Option<Workplace>,
    filled_disk: bool,
}

impl<'a> Marker<'a> {
    /// Runs every case, on rayon's current pool.
    pub fn mark(&self, submission: &Submission) -> Result<Sheet<'a>, Error> {
        let sandbox = self.sandbox.map(|shared| submission.widen(shared.clone()));
        let marker = Marker { sandbox: sandbox.as_ref(), ..*self };
        let marks = thread::scope(|scope| {
            // ext4 writes a replaced file to disk at once, and removing it waits for that, often
            // for longer than a case takes. So folders are removed while the next cases run.
            let (discard, discarded) = mpsc::sync_channel(FOLDERS_AWAITING_REMOVAL);
            scope.spawn(move || discarded.into_iter().for_each(drop));
            let marks = self.suite.cases.par_iter().with_max_len(1).map(|case| {
                let mark = marker.mark_case(case, submission, &discard);
                (self.progress)();
                mark
            });
            marks.collect::<Result<_, _>>()
        })?;
        let breaches =
            submission.source.as_ref().map(|(_, source)| source.breaches(self.suite.course));
        Ok(Sheet::new(marks, breaches.unwrap_or_default(), self.scheme))
    }

    fn mark_case<'c>(
        &self,
        case: &'c Case,
        submission: &Submission,
        discard: &SyncSender<Workplace>,
    ) -> Result<CaseMark<'c>, Error> {
        if let Some(finding) = &submission.missing {
            return Ok(case.unrun(finding.clone()));
        }
        let words = Vec::from_iter(
            submission.words.iter().cloned().chain(case.arguments.iter().map(OsString::from)),
        );
        let Attempt { mut outcome, workplace, .. } =
            self.attempt(case, self.keep, &|_| Ok(Program::new(&words)))?;
        let mut mark = case.mark(&outcome, self.strictness);
        if mark.may_hide_crash()
            && let Some((path, revealing)) =
                submission.source.as_ref().and_then(|(path, it)| Some((path, it.revealing()?)))
            && let Some(at) = words.iter().position(|word| word == path.as_os_str())
        {
            let copy = |workplace: &Workplace| {
                let mut words = words.clone();
                words[at] = workplace.write("revealing.py", revealing.as_bytes())?.into();
                Ok(Program::new(words).env("PYTHONPATH", path.parent().unwrap_or(path)))
            };
            outcome.revealed = Some(self.attempt(case, false, &copy)?.outcome.stderr);
            mark = case.mark(&outcome, self.strictness);
        }
        if let Some(workplace) = workplace {
            mark.kept = self.keep.then(|| workplace.keep(case, &words)).transpose()?;
            if outcome.other_files.is_empty() {
                // It is small. If it cannot be sent, it is dropped here.
                let _ = discard.send(workplace);
            }
        }
        Ok(mark)
    }

    fn attempt(
        &self,
        case: &Case,
        keep: bool,
        program: &dyn Fn(&Workplace) -> Result<Program, Error>,
    ) -> Result<Attempt, Error> {
        let was_full = |attempt: &Result<Attempt, Error>| match attempt {
            Ok(attempt) => attempt.filled_disk,
            Err(error) => {
                matches!(error, Error::Write(_, cause) if cause.kind() == io::ErrorKind::StorageFull)
            }
        };
        let clear = |attempt: Result<Attempt, Error>| {
            attempt.map(|mut attempt| {
                attempt.workplace.take().into_iter().for_each(Workplace::remove);
                attempt
            })
        };
        DISK.fairly(|| self.run(case, keep, program), was_full, clear)
    }

    fn run(
        &self,
        case: &Case,
        keep: bool,
        program: &dyn Fn(&Workplace) -> Result<Program, Error>,
    ) -> Result<Attempt, Error> {
        let workplace = Workplace::prepare(case, keep)?;
        if disk::is_full() {
            workplace.remove();
            return Err(Error::Write(env::temp_dir(), io::ErrorKind::StorageFull.into()));
        }
        let limits = Limits { output: case.output_limit(self.limits.output), ..self.limits };
        let run =
            self.set_up(program(&workplace)?, workplace.path()).run(case.stdin.as_bytes(), &limits);
        if run.verdict == Verdict::Interrupted {
            return Err(Error::Interrupted);
        }
        let (left, filled_disk) = (workplace.look(case, &limits), disk::is_full());
        let outcome = Outcome {
            ending: verdict::ending(&run, &limits, left.flood, filled_disk),
            stdout: as_written(run.stdout),
            stderr: run.stderr,
            file: left.output.map(as_written),
            other_files: left.other_files,
            revealed: None,
            seconds: run.time.as_secs_f64(),
        };
        Ok(Attempt { outcome, workplace: Some(workplace), filled_disk })
    }

    fn set_up(&self, program: Program, folder: &Path) -> Program {
        let program = program
            .in_folder(folder)
            .within(self.sandbox.cloned())
            .env("PWD", folder)
            // What Python holds back is lost when it is stopped, and with it the place where it hung.
            .env("PYTHONUNBUFFERED", "1")
            // Marking leaves nothing in a submission.
            .env("PYTHONDONTWRITEBYTECODE", "1");
        if self.sandbox.is_some() { program.env("TMPDIR", folder) } else { program }
    }
}

/// Undoes Windows's text mode, which turns each `\n` that a program writes into CRLF. So a program
/// gets the same marks on every system.
fn as_written(mut bytes: Vec<u8>) -> Vec<u8> {
    if cfg!(windows) {
        bytes.dedup_by(|next, last| {
            let is_line_end = (*last, *next) == (b'\r', b'\n');
            *last = if is_line_end { b'\n' } else { *last };
            is_line_end
        });
    }
    bytes
}
