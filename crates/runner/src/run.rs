//! Running a program to its end.

use std::time::{Duration, Instant};

use crate::process::Process;
use crate::{Limits, Program, Verdict};

/// How long a program's children may outlive it, as the helpers of some runtimes briefly do.
const STRAGGLING: Duration = Duration::from_millis(250);

/// What a program did.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub verdict: Verdict,
    /// Its standard output, up to the limit.
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: Vec<u8>,
    /// Whether it was given input and read none, whatever the verdict.
    pub ignored_input: bool,
    /// Time on the clock.
    pub time: Duration,
}

impl Program {
    /// Runs the program with `input` on its standard input. Many threads may do so at once.
    pub fn run(&self, input: &[u8], limits: &Limits) -> Run {
        let start = Instant::now();
        let mut process = match Process::start(self, limits, true) {
            Ok(process) => process,
            Err(verdict) => {
                let (stdout, stderr) = (Vec::new(), Vec::new());
                return Run {
                    verdict,
                    stdout,
                    stderr,
                    ignored_input: false,
                    time: start.elapsed(),
                };
            }
        };
        process.pipes.input.extend(input);
        let exit = process.await_exit(limits.clock());
        let time = start.elapsed();
        let left_children = exit.is_ok() && process.is_outlived();
        let ended = process.stop();
        let ignored_input = !input.is_empty() && process.pipes.unread_input() == input.len();
        let verdict = match (exit.and_then(|()| process.check_floods()), ended) {
            (_, Verdict::Interrupted) => Verdict::Interrupted,
            (Err(verdict), _) => verdict,
            (Ok(()), Verdict::Exited(0)) if left_children => Verdict::LeftChildren,
            (Ok(()), Verdict::Exited(0)) if ignored_input => Verdict::IgnoredInput,
            (Ok(()), ended) => ended,
        };
        let mut stdout = std::mem::take(&mut process.pipes.output);
        stdout.truncate(limits.output);
        Run { verdict, stdout, stderr: process.pipes.log.take(), ignored_input, time }
    }
}

impl Process {
    /// Ends the program's input, and collects its output until it exits or passes a limit.
    pub(crate) fn await_exit(&mut self, time: Duration) -> Result<(), Verdict> {
        let start = Instant::now();
        let mut left = time;
        self.pipes.end_input();
        loop {
            self.pump(left);
            self.check()?;
            self.check_floods()?;
            if self.has_exited() {
                return Ok(());
            }
            left = self.time_left(start, time);
            // A process that has just exited takes the record of its waiting with it.
            if left.is_zero() && !self.has_exited() {
                return Err(Verdict::TimedOut);
            }
        }
    }

    fn check_floods(&self) -> Result<(), Verdict> {
        if self.pipes.output.len() > self.limits.output {
            Err(Verdict::FloodedOutput)
        } else if self.pipes.log.total > self.limits.log {
            Err(Verdict::FloodedLog)
        } else {
            Ok(())
        }
    }

    fn is_outlived(&mut self) -> bool {
        let start = Instant::now();
        while self.has_survivors() {
            if self.check_floods().is_err() {
                return true;
            }
            if self.time_left(start, STRAGGLING).is_zero() {
                return self.has_survivors();
            }
            self.pump(STRAGGLING);
        }
        false
    }
}
