//! `battleship assignment`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use battleship_assignment::{Assignment, Folder, changes, vary};
use battleship_core::text::printable;
use battleship_grader::write_cases;
use battleship_marking::{Course, Scheme, Version};
use serde_json::json;

use crate::options::{GameName, RulesFields, SeedOption, VersionOption};
use crate::{files, output};

/// A student can try every seed below this in a few days.
const GUESSABLE: u64 = 1 << 36;

/// Write a whole assignment: a handout, a starter, practice cases, secret cases and a scheme
///
/// It makes two folders. Give students all of `for-students`. Keep `teacher-only`, whose README has
/// the commands to run.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to put them: a new or an empty folder
    folder: PathBuf,
    /// The course
    #[arg(long, value_enum)]
    game: GameName,
    #[command(flatten)]
    rules: VersionOption,
    /// Draw a new board, fleet and rules from the seed, so that public solutions do not fit
    #[arg(long, conflicts_with = "rules")]
    vary: bool,
    #[command(flatten)]
    seed: SeedOption,
    /// A marking scheme, for the handout's points, bans and due time [default: the course's whole rubric]
    #[arg(long, value_name = "FILE")]
    scheme: Option<PathBuf>,
    /// Print the seed, the rules and the two folders as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (course, seed) = (Course::from(args.game), args.seed.resolve());
    let version = if args.vary { vary(course, seed) } else { args.rules.load(course)? };
    let scheme =
        args.scheme.as_deref().map(|it| files::read(it, Scheme::MAX_FILE_SIZE)).transpose()?;
    let assignment = Assignment::new(version.clone(), seed, scheme.as_deref())
        .with_context(|| args.scheme.unwrap_or_default().display().to_string())?;
    if fs::read_dir(&args.folder).is_ok_and(|mut entries| entries.next().is_some()) {
        bail!("{} already has files in it: name a new or an empty folder", args.folder.display());
    }

    let folders = assignment.folders();
    battleship_runner::catch_interrupts().context("cannot watch for Ctrl-C")?;
    let paths = folders.each_ref().map(|folder| args.folder.join(folder.name));
    let written = folders.iter().zip(&paths).try_for_each(|(folder, path)| write(folder, path));
    // Half an assignment would pass for a whole one, and a second try would be refused.
    written.inspect_err(|_| paths.iter().for_each(|path| drop(fs::remove_dir_all(path))))?;

    if seed < GUESSABLE {
        output::warn(
            "a student who guesses this seed can make the secret cases: for a real class, leave out --seed",
        );
    }
    let [students, teacher] = paths.map(|path| path.to_string_lossy().into_owned());
    if args.json {
        let mut report = json!(RulesFields::from(version.rules()));
        for (key, value) in [
            ("game", json!(course)),
            ("seed", json!(seed)),
            ("students", json!(students)),
            ("teacher", json!(teacher)),
        ] {
            report[key] = value;
        }
        output::print_json(&report)?;
    } else {
        let (students, teacher) = (printable(&students), printable(&teacher));
        output::print(format_args!(
            "{}\nGive students {students}.\nKeep {teacher} to yourself, and go on with its README.\n",
            describe(&version)
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn write(Folder { files, cases: (name, recipe), .. }: &Folder, folder: &Path) -> Result<()> {
    for (name, bytes) in files {
        let path = folder.join(name);
        files::make_folder(path.parent().unwrap_or(folder))?;
        files::write(&path, bytes)?;
    }
    Ok(write_cases(recipe, recipe.kinds(), &folder.join(name)).map(drop)?)
}

fn describe(version: &Version) -> String {
    let (course, rules) = (version.course(), version.rules());
    if version.is_usual() {
        return format!(
            "{course}, under its usual rules. Many solutions to those are public: --vary draws others.\n"
        );
    }
    let fleet = rules.spec().fleet.iter().map(|class| match class.count {
        1 => format!("{} {}", class.name, class.length),
        count => format!("{} {} (x{count})", class.name, class.length),
    });
    format!(
        "{course}, on {} rows and {} columns\n  Fleet: {}\n{}",
        rules.rows(),
        rules.columns(),
        Vec::from_iter(fleet).join(", "),
        String::from_iter(changes(version).iter().map(|change| format!("  Changed: {change}\n")))
    )
}
