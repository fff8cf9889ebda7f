//! Who takes part, and what they may use.

use std::time::Duration;

use battleship_ai::Strategy;
use battleship_core::text::{excerpt, printable};
use battleship_core::{Player, PlayerKind};
use battleship_platform::command_line;
use battleship_runner::Program;
use serde::{Deserialize, Serialize};

/// A bot as the user names it: a built-in one or a command, with `NAME=` before it or not.
#[derive(Clone, Debug)]
pub struct Entrant {
    name: String,
    typed: String,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    BuiltIn(Strategy),
    Command(Vec<String>),
    Program(Program),
}

/// Text that names no bot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EntrantError {
    /// There is no word in it.
    #[error("a bot needs a name or a command")]
    Empty,
    /// It cannot be split into words.
    #[error("`{0}` has a quote that is not closed: put a whole command in double quotes")]
    OpenQuote(String),
}

impl Entrant {
    /// Reads `density`, `python3 bot.py` or `new=python3 bot.py`. A command is split into words as
    /// a shell would split it, and nothing in it is expanded.
    fn parse(text: &str) -> Result<Entrant, EntrantError> {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
        };
        let named = text.split_once('=').filter(|(name, _)| is_name(name));
        let (name, command) = named.unwrap_or((text.trim(), text));
        let argv =
            command_line::split(command).map_err(|_| EntrantError::OpenQuote(excerpt(command)))?;
        let kind = match argv.as_slice() {
            [] => return Err(EntrantError::Empty),
            [word] if let Ok(bot) = word.parse() => Kind::BuiltIn(bot),
            _ => Kind::Command(argv),
        };
        Ok(Entrant { name: printable(name), typed: text.to_owned(), kind })
    }

    /// Reads several, and numbers those that would have one name.
    pub fn parse_all(texts: &[String]) -> Result<Vec<Entrant>, EntrantError> {
        let mut entrants: Vec<Entrant> = Vec::new();
        for text in texts {
            let mut entrant = Entrant::parse(text)?;
            let plain = entrant.name.clone();
            for number in 2.. {
                if entrants.iter().all(|earlier| earlier.name != entrant.name) {
                    break;
                }
                entrant.name = format!("{plain} ({number})");
            }
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    /// A program that has its own folder and environment. `name` must be safe to print.
    pub fn of_program(name: &str, program: Program) -> Entrant {
        Entrant { name: name.into(), typed: name.into(), kind: Kind::Program(program) }
    }

    /// A built-in bot, under its own name.
    pub fn built_in(bot: Strategy) -> Entrant {
        let name = bot.to_string();
        Entrant { typed: name.clone(), name, kind: Kind::BuiltIn(bot) }
    }

    /// What reports call it. It is safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text that it was read from.
    pub fn as_typed(&self) -> &str {
        &self.typed
    }

    /// Whether it is another program.
    pub fn is_external(&self) -> bool {
        !matches!(self.kind, Kind::BuiltIn(_))
    }

    /// Whether it is known to learn from game to game, and so needs a series.
    pub fn learns(&self) -> bool {
        matches!(self.kind, Kind::BuiltIn(bot) if bot.learns())
    }

    pub(crate) fn player(&self) -> Player {
        match self.kind {
            Kind::BuiltIn(bot) => Player::new(bot.name(), PlayerKind::Bot),
            Kind::Command(_) | Kind::Program(_) => Player::new(&self.name, PlayerKind::External),
        }
    }
}

/// What an external bot may use. Built-in bots have no limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowance {
    /// The time for each answer, if there is a limit.
    pub move_time: Option<Duration>,
    /// The extra time for the first answer of a process.
    pub start_time: Duration,
    /// Memory in bytes.
    pub memory: u64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_is_a_built_in_name_or_a_command_with_an_optional_name() {
        let texts =
            ["density", "density", "old=hunter", "./bot --depth=2", "v1.2=node 'my bot.js'"];
        let entrants = Entrant::parse_all(&texts.map(String::from)).unwrap();
        let names: Vec<_> = entrants.iter().map(|e| (e.name(), e.is_external())).collect();
        assert_eq!(
            names,
            [
                ("density", false),
                ("density (2)", false),
                ("old", false),
                ("./bot --depth=2", true),
                ("v1.2", true)
            ]
        );
        assert!(matches!(&entrants[4].kind, Kind::Command(argv) if argv == &["node", "my bot.js"]));
        assert_eq!(Entrant::parse("name= ").unwrap_err(), EntrantError::Empty);
        assert!(matches!(Entrant::parse("sh 'x"), Err(EntrantError::OpenQuote(_))));
    }
}
