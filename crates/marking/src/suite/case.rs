//! One case: what the program is given, and what it should print.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use battleship_classroom::MAX_FILE_SIZE;
use battleship_classroom::referee::{Form, Inputs, OUTPUT_NAME, Role, found_ships_name};
use battleship_core::text::{decode, printable};
use battleship_core::{BySide, Side};

use super::find::{Found, Source};
use crate::compare::{Key, referee, ultimate};
use crate::{Category, Comparison, Course, Error, Fault, Finding, Strictness};

/// The referee's four files, in the order of its arguments.
pub(crate) const ARGUMENTS: [Role; 4] = [
    Role::Board(Side::One),
    Role::Board(Side::Two),
    Role::Moves(Side::One),
    Role::Moves(Side::Two),
];

pub(crate) fn usual_name(role: Role) -> String {
    match role {
        Role::Board(side) => format!("Player{}.txt", side.number()),
        Role::Moves(side) => format!("Player{}.in", side.number()),
        Role::Ships(side) | Role::FoundShips(side) => found_ships_name(side),
    }
}

pub struct Case {
    /// Printable.
    pub name: String,
    pub category: Category,
    /// Where the case's own expected output departs from the engine's. It is marked against even so.
    pub dispute: Option<String>,
    pub(crate) course: Course,
    /// All that goes into the working folder.
    pub(crate) files: Vec<(String, Vec<u8>)>,
    pub(crate) arguments: Vec<String>,
    pub(crate) stdin: String,
    /// What is unusual in its files, which may be why a program gives up.
    hint: Option<String>,
    pub(crate) key: Key,
}

impl Case {
    pub(super) fn read(found: Found) -> Result<Case, Error> {
        match found.source {
            Source::Referee(folder, arguments) => Case::referee(found.name, &folder, arguments),
            Source::Ultimate(input, output) => {
                let input = read(&input)?.ok_or(Error::Read(input, ErrorKind::NotFound.into()))?;
                Ok(Case::ultimate(found.name, &input, read(&output)?.as_deref()))
            }
        }
    }

    fn referee(name: String, folder: &Path, arguments: Vec<String>) -> Result<Case, Error> {
        let (mut inputs, mut files, mut hint) = (Inputs::default(), Vec::new(), None);
        let ships = Side::BOTH.map(|side| (Role::FoundShips(side), found_ships_name(side)));
        for (role, name) in ARGUMENTS.into_iter().zip(arguments.clone()).chain(ships) {
            let bytes = read(&folder.join(&name))?;
            inputs.add(role, &name, bytes.as_deref().ok_or(&ErrorKind::NotFound.into()));
            let Some(bytes) = bytes else { continue };
            if name != usual_name(role) {
                let names = printable(&arguments.join(" "));
                hint = Some(format!("take the files' names from the command line: {names}"));
            } else if matches!(role, Role::Moves(_)) && bytes.trim_ascii().contains(&b'\n') {
                hint.get_or_insert(
                    "line breaks in a move file mean nothing, even inside a move".into(),
                );
            }
            files.push((name, bytes));
        }
        let move_files = BySide { one: &arguments[2], two: &arguments[3] };
        let key =
            referee::Key::new(inputs.play(Form::Graders), move_files.map(|name| printable(name)));
        let (key, dispute) =
            Key::Referee(Box::new(key)).or_given(read(&folder.join(OUTPUT_NAME))?.as_deref());
        let category = match key.category() {
            Category::Play if hint.is_some() => Category::FileHandling,
            category => category,
        };
        let (course, stdin) = (Course::Referee, String::new());
        Ok(Case { name, category, dispute, course, files, arguments, stdin, hint, key })
    }

    /// A case of Ultimate Battleships. Without an expected `output`, the engine supplies it.
    pub fn ultimate(name: String, input: &[u8], output: Option<&[u8]>) -> Case {
        // People type at this program, so how the file was saved is no part of the test.
        let stdin = decode(input).replace("\r\n", "\n").replace('\r', "\n");
        let (key, dispute) = Key::Ultimate(ultimate::Key::new(&stdin)).or_given(output);
        let (course, files, arguments) = (Course::Ultimate, Vec::new(), Vec::new());
        let category = key.category();
        Case { name, category, dispute, course, files, arguments, stdin, hint: None, key }
    }

    /// Adds what the case's files have to do with `finding`.
    pub(crate) fn annotate(&self, finding: &mut Finding) {
        if matches!(finding.fault, Fault::Crash | Fault::NeedlessError | Fault::Move) {
            finding.hint = self.hint.clone().or(finding.hint.take());
        }
        let is_before_play = finding.place.is_none() && finding.input.is_empty();
        if is_before_play && self.course == Course::Referee && !finding.outputs.is_empty() {
            let listed = self.arguments.iter().map(|name| {
                let is_there = self.files.iter().any(|(file, _)| file == name);
                printable(name) + if is_there { "" } else { " (missing)" }
            });
            finding.input.push(format!("the files {}", Vec::from_iter(listed).join(", ")));
        }
        let has_eleven_cells = |(_, board): &(String, Vec<u8>)| {
            decode(board).lines().filter(|row| row.matches(';').count() == 10).count() == 10
        };
        if matches!(finding.fault, Fault::Crash | Fault::Board | Fault::Sinking)
            && self.files.iter().any(has_eleven_cells)
        {
            finding.input.push("boards with eleven cells a row, one of them a spare".into());
        }
    }

    /// Compares a program's standard output, or its `Battleship.out`, with what is expected.
    pub fn compare(&self, output: &[u8], strictness: Strictness) -> Comparison {
        self.key.compare(&decode(output), strictness)
    }
}

/// `None` if there is no such file.
fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let size = match fs::metadata(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        Err(cause) => Err(cause),
        // Opening a pipe could wait for ever.
        Ok(about) if !about.is_file() => Err(io::Error::other("it is not a plain file")),
        Ok(about) if about.len() > MAX_FILE_SIZE as u64 => {
            return Err(Error::TooLarge(path.into()));
        }
        Ok(about) => Ok(about.len()),
    };
    let bytes = size.and_then(|size| {
        let mut bytes = Vec::with_capacity(size as usize);
        File::open(path)?.take(size).read_to_end(&mut bytes).map(|_| bytes)
    });
    bytes.map(Some).map_err(Error::reading(path))
}
