//! Doing the runs that an examination asks for.

use std::ffi::OsString;
use std::sync::mpsc::{self, SyncSender};
use std::time::Duration;
use std::{env, io, thread};

use battleship_marking::{
    Allowance, Case, Entries, Exam, Examination, Job, Progress, RunResult, Sheet,
};
use battleship_runner::{Limits, Verdict};
use battleship_submissions::Submission;
use rayon::prelude::*;

use crate::scratch::{self, Scratch};
use crate::temp_copy::within;
use crate::workplace::Workplace;
use crate::{Error, Isolation, verdict};

/// A POSIX shell's exit status.
const COMMAND_NOT_FOUND: i32 = 127;
/// The end of standard error that is kept must reach back past Java's deepest stack trace.
const LOG_KEPT: usize = 256 << 10;
const FOLDERS_AWAITING_REMOVAL: usize = 8;

static SCRATCH: std::sync::LazyLock<Scratch> = std::sync::LazyLock::new(Scratch::default);

/// How programs are marked.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    pub exam: &'a Exam,
    pub isolation: &'a Isolation,
    /// Whether working folders are left in place.
    pub keep: bool,
    /// Called after each case.
    pub progress: &'a (dyn Fn() + Sync),
}

/// One run of a program.
struct Attempt {
    outcome: RunResult,
    /// Gone if the disk was full.
    workplace: Option<Workplace>,
    filled_disk: bool,
}

impl Marker<'_> {
    /// Runs every case, and the experiments that they call for, on rayon's current pool.
    pub fn mark(&self, submission: &Submission, entries: &Entries) -> Result<Sheet, Error> {
        let marks = thread::scope(|scope| {
            // ext4 writes a replaced file to disk at once, and removing it waits for that, often
            // for longer than a case takes. So folders are removed while the next cases run.
            let (discard, discarded) = mpsc::sync_channel(FOLDERS_AWAITING_REMOVAL);
            scope.spawn(move || discarded.into_iter().for_each(drop));
            let (cases, program) = (self.exam.cases.clone(), submission.python.clone());
            let mut examination = Examination::new(cases, program, self.exam.strictness, self.keep);
            loop {
                match examination.advance() {
                    Progress::Run(jobs) => (jobs.into_par_iter().with_max_len(1))
                        .try_for_each(|job| self.do_job(job, submission, &discard))?,
                    Progress::Done(marks) => return Ok::<_, Error>(marks),
                }
            }
        })?;
        Ok(submission.sheet(marks, self.exam, entries)?)
    }

    fn do_job(
        &self,
        job: Job,
        submission: &Submission,
        discard: &SyncSender<Workplace>,
    ) -> Result<(), Error> {
        let Attempt { mut outcome, workplace, .. } = self.attempt(&job, submission)?;
        if let Some(workplace) = workplace {
            let kept = || workplace.keep(job.case(), &command(job.case(), submission, &workplace));
            outcome.kept = job.is_kept().then(kept).transpose()?;
            if outcome.other_files.is_empty() {
                // It is small. If it cannot be sent, it is dropped here.
                let _ = discard.send(workplace);
            }
        }
        job.is_first().then(self.progress);
        job.finish(outcome);
        Ok(())
    }

    fn attempt(&self, job: &Job, submission: &Submission) -> Result<Attempt, Error> {
        let was_full = |attempt: &Result<Attempt, Error>| match attempt {
            Ok(attempt) => attempt.filled_disk,
            Err(error) => {
                matches!(error, Error::Write(_, cause) if cause.kind() == io::ErrorKind::StorageFull)
            }
        };
        let clear = |attempt: Result<Attempt, Error>| {
            attempt.map(|mut attempt| {
                attempt.workplace.take().into_iter().for_each(|it| it.copy.remove());
                attempt
            })
        };
        SCRATCH.fairly(|| self.run(job, submission), was_full, clear)
    }

    fn run(&self, job: &Job, submission: &Submission) -> Result<Attempt, Error> {
        let case = job.case();
        let workplace = Workplace::prepare(case, submission, job.program(), job.is_kept())?;
        if scratch::is_full() {
            workplace.copy.remove();
            return Err(Error::Write(env::temp_dir(), io::ErrorKind::StorageFull.into()));
        }
        let Allowance { seconds, memory, output, log, file } = job.allowance(self.exam.allowance);
        let time = Duration::from_secs_f64(seconds);
        let limits =
            Limits { time, memory, output, log, log_kept: LOG_KEPT, file, ..Limits::default() };
        let command = command(case, submission, &workplace);
        let program = self.isolation.program(command, &workplace.copy.root, &workplace.folder);
        let run = program.run(case.stdin.as_bytes(), &limits);
        match run.verdict {
            Verdict::Interrupted => return Err(Error::Interrupted),
            Verdict::FailedToStart(_) => {
                let reason = workplace.copy.without_root(&format!("the program {}", run.verdict));
                workplace.copy.remove();
                return Err(Error::not_marked(reason));
            }
            Verdict::Exited(COMMAND_NOT_FOUND)
                if let Some(name) =
                    missing_command(&run.stderr).filter(|it| submission.launch.has_word(it)) =>
            {
                workplace.copy.remove();
                return Err(Error::not_marked(format!("the command `{name}` was not found")));
            }
            _ => {}
        }
        let (left, filled_disk) = (workplace.look(case, &limits), scratch::is_full());
        let outcome = RunResult {
            status: if let Verdict::Exited(status) = run.verdict { status } else { 0 },
            mishap: verdict::mishap(&run, &limits, left.flood, filled_disk),
            stdout: as_written(run.stdout),
            stderr: workplace.copy.without_root(&String::from_utf8_lossy(&run.stderr)).into(),
            file: left.output.map(as_written),
            other_files: left.other_files,
            kept: None,
            seconds: run.time.as_secs_f64(),
        };
        Ok(Attempt { outcome, workplace: Some(workplace), filled_disk })
    }
}

fn command(case: &Case, submission: &Submission, workplace: &Workplace) -> Vec<OsString> {
    let arguments = case.arguments.iter().map(OsString::from);
    submission
        .launch
        .filled(within(&workplace.copy.root, &submission.target))
        .into_iter()
        .chain(arguments)
        .collect()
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

/// The program that a shell could not find on `PATH`, from its `sh: 1: javac: not found`.
fn missing_command(stderr: &[u8]) -> Option<String> {
    let stderr = String::from_utf8_lossy(stderr);
    let line = stderr.lines().rfind(|line| line.ends_with("not found"))?;
    line.rsplit(": ").nth(1).filter(|name| !name.contains('/')).map(String::from)
}
