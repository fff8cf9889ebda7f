//! Numbered jobs, done in parallel and delivered in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::{io, thread};

/// How far each worker may run ahead of a slow job. It bounds the results held in memory.
#[derive(Clone, Copy)]
pub(crate) struct Lookahead {
    pub(crate) jobs: usize,
    /// Of each job.
    pub(crate) results: usize,
}

/// Where a job puts its results. `None` marks their end, so that a panic is not mistaken for it.
pub(crate) struct ResultSender<T>(SyncSender<Option<T>>);

impl<T> ResultSender<T> {
    /// Says whether more are wanted.
    pub(crate) fn put(&self, result: T) -> bool {
        self.0.send(Some(result)).is_ok()
    }
}

/// Does jobs `0..count`, each on whichever worker is free, until `deliver` breaks.
pub(crate) fn in_order<W: Send, T: Send>(
    workers: &mut [W],
    count: u64,
    lead: Lookahead,
    work: impl Fn(&mut W, u64, &ResultSender<T>) + Sync,
    mut deliver: impl FnMut(T) -> ControlFlow<()>,
) -> io::Result<()> {
    let window = lead.jobs * workers.len();
    let (offer, offers) = mpsc::channel::<(u64, ResultSender<T>)>();
    let offers = Mutex::new(offers);
    let take_offer = || offers.lock().unwrap_or_else(PoisonError::into_inner).recv();
    thread::scope(|scope| {
        // Owned here, so that leaving this closure releases the workers.
        let (offer, mut due) = (offer, VecDeque::new());
        for worker in workers {
            let (work, take_offer) = (&work, &take_offer);
            thread::Builder::new().spawn_scoped(scope, move || {
                while let Ok((job, outlet)) = take_offer() {
                    work(worker, job, &outlet);
                    if outlet.0.send(None).is_err() {
                        break;
                    }
                }
            })?;
        }
        let mut unoffered = 0..count;
        loop {
            for job in unoffered.by_ref().take(window - due.len()) {
                let (outlet, results) = mpsc::sync_channel(lead.results + 1);
                offer.send((job, ResultSender(outlet))).expect("the receiver outlives the scope");
                due.push_back(results);
            }
            match due.front().map(mpsc::Receiver::recv) {
                Some(Ok(Some(result))) => {
                    if deliver(result).is_break() {
                        return Ok(());
                    }
                }
                Some(Ok(None)) => drop(due.pop_front()),
                Some(Err(_)) | None => return Ok(()),
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;

    const LEAD: Lookahead = Lookahead { jobs: 16, results: 1 };

    #[test]
    fn a_slow_job_is_delivered_first_and_holds_the_others_within_the_window() {
        let (window, done) = (3 * LEAD.jobs as u64, AtomicU64::new(0));
        let work = |_: &mut (), job: u64, outlet: &ResultSender<u64>| {
            while job == 0 && done.load(SeqCst) < window - 1 {
                thread::yield_now();
            }
            done.fetch_add(1, SeqCst);
            outlet.put(job);
        };
        let mut delivered = Vec::new();
        in_order(&mut [(); 3], 1000, LEAD, work, |job| {
            assert!(done.load(SeqCst) <= job + window);
            delivered.push(job);
            if job == 99 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
        .unwrap();
        assert_eq!(delivered, Vec::from_iter(0..100));
    }

    #[test]
    fn jobs_with_more_results_than_may_wait_are_delivered_one_after_another() {
        let work = |_: &mut (), job: u64, outlet: &ResultSender<u64>| {
            (0..50).all(|index| outlet.put(50 * job + index));
        };
        let mut delivered = Vec::new();
        in_order(&mut [(); 3], 9, LEAD, work, |result| {
            delivered.push(result);
            if result == 222 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
        .unwrap();
        assert_eq!(delivered, Vec::from_iter(0..=222));
    }

    #[test]
    #[should_panic]
    fn a_worker_that_panics_is_not_waited_for() {
        let work = |_: &mut (), job: u64, _: &ResultSender<()>| assert_ne!(job, 5);
        let _ = in_order(&mut [(); 2], 1000, LEAD, work, |()| ControlFlow::Continue(()));
    }
}
