//! `battleship bot`: a built-in bot behind the protocol.

use battleship_ai::{Computer, Strategy};
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;

use crate::options::{PriorOption, bot_parser};
use crate::output;

/// Run a built-in bot behind the bot protocol
///
/// It reads one JSON message a line on standard input, answers on standard output, and exits when
/// its input ends. `battleship arena new` writes a bot of your own that speaks the same way.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot
    #[arg(value_parser = bot_parser(), ignore_case = true)]
    name: Strategy,
    #[command(flatten)]
    prior: PriorOption,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (name, version) = (args.name.name(), env!("CARGO_PKG_VERSION"));
    if io::stdin().is_terminal() {
        output::note(format_args!(
            "Waiting for lines of JSON. To play against this bot, run `battleship play --bot {name}`."
        ));
    }
    let mut bot = Box::new(Computer::new(args.name).with_prior(args.prior.get()));
    let (messages, answers) = (io::stdin().lock(), io::stdout().lock());
    let served = battleship_protocol::serve(bot.as_mut(), name, version, messages, answers);
    output::unless_hung_up(served.map_err(Into::into))?;
    Ok(ExitCode::SUCCESS)
}
