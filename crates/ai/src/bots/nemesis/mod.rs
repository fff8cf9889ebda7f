//! The bot that learns its opponent, by online opponent modelling.
//!
//! It keeps a [`Memory`] of each opponent, which changes only when a game ends.
//!
//! - **Shooting.** Each place for a ship has [`features`]. Conditional [`logit`] models predict
//!   from them where the opponent puts ships, and are combined by Bayesian model averaging.
//!   [`targeting`] reweights the solver's odds by that, and mixes in whole fleets that may come
//!   again ([`repeats`]). It then shoots as the admiral does.
//! - **Hiding.** A multi-armed [`bandit`] chooses a placement policy, by the games that each has won. The
//!   safe one draws from an [`equilibrium`]. The others put ships where the opponent's past [`searches`]
//!   came late, or use a fleet again, as far as a [`budget`] allows.
//!
//! The constants in these modules were chosen by hand. The bot was tuned against the opponents
//! in `docs/bots.md`, on other seeds.

mod bandit;
mod budget;
#[cfg_attr(not(feature = "training"), allow(unreachable_pub))]
pub(crate) mod equilibrium;
mod features;
mod fleet;
mod gibbs;
mod logit;
mod memory;
mod repeats;
mod searches;
mod targeting;

use std::collections::VecDeque;

use battleship_core::{Bot, BotError, Cell, Game, Layout, News, Rules, Side, Target, derive_seed};

use crate::{Odds, Prior, SolveError, Strategy};
use memory::{GameLog, Memory};
use targeting::Targeting;

/// How many opponents it remembers, counting one again for each set of rules.
const MEMORIES: usize = 64;

/// A [`Bot`] that learns where each opponent hides and shoots, for as long as it lives.
///
/// It learns when it hears [`News::End`], and tells opponents apart by [`Bot::meet`].
#[derive(Clone, Debug, Default)]
pub struct Nemesis {
    prior: Prior,
    opponent: Option<String>,
    /// The one last used comes first.
    memories: VecDeque<(Option<String>, Memory)>,
    current: Option<CurrentGame>,
}

/// The game being played.
#[derive(Clone, Debug)]
struct CurrentGame {
    opponent: Option<String>,
    seed: u64,
    targeting: Targeting,
    log: GameLog,
}

impl Nemesis {
    /// A bot that has met nobody, and begins by assuming uniform layouts.
    pub fn new() -> Nemesis {
        Nemesis::default()
    }

    /// Sets what it assumes of a new opponent's fleet.
    #[must_use]
    pub fn with_prior(self, prior: Prior) -> Nemesis {
        Nemesis { prior, ..self }
    }

    /// Learns from a game as if it had played `side` of it, against the opponent that it last met.
    /// A game that has not ended teaches it nothing.
    pub fn remember(&mut self, game: &Game, side: Side) {
        let view = game.view();
        let (Some(ending), Some(own), Some(theirs)) =
            (view.ending(), game.layout(side), game.layout(!side))
        else {
            return;
        };
        let (fired, incoming) = (view.target(side).clone(), view.target(!side).clone());
        let (seen, won) = (fired.shots().len(), ending.winner().map(|winner| winner == side));
        let log = GameLog { own: own.clone(), policy: None, seen, fired, incoming, won };
        self.memory(self.opponent.clone(), view.rules()).learn(&log, Some(theirs));
    }

    /// Where it expects the next fleet of the opponent that it last met, before any shot.
    pub fn expectation(&mut self, rules: &Rules) -> Result<Odds, SolveError> {
        let targeting = self.memory(self.opponent.clone(), rules).targeting();
        let target = Target::new(rules);
        let (position, marginals) = targeting.marginals(&target)?;
        Ok(Odds::new(&target, &position, &marginals))
    }

    fn memory(&mut self, opponent: Option<String>, rules: &Rules) -> &mut Memory {
        let is_it = |(name, memory): &(Option<String>, Memory)| {
            *name == opponent && memory.rules() == rules
        };
        let known = self.memories.iter().position(is_it).and_then(|at| self.memories.remove(at));
        self.memories.truncate(MEMORIES - 1);
        self.memories
            .push_front(known.unwrap_or_else(|| (opponent, Memory::new(rules, self.prior))));
        &mut self.memories[0].1
    }
}

impl Bot for Nemesis {
    fn meet(&mut self, opponent: Option<&str>) {
        self.opponent = opponent.map(String::from);
    }

    fn start(
        &mut self,
        rules: &Rules,
        seed: u64,
        assigned: Option<&Layout>,
    ) -> Result<Layout, BotError> {
        self.current = None;
        let opponent = self.opponent.clone();
        let memory = self.memory(opponent.clone(), rules);
        let (own, policy) = match assigned {
            Some(own) => (own.clone(), None),
            None => memory
                .place(derive_seed(seed, "fleet", 0))
                .map(|(own, policy)| (own, Some(policy)))
                .map_err(|error| BotError::Refused(error.to_string()))?,
        };
        // The label is hashed into the seed, so renaming it would change every game.
        let targeting = memory.targeting().with_jitter(rules, derive_seed(seed, "whim", 0));
        self.current =
            Some(CurrentGame { opponent, seed, targeting, log: GameLog::new(own.clone(), policy) });
        Ok(own)
    }

    fn fire(&mut self, target: &Target, shots: usize) -> Result<Vec<Cell>, BotError> {
        let game = self.current.as_ref().filter(|game| game.log.own.rules() == target.rules());
        let chosen = game.and_then(|game| game.targeting.choose(target, shots, game.seed).ok());
        // With no odds to go by, as when a paper game was misreported, it still has to shoot.
        Ok(chosen.unwrap_or_else(|| Strategy::Admiral.choose(target, shots, 0, self.prior)))
    }

    fn notify(&mut self, news: News<'_>) -> Result<(), BotError> {
        match news {
            News::Result(shot) => self.current.iter_mut().for_each(|it| it.log.add(shot, true)),
            News::Incoming(shot) => self.current.iter_mut().for_each(|it| it.log.add(shot, false)),
            News::End { won, revealed } => {
                if let Some(CurrentGame { opponent, log, .. }) = self.current.take()
                    && let Some(log) = log.ended(won, revealed.is_some())
                {
                    self.memory(opponent, log.own.rules()).learn(&log, revealed);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
