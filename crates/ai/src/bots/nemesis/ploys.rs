//! The ways in which the bot can place its fleet, and how each has fared against one opponent.
//!
//! No way suits all. An opponent who learns back finds a hidden fleet sooner than a random one,
//! and one who learns nothing can be shown the same fleet for ever.

use std::collections::VecDeque;

use battleship_core::{Layout, Target};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// How many of its own fleets it keeps, and how many it needs before it uses one again.
const FLEETS: usize = 200;
const FLEETS_TO_CHOOSE_FROM: usize = 30;
/// What a game counts for against the next, and against the next with the same fleet.
const PLOY_DECAY: f64 = 0.995;
const FLEET_DECAY: f64 = 0.97;
/// About how far one game strays from the mean, as [`lasted`] counts.
const DOUBT: f64 = 0.12;
/// About the share of the board that is missed in finding a whole fleet.
const SEARCH_LEFT: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ploy {
    /// Hidden from the opponent's searches, with no two ships side by side.
    Scatter,
    /// Hidden too, but side by side. Some opponents never look beside a wreck.
    Huddle,
    /// As the admiral places, which leaves nothing to learn.
    Shrug,
    /// The fleet that has lasted best.
    Encore,
}

/// Each ploy, with how much longer than usual it is taken to last before it has been tried.
const PLOYS: [(Ploy, f64); 4] =
    [(Ploy::Scatter, 0.02), (Ploy::Huddle, 0.0), (Ploy::Shrug, -0.1), (Ploy::Encore, 0.0)];

#[derive(Clone, Debug, Default)]
pub(super) struct Ploys {
    by_ploy: [Record; PLOYS.len()],
    /// The one last used comes first.
    by_fleet: VecDeque<(Layout, Record)>,
    /// Of the fleets that were new.
    usual: Record,
}

/// How long some fleets lasted, as fading sums.
#[derive(Clone, Copy, Debug, Default)]
struct Record {
    games: f64,
    lasted: f64,
}

impl Record {
    fn fade(&mut self, decay: f64) {
        (self.games, self.lasted) = (decay * self.games, decay * self.lasted);
    }

    fn add(&mut self, lasted: f64) {
        (self.games, self.lasted) = (self.games + 1.0, self.lasted + lasted);
    }

    /// The mean, with two games that lasted `assumed`, and `doubt` for what a single game may be out.
    fn guess(self, assumed: f64, doubt: f64) -> f64 {
        let games = self.games + 2.0;
        (self.lasted + 2.0 * assumed) / games + doubt / games.sqrt()
    }
}

impl Ploys {
    pub(super) fn add(&mut self, ploy: Ploy, own: &Layout, suffered: &Target) {
        let lasted = lasted(own, suffered);
        self.by_ploy.iter_mut().chain([&mut self.usual]).for_each(|old| old.fade(PLOY_DECAY));
        self.by_ploy[ploy as usize].add(lasted);
        if ploy != Ploy::Encore {
            self.usual.add(lasted);
        }
        let known = self.by_fleet.iter().position(|(fleet, _)| fleet == own);
        let known = known.and_then(|index| self.by_fleet.remove(index));
        self.by_fleet.truncate(FLEETS - 1);
        let (_, record) =
            self.by_fleet.push_front_mut(known.unwrap_or((own.clone(), Record::default())));
        record.fade(FLEET_DECAY);
        record.add(lasted);
    }

    fn usual(&self) -> f64 {
        self.usual.lasted / self.usual.games.max(1.0)
    }

    /// Takes each ploy about as often as it is likely to be the best.
    pub(super) fn draw(&self, rng: &mut ChaCha8Rng) -> Ploy {
        let offered = PLOYS.len() - usize::from(self.by_fleet.len() < FLEETS_TO_CHOOSE_FROM);
        let hope = |&(ploy, edge): &(Ploy, f64)| {
            let doubt = rng.random_range(-DOUBT..=DOUBT);
            (ploy, self.by_ploy[ploy as usize].guess(self.usual() + edge, doubt))
        };
        let best = PLOYS[..offered].iter().map(hope).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(Ploy::Scatter, |(ploy, _)| ploy)
    }

    /// Of its own fleets, the one that is surest to last long.
    pub(super) fn favourite(&self) -> Option<&Layout> {
        let hope = |record: &Record| record.guess(self.usual(), -DOUBT / 4.0);
        let best = self.by_fleet.iter().max_by(|a, b| hope(&a.1).total_cmp(&hope(&b.1)));
        best.map(|(fleet, _)| fleet)
    }
}

/// The share of the board that the opponent would have missed in all, had it shot on to the end.
fn lasted(own: &Layout, suffered: &Target) -> f64 {
    let (rules, hits) = (own.rules(), suffered.hits());
    let misses = suffered.shots().iter().filter(|shot| !shot.outcome.is_hit()).count();
    let unfound = own.ships().iter().filter(|ship| ship.cells().all(|at| !hits.contains(at)));
    let unfound = unfound.count() as f64 / own.ships().len() as f64;
    misses as f64 / (rules.rows() * rules.columns()) as f64 + SEARCH_LEFT * unfound.sqrt()
}
