//! One case: what the program is given, and what it should print.

mod published;

use std::io::ErrorKind;

use battleship_classroom::moves;
use battleship_classroom::referee::{Form, Inputs, OUTPUT_NAME, Report, Role, found_ships_name};
use battleship_core::text::{decode, printable};
use battleship_core::{Layout, Side};

use crate::judge::{Expected, referee, ultimate};
use crate::touching::touch;
use crate::{Category, Course, Fault, Finding, Judgement, Strictness, Variation};

/// The name and contents of each file of a case.
pub type Files = Vec<(String, Vec<u8>)>;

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

/// Both boards, and then both files of moves.
pub fn usual_arguments() -> [String; 4] {
    ARGUMENTS.map(usual_name)
}

/// Whether `name` starts and ends as the usual name for `role` does.
fn plays(role: Role, name: &str) -> bool {
    let usual = usual_name(role);
    let (start, end) = usual.split_at(usual.find('.').unwrap_or_default());
    name.starts_with(start) && name.ends_with(end)
}

/// Whether a file of this name is an input of Battle of Ships.
pub fn is_referee_input(name: &str) -> bool {
    ARGUMENTS.iter().any(|&role| plays(role, name))
        || Side::BOTH.iter().any(|&side| name == found_ships_name(side))
}

/// Whether a file of this name, in any capitals, is one that a case gives or a program must write.
pub fn is_case_file(name: &str) -> bool {
    let usual_capitals =
        name.to_lowercase().replace("player", "Player").replace("optional", "Optional");
    is_referee_input(&usual_capitals)
        || Course::ALL.iter().any(|course| name.eq_ignore_ascii_case(course.output_name()))
}

/// The referee's arguments in a folder with these files, or two files that could be the same one.
pub fn referee_arguments(names: &[&str]) -> Result<[String; 4], [String; 2]> {
    let argument = |role: Role| {
        let usual = usual_name(role);
        match Vec::from_iter(names.iter().copied().filter(|name| plays(role, name)))[..] {
            [only] => Ok(only.into()),
            [first, second, ..] if !names.contains(&usual.as_str()) => {
                Err([first.into(), second.into()])
            }
            _ => Ok(usual),
        }
    };
    let [a, b, c, d] = ARGUMENTS.map(argument);
    Ok([a?, b?, c?, d?])
}

pub struct Case {
    /// Printable.
    pub name: String,
    pub category: Category,
    /// What is wrong with the case's own expected output, to follow "the expected output".
    pub warning: Option<String>,
    /// All that goes into the working folder.
    pub files: Files,
    pub arguments: Vec<String>,
    pub stdin: String,
    pub(crate) variation: Option<Variation>,
    /// The course's own expected output, if that is not the engine's.
    given: Option<String>,
    key: Key,
}

enum Key {
    Referee(Box<referee::Key>),
    Ultimate(ultimate::Key),
}

impl Key {
    fn expected(&self) -> &Expected {
        match self {
            Key::Referee(key) => &key.expected,
            Key::Ultimate(key) => &key.expected,
        }
    }

    fn category(&self) -> Category {
        match self {
            Key::Referee(key) => key.category(),
            Key::Ultimate(key) => key.category,
        }
    }

    fn judge(&self, output: &str, strictness: Strictness) -> Judgement {
        match self {
            Key::Referee(key) => key.judge(output, strictness),
            Key::Ultimate(key) => key.judge(output, strictness),
        }
    }

    /// Takes a course's own expected output. Returns it if it makes a difference, and what to warn of.
    fn expect(&mut self, given: Option<&[u8]>) -> (Option<String>, Option<String>) {
        let Some(given) = given.map(decode).filter(|given| *given != self.expected().text) else {
            return (None, None);
        };
        let judge = |given: &str| self.judge(given, Strictness::Lenient);
        let whole = |given: &str| match &*self {
            Key::Referee(key) => key.in_form_of(given),
            Key::Ultimate(key) => key.in_form_of(given),
        };
        let (expected, warning) = self.expected().replaced(&given, judge, whole);
        match self {
            Key::Referee(key) => key.expected = expected,
            Key::Ultimate(key) => key.expected = expected,
        }
        (Some(given.into()), warning)
    }
}

impl Case {
    /// A case of Battle of Ships. Without a `Battleship.out` in `folder`, the engine supplies it.
    pub fn referee(name: String, arguments: [String; 4], folder: &Files) -> Case {
        let contents =
            |name: &str| folder.iter().find(|file| file.0 == name).map(|file| &file.1[..]);
        let (mut inputs, mut files) = (Inputs::default(), Files::new());
        let ships = Side::BOTH.map(|side| (Role::FoundShips(side), found_ships_name(side)));
        for (role, name) in ARGUMENTS.into_iter().zip(arguments.clone()).chain(ships) {
            inputs.add(role, &name, contents(&name).ok_or(&ErrorKind::NotFound.into()));
            files.extend(contents(&name).map(|bytes| (name, bytes.to_vec())));
        }
        let report = inputs.play(Form::Graders);
        let variation = variation(
            &arguments,
            &arguments.each_ref().map(|name| contents(name).unwrap_or_default()),
            &report,
        );
        let names = arguments.each_ref().map(|name| printable(name));
        let mut key = Key::Referee(Box::new(referee::Key::new(report, names)));
        let (given, warning) = key.expect(contents(OUTPUT_NAME));
        let category = match (key.category(), variation) {
            (
                Category::Play,
                Some(Variation::OtherNames | Variation::WrappedMoves | Variation::FreeForm),
            ) => Category::FileHandling,
            (category, _) => category,
        };
        let variation = variation.filter(|_| !category.is_of_errors());
        Case {
            name,
            category,
            warning,
            files,
            arguments: arguments.into(),
            stdin: String::new(),
            variation,
            given,
            key,
        }
    }

    /// A case of Ultimate Battleships. Without an expected `output`, the engine supplies it.
    pub fn ultimate(name: String, input: &[u8], output: Option<&[u8]>) -> Case {
        // People type at this program, so how the file was saved is no part of the test.
        let stdin = decode(input).replace("\r\n", "\n").replace('\r', "\n");
        let key = ultimate::Key::new(&stdin);
        let (variation, mut key) = (key.variation(), Key::Ultimate(key));
        let (given, warning) = key.expect(output);
        let (category, files, arguments) = (key.category(), Files::new(), Vec::new());
        Case { name, category, warning, files, arguments, stdin, variation, given, key }
    }

    pub fn course(&self) -> Course {
        match self.key {
            Key::Referee(_) => Course::Referee,
            Key::Ultimate(_) => Course::Ultimate,
        }
    }

    /// What a right program prints.
    pub fn expected(&self) -> &str {
        &self.key.expected().text
    }

    /// Boards may be shown again after each error, so a long case may rightly pass the `usual` limit.
    pub fn output_limit(&self, usual: usize) -> usize {
        usual.max(4 * self.expected().len())
    }

    /// Judges one of a program's outputs.
    pub fn judge(&self, output: &[u8], strictness: Strictness) -> Judgement {
        let mut judgement = self.key.judge(&decode(output), strictness);
        judgement.sort();
        judgement
    }

    /// Whether its expected output is the file that Ultimate's template writes.
    pub(crate) fn expects_template_file(&self) -> bool {
        matches!(&self.key, Key::Ultimate(key) if key.is_in_course_form())
    }

    /// Adds what the case's files have to do with `finding`.
    pub(crate) fn annotate(&self, finding: &mut Finding) {
        let is_before_play = finding.place.is_none() && finding.input.is_empty();
        if is_before_play && self.course() == Course::Referee && !finding.outputs.is_empty() {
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
}

/// `contents` are those of the four arguments.
fn variation(arguments: &[String; 4], contents: &[&[u8]; 4], report: &Report) -> Option<Variation> {
    let [boards, move_files] = [&contents[..2], &contents[2..]];
    let has_only = |files: &[&[u8]], is_usual: fn(&u8) -> bool| {
        files.iter().all(|file| {
            file.trim_ascii_end().iter().all(|byte| is_usual(byte) || b";\r\n".contains(byte))
        })
    };
    let is_usual = has_only(boards, u8::is_ascii_uppercase)
        && has_only(move_files, |&byte| {
            byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b','
        })
        && move_files.iter().all(|file| {
            file.trim_ascii_end().ends_with(b";") && !file.windows(2).any(|it| it == b";0")
        });
    let has_kin_touching = |fleet: &Layout| {
        let ships = fleet.ships();
        ships
            .iter()
            .any(|&a| ships.iter().any(|&b| a != b && a.class() == b.class() && touch(a, b)))
    };
    let mut fleets =
        report.game.iter().flat_map(|game| Side::BOTH.map(|side| game.layout(side))).flatten();
    let variations = [
        (*arguments != usual_arguments(), Variation::OtherNames),
        (!is_usual, Variation::FreeForm),
        (move_files.iter().any(|file| file.trim_ascii().contains(&b'\n')), Variation::WrappedMoves),
        (fleets.any(has_kin_touching), Variation::TouchingShips),
        (
            move_files.iter().map(|file| moves::read(file).len()).sum::<usize>()
                > report.attempts.len(),
            Variation::SpareMoves,
        ),
    ];
    variations.into_iter().find_map(|(is_there, variation)| is_there.then_some(variation))
}
