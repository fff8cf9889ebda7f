//! `battleship grade`.

mod args;
mod books;
mod class;
mod entries;
mod exam;
mod one;
mod reports;
mod spool;
mod table;

use std::process::ExitCode;

use anyhow::{Context, Result};
use battleship_marking::report::text::Styles;

use crate::output;
pub(crate) use args::{Args, ExamArgs};
pub(crate) use exam::Exam;

const STYLES: Styles = Styles {
    strong: output::STRONG,
    good: output::GOOD,
    warning: output::WARNING,
    bad: output::BAD,
};

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    args.check()?;
    battleship_runner::catch_interrupts().context("cannot watch for Ctrl-C")?;
    output::warn_of_missing_limits();
    let mark = || if args.each.is_empty() { one::mark(&args) } else { class::mark(&args) };
    args.jobs.install(mark).map(output::status)
}
