//! `battleship referee`, which is also what four files with no command get.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use battleship_classroom::MAX_FILE_SIZE;
use battleship_classroom::referee::{Form, Inputs, OUTPUT_NAME, Report, Role, found_ships_name};
use battleship_core::{Rules, Side};
use battleship_marking::Course;

use crate::files::{self, Kind};
use crate::options::VersionOption;
use crate::output;

/// Referee a Battle of Ships game from two boards and two move files
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Player 1's board: a line for each row, with `;` between its cells
    board1: PathBuf,
    /// Player 2's board
    board2: PathBuf,
    /// Player 1's moves, such as `5,E;10,G;`
    moves1: PathBuf,
    /// Player 2's moves
    moves2: PathBuf,
    #[command(flatten)]
    rules: VersionOption,
    /// Where to write the transcript, besides standard output
    #[arg(long, value_name = "FILE", default_value = OUTPUT_NAME)]
    out: PathBuf,
    /// Follow the course's handout, not its graders' files: curly apostrophes and no last line ends
    #[arg(long)]
    handout: bool,
    /// Say how Player 1's touching ships are grouped [default: OptionalPlayer1.txt beside the board]
    #[arg(long, value_name = "FILE")]
    ships1: Option<PathBuf>,
    /// Likewise for Player 2 [default: OptionalPlayer2.txt beside the board]
    #[arg(long, value_name = "FILE")]
    ships2: Option<PathBuf>,
    /// Also save the game as a record, for `battleship review`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (inputs, version) = (args.inputs(), args.rules.load(Course::Referee)?);
    let record = args.record.as_deref().map(|path| (path, Kind::Record));
    let outputs = Vec::from_iter([(&*args.out, Kind::RefereeTranscript)].into_iter().chain(record));
    files::check_outputs(
        &outputs,
        &inputs.iter().map(|(_, path)| &**path).chain(args.rules.file()).collect::<Vec<_>>(),
    )?;

    let form = if args.handout { Form::Handout } else { Form::Graders };
    let mut report = Report::default();
    // The course asks for its last line whatever goes wrong.
    if catch_unwind(AssertUnwindSafe(|| {
        read(version.rules(), &inputs).play_into(form, &mut report)
    }))
    .is_err()
    {
        report.transcript += &Report::kaboom().transcript;
    }

    // The files come first, so that they are whole even if nobody reads standard output.
    files::write(&args.out, &report.transcript)?;
    match (&args.record, &report.game) {
        (Some(path), Some(game)) => files::write(path, game.to_record())?,
        (Some(path), None) => {
            output::warn(format_args!("{} was not written: no game began", path.display()))
        }
        (None, _) => {}
    }
    output::print_verbatim(&report.transcript)?;
    for note in &report.notes {
        if note.is_error() { output::error(note) } else { output::warn(note) }
    }
    if report.game.is_none() {
        args.rules.suggest_beside(&args.board1);
    }
    Ok(output::status(report.is_finished()))
}

impl Args {
    /// Every file to read, in the order in which they were typed.
    fn inputs(&self) -> Vec<(Role, PathBuf)> {
        let mut inputs = vec![
            (Role::Board(Side::One), self.board1.clone()),
            (Role::Board(Side::Two), self.board2.clone()),
            (Role::Moves(Side::One), self.moves1.clone()),
            (Role::Moves(Side::Two), self.moves2.clone()),
        ];
        for (side, board, named) in
            [(Side::One, &self.board1, &self.ships1), (Side::Two, &self.board2, &self.ships2)]
        {
            match named {
                None => inputs
                    .push((Role::FoundShips(side), board.with_file_name(found_ships_name(side)))),
                Some(path) => {
                    let place =
                        inputs.iter().position(|(_, other)| typed_at(other) > typed_at(path));
                    inputs.insert(place.unwrap_or(inputs.len()), (Role::Ships(side), path.clone()));
                }
            }
        }
        inputs
    }
}

/// Where a file stands on the command line, alone or as `--flag=FILE`.
fn typed_at(path: &Path) -> Option<usize> {
    let joined = format!("={}", path.display());
    battleship_platform::command_line::as_typed()
        .iter()
        .position(|word| word == path.as_os_str() || word.to_string_lossy().ends_with(&joined))
}

fn read(rules: &Rules, files: &[(Role, PathBuf)]) -> Inputs {
    let mut inputs = Inputs::new(rules);
    for (role, path) in files {
        inputs.add(
            *role,
            &path.to_string_lossy(),
            files::read_up_to(path, MAX_FILE_SIZE).as_deref(),
        );
    }
    inputs
}
