//! Talking to a program line by line.

use std::time::{Duration, Instant};

use crate::process::Process;
use crate::{Limits, Program, Verdict};

/// A program that is running. Dropping this kills it, and all that it started.
pub struct Conversation {
    process: Process,
}

impl Program {
    /// Starts the program for a conversation.
    pub fn converse(&self, limits: &Limits) -> Result<Conversation, Verdict> {
        Ok(Conversation { process: Process::start(self, limits, false)? })
    }
}

impl Conversation {
    /// Queues `line` and a line feed. Queued lines go in one write when an answer is awaited.
    pub fn send(&mut self, line: &[u8]) {
        self.process.pipes.input.extend(line);
        self.process.pipes.input.push_back(b'\n');
    }

    /// Writes queued lines now, as far as that can be done without waiting.
    pub fn flush(&mut self) {
        self.process.pipes.write();
    }

    /// The next line of output, without its LF or CRLF. `None` is no limit on the wait.
    ///
    /// After an error the program is dead, and only [`Conversation::unfinished_line`] and
    /// [`Conversation::take_log`] are of use.
    pub fn receive(&mut self, time: Option<Duration>) -> Result<Vec<u8>, Verdict> {
        self.await_line(time.unwrap_or(Duration::MAX)).inspect_err(|_| {
            self.process.stop();
        })
    }

    fn await_line(&mut self, time: Duration) -> Result<Vec<u8>, Verdict> {
        let start = Instant::now();
        let mut late = false;
        self.flush();
        loop {
            if let Some(line) = self.take_line()? {
                return Ok(line);
            }
            if late {
                return Err(Verdict::TimedOut);
            }
            // The last look comes after the deadline, so that a delay of ours is not held against it.
            let timeout = time.saturating_sub(start.elapsed());
            late = timeout.is_zero();
            let has_spoken = self.process.pump(timeout);
            self.process.check()?;
            if !has_spoken && self.process.has_exited() {
                let ended = self.process.stop();
                return self.take_line()?.ok_or(ended);
            }
        }
    }

    fn take_line(&mut self) -> Result<Option<Vec<u8>>, Verdict> {
        let output = &mut self.process.pipes.output;
        let end = output.iter().position(|&byte| byte == b'\n');
        if end.unwrap_or(output.len()) > self.process.limits.output {
            return Err(Verdict::FloodedOutput);
        }
        Ok(end.map(|end| {
            let mut line = Vec::from_iter(output.drain(..=end).take(end));
            line.pop_if(|byte| *byte == b'\r');
            line
        }))
    }

    /// Output that has arrived and has not been received as a line.
    pub fn unfinished_line(&self) -> &[u8] {
        &self.process.pipes.output
    }

    /// Whether a program that is dead left some of what was sent unread.
    pub fn has_unread_input(&self) -> bool {
        self.process.pipes.unread_input() > 0
    }

    /// The end of what has arrived on standard error since the last call.
    pub fn take_log(&mut self) -> Vec<u8> {
        self.process.pipes.log.take()
    }

    /// Lets the program write [`Limits::log`] to standard error anew.
    pub fn renew_log(&mut self) {
        self.process.pipes.log.total = 0;
    }

    /// Ends the program's input, gives it `time` to exit, and kills what is left.
    pub fn finish(&mut self, time: Duration) -> Verdict {
        let exit = self.process.await_exit(time);
        let ended = self.process.stop();
        exit.err().unwrap_or(ended)
    }
}
