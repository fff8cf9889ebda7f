//! Results go to standard output; diagnostics and progress go to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
pub(crate) use battleship_core::text::counted;
use battleship_core::text::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

const NOT_WRITTEN: &str = "cannot write to standard output";

/// Prints `text` as it is. Its styles are dropped in a pipe and under `NO_COLOR`.
///
/// A closed pipe is no failure: its reader has all that it wanted, and the command must still write
/// its files and give its verdict.
pub(crate) fn print(text: impl Display) -> Result<()> {
    print_while_read(text).map(drop)
}

/// The same, and says whether anyone is still reading.
pub(crate) fn print_while_read(text: impl Display) -> Result<bool> {
    deliver(anstream::stdout().lock(), text.to_string().as_bytes()).context(NOT_WRITTEN)
}

/// Prints a course game's text byte for byte, and says whether anyone is still reading.
pub(crate) fn print_verbatim(text: &str) -> Result<bool> {
    deliver(io::stdout().lock(), text.as_bytes()).context(NOT_WRITTEN)
}

fn deliver(mut out: impl Write, bytes: &[u8]) -> io::Result<bool> {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if is_closed_pipe(&error) => Ok(false),
        written => written.map(|()| true),
    }
}

/// Lets a conversation on standard output end quietly when the other end has gone.
pub(crate) fn unless_hung_up(conversation: Result<()>) -> Result<()> {
    let is_hang_up = |failure: &anyhow::Error| {
        failure.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed_pipe)
    };
    conversation.or_else(|failure| if is_hang_up(&failure) { Ok(()) } else { Err(failure) })
}

/// Prints `value` as one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    /// It goes on when its reader has gone, as [`print`] does. A class's marks are too large to hold whole.
    struct Stdout;
    impl Write for Stdout {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            deliver(io::stdout().lock(), bytes).map(|_| bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut out = io::BufWriter::new(Stdout);
    serde_json::to_writer(&mut out, value).context(NOT_WRITTEN)?;
    writeln!(out).and_then(|()| out.flush()).context(NOT_WRITTEN)
}

/// Tells the user something that is neither a result nor a fault.
pub(crate) fn note(message: impl Display) {
    diagnose("", message);
}

pub(crate) fn warn(message: impl Display) {
    diagnose(format_args!("{WARNING}warning:{WARNING:#} "), message);
}

pub(crate) fn error(message: impl Display) {
    diagnose(format_args!("{BAD}error:{BAD:#} "), message);
}

fn diagnose(label: impl Display, message: impl Display) {
    let lines: Vec<String> = message.to_string().split('\n').map(printable).collect();
    let text = format!("{label}{}\n", lines.join("\n"));
    // If standard error is gone, there is nowhere left to say so.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// A bar on standard error, drawn only on a terminal and cleared when dropped.
pub(crate) fn progress_bar(length: u64, unit: &'static str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {prefix}, {eta} left {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length)
        .with_style(style)
        .with_prefix(unit)
        .with_finish(ProgressFinish::AndClear)
}

/// Bad usage that only shows after the arguments are parsed. It exits with status 2.
#[derive(Debug)]
pub(crate) struct Usage(pub(crate) String);

impl Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Says why a command failed, and chooses the exit status.
pub(crate) fn report(failure: &anyhow::Error) -> ExitCode {
    if let Some(usage) = failure.downcast_ref::<clap::Error>() {
        return match usage.print() {
            Err(cause) if !usage.use_stderr() && !is_closed_pipe(&cause) => {
                report(&anyhow::Error::new(cause).context(NOT_WRITTEN))
            }
            _ => ExitCode::from(usage.exit_code() as u8),
        };
    }
    error(format_args!("{failure:#}"));
    if failure.is::<Usage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
}

/// After a double click, the window would close before an error could be read.
pub(crate) fn hold_window() {
    if battleship_platform::console::closes_with_us()
        && io::stdin().is_terminal()
        && io::stderr().is_terminal()
    {
        note("Press Enter to close this window.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

/// Call it before running other people's programs.
pub(crate) fn warn_of_missing_limits() {
    if !battleship_runner::LIMITS_MEMORY {
        warn("on this system, programs have no limit on memory or processes");
    }
}

pub(crate) fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Status 0 if the job was done, and 1 if not.
pub(crate) fn status(done: bool) -> ExitCode {
    if done { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
