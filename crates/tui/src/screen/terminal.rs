//! Borrowing the terminal, the event loop, and giving the terminal back whatever happens.

use std::io::{self, BufWriter};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use anyhow::{Context, Result};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, MouseEventKind,
};
use ratatui::crossterm::style::ResetColor;
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

use super::app::App;
use super::escape::EscapeJoiner;
use super::paste;

/// How often background work and signals are looked at.
const TICK: Duration = Duration::from_millis(30);

/// Endless input must still reach the screen.
const LONGEST_BURST: usize = 1 << 16;

static BORROWED: AtomicBool = AtomicBool::new(false);

/// Why the screen closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The player left, by a key or by Ctrl-C.
    Left,
    /// A signal arrived.
    Signalled,
}

/// Holds the terminal in raw mode on the alternate screen, until it is dropped.
pub(super) struct TerminalGuard;

impl TerminalGuard {
    pub(super) fn take() -> io::Result<TerminalGuard> {
        let report = panic::take_hook();
        // First, so that the message is not wiped with the alternate screen.
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        BORROWED.store(true, Ordering::SeqCst);
        let guard = TerminalGuard;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Windows's console would pass the brackets on as keys.
        if cfg!(unix) {
            execute!(io::stdout(), EnableBracketedPaste)?;
        }
        Ok(guard)
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        give_back();
    }
}

/// Errors are dropped: they mean that the terminal is gone.
fn give_back() {
    if BORROWED.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, DisableMouseCapture, ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

pub(super) fn run(mut app: App) -> Result<Exit> {
    battleship_platform::on_interrupt(|| {}).context("cannot catch signals")?;
    let exit = TerminalGuard::take()
        .and_then(|_guard| drive(&mut app))
        .context("cannot use the terminal")?;
    app.close().map(|()| exit)
}

fn drive(app: &mut App) -> io::Result<Exit> {
    // Dropping it would print, and so panic, after a hang-up. The guard shows the cursor again.
    let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    let mut terminal = ManuallyDrop::new(Terminal::new(backend)?);
    let events = listen();
    let mut joiner = EscapeJoiner::default();
    let mut is_stale = true;
    while !app.has_quit() {
        if battleship_platform::interrupted() {
            return Ok(Exit::Signalled);
        }
        assert!(BORROWED.load(Ordering::SeqCst), "another thread has panicked");
        if app.tick(Instant::now()) | std::mem::take(&mut is_stale) {
            terminal.draw(|frame| app.draw(frame.buffer_mut()))?;
        }
        let first = match events.recv_timeout(TICK) {
            Ok(event) => event,
            Err(RecvTimeoutError::Timeout) => {
                if let Some(esc) = joiner.release(Instant::now()) {
                    app.handle(&esc);
                    is_stale = true;
                }
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => break,
        };
        for event in std::iter::once(first).chain(events.try_iter().take(64)) {
            let events = joiner.feed(event?, Instant::now());
            events.iter().for_each(|event| app.handle(event));
            // A click may end a turn, and the next one must not land on the board as it was.
            if events.iter().any(is_click) {
                break;
            }
        }
        is_stale = true;
    }
    Ok(Exit::Left)
}

fn is_click(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse) if matches!(mouse.kind, MouseEventKind::Down(_)))
}

/// Reads on a thread, since crossterm never returns from reading a terminal that has hung up.
fn listen() -> Receiver<io::Result<Event>> {
    let (sender, events) = mpsc::sync_channel(256);
    thread::spawn(move || {
        loop {
            match read_burst() {
                Ok(burst) => {
                    paste::mark(burst).into_iter().try_for_each(|it| sender.send(Ok(it))).ok()?
                }
                Err(error) => return sender.send(Err(error)).ok(),
            }
        }
    });
    events
}

/// The next event, and all that arrived with it.
fn read_burst() -> io::Result<Vec<Event>> {
    let mut burst = vec![event::read()?];
    while burst.len() < LONGEST_BURST && event::poll(Duration::from_millis(1))? {
        burst.push(event::read()?);
    }
    Ok(burst)
}
