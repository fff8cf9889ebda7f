//! `battleship scheme`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use battleship_core::text::printable;
use battleship_marking::Scheme;

use crate::options::GameName;
use crate::{files, output};

/// Write a course's default marking scheme, to edit and give to `battleship grade --scheme`
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A new file [default: standard output]
    file: Option<PathBuf>,
    /// The course
    #[arg(long, value_enum)]
    game: GameName,
    /// Add the parts that a person marks, for the assignment's whole 100 points
    #[arg(long)]
    whole: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let file = if args.whole { Scheme::whole_file } else { Scheme::default_file };
    let text = file(args.game.into());
    match &args.file {
        None => output::print(text)?,
        Some(path) if path.is_file() => bail!("{} exists already: name a new file", path.display()),
        Some(path) => {
            files::write(path, text)?;
            output::print(format_args!(
                "Wrote the {} scheme to {}.\n",
                if args.whole { "whole" } else { "default" },
                printable(&path.to_string_lossy())
            ))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
