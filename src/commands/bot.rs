//! `battleship bot`: a built-in bot behind the protocol.

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use battleship_ai::{Computer, Strategy};

use crate::options::strategy_parser;

/// Run a built-in bot behind the bot protocol
///
/// It reads one JSON message a line on standard input, answers on standard output, and exits when
/// its input ends. `battleship arena new` writes a bot of your own that speaks the same way.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot
    #[arg(value_parser = strategy_parser())]
    name: Strategy,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (input, output) = (io::stdin().lock(), io::stdout().lock());
    let (mut bot, version) = (Computer::new(args.name), env!("CARGO_PKG_VERSION"));
    battleship_protocol::serve(&mut bot, args.name.name(), version, input, output)?;
    Ok(ExitCode::SUCCESS)
}
