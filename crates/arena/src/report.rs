//! The results of a tournament. These types are its JSON.

use std::collections::BTreeMap;

use battleship_core::ForfeitCause;
use serde::Serialize;

use crate::{Estimate, SequentialTest};

/// Everything that a tournament found.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The seed that repeats it.
    pub seed: u64,
    /// The games that count.
    pub games: u64,
    /// Why it ended.
    pub stop: Stop,
    /// Whether each two bots played all their games in order, with one process a side.
    pub series: bool,
    /// Each bot's results, in the order given.
    pub bots: Vec<Standing>,
    /// In a match or round robin, each two bots' results against each other.
    pub pairings: Vec<Pairing>,
    /// In solitaire, each two bots' shots compared layout by layout.
    pub differences: Vec<Difference>,
    /// The sequential test, if there was one.
    pub test: Option<SequentialTest>,
    /// The first few forfeits of each bot and cause.
    pub forfeits: Vec<Incident>,
}

impl Report {
    /// The bots from the best, each with its rank if it has played. Equals share a rank.
    pub fn ranking(&self) -> Vec<(Option<usize>, &Standing)> {
        // With every pairing played, ratings are in the order of scores. Until then they are fairer.
        let is_even = self.bots.iter().all(|bot| bot.games == self.bots[0].games)
            && self.stop != Stop::Interrupted;
        let merit = |bot: &Standing| {
            let rating =
                bot.rating.filter(|_| !is_even).or(bot.results.map(|results| results.score));
            let fewness = bot.mean_shots.map_or(f64::MIN, |shots| -shots.value);
            rating.map_or(fewness, |rating| rating.value)
        };
        let rank =
            |bot: &Standing| 1 + self.bots.iter().filter(|it| merit(it) > merit(bot)).count();
        let mut ranking =
            Vec::from_iter(self.bots.iter().map(|bot| ((bot.games > 0).then(|| rank(bot)), bot)));
        ranking.sort_by_key(|(rank, _)| rank.unwrap_or(usize::MAX));
        ranking
    }
}

/// A figure to so many `places`, and never as `-0`.
pub fn decimal(figure: f64, places: usize) -> String {
    let text = format!("{figure:.places$}");
    if text.parse() == Ok(0.0) { text.replace('-', "") } else { text }
}

/// Why a tournament ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    /// Every game was played.
    Finished,
    /// The sequential test came to a decision.
    Decided,
    /// Too few bots would play these rules.
    Refused,
    /// The user stopped it, or its games could not be saved.
    Interrupted,
}

/// One bot's results over all its games.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    /// What the report calls it.
    pub name: String,
    /// What it calls itself.
    pub own_name: Option<String>,
    /// The version that it gave.
    pub version: Option<String>,
    /// The games that it took part in.
    pub games: u64,
    /// How they ended, unless they were solitaire.
    #[serde(flatten)]
    pub results: Option<Results>,
    /// In a round robin, its Elo points above the average.
    pub rating: Option<Estimate>,
    /// Shots to sink a whole fleet.
    pub mean_shots: Option<Estimate>,
    /// The games in which it sank the whole fleet, which are all but some with a forfeit.
    pub fleets_sunk: u64,
    /// Milliseconds on the clock to answer `fire`.
    pub move_ms: Option<Estimate>,
    /// How often it forfeited, by cause.
    pub forfeits: BTreeMap<ForfeitCause, u64>,
    /// How often a process of its failed between games.
    pub restarts: u64,
    /// What went wrong the first time.
    pub restart_reason: Option<String>,
    /// Its reason, if it refused the rules before any game.
    pub refused: Option<String>,
    /// When and why it forfeited all its remaining games.
    pub stopped: Option<Stopped>,
}

/// The end of a bot's part in a tournament.
#[derive(Clone, Debug, Serialize)]
pub struct Stopped {
    /// The first game that it lost unplayed.
    pub game: u64,
    /// What it did.
    pub reason: String,
}

/// Games won, drawn and lost. Rates and the score run from 0 to 1.
#[derive(Clone, Copy, Debug, Serialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub win_rate: Estimate,
    pub draw_rate: Estimate,
    pub loss_rate: Estimate,
    /// A win is 1, and a draw is a half.
    pub score: Estimate,
}

/// One bot's results against another.
#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    /// Whose results they are.
    pub bot: String,
    /// Whom it played.
    pub opponent: String,
    /// How their games ended.
    #[serde(flatten)]
    pub results: Results,
    /// In a series, its score in each part.
    pub over_time: Option<Vec<Stretch>>,
}

/// Part of a series.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stretch {
    /// Its first game, counted from 1 within the series.
    pub from: u64,
    /// Its last game.
    pub to: u64,
    /// The first bot's score.
    pub score: Estimate,
}

/// How many more shots one bot needs than another, on the layouts that both sank.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// Whose shots are counted up.
    pub bot: String,
    /// Whose are taken away.
    pub opponent: String,
    /// Below 0 if `bot` is the better.
    pub extra_shots: Estimate,
}

/// A forfeit.
#[derive(Clone, Debug, Serialize)]
pub struct Incident {
    /// The number of the game.
    pub game: u64,
    /// Who forfeited.
    pub bot: String,
    /// The kind of fault.
    pub cause: ForfeitCause,
    /// What exactly happened.
    pub detail: String,
    /// The end of the bot's log for that game, as it wrote it.
    pub log: String,
    /// A command that plays the game again.
    pub replay: String,
}
