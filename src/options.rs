//! Options that several commands share, so that they mean the same in each.

use std::path::Path;
use std::thread::available_parallelism;

use anyhow::{Context, Result, anyhow};
use battleship_ai::{Prior, Strategy};
use battleship_core::text::{excerpt, printable};
use battleship_core::{Rules, RulesSpec};
use battleship_marking::{Course, Version};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use serde::Serialize;

use crate::files;
use crate::output::{self, Usage};

/// The most that `--games` may ask for.
pub(crate) const MOST_GAMES: u64 = 1_000_000_000;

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

/// The rule set called `word`, or else the rules in the file of that name.
fn load_rules(word: &str) -> Result<Rules> {
    if let Some(rules) = Rules::named(word) {
        return Ok(rules);
    }
    let path = Path::new(word);
    if !path.exists() && !word.contains(['.', '/']) {
        let (word, names) = (excerpt(word), rule_names());
        return Err(Usage(format!("`{word}` is no rule set: use {names} or a rules file")).into());
    }
    Rules::from_toml(&files::read(path, Rules::MAX_FILE_SIZE)?).with_context(|| word.to_owned())
}

impl RulesOption {
    /// The rules asked for, or the classic ones.
    pub(crate) fn load(&self) -> Result<Rules> {
        Ok(self.load_if_given()?.unwrap_or_else(Rules::classic))
    }

    pub(crate) fn load_if_given(&self) -> Result<Option<Rules>> {
        self.as_typed().map(load_rules).transpose()
    }

    pub(crate) fn as_typed(&self) -> Option<&str> {
        self.rules.as_deref()
    }

    /// What a heading calls the `rules` that were loaded: their name, or else their file.
    pub(crate) fn title(&self, rules: &Rules) -> String {
        printable(rules.name().or(self.as_typed()).unwrap_or_default())
    }
}

/// `--rules`, for a command whose default is a course's own.
#[derive(clap::Args)]
pub(crate) struct VersionOption {
    /// Other rules than the course's: a rule set, such as russian, or a TOML rules file
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<String>,
}

impl VersionOption {
    pub(crate) fn load(&self, course: Course) -> Result<Version> {
        let Some(word) = &self.rules else { return Ok(course.into()) };
        Version::new(course, &load_rules(word)?).with_context(|| printable(word))
    }

    /// For a command that has failed on `file`: points out rules that lie beside it unused.
    pub(crate) fn suggest_beside(&self, file: &Path) {
        let rules = file.with_file_name(Version::FILE_NAME);
        if self.rules.is_none() && rules.is_file() {
            output::note(format_args!(
                "If these files are for other rules, add `--rules {}`.",
                rules.display()
            ));
        }
    }

    /// The file that is read, if any.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.rules.as_deref().filter(|word| Rules::named(word).is_none()).map(Path::new)
    }
}

/// The fields by which every JSON report tells its rules.
#[derive(Serialize)]
pub(crate) struct RulesFields<'a> {
    rules_name: Option<&'static str>,
    /// In full, as a record and the bot protocol have them.
    rules: &'a RulesSpec,
}

impl<'a> From<&'a Rules> for RulesFields<'a> {
    fn from(rules: &'a Rules) -> RulesFields<'a> {
        RulesFields { rules_name: rules.name(), rules: rules.spec() }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum GameName {
    /// Battle of Ships, which reads four files
    Referee,
    /// Ultimate Battleships, which reads standard input
    Ultimate,
}

impl From<GameName> for Course {
    fn from(name: GameName) -> Course {
        match name {
            GameName::Referee => Course::Referee,
            GameName::Ultimate => Course::Ultimate,
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct JobsOption {
    /// How many to run at once, up to 256 [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

impl JobsOption {
    pub(crate) fn get(&self) -> usize {
        self.jobs.map_or_else(|| available_parallelism().map_or(1, usize::from), usize::from)
    }

    /// Does `work` on a pool of that many threads.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        pool.build().map_err(|error| anyhow!("cannot start threads: {error}"))?.install(work)
    }
}

#[derive(clap::Args)]
pub(crate) struct SeedOption {
    /// Make every random choice repeatable [default: a new seed each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedOption {
    /// The seed given, or else a new one. Call it once.
    pub(crate) fn resolve(&self) -> u64 {
        self.seed.unwrap_or_else(SeedOption::fresh)
    }

    pub(crate) fn given(&self) -> Option<u64> {
        self.seed
    }

    /// It is small enough for JSON.
    pub(crate) fn fresh() -> u64 {
        rand::random::<u64>() >> 11
    }
}

#[derive(clap::Args)]
pub(crate) struct PriorOption {
    /// What to assume about where ships lie
    #[arg(long, value_enum, value_name = "NAME", default_value = "uniform")]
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

/// Reads a built-in bot's name or difficulty, and lists the bots in `--help`.
pub(crate) fn bot_parser() -> impl TypedValueParser<Value = Strategy> {
    parser_listing(|_| true)
}

/// The same for a bot that plays each game afresh.
pub(crate) fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    parser_listing(|bot| !bot.learns()).try_map(|bot| match bot.learns() {
        false => Ok(bot),
        true => Err(format!("it learns as it plays: use `battleship arena solitaire {bot}`")),
    })
}

fn parser_listing(is_listed: fn(Strategy) -> bool) -> impl TypedValueParser<Value = Strategy> {
    let value = |bot: Strategy| {
        let help = format!("{} ({})", bot.summary(), bot.difficulty());
        PossibleValue::new(bot.name()).alias(bot.difficulty()).help(help).hide(!is_listed(bot))
    };
    PossibleValuesParser::new(Strategy::ALL.iter().copied().map(value))
        .try_map(|name| name.parse::<Strategy>())
}
