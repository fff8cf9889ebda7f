//! The built-in bots, as commands and menus offer them.

use std::fmt;
use std::str::FromStr;

use battleship_ai::{Computer, Nemesis, Prior, Strategy};
use battleship_core::Bot;
use battleship_core::text::excerpt;

use crate::words::list;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    /// One that plays each game afresh.
    Plain(Strategy),
    Nemesis,
}

impl BuiltIn {
    /// From the weakest.
    pub fn all() -> impl Iterator<Item = BuiltIn> {
        Strategy::ALL.into_iter().map(BuiltIn::Plain).chain([BuiltIn::Nemesis])
    }

    /// Its name in commands and records.
    pub fn name(self) -> &'static str {
        match self {
            BuiltIn::Plain(strategy) => strategy.name(),
            BuiltIn::Nemesis => "nemesis",
        }
    }

    /// Its name in menus.
    pub fn difficulty(self) -> &'static str {
        match self {
            BuiltIn::Plain(strategy) => strategy.difficulty(),
            BuiltIn::Nemesis => "Master",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            BuiltIn::Plain(strategy) => strategy.summary(),
            BuiltIn::Nemesis => "Learns where you hide and where you shoot",
        }
    }

    /// Whether one game bears on the next.
    pub fn learns(self) -> bool {
        self == BuiltIn::Nemesis
    }

    /// The bot itself, which has met nobody.
    pub fn bot(self, prior: Prior) -> Box<dyn Bot> {
        match self {
            BuiltIn::Plain(strategy) => Box::new(Computer::new(strategy).with_prior(prior)),
            BuiltIn::Nemesis => Box::new(Nemesis::new().with_prior(prior)),
        }
    }
}

impl fmt::Display for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for BuiltIn {
    type Err = String;

    /// Reads a name or a difficulty, in any case.
    fn from_str(word: &str) -> Result<BuiltIn, String> {
        let is_called = |bot: &BuiltIn| {
            [bot.name(), bot.difficulty()].iter().any(|name| name.eq_ignore_ascii_case(word))
        };
        BuiltIn::all().find(is_called).ok_or_else(|| {
            format!("`{}` is no built-in bot: use {}", excerpt(word), list(BuiltIn::all()))
        })
    }
}
