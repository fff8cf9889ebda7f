//! The `battleship` command: arguments, wiring and exit codes. No game logic.

mod cli;
mod commands;
mod files;
mod options;
mod output;

use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::parse().and_then(cli::Command::run) {
        Ok(code) => code,
        Err(error) => {
            let code = output::report(&error);
            output::hold_window();
            code
        }
    }
}
