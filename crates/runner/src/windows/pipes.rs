//! A program's three standard streams. Windows cannot poll them, so each has a thread.

use std::collections::VecDeque;
use std::io::{self, PipeReader, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::tail::Tail;

/// How many reads may wait for us, after which the program must wait too.
const BACKLOG: usize = 8;
/// How long the outputs may stay open after the program's death, held by a process outside its job.
const CLOSING_TIME: Duration = Duration::from_secs(2);

pub(crate) struct Pipes {
    stdin: Option<Sender<Vec<u8>>>,
    /// The program's own end. What is left in it afterwards was not read.
    leftovers: PipeReader,
    unread: usize,
    /// Gone once both outputs have ended.
    arrivals: Option<Receiver<(Stream, Vec<u8>)>>,
    is_ending: bool,
    /// Input that is still to be written.
    pub(crate) input: VecDeque<u8>,
    pub(crate) output: Vec<u8>,
    pub(crate) log: Tail,
}

#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Output,
    Log,
}

impl Pipes {
    pub(crate) fn attach(command: &mut Command, log_kept: usize) -> io::Result<Pipes> {
        let (leftovers, mut stdin) = io::pipe()?;
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        command.stdin(leftovers.try_clone()?).stdout(their_stdout).stderr(their_stderr);
        let (to_write, inputs) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new()
            .spawn(move || inputs.iter().try_for_each(|it| stdin.write_all(&it)))?;
        let (sender, arrivals) = mpsc::sync_channel(BACKLOG);
        forward(stdout, Stream::Output, sender.clone())?;
        forward(stderr, Stream::Log, sender)?;
        Ok(Pipes {
            stdin: Some(to_write),
            leftovers,
            unread: 0,
            arrivals: Some(arrivals),
            is_ending: false,
            input: VecDeque::new(),
            output: Vec::new(),
            log: Tail::new(log_kept),
        })
    }

    /// Hands all input to the thread that writes it.
    pub(crate) fn write(&mut self) {
        if let Some(stdin) = self.stdin.as_ref().filter(|_| !self.input.is_empty()) {
            let _ = stdin.send(std::mem::take(&mut self.input).into());
        }
        if self.is_ending {
            self.stdin = None;
        }
    }

    /// Lets the program see the end of its input, once all of it has been written.
    pub(crate) fn end_input(&mut self) {
        self.is_ending = true;
    }

    /// It is known only after [`Pipes::close`].
    pub(crate) fn unread_input(&self) -> usize {
        self.input.len() + self.unread
    }

    /// Whether both outputs have ended, as they do just before the program exits.
    pub(crate) fn are_closed(&self) -> bool {
        self.arrivals.is_none()
    }

    /// Waits up to `timeout` for output, and says whether anything was read.
    pub(crate) fn read(&mut self, timeout: Duration) -> bool {
        let Some(arrivals) = &self.arrivals else {
            thread::sleep(timeout);
            return false;
        };
        let first = arrivals.recv_timeout(timeout);
        let (has_read, has_ended) = (first.is_ok(), first == Err(RecvTimeoutError::Disconnected));
        // An answer that came in time may wait behind the log.
        for (stream, bytes) in first.into_iter().chain(arrivals.try_iter().take(if has_read {
            BACKLOG + 1
        } else {
            0
        })) {
            match stream {
                Stream::Output => self.output.extend(bytes),
                Stream::Log => self.log.push(&bytes),
            }
        }
        self.arrivals.take_if(|_| has_ended);
        has_read
    }

    /// Collects the last output of a program that is dead.
    pub(crate) fn close(&mut self) {
        let start = Instant::now();
        while !self.are_closed() && start.elapsed() < CLOSING_TIME {
            self.read(CLOSING_TIME);
        }
        // The writer finishes what it has, and then closes its end.
        self.stdin = None;
        self.unread = io::copy(&mut self.leftovers, &mut io::sink()).unwrap_or(0) as usize;
    }
}

fn forward(
    mut pipe: PipeReader,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    let forward = move || {
        let mut bytes = vec![0; 64 << 10];
        while let Ok(length @ 1..) = pipe.read(&mut bytes)
            && sender.send((stream, bytes[..length].into())).is_ok()
        {}
    };
    thread::Builder::new().spawn(forward).map(drop)
}
