//! The bot that learns its opponent.
//!
//! It keeps a [`Memory`] of each opponent, which changes only when a game ends. From that come
//! [`clues`] to where ships will lie and [`theories`] of what the clues are worth, fleets to
//! [`recall`] whole, the opponent's searches to [`hide`] from, and the [`ploys`] that have worked.
//! It then shoots as the admiral does, by odds that lean the way it expects ([`aim`]).

mod aim;
mod clues;
mod fleet;
mod hide;
mod memory;
mod ploys;
mod recall;
mod theories;

use std::collections::VecDeque;

use battleship_core::{Bot, BotError, Cell, Game, Layout, News, Rules, Side, Target, derive_seed};

use crate::{Odds, Prior, SolveError, Strategy};
use aim::Aim;
use memory::{Bout, Memory};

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
    in_hand: Option<InHand>,
}

/// The game being played.
#[derive(Clone, Debug)]
struct InHand {
    opponent: Option<String>,
    seed: u64,
    aim: Aim,
    bout: Bout,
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
        let (Some(_), Some(own), Some(theirs)) =
            (view.ending(), game.layout(side), game.layout(!side))
        else {
            return;
        };
        let (fired, suffered) = (view.target(side).clone(), view.target(!side).clone());
        let bout =
            Bout { own: own.clone(), ploy: None, seen: fired.shots().len(), fired, suffered };
        self.memory(self.opponent.clone(), view.rules()).learn(&bout, Some(theirs));
    }

    /// Where it expects the next fleet of the opponent that it last met, before any shot.
    pub fn expectation(&mut self, rules: &Rules) -> Result<Odds, SolveError> {
        let aim = self.memory(self.opponent.clone(), rules).aim();
        let target = Target::new(rules);
        aim.appraise(&target).map(|it| Odds::new(&target, &it.position, &it.marginals))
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
        self.in_hand = None;
        let opponent = self.opponent.clone();
        let memory = self.memory(opponent.clone(), rules);
        let (own, ploy) = match assigned {
            Some(own) => (own.clone(), None),
            None => memory
                .place(derive_seed(seed, "fleet", 0))
                .map(|(own, ploy)| (own, Some(ploy)))
                .map_err(|error| BotError::Refused(error.to_string()))?,
        };
        let aim = memory.aim().with_whims(rules, derive_seed(seed, "whim", 0));
        self.in_hand = Some(InHand { opponent, seed, aim, bout: Bout::new(own.clone(), ploy) });
        Ok(own)
    }

    fn fire(&mut self, target: &Target, shots: usize) -> Result<Vec<Cell>, BotError> {
        let game = self.in_hand.as_ref().filter(|game| game.bout.own.rules() == target.rules());
        let aimed = game.and_then(|game| game.aim.choose(target, shots, game.seed).ok());
        // With no odds to go by, as when a paper game was misreported, it still has to shoot.
        Ok(aimed.unwrap_or_else(|| Strategy::Admiral.choose(target, shots, 0, self.prior)))
    }

    fn notify(&mut self, news: News<'_>) -> Result<(), BotError> {
        match news {
            News::Result(shot) => self.in_hand.iter_mut().for_each(|it| it.bout.add(shot, true)),
            News::Incoming(shot) => self.in_hand.iter_mut().for_each(|it| it.bout.add(shot, false)),
            News::End { won, revealed } => {
                if let Some(InHand { opponent, bout, .. }) = self.in_hand.take()
                    && let Some(bout) = bout.ended(won, revealed.is_some())
                {
                    self.memory(opponent, bout.own.rules()).learn(&bout, revealed);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
