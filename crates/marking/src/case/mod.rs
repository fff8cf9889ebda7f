//! One case: what the program is given, and what it should print.

mod expected;
mod published;
mod referee;
mod ultimate;

use battleship_classroom::referee::{Role, found_ships_name};
use battleship_core::text::decode;
use battleship_core::{Rules, Side};

pub(crate) use expected::Expected;
pub(crate) use referee::{RefereeGame, move_file};
pub(crate) use ultimate::TypedLine;

use crate::judge::{self, Judgement};
use crate::{Category, Course, Finding, Strictness, Variation, Version};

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
    /// Its own files. A program gets its [`working_files`](Case::working_files).
    pub files: Files,
    pub arguments: Vec<String>,
    pub stdin: String,
    pub(crate) rules: Rules,
    pub(crate) game: Game,
    expected: Expected,
    /// The course's own expected output, if that is not the engine's.
    given: Option<String>,
}

/// What the engine makes of a case's input.
pub(crate) enum Game {
    Referee(Box<RefereeGame>),
    Ultimate(Vec<TypedLine>),
}

impl Case {
    /// Takes a course's own expected output in place of the engine's.
    fn expect(&mut self, given: Option<&[u8]>) {
        let Some(given) = given.map(decode).filter(|given| given != self.expected()) else {
            return;
        };
        let judge = |given: &str| self.diagnose(given.as_bytes(), Strictness::Lenient);
        let in_form_of = |given: &str| match self.game {
            Game::Referee(_) => referee::in_form_of(self.expected(), given),
            Game::Ultimate(_) => ultimate::in_form_of(&self.rules, self.expected(), given),
        };
        (self.expected, self.warning) = self.expected.replaced(&given, judge, in_form_of);
        self.given = Some(given.into());
    }

    pub fn course(&self) -> Course {
        match self.game {
            Game::Referee(_) => Course::Referee,
            Game::Ultimate(_) => Course::Ultimate,
        }
    }

    pub fn version(&self) -> Version {
        Version::new(self.course(), &self.rules).expect("a case is made under rules that suit it")
    }

    /// Whether its own expected output is of a game with another board or fleet, whose facts cannot be read.
    pub fn is_of_other_rules(&self) -> bool {
        self.given.as_deref().is_some_and(|given| match self.game {
            Game::Referee(_) => referee::is_of_other_rules(&self.rules, given),
            Game::Ultimate(_) => ultimate::is_of_other_rules(&self.rules, given),
        })
    }

    /// What a right program prints.
    pub fn expected(&self) -> &str {
        &self.expected.text
    }

    /// Boards may be shown again after each error, so a long case may rightly pass the `usual` limit.
    pub fn output_limit(&self, usual: usize) -> usize {
        usual.max(4 * self.expected().len())
    }

    /// What is wrong with one output, the worst first. It has no experiments behind it.
    pub fn diagnose(&self, output: &[u8], strictness: Strictness) -> Vec<Finding> {
        Finding::all(self, &self.judge(&decode(output), strictness))
    }

    pub(crate) fn judge(&self, output: &str, strictness: Strictness) -> Judgement {
        let mut judgement = Judgement::new(strictness);
        if output == self.expected() {
            return judgement;
        }
        let output = self.expected.even_out(output, &mut judgement);
        match &self.game {
            Game::Referee(game) => {
                judge::referee::judge(&self.rules, game, &self.expected, output, judgement)
            }
            Game::Ultimate(typed) => {
                judge::ultimate::judge(&self.rules, typed, &self.expected, &output, judgement)
            }
        }
    }

    /// The same game without `variation`, if the case has it.
    pub(crate) fn without(&self, variation: Variation) -> Option<Case> {
        match &self.game {
            // The engine would supply the output, which would be a second change.
            _ if self.warning.is_some() => None,
            Game::Referee(game) => referee::without(self, game, variation),
            Game::Ultimate(typed) => ultimate::without(self, typed, variation),
        }
    }

    /// The game of this case, with the bad input of `other` at the same points of it.
    pub(crate) fn with_bad_input_of(&self, other: &Case) -> Option<Case> {
        let made = match (&self.game, &other.game) {
            (Game::Referee(game), Game::Referee(bad)) => referee::with_bad_moves(self, game, bad),
            (Game::Ultimate(typed), Game::Ultimate(bad)) => {
                ultimate::with_bad_lines((self, typed), (other, bad))
            }
            _ => None,
        };
        made.filter(|made| made.category == other.category)
    }
}
