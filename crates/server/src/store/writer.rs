//! The one thread that writes. Whatever is waiting goes into one commit, so a thousand moves cost
//! the disk little more than one.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use battleship_web::{Moment, Refusal, limits};
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::queries::{self, Write};
use super::uptime::Uptime;

type Acknowledger = oneshot::Sender<Result<(), Refusal>>;

pub(super) enum Job {
    Write(Vec<Write>, Acknowledger),
    Close,
}

pub(super) struct Writer {
    pub(super) connection: Connection,
    pub(super) uptime: Arc<Uptime>,
    pub(super) saved_uptime: Moment,
    pub(super) failing: bool,
    pub(super) warn: fn(&str),
}

impl Writer {
    pub(super) fn run(mut self, jobs: &Receiver<Job>) {
        let longest_turn = Duration::from_secs((*limits::TURN_SECONDS.end()).into());
        let mut last_move = Instant::now();
        let mut closing = false;
        while !closing {
            // Every commit notes the uptime, which matters to the second only while a clock may run.
            let rest = if last_move.elapsed() < longest_turn { 1 } else { 600 };
            let first = match jobs.recv_timeout(Duration::from_secs(rest)) {
                Err(RecvTimeoutError::Disconnected) => Some(Job::Close),
                received => received.ok(),
            };
            let mut batch = Vec::new();
            for job in first.into_iter().chain(jobs.try_iter()) {
                match job {
                    Job::Write(writes, reply) => batch.push((writes, reply)),
                    Job::Close => closing = true,
                }
            }
            if !batch.is_empty() {
                last_move = Instant::now();
            }
            self.settle(batch);
        }
    }

    fn settle(&mut self, batch: Vec<(Vec<Write>, Acknowledger)>) {
        let outcomes = self.commit(&batch);
        match &outcomes {
            Ok(_) if batch.is_empty() => {}
            Ok(_) => self.failing = false,
            Err(error) => {
                // Nobody can move, so this is like being down: it must cost nobody their time.
                self.uptime.set(self.saved_uptime);
                if !std::mem::replace(&mut self.failing, true) {
                    (self.warn)(&format!("cannot save, so moves are being refused: {error}"));
                }
            }
        }
        let mut outcomes = outcomes.unwrap_or_default().into_iter();
        for (_, reply) in batch {
            let _ = reply.send(outcomes.next().unwrap_or(Err(Refusal::NotSaved)));
        }
    }

    fn commit(
        &mut self,
        batch: &[(Vec<Write>, Acknowledger)],
    ) -> rusqlite::Result<Vec<Result<(), Refusal>>> {
        let now = self.uptime.now();
        let transaction = self.connection.transaction()?;
        let outcomes = batch.iter().map(|(writes, _)| queries::apply(&transaction, writes));
        let outcomes = outcomes.collect::<rusqlite::Result<_>>()?;
        transaction.prepare_cached("UPDATE uptime SET milliseconds = ?")?.execute([now])?;
        transaction.commit()?;
        self.saved_uptime = now;
        Ok(outcomes)
    }
}
