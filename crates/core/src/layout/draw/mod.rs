//! Random layouts, by the first of four methods that suits the fleet.
//!
//! - [`rejection`] places every ship at random until none clashes. It is exact, and needs room.
//! - [`exact_count`] counts every layout of a tight fleet, and so draws exactly too.
//! - [`metropolis`] moves ships about at random, if that soon forgets where they began.
//! - [`boltzmann`] packs the board with any ships until they happen to be the fleet. It is exact, and
//!   needs a board that is not too wide.
//!
//! A fleet that suits none is moved about all the same, since a game needs only a legal layout.

mod boltzmann;
mod exact_count;
mod metropolis;
mod packing;
mod rejection;
mod rows;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Layout, Ship};
use crate::{Rules, RulesError};
use boltzmann::BoltzmannSampler;
use exact_count::{ExactSampler, Packings};
use metropolis::MetropolisSampler;
use rejection::RejectionSampler;

impl Layout {
    /// A layout drawn from all legal ones with equal chance. One seed gives one layout everywhere.
    ///
    /// A few fleets are too dense for that, and get layouts that are only legal and varied. Whatever
    /// counts on equal chances should call [`Layout::check_uniform`] first.
    ///
    /// # Errors
    /// Only for the rules of a record, if they would not pass [`Rules::new`].
    pub fn random(rules: &Rules, seed: u64) -> Result<Layout, RulesError> {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        Ok(Layout::trusted(rules, Method::of(rules)?.draw(rules, rng)))
    }

    /// Whether [`Layout::random`] gives every layout the same chance under `rules`, or so nearly that
    /// no difference has been measured.
    pub fn check_uniform(rules: &Rules) -> Result<(), RulesError> {
        match &*Method::of(rules)? {
            Method::Walk(walk) if matches!(walk.mixing(rules), Mixing::Poor) => {
                Err(RulesError::TooDenseToDraw)
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn check_fit(rules: &Rules) -> Result<(), RulesError> {
    Method::of(rules).map(drop)
}

enum Method {
    Deal(RejectionSampler),
    Count(Packings),
    Walk(Walk),
}

struct Walk {
    sampler: MetropolisSampler,
    /// A layout to start from, where chance finds none.
    start: Vec<Ship>,
    /// Found out at the first draw, since checking rules does not need it.
    mixing: OnceLock<Mixing>,
}

enum Mixing {
    Good,
    Replaced(BoltzmannSampler),
    Poor,
}

impl Walk {
    fn mixing(&self, rules: &Rules) -> &Mixing {
        self.mixing.get_or_init(|| {
            let rng = &mut ChaCha8Rng::seed_from_u64(0);
            if self.sampler.forgets(&self.start, rng) {
                return Mixing::Good;
            }
            BoltzmannSampler::new(rules, rng).map_or(Mixing::Poor, Mixing::Replaced)
        })
    }
}

impl Method {
    /// Choosing a method can take longer than many draws, so the last few are remembered.
    fn of(rules: &Rules) -> Result<Arc<Method>, RulesError> {
        const REMEMBERED: usize = 16;
        static RECENT: Mutex<VecDeque<(Rules, Arc<Method>)>> = Mutex::new(VecDeque::new());
        let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, method)) = recent().iter().find(|(known, _)| known == rules) {
            return Ok(method.clone());
        }
        let method = Arc::new(Method::choose(rules)?);
        let mut recent = recent();
        recent.truncate(REMEMBERED - 1);
        recent.push_front((rules.clone(), method.clone()));
        Ok(method)
    }

    /// This does a fixed amount of work from a fixed seed, so it has one answer everywhere.
    fn choose(rules: &Rules) -> Result<Method, RulesError> {
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let rejection = RejectionSampler::new(rules);
        if rejection.is_quick(rng) {
            return Ok(Method::Deal(rejection));
        }
        let no_room = || RulesError::CannotFit("no arrangement has room for every ship".into());
        if let Some(packings) = ExactSampler::new(rules).count_all() {
            return if packings.is_empty() { Err(no_room()) } else { Ok(Method::Count(packings)) };
        }
        let metropolis = MetropolisSampler::new(rules);
        let start = match metropolis.scatter(rng) {
            Some(ships) => ships,
            None => ExactSampler::new(rules)
                .find_one()
                .ok_or(RulesError::TooDenseToDecide)?
                .ok_or_else(no_room)?,
        };
        Ok(Method::Walk(Walk { sampler: metropolis, start, mixing: OnceLock::new() }))
    }

    fn draw(&self, rules: &Rules, rng: &mut ChaCha8Rng) -> Vec<Ship> {
        match self {
            Method::Deal(rejection) => rejection.draw(rng),
            Method::Count(packings) => packings.draw(rng),
            Method::Walk(walk) => match walk.mixing(rules) {
                Mixing::Replaced(boltzmann) => boltzmann.draw(rng),
                Mixing::Good | Mixing::Poor => walk.sampler.draw(&walk.start, rng),
            },
        }
    }
}
