//! The built-in bots. Each is a pure function of what it has been told, and a seed.

pub(crate) mod admiral;
mod density;
mod hunter;
pub(crate) mod nemesis;

use std::fmt;
use std::str::FromStr;

use battleship_core::text::excerpt;
use battleship_core::{Bot, BotError, Cell, Layout, News, Rules, Target, derive_seed};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

pub use nemesis::Nemesis;

use crate::position::{Grid, Position};
use crate::value::{Appraisal, rough_marginals};
use crate::{Placement, Prior};

/// How a built-in bot plays. Every menu and parser goes by this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Any cell that has not been shot.
    Random,
    /// A parity search, then follow the hit.
    Hunter,
    /// The cell that most placements cover, counting each ship on its own.
    Density,
    /// The true odds, and a trained value function for which likely cell is also the most useful.
    Admiral,
    /// The admiral's way, with odds that it learns from each opponent's earlier games.
    Nemesis,
}

impl Strategy {
    /// Every strategy, from the weakest.
    pub const ALL: &[Strategy] = &[
        Strategy::Random,
        Strategy::Hunter,
        Strategy::Density,
        Strategy::Admiral,
        Strategy::Nemesis,
    ];

    /// Its name in commands and records.
    pub fn name(self) -> &'static str {
        match self {
            Strategy::Random => "random",
            Strategy::Hunter => "hunter",
            Strategy::Density => "density",
            Strategy::Admiral => "admiral",
            Strategy::Nemesis => "nemesis",
        }
    }

    /// Its name in menus.
    pub fn difficulty(self) -> &'static str {
        match self {
            Strategy::Random => "Easy",
            Strategy::Hunter => "Medium",
            Strategy::Density => "Hard",
            Strategy::Admiral => "Expert",
            Strategy::Nemesis => "Master",
        }
    }

    /// A line on how it plays.
    pub fn summary(self) -> &'static str {
        match self {
            Strategy::Random => "Shoots anywhere",
            Strategy::Hunter => "Searches in a pattern, then follows a hit",
            Strategy::Density => "Shoots where most ships could lie",
            Strategy::Admiral => "Knows the true odds, and plans ahead",
            Strategy::Nemesis => "Learns where you hide and where you shoot",
        }
    }

    /// Whether one game bears on the next.
    pub fn learns(self) -> bool {
        self == Strategy::Nemesis
    }

    /// How a bot of this strength hides its own fleet from a stranger.
    fn placement(self) -> Placement {
        match self {
            Strategy::Admiral | Strategy::Nemesis => Placement::Evasive,
            _ => Placement::Uniform,
        }
    }

    /// Chooses `shots` different unshot cells, or all that are left. Keep `seed` the same through
    /// a game. `random` and `hunter` ignore `prior`.
    ///
    /// This has no memory, so `nemesis` shoots here as `admiral` does. It learns as a [`Computer`].
    pub fn choose(self, target: &Target, shots: usize, seed: u64, prior: Prior) -> Vec<Cell> {
        let scores = match self {
            Strategy::Random => vec![0.0; Grid::of(target).size()],
            Strategy::Hunter => hunter::scores(&Position::new(target, Prior::Uniform), seed),
            Strategy::Density => {
                density::scores(&Position::new(target, prior), target.rules().spec().sinkings)
            }
            Strategy::Admiral | Strategy::Nemesis => {
                let count = |target: &Target| rough_marginals(target, prior);
                return match Appraisal::new(target, prior, shots) {
                    Ok(appraisal) => admiral::Volley::new(target, appraisal, &count).choose(seed),
                    // With no odds to go by, as when a paper game was misreported, it still has to shoot.
                    Err(_) => Strategy::Density.choose(target, shots, seed, prior),
                };
            }
        };
        let score = |&cell: &Cell| scores[Grid::of(target).index(cell)];
        let mut cells: Vec<Cell> = target.unshot().collect();
        let turn = target.shots().len() as u64;
        cells.shuffle(&mut ChaCha8Rng::seed_from_u64(derive_seed(seed, "ties", turn)));
        cells.sort_by(|a, b| score(b).total_cmp(&score(a)));
        cells.truncate(shots);
        cells
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A word that names no strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no built-in bot: use {names}", names = Vec::from_iter(Strategy::ALL.iter().map(|it| it.name())).join(", "))]
pub struct ParseStrategyError(String);

impl FromStr for Strategy {
    type Err = ParseStrategyError;

    /// Reads a name or a difficulty, in any case.
    fn from_str(word: &str) -> Result<Strategy, ParseStrategyError> {
        let is_called = |strategy: &Strategy| {
            [strategy.name(), strategy.difficulty()]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(word))
        };
        Strategy::ALL
            .iter()
            .copied()
            .find(is_called)
            .ok_or_else(|| ParseStrategyError(excerpt(word)))
    }
}

/// The [`Bot`] that plays by a [`Strategy`].
#[derive(Clone, Debug)]
pub struct Computer {
    strategy: Strategy,
    prior: Prior,
    seed: u64,
    /// It plays in the strategy's place, if that is the one that learns.
    learner: Option<Nemesis>,
}

impl Computer {
    /// A bot that has met nobody, and assumes uniform layouts.
    pub fn new(strategy: Strategy) -> Computer {
        let learner = strategy.learns().then(Nemesis::new);
        Computer { strategy, prior: Prior::Uniform, seed: 0, learner }
    }

    /// Sets what it assumes of the other fleet.
    #[must_use]
    pub fn with_prior(self, prior: Prior) -> Computer {
        Computer { prior, learner: self.learner.map(|it| it.with_prior(prior)), ..self }
    }
}

impl Bot for Computer {
    fn meet(&mut self, opponent: Option<&str>) {
        self.learner.iter_mut().for_each(|learner| learner.meet(opponent));
    }

    fn start(
        &mut self,
        rules: &Rules,
        seed: u64,
        assigned: Option<&Layout>,
    ) -> Result<Layout, BotError> {
        if let Some(learner) = &mut self.learner {
            return learner.start(rules, seed, assigned);
        }
        self.seed = seed;
        let own = || self.strategy.placement().layout(rules, derive_seed(seed, "fleet", 0));
        assigned.cloned().map_or_else(own, Ok).map_err(|error| BotError::Refused(error.to_string()))
    }

    fn fire(&mut self, target: &Target, shots: usize) -> Result<Vec<Cell>, BotError> {
        match &mut self.learner {
            Some(learner) => learner.fire(target, shots),
            None => Ok(self.strategy.choose(target, shots, self.seed, self.prior)),
        }
    }

    fn notify(&mut self, news: News<'_>) -> Result<(), BotError> {
        self.learner.as_mut().map_or(Ok(()), |learner| learner.notify(news))
    }
}
