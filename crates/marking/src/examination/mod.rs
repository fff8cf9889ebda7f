//! Marking one program: its runs on the cases, and the experiments that explain what went wrong.
//!
//! Nothing here starts a program. An [`Examination`] gives out [`Job`]s, and whoever holds it runs
//! them, until it gives the marks. Inside, each run is awaited, so an experiment reads from top to
//! bottom while others go on beside it.
//!
//! 1. [`lab`] runs each case, and looks behind an `except` or a time limit where it must.
//! 2. [`control`] finds what each fault depends on, by taking one thing at a time out of its case.
//! 3. [`explain`] has each distinct fault [shrunk](shrink), and traced to a line of the program.

mod control;
mod explain;
mod lab;
mod shrink;

use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

pub use lab::Job;
use lab::Lab;

use crate::{Case, CaseMark, PythonProgram, Strictness};

pub struct Examination {
    lab: Rc<Lab>,
    work: Pin<Box<dyn Future<Output = Vec<CaseMark>>>>,
}

pub enum Progress {
    /// These may be run in any order, or all at once. Each must be [finished](Job::finish) or
    /// dropped before the next call. A case whose job is dropped gets no mark.
    Run(Vec<Job>),
    /// In the order of the cases. The examination is then over.
    Done(Vec<CaseMark>),
}

impl Examination {
    /// Only a Python `program` is traced. With `keeps`, some jobs [ask](Job::is_kept) for their folders to stay.
    pub fn new(
        cases: Vec<Arc<Case>>,
        program: Option<Arc<PythonProgram>>,
        strictness: Strictness,
        keeps: bool,
    ) -> Examination {
        let lab = Rc::new(Lab::new(program, strictness, keeps));
        let own = Rc::clone(&lab);
        let work = async move {
            let mut runs = own.run_cases(&cases).await;
            control::find_conditions(&own, &mut runs).await;
            let retries = control::retry_errors(&own, &mut runs).await;
            explain::marks(&own, runs, retries).await
        };
        Examination { lab, work: Box::pin(work) }
    }

    pub fn advance(&mut self) -> Progress {
        loop {
            match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(marks) => return Progress::Done(marks),
                // `join_all` may yield before it has asked for anything.
                Poll::Pending => match self.lab.take_jobs() {
                    jobs if jobs.is_empty() => {}
                    jobs => return Progress::Run(jobs),
                },
            }
        }
    }
}
