//! Numbered jobs, done in parallel and delivered in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError, mpsc};
use std::{io, thread};

/// How far each worker may run ahead of a slow job. It bounds the results held in memory.
const LEAD: u64 = 16;

/// Does jobs `0..count`, each on whichever worker is free, until `deliver` breaks.
pub(crate) fn in_order<W: Send, T: Send>(
    workers: &mut [W],
    count: u64,
    work: impl Fn(&mut W, u64) -> T + Sync,
    mut deliver: impl FnMut(T) -> ControlFlow<()>,
) -> io::Result<()> {
    let window = LEAD * workers.len() as u64;
    let (offer, offers) = mpsc::channel();
    let offers = Mutex::new(offers);
    let take_offer = || offers.lock().unwrap_or_else(PoisonError::into_inner).recv();
    thread::scope(|scope| {
        let (finish, finished) = mpsc::channel();
        for worker in workers {
            let (finish, work, take_offer) = (Notice(finish.clone()), &work, &take_offer);
            thread::Builder::new().spawn_scoped(scope, move || {
                while let Ok(job) = take_offer() {
                    if finish.0.send(Some((job, work(worker, job)))).is_err() {
                        break;
                    }
                }
            })?;
        }
        // Owned here, so that leaving this closure releases the workers.
        let offer = offer;
        let mut unoffered = 0..count;
        let mut offer_more = |jobs: u64| {
            for job in unoffered.by_ref().take(jobs as usize) {
                offer.send(job).expect("the receiver outlives the scope");
            }
        };
        offer_more(window);
        let mut early = BTreeMap::new();
        for due in 0..count {
            let result = loop {
                if let Some(result) = early.remove(&due) {
                    break result;
                }
                let Ok(Some((job, result))) = finished.recv() else { return Ok(()) };
                early.insert(job, result);
            };
            if deliver(result).is_break() {
                break;
            }
            offer_more(1);
        }
        Ok(())
    })
}

/// Sends `None` when its worker ends, so that a panic is not waited for.
struct Notice<T>(mpsc::Sender<Option<T>>);

impl<T> Drop for Notice<T> {
    fn drop(&mut self) {
        let _ = self.0.send(None);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_slow_job_is_delivered_first_and_holds_the_others_within_the_window() {
        let (window, done) = (3 * LEAD, AtomicU64::new(0));
        let work = |_: &mut (), job: u64| {
            while job == 0 && done.load(SeqCst) < window - 1 {
                thread::yield_now();
            }
            done.fetch_add(1, SeqCst);
            job
        };
        let mut delivered = Vec::new();
        in_order(&mut [(); 3], 1000, work, |job| {
            assert!(done.load(SeqCst) <= job + window);
            delivered.push(job);
            if job == 99 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
        .unwrap();
        assert_eq!(delivered, Vec::from_iter(0..100));
    }

    #[test]
    #[should_panic]
    fn a_worker_that_panics_is_not_waited_for() {
        let _ = in_order(
            &mut [(); 2],
            1000,
            |_, job| assert_ne!(job, 5),
            |()| ControlFlow::Continue(()),
        );
    }
}
