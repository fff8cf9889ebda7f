//! `battleship ultimate`.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use battleship_classroom::ultimate::{Ultimate, intro};
use battleship_core::Side;
use battleship_core::text::decode;
use battleship_marking::Course;
use battleship_platform::console;

use crate::files::{self, Kind};
use crate::lines::{LineError, Lines};
use crate::options::VersionOption;
use crate::output;

const MAX_INTRO_SIZE: usize = 1 << 20;

/// Play Ultimate Battleships: two players at one prompt
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    rules: VersionOption,
    /// Print this file in place of the opening rules
    #[arg(long, value_name = "FILE")]
    intro: Option<PathBuf>,
    /// Also write the game in the form that the course marks
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,
    /// Also save the game as a record, for `battleship review`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let version = args.rules.load(Course::Ultimate)?;
    let outputs = [(&args.transcript, Kind::UltimateTranscript), (&args.record, Kind::Record)];
    let outputs =
        Vec::from_iter(outputs.iter().filter_map(|(path, kind)| Some((path.as_deref()?, *kind))));
    files::spare_standard_input(&outputs)?;
    files::check_outputs(
        &outputs,
        &Vec::from_iter(args.intro.as_deref().into_iter().chain(args.rules.file())),
    )?;
    let intro = args.intro.as_deref().map_or(Ok(intro(version.rules())), read_intro)?;
    let mut transcript = args.transcript.as_deref().map(Transcript::create).transpose()?;

    let is_shared_screen = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut input = Lines::new(io::stdin().lock());
    let (mut ultimate, mut screen) = Ultimate::start(version.rules());
    screen.text.insert_str(0, &intro);
    let mut saved_events = None;
    loop {
        // Both files keep up with the game, so that nothing is lost however it is stopped.
        if let Some(transcript) = &mut transcript {
            transcript.append(&screen.marked())?;
        }
        let view = ultimate.game().view();
        let events = view.is_placed(Side::Two).then(|| view.events().len());
        if let Some(path) = args.record.as_deref().filter(|_| events != saved_events) {
            files::write(path, ultimate.game().to_record())?;
            saved_events = events;
        }
        if let Some(side) = screen.handed_to.filter(|_| is_shared_screen) {
            hand_over(side, &mut input)?;
        }
        let is_watched = output::print_verbatim(&screen.printed())?;
        if screen.prompt.is_none() || (!is_watched && outputs.is_empty()) {
            return Ok(ExitCode::SUCCESS);
        }
        screen = ultimate.answer(read_line(&mut input)?.as_bytes());
    }
}

/// A line that is not text is refused just as an empty one is.
fn read_line(input: &mut Lines<impl BufRead>) -> Result<String> {
    match input.next() {
        Some(Ok(line)) => Ok(if line.is_malformed { String::new() } else { line.text }),
        Some(Err(LineError::TooLong(_))) => bail!("a line of input is over 64 KiB"),
        Some(Err(cause)) => Err(cause.into()),
        None if input.has_had_zero_bytes() => bail!(
            "the input ended before the game did: it seems to be UTF-16 with no byte-order mark, so save it as UTF-8"
        ),
        None => bail!("the input ended before the game did"),
    }
}

fn hand_over(side: Side, input: &mut Lines<impl BufRead>) -> Result<()> {
    let wipe = console::wipe(console::obeys_escapes());
    output::print_verbatim(&format!(
        "{wipe}Pass the keyboard to {side}, who presses Enter to go on. "
    ))?;
    read_line(input)?;
    output::print_verbatim(&wipe).map(drop)
}

/// The same lines however the file was saved.
fn read_intro(path: &Path) -> Result<String> {
    let bytes = files::read(path, MAX_INTRO_SIZE)?;
    ensure!(bytes.len() <= MAX_INTRO_SIZE, "{}: an intro may hold at most 1 MiB", path.display());
    Ok(decode(&bytes)
        .lines()
        .flat_map(|line| line.split('\r'))
        .flat_map(|line| [line, "\n"])
        .collect())
}

struct Transcript<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> Transcript<'a> {
    fn create(path: &'a Path) -> Result<Self> {
        let file =
            File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Transcript { path, file })
    }

    fn append(&mut self, text: &str) -> Result<()> {
        self.file
            .write_all(text.as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
