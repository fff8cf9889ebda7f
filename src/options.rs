//! Options that several commands share, so that they mean the same in each.

use std::path::Path;

use anyhow::{Context, Result};
use battleship_ai::{Prior, Strategy};
use battleship_core::Rules;
use battleship_core::text::excerpt;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::files;
use crate::output::Usage;

#[derive(clap::Args)]
pub(crate) struct RulesOption {
    #[arg(long, value_name = "NAME|FILE", help = rules_help())]
    rules: Option<String>,
}

fn rule_names() -> String {
    Rules::names().collect::<Vec<_>>().join(", ")
}

fn rules_help() -> String {
    format!("A rule set ({}) or a TOML rules file [default: classic]", rule_names())
}

impl RulesOption {
    /// The rules asked for, or the classic ones.
    pub(crate) fn load(&self) -> Result<Rules> {
        Ok(self.load_if_given()?.unwrap_or_else(Rules::classic))
    }

    pub(crate) fn load_if_given(&self) -> Result<Option<Rules>> {
        let Some(word) = self.as_typed() else { return Ok(None) };
        if let Some(rules) = Rules::named(word) {
            return Ok(Some(rules));
        }
        let path = Path::new(word);
        if !path.exists() && !word.contains(['.', '/']) {
            let (word, names) = (excerpt(word), rule_names());
            return Err(
                Usage(format!("`{word}` is no rule set: use {names} or a rules file")).into()
            );
        }
        let rules = Rules::from_toml(&files::read(path, Rules::MAX_FILE_SIZE)?);
        Ok(Some(rules.with_context(|| word.to_owned())?))
    }

    pub(crate) fn as_typed(&self) -> Option<&str> {
        self.rules.as_deref()
    }
}

#[derive(clap::Args)]
pub(crate) struct SeedOption {
    /// Make every random choice repeatable [default: a new seed each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedOption {
    /// The seed given, or else a new one that is small enough for JSON. Call it once.
    pub(crate) fn resolve(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u64>() >> 11)
    }
}

#[derive(clap::Args)]
pub(crate) struct PriorOption {
    /// What to assume about where ships lie
    #[arg(long, value_enum, default_value = "uniform")]
    prior: PriorName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PriorName {
    /// Every legal layout is equally likely
    Uniform,
    /// Ships lie as people place them, more often at the edge
    Human,
}

impl PriorOption {
    pub(crate) fn get(&self) -> Prior {
        match self.prior {
            PriorName::Uniform => Prior::Uniform,
            PriorName::Human => Prior::Human,
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        match self.prior {
            PriorName::Uniform => "uniform",
            PriorName::Human => "human",
        }
    }
}

/// Reads a built-in bot's name, and lists the bots in `--help`.
pub(crate) fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    let value = |bot: Strategy| PossibleValue::new(bot.name()).help(bot.summary());
    PossibleValuesParser::new(Strategy::ALL.map(value)).try_map(|name| name.parse::<Strategy>())
}
