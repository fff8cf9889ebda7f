//! The `battleship` command: arguments, wiring and exit codes. No game logic.
//!
//! It is a library only so that the Python package can bring the command too, and is no stable interface.

mod cli;
mod commands;
mod files;
mod isolation;
mod lines;
mod options;
mod output;
mod table;

use std::process::ExitCode;

#[doc(hidden)]
pub fn main() -> ExitCode {
    match cli::parse().and_then(cli::Command::run) {
        Ok(code) => code,
        Err(error) => {
            let code = output::report(&error);
            output::hold_window();
            code
        }
    }
}
