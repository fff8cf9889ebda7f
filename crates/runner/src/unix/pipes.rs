//! A program's three standard streams, moved along by one thread that never blocks on any of them.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::process::Command;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, ioctl_fionread};

use crate::tail::Tail;

pub(crate) struct Pipes {
    stdin: Option<PipeWriter>,
    /// The program's own end. Holding it shows what is unread, and no write can raise `SIGPIPE`.
    unread: PipeReader,
    stdout: Option<PipeReader>,
    stderr: Option<PipeReader>,
    scratch: Box<[u8]>,
    is_ending: bool,
    /// Input that is still to be written.
    pub(crate) input: VecDeque<u8>,
    pub(crate) output: Vec<u8>,
    pub(crate) log: Tail,
}

impl Pipes {
    pub(crate) fn attach(command: &mut Command, log_kept: usize) -> io::Result<Pipes> {
        let (unread, stdin) = io::pipe()?;
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        ioctl_fionbio(&stdin, true)?;
        command.stdin(unread.try_clone()?).stdout(their_stdout).stderr(their_stderr);
        Ok(Pipes {
            stdin: Some(stdin),
            unread,
            stdout: Some(stdout),
            stderr: Some(stderr),
            scratch: vec![0; 64 << 10].into(),
            is_ending: false,
            input: VecDeque::new(),
            output: Vec::new(),
            log: Tail::new(log_kept),
        })
    }

    /// Writes as much input as the pipe has room for.
    pub(crate) fn write(&mut self) {
        if let Some(stdin) = &mut self.stdin
            && !self.input.is_empty()
            && let Ok(written) = stdin.write(self.input.make_contiguous())
        {
            self.input.drain(..written);
        }
        if self.is_ending && self.input.is_empty() {
            self.stdin = None;
        }
    }

    /// Lets the program see the end of its input, once all of it has been written.
    pub(crate) fn end_input(&mut self) {
        self.is_ending = true;
    }

    pub(crate) fn unread_input(&self) -> usize {
        self.input.len() + ioctl_fionread(&self.unread).unwrap_or(0) as usize
    }

    /// Whether both outputs have ended, as they do just before the program exits.
    pub(crate) fn are_closed(&self) -> bool {
        self.stdout.is_none() && self.stderr.is_none()
    }

    /// Waits up to `timeout` for output or for room to write, and says whether anything was read.
    pub(crate) fn read(&mut self, timeout: Duration) -> bool {
        let stdin = self.stdin.as_ref().filter(|_| !self.input.is_empty());
        let streams = [
            self.stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            stdin.map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
        ];
        let mut open: Vec<PollFd> = streams.into_iter().flatten().collect();
        // A signal cuts the wait short, which callers allow for.
        let _ = poll(&mut open, Timespec::try_from(timeout).ok().as_ref());
        let mut ready = open.iter().map(|stream| !stream.revents().is_empty());
        let has_output = self.stdout.is_some() && ready.next() == Some(true);
        let has_log = self.stderr.is_some() && ready.next() == Some(true);
        if has_output {
            self.output.extend_from_slice(read_some(&mut self.stdout, &mut self.scratch));
        }
        if has_log {
            self.log.push(read_some(&mut self.stderr, &mut self.scratch));
        }
        has_output || has_log
    }

    /// Collects the last output of a program that is dead.
    pub(crate) fn close(&mut self) {
        // Bounded, in case a process that escaped is still writing. A pipe holds at most 16 reads.
        for _ in 0..20 {
            if !self.read(Duration::ZERO) {
                break;
            }
        }
    }
}

/// Reads from a pipe that is ready, and closes it at its end.
fn read_some<'a>(pipe: &mut Option<PipeReader>, scratch: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(scratch)) {
        Some(Ok(length @ 1..)) => return &scratch[..length],
        Some(Err(error)) if error.kind() == ErrorKind::Interrupted => {}
        _ => *pipe = None,
    }
    &[]
}
