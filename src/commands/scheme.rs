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
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let text = Scheme::default_file(args.game.into());
    match &args.file {
        None => output::print(text)?,
        Some(path) if path.is_file() => bail!("{} exists already: name a new file", path.display()),
        Some(path) => {
            files::write(path, text)?;
            output::print(format_args!(
                "Wrote the default scheme to {}.\n",
                printable(&path.to_string_lossy())
            ))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
