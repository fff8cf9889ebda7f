//! Random layouts, by the first of three methods that suits the fleet.
//!
//! - [`rejection`] places every ship at random until none clashes. It is exact, and needs room.
//! - [`exact_count`] counts every layout of a tight fleet, and so draws exactly too.
//! - [`metropolis`] moves ships about at random. It takes any fleet that is known to fit.

mod exact_count;
mod metropolis;
mod rejection;
mod rows;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Layout, Ship};
use crate::{Rules, RulesError};
use exact_count::{ExactSampler, Packings};
use metropolis::MetropolisSampler;
use rejection::RejectionSampler;

impl Layout {
    /// A layout drawn from all legal ones with equal chance. One seed gives one layout everywhere.
    ///
    /// For a dense fleet with very many layouts, such as that of `german`, a random walk stands in, and
    /// the chances are not exactly equal. The manual's page on rules has the measurements.
    ///
    /// # Errors
    /// Only for the rules of a record, if they would not pass [`Rules::new`].
    pub fn random(rules: &Rules, seed: u64) -> Result<Layout, RulesError> {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        Ok(Layout::trusted(rules, Method::of(rules)?.draw(rng)))
    }
}

pub(crate) fn check_fit(rules: &Rules) -> Result<(), RulesError> {
    Method::of(rules).map(drop)
}

enum Method {
    Deal(RejectionSampler),
    Count(Packings),
    /// With a layout to start from, where chance finds none.
    Walk(MetropolisSampler, Vec<Ship>),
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
        Ok(Method::Walk(metropolis, start))
    }

    fn draw(&self, rng: &mut ChaCha8Rng) -> Vec<Ship> {
        match self {
            Method::Deal(rejection) => rejection.draw(rng),
            Method::Count(packings) => packings.draw(rng),
            Method::Walk(metropolis, start) => metropolis.draw(start, rng),
        }
    }
}
