//! `battleship arena new`: writes out a starter bot.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use battleship_arena::Language;
use battleship_core::text::printable;
use battleship_platform::command_line;
use clap::builder::PossibleValuesParser;

use crate::{files, output};

/// Write a starter bot to change as you like
#[derive(clap::Args)]
pub(super) struct Args {
    /// Its language
    #[arg(value_parser = PossibleValuesParser::new(Language::ALL.map(|it| it.starter().language)))]
    language: String,
    /// The folder for it. No file is overwritten
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let starter = Language::ALL
        .map(Language::starter)
        .into_iter()
        .find(|starter| starter.language == args.language);
    let starter = starter.expect("clap allows only these languages");
    let is_here = args.folder == Path::new(".");
    let path = |file: &str| if is_here { file.into() } else { args.folder.join(file) };
    let paths: Vec<PathBuf> = starter.files.iter().map(|(file, _)| path(file)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} exists already: name another folder after the language", taken.display());
    }
    for (path, (_, text)) in paths.iter().zip(starter.files) {
        files::make_folder(path.parent().unwrap_or(&args.folder))?;
        files::write(path, text)?;
    }

    let bot = command_line::join([starter.command]);
    let steps = [
        (!is_here).then(|| command_line::enter(&args.folder)),
        starter.build.map(String::from),
        Some(format!("battleship arena check {bot}")),
        Some(format!("battleship arena match {bot} density")),
    ];
    let steps: String =
        steps.iter().flatten().map(|step| format!("  {}\n", printable(step))).collect();
    let source = printable(&paths[0].to_string_lossy());
    output::print(format!(
        "Wrote {source}. Change its `priority` function, then try it:\n{steps}"
    ))?;
    Ok(ExitCode::SUCCESS)
}
