//! `battleship check`.

mod show;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use battleship_classroom::MAX_FILE_SIZE;
use battleship_classroom::check::{self, Companion, Findings, Kind};
use battleship_classroom::file_name::FileName;
use battleship_classroom::referee::found_ships_name;
use battleship_classroom::ships::ShipsFile;
use battleship_core::{Layout, Rules, Side};
use battleship_marking::Course;
use serde_json::{Value, json};

use crate::options::VersionOption;
use crate::{files, output};

/// Say what is wrong with Battle of Ships board, ships and move files
#[derive(clap::Args)]
#[command(
    after_help = "A board is checked with the ships file that is named beside it, or else with the \
    OptionalPlayer file in its folder. Exits 1 if any file has an error."
)]
pub(crate) struct Args {
    /// The files; the kind of each is told from what it holds
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Take every file to be of this kind
    #[arg(long = "as", value_enum, value_name = "KIND")]
    kind: Option<KindName>,
    #[command(flatten)]
    rules: VersionOption,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindName {
    Board,
    Ships,
    Moves,
}

/// A file that has been read. Boards wait until every ships file is known.
enum Read {
    Board(Vec<u8>),
    Ships(ShipsFile),
    Done(Findings),
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let version = args.rules.load(Course::Referee)?;
    let rules = version.rules();
    let kind = args.kind.map(|kind| match kind {
        KindName::Board => Kind::Board,
        KindName::Ships => Kind::Ships,
        KindName::Moves => Kind::Moves,
    });
    let files: Vec<(&Path, Read)> =
        args.files.iter().map(|path| (&**path, read(rules, path, kind))).collect();
    let mut all: Vec<Findings> = files
        .iter()
        .map(|(path, read)| match read {
            Read::Board(bytes) => check_board(rules, path, bytes, &files),
            Read::Ships(ships) if is_stray(ships, &files) => check::stray_ships(ships),
            Read::Ships(ships) => check::ships(ships),
            Read::Done(findings) => findings.clone(),
        })
        .collect();
    return_faults_to_their_files(&mut all);

    let ok = all.iter().all(Findings::is_good);
    if args.json {
        output::print_json(
            &json!({ "ok": ok, "files": all.iter().map(to_json).collect::<Vec<_>>() }),
        )?;
    } else {
        output::print(all.iter().map(show::findings).collect::<Vec<_>>().join("\n"))?;
    }
    if !ok {
        args.rules.suggest_beside(&args.files[0]);
    }
    Ok(output::status(ok))
}

fn read(rules: &Rules, path: &Path, kind: Option<Kind>) -> Read {
    let name = path.to_string_lossy();
    match files::read_up_to(path, MAX_FILE_SIZE) {
        Err(cause) => Read::Done(Findings::unreadable(&name, &cause)),
        Ok(bytes) => match kind.unwrap_or_else(|| Kind::guess(rules, &name, &bytes)) {
            Kind::Board => Read::Board(bytes),
            Kind::Ships => Read::Ships(ShipsFile::read(rules, &name, &bytes)),
            Kind::Moves => Read::Done(check::moves(rules, &name, &bytes)),
        },
    }
}

fn boards<'a>(files: &'a [(&Path, Read)]) -> impl Iterator<Item = &'a Path> {
    files.iter().filter(|(_, read)| matches!(read, Read::Board(_))).map(|(path, _)| *path)
}

/// The ships file among `files` that goes with the board at `path`.
fn companion<'a>(path: &Path, files: &'a [(&Path, Read)]) -> Option<&'a ShipsFile> {
    let is_only_board = boards(files).count() == 1;
    let belongs = |other: &Path| match side_of(path).zip(side_of(other)) {
        Some((own, its)) => own == its && (is_only_board || path.parent() == other.parent()),
        None => is_only_board,
    };
    files.iter().find_map(|(other, read)| match read {
        Read::Ships(ships) if belongs(other) => Some(ships),
        _ => None,
    })
}

fn is_stray(ships: &ShipsFile, files: &[(&Path, Read)]) -> bool {
    let is_paired =
        |board: &Path| companion(board, files).is_some_and(|other| std::ptr::eq(ships, other));
    boards(files).count() > 0 && !boards(files).any(is_paired)
}

fn check_board(rules: &Rules, path: &Path, bytes: &[u8], files: &[(&Path, Read)]) -> Findings {
    let (name, named) = (path.to_string_lossy(), companion(path, files));
    let found =
        side_of(path).map(|side| path.with_file_name(found_ships_name(side))).and_then(|beside| {
            Some(ShipsFile::read(
                rules,
                &beside.to_string_lossy(),
                &files::read_up_to(&beside, MAX_FILE_SIZE).ok()?,
            ))
        });
    let companion = named.map(Companion::Named).or(found.as_ref().map(Companion::Found));
    check::board(rules, &name, bytes, companion.unwrap_or(Companion::None))
}

fn side_of(path: &Path) -> Option<Side> {
    FileName::new(&path.to_string_lossy()).likely_player()
}

/// A board can show faults in a ships file that is itself being checked. Each is listed once, there.
fn return_faults_to_their_files(all: &mut [Findings]) {
    for from in 0..all.len() {
        for to in 0..all.len() {
            let file = all[to].file.clone();
            if file != all[from].file {
                let moved: Vec<_> =
                    all[from].faults.extract_if(.., |fault| fault.file == file).collect();
                let new: Vec<_> =
                    moved.into_iter().filter(|fault| !all[to].faults.contains(fault)).collect();
                all[to].faults.extend(new);
            }
        }
    }
}

fn to_json(findings: &Findings) -> Value {
    json!({
        "file": findings.file,
        "kind": findings.kind,
        "ok": findings.is_good(),
        "faults": findings.faults,
        "ships": findings.layout.as_ref().map(Layout::to_named),
    })
}
