//! Running a program on each case, and turning all that it did into a mark.

mod verdict;
mod workplace;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use battleship_classroom::referee::OUTPUT_NAME;
use battleship_runner::{Limits, Program, Run, Verdict};
use rayon::prelude::*;

use crate::{
    Case, Comparison, Course, Error, Fault, Finding, Grade, Mark, Sheet, Strictness, Submission,
    Suite,
};
use workplace::Workplace;

const STANDARD_OUTPUT: &str = "standard output";
const FOLDERS_AWAITING_REMOVAL: usize = 8;

/// How programs are marked.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    pub suite: &'a Suite,
    pub limits: Limits,
    pub strictness: Strictness,
    /// Whether working folders are left in place.
    pub keep: bool,
    /// Called after each case.
    pub progress: &'a (dyn Fn() + Sync),
}

impl<'a> Marker<'a> {
    /// Runs every case, on rayon's current pool.
    pub fn mark(&self, submission: &Submission) -> Result<Sheet<'a>, Error> {
        let marks = thread::scope(|scope| {
            // ext4 writes a replaced file to disk at once, and removing it waits for that, often
            // for longer than a case takes. So folders are removed while the next cases run.
            let (discard, discarded) = mpsc::sync_channel(FOLDERS_AWAITING_REMOVAL);
            scope.spawn(move || discarded.into_iter().for_each(drop));
            let marks = self.suite.cases.par_iter().with_max_len(1).map(|case| {
                let mark = self.mark_case(case, submission, &discard);
                (self.progress)();
                mark
            });
            marks.collect::<Result<_, _>>()
        });
        marks.map(Sheet::new)
    }

    fn mark_case(
        &self,
        case: &'a Case,
        submission: &Submission,
        discard: &SyncSender<Workplace>,
    ) -> Result<Mark<'a>, Error> {
        let mut mark = Mark {
            name: &case.name,
            category: case.category,
            grade: Grade::Failed,
            findings: Vec::from_iter(submission.missing.clone()),
            stderr: Vec::new(),
            seconds: 0.0,
            kept: None,
            forgiven: BTreeSet::new(),
        };
        if submission.missing.is_some() {
            return Ok(mark);
        }
        let workplace = Workplace::prepare(case, self.keep)?;
        let mut words = submission.words.clone();
        words.extend(case.arguments.iter().map(OsString::from));
        // Boards may be shown again after each error, so a long case may rightly print far more.
        let output = self.limits.output.max(4 * case.key.expected().text.len());
        let limits = Limits { output, ..self.limits };
        let run = program(&words, &workplace).run(case.stdin.as_bytes(), &limits);
        if run.verdict == Verdict::Interrupted {
            return Err(Error::Interrupted);
        }

        let comparison = self.compare(case, &run, &workplace, output);
        mark.findings = verdict::combine(&run, &limits, comparison.findings);
        mark.findings.iter_mut().for_each(|finding| case.annotate(finding));
        let fault = mark.findings.first().map(|finding| finding.fault);
        mark.grade = Grade::of(fault);
        if mark.grade == Grade::Failed {
            mark.stderr = verdict::last_words(&run);
            // A program that has gone astray runs out of input in the end, which is no news.
            if fault != Some(Fault::Crash)
                && mark.stderr.last().is_some_and(|line| line.starts_with("EOFError"))
            {
                mark.stderr.clear();
            }
        }
        mark.seconds = run.time.as_secs_f64();
        mark.forgiven = comparison.forgiven;
        mark.kept = self.keep.then(|| workplace.keep(case, &words)).transpose()?;
        // If it cannot be sent, it is dropped here.
        let _ = discard.send(workplace);
        Ok(mark)
    }

    /// Compares each output that the course asks for. What is wrong with both is said once.
    fn compare(&self, case: &Case, run: &Run, workplace: &Workplace, limit: usize) -> Comparison {
        let mut all = case.compare(&run.stdout, self.strictness);
        all.findings.iter_mut().for_each(|finding| finding.outputs.push(STANDARD_OUTPUT));
        if case.course == Course::Ultimate {
            return all;
        }
        let file = match workplace.written(limit) {
            Ok(bytes) if bytes == run.stdout => all.clone(),
            Ok(bytes) => case.compare(&bytes, self.strictness),
            Err(finding) => {
                all.findings.push(*finding);
                Comparison::default()
            }
        };
        for finding in file.findings {
            let is_twin =
                |it: &&mut Finding| (&it.place, &it.message) == (&finding.place, &finding.message);
            match all.findings.iter_mut().find(is_twin) {
                Some(twin) => twin.outputs.push(OUTPUT_NAME),
                None => all.findings.push(Finding { outputs: vec![OUTPUT_NAME], ..finding }),
            }
        }
        all.forgiven.extend(file.forgiven);
        all.findings.sort_by_key(|finding| finding.fault == Fault::WhiteSpace);
        all
    }
}

fn program(words: &[OsString], workplace: &Workplace) -> Program {
    Program::new(words)
        .in_folder(workplace.path())
        .env("PWD", workplace.path())
        // What Python holds back is lost when it is stopped, and with it the place where it hung.
        .env("PYTHONUNBUFFERED", "1")
        // Marking leaves nothing in a submission.
        .env("PYTHONDONTWRITEBYTECODE", "1")
}
