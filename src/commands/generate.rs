//! `battleship generate`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use battleship_assignment::TEACHER_ONLY;
use battleship_platform::files::real_path;
use clap_complete::Shell;
use clap_mangen::Man;

use super::grade::{Exam, ExamArgs};
use crate::{files, output};

/// Print the man page, or completions for a shell
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// The man page, with every command on it
    Man,
    /// A script that completes commands and options
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
    /// Cases and a scheme as one file, for scripts/site alone
    #[command(hide = true)]
    Exam {
        /// The folder to write it in, under the name of its course
        folder: PathBuf,
        #[command(flatten)]
        args: ExamArgs,
    },
}

/// `cli` is the whole command line, which the page and the completions describe.
pub(crate) fn run(args: Args, mut cli: clap::Command) -> Result<ExitCode> {
    let mut text = Vec::new();
    match args.what {
        What::Man => man_page(cli, &mut text)?,
        What::Completions { shell } => {
            clap_complete::generate(shell, &mut cli, "battleship", &mut text)
        }
        What::Exam { folder, args } => {
            let is_secret = |path: PathBuf| path.iter().any(|name| name == TEACHER_ONLY);
            if args.cases.as_ref().is_some_and(|cases| real_path(cases).is_ok_and(is_secret)) {
                bail!(
                    "anyone can read a site's cases, and those in {TEACHER_ONLY} are secret: give the practice cases"
                );
            }
            let exam = Exam::new(&args, None)?.terms;
            let course = exam.scheme.course;
            let name = serde_json::to_value(course)?;
            let path = folder.join(name.as_str().unwrap_or_default()).with_extension("json");
            files::write(&path, serde_json::to_string(&exam)?)?;
            // What the page says of the course before it has loaded any case.
            let about = serde_json::json!({
                "course": course,
                "title": course.to_string(),
                "program": course.program_name(),
                "is_usual": exam.cases.iter().all(|case| case.version().is_usual()),
            });
            files::write(&path.with_extension("about.json"), about.to_string())?;
        }
    }
    output::print(String::from_utf8(text)?)?;
    Ok(ExitCode::SUCCESS)
}

/// One page, so that `man battleship` needs no other file.
fn man_page(cli: clap::Command, page: &mut Vec<u8>) -> Result<()> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let man = Man::new(cli.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_options_section(page)?;
    notes(&cli, page)?;
    describe_commands(&cli, page)
}

/// What `--help` has after the options.
fn notes(command: &clap::Command, page: &mut Vec<u8>) -> Result<()> {
    if command.get_after_help().is_some() {
        let mut section = Vec::new();
        Man::new(command.clone()).render_extra_section(&mut section)?;
        page.extend(String::from_utf8(section)?.replace(".SH EXTRA", ".SH NOTES").bytes());
    }
    Ok(())
}

fn describe_commands(parent: &clap::Command, page: &mut Vec<u8>) -> Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let man = Man::new(command.clone());
        let mut sections = Vec::new();
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        notes(command, &mut sections)?;
        let name = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
        let subsections = String::from_utf8(sections)?.replace("\n.SH ", "\n.SS ");
        page.extend(format!(".SH \"{name}\"\n{subsections}").bytes());
        describe_commands(command, page)?;
    }
    Ok(())
}
