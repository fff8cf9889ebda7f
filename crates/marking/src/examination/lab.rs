//! Asking for runs of the program.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use futures_channel::oneshot;
use futures_util::future::join_all;

use crate::fault::{Fault, Found};
use crate::judge::Judgement;
use crate::{
    Allowance, Case, CaseMark, Finding, Grade, KeptFolder, Mishap, Points, PythonProgram,
    RunResult, Strictness,
};

/// A quick run gets this share of the time limit, but this many seconds if that is more. A right
/// Python program needs a twentieth of a second.
const QUICK_SHARE: f64 = 0.1;
const QUICK_SECONDS: f64 = 1.0;

/// One run that is asked for.
pub struct Job {
    case: Arc<Case>,
    terms: Terms,
    strictness: Strictness,
    answer: oneshot::Sender<Run>,
}

#[derive(Clone, Default)]
struct Terms {
    copy: Copy,
    is_quick: bool,
    is_kept: bool,
    is_first: bool,
}

/// What is run in the place of the program's own file.
#[derive(Clone, Default)]
enum Copy {
    #[default]
    None,
    Revealing(Arc<str>),
    Traced(Arc<str>),
}

/// A run, judged.
pub(super) struct Run {
    pub(super) case: Arc<Case>,
    pub(super) judgement: Judgement,
    pub(super) stderr: Vec<u8>,
    pub(super) seconds: f64,
    pub(super) kept: Option<KeptFolder>,
    is_overdue: bool,
    is_silent: bool,
}

impl Job {
    pub fn case(&self) -> &Case {
        &self.case
    }

    /// The text to run in place of the program's Python file, if not its own.
    pub fn program(&self) -> Option<&str> {
        match &self.terms.copy {
            Copy::None => None,
            Copy::Revealing(text) | Copy::Traced(text) => Some(text),
        }
    }

    /// Its limits, given the `usual` ones.
    pub fn allowance(&self, usual: Allowance) -> Allowance {
        let quick = (QUICK_SHARE * usual.seconds).max(QUICK_SECONDS).min(usual.seconds);
        let seconds = if self.terms.is_quick { quick } else { usual.seconds };
        Allowance { seconds, output: self.case.output_limit(usual.output), ..usual }
    }

    /// Whether its folder is to stay, and be named in its result.
    pub fn is_kept(&self) -> bool {
        self.terms.is_kept
    }

    /// Whether it is the first run of one of the cases, and not an experiment.
    pub fn is_first(&self) -> bool {
        self.terms.is_first
    }

    /// The mark that `result` gives by itself, before any experiment.
    pub fn provisional_mark(&self, result: &RunResult) -> CaseMark {
        let judgement = self.case.judge_run(result, false, self.strictness);
        let findings = Finding::all(&self.case, &judgement);
        CaseMark {
            name: self.case.name.clone(),
            category: self.case.category,
            grade: Grade::of(&findings),
            findings,
            stderr: Vec::new(),
            seconds: result.seconds,
            kept: None,
            points: Points::default(),
            out_of: Points::default(),
            forgiven: judgement.forgiven,
        }
    }

    /// Judges `result`, on the thread that calls it.
    pub fn finish(self, result: RunResult) {
        let judgement = match self.terms.copy {
            Copy::Traced(_) => Judgement::new(self.strictness),
            ref copy => {
                self.case.judge_run(&result, matches!(copy, Copy::Revealing(_)), self.strictness)
            }
        };
        let RunResult { mishap, stdout, stderr, seconds, kept, .. } = result;
        let (is_overdue, is_silent) =
            (mishap.as_ref().is_some_and(Mishap::is_of_time), stdout.is_empty());
        // The examination may have been dropped.
        let _ = self.answer.send(Run {
            case: self.case,
            judgement,
            stderr,
            seconds,
            kept,
            is_overdue,
            is_silent,
        });
    }
}

impl Run {
    fn stop(&self) -> Option<&Found> {
        self.judgement.stop.map(|index| &self.judgement.found[index])
    }
}

pub(super) struct Lab {
    pub(super) program: Option<Arc<PythonProgram>>,
    pub(super) keeps: bool,
    revealing: Option<Arc<str>>,
    strictness: Strictness,
    /// Whether runs get only a part of the time limit, which holds until one has needed more.
    is_quick: Cell<bool>,
    jobs: RefCell<Vec<Job>>,
}

impl Lab {
    pub(super) fn new(
        program: Option<Arc<PythonProgram>>,
        strictness: Strictness,
        keeps: bool,
    ) -> Lab {
        let revealing = program.as_ref().and_then(|it| it.source.revealing()).map(Arc::from);
        // Other languages may take seconds to start, and a case that is run twice would be kept twice.
        let is_quick = Cell::new(program.is_some() && !keeps);
        Lab { program, keeps, revealing, strictness, is_quick, jobs: RefCell::default() }
    }

    pub(super) fn take_jobs(&self) -> Vec<Job> {
        self.jobs.take()
    }

    /// `None` if the job is dropped.
    async fn ask(&self, case: &Arc<Case>, terms: Terms) -> Option<Run> {
        let (answer, answered) = oneshot::channel();
        let job = Job { case: Arc::clone(case), terms, strictness: self.strictness, answer };
        self.jobs.borrow_mut().push(job);
        answered.await.ok()
    }

    fn terms(&self) -> Terms {
        Terms { is_quick: self.is_quick.get(), ..Terms::default() }
    }

    /// Runs an experiment.
    pub(super) async fn run(&self, case: &Arc<Case>) -> Option<Run> {
        Some(self.reveal(self.ask(case, self.terms()).await?).await)
    }

    /// The same in one run, where a hidden crash is expected.
    pub(super) async fn run_revealing(&self, case: &Arc<Case>) -> Option<Run> {
        self.ask(case, Terms { copy: Copy::Revealing(self.revealing.clone()?), ..self.terms() })
            .await
    }

    pub(super) async fn keep(&self, case: &Arc<Case>) -> Option<KeptFolder> {
        self.ask(case, Terms { is_kept: true, ..self.terms() }).await?.kept
    }

    /// What the `traced` copy writes to standard error.
    pub(super) async fn trace(&self, case: &Arc<Case>, traced: String) -> Option<Vec<u8>> {
        Some(
            self.ask(case, Terms { copy: Copy::Traced(traced.into()), ..Terms::default() })
                .await?
                .stderr,
        )
    }

    /// Where the output stops for no reason that shows, looks for an exception that was caught.
    async fn reveal(&self, run: Run) -> Run {
        // To catch an exception is the right way to refuse a game, so there only the words are wrong.
        let is_explained = |stop: &Found| match &stop.fault {
            Fault::Mishap(mishap) => *mishap != Mishap::IgnoredInput,
            fault => matches!(fault, Fault::Crash(_) | Fault::NotRefused(_)),
        };
        if run.stop().is_some_and(|stop| !is_explained(stop))
            && let Some(again) = self.run_revealing(&run.case).await
            && again.stop().is_some_and(|stop| matches!(stop.fault, Fault::Crash(_)))
        {
            return Run { judgement: again.judgement, stderr: again.stderr, ..run };
        }
        run
    }

    pub(super) async fn run_cases(&self, cases: &[Arc<Case>]) -> Vec<Run> {
        let terms = Terms { is_first: true, is_kept: self.keeps, ..self.terms() };
        let runs = join_all(cases.iter().map(|case| self.ask(case, terms.clone()))).await;
        let mut runs = Vec::from_iter(runs.into_iter().flatten());
        if self.is_quick.get() {
            self.wait_for_overdue(&mut runs).await;
        }
        join_all(runs.into_iter().map(|run| self.reveal(run))).await
    }

    /// Tells a hang from a slow program. One overdue run of each sort gets the whole time. If each
    /// gets no further with it, the others are taken to hang too, and else all get the whole time.
    async fn wait_for_overdue(&self, runs: &mut [Run]) {
        let sort = |run: &Run| (run.case.category.is_of_errors(), run.is_silent);
        let mut samples = Vec::new();
        let (samples, others): (Vec<_>, Vec<_>) =
            runs.iter_mut().filter(|it| it.is_overdue).partition(|run| {
                !samples.contains(&sort(run)) && {
                    samples.push(sort(run));
                    true
                }
            });
        let hangs = async |run: &mut Run| {
            let Some(again) = self.ask(&run.case, Terms::default()).await else { return true };
            let moment = |run: &Run| run.stop().map(|stop| stop.evidence.moment);
            let hangs = again.is_overdue && moment(&again) == moment(run);
            *run = again;
            hangs
        };
        if join_all(samples.into_iter().map(&hangs)).await.contains(&false) {
            self.is_quick.set(false);
            join_all(others.into_iter().map(&hangs)).await;
        }
    }
}
