//! What training keeps of one shot.

use battleship_core::{Cell, Layout, Sinkings, Target};

use super::super::features::{Features, KINDS, OF_CELL, OF_POSITION};
use super::super::{Appraisal, PositionStats, Turn};
use crate::count::count_or_sample;

/// A miss; a hit on a ship of each length; and the sinking of one.
pub(super) const OUTCOMES: usize = 1 + 2 * KINDS;

/// A shot that might have been fired.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) features: [f32; OF_CELL],
    pub(super) log_heuristic: f32,
    pub(super) odds: f32,
}

pub(super) struct Decision {
    pub(super) position: [f32; OF_POSITION],
    /// As in [`PositionStats`], like the next.
    pub(super) heuristic_misses: f32,
    pub(super) unit: f32,
    /// Whether it is the first shot of a volley, or a single one.
    pub(super) begins_turn: bool,
    /// The best shot as it then seemed, and perhaps another.
    pub(super) best: Choice,
    pub(super) other: Option<Box<Choice>>,
    /// The chance that the other would be taken, and whether it was.
    pub(super) chance: f32,
    pub(super) explored: bool,
    pub(super) missed: bool,
    /// By outcome of the shot that was taken: 1 if it happened, less its chance.
    pub(super) surprises: [f32; OUTCOMES],
}

/// What tells how surprising the shots of one turn were.
pub(super) struct Expectation<'a> {
    before: &'a Target,
    fleet: &'a Layout,
    stats: PositionStats,
}

impl<'a> Expectation<'a> {
    /// Luck averages zero only by odds that had no part in choosing the shot, and have no bias. So
    /// a position that was sampled gets `draws` more.
    pub(super) fn new(
        before: &'a Target,
        fleet: &'a Layout,
        appraisal: &Appraisal,
        draws: usize,
    ) -> Expectation<'a> {
        let Appraisal { position, marginals, stats, .. } = appraisal;
        let seed = 1 + before.shots().len() as u64;
        let fresh = marginals.stderr.and_then(|_| count_or_sample(position, draws, seed));
        let turn = Turn::of(stats.turn.size);
        let fresh = fresh.map(|marginals| PositionStats::new(before, position, &marginals, turn));
        Expectation { before, fleet, stats: fresh.unwrap_or_else(|| stats.clone()) }
    }

    fn surprises(&self, at: Cell) -> [f32; OUTCOMES] {
        let (cell, sinkings) = (self.stats.grid.index(at), self.stats.sinkings);
        let outcome = |length: usize, sinks: bool| match sinkings {
            _ if sinks && sinkings != Sinkings::Silent => KINDS + length.min(KINDS),
            Sinkings::EveryHit => length.min(KINDS),
            _ => 1,
        };
        let mut surprises = [0.0; OUTCOMES];
        surprises[0] = self.stats.cells[cell].odds() - 1.0;
        for length in &self.stats.lengths {
            let chances = length.cells[cell];
            surprises[outcome(length.length, true)] -= chances.sinking;
            surprises[outcome(length.length, false)] -= chances.odds() - chances.sinking;
        }
        // In a volley, this is what the shot would have done alone.
        let happened = self.fleet.ship_at(at).map_or(0, |ship| {
            outcome(ship.length(), ship.cells().all(|it| it == at || self.before.is_shot(it)))
        });
        surprises[happened] += 1.0;
        surprises
    }
}

impl Decision {
    /// With `[best, other]` on offer, of which `at` was taken.
    pub(super) fn new(
        appraisal: &Appraisal,
        expectation: &Expectation<'_>,
        [best, other]: [Cell; 2],
        chance: f32,
        at: Cell,
    ) -> Decision {
        let Appraisal { position, stats, .. } = appraisal;
        let features = Features::new(stats, position);
        let choice = |cell: Cell| Choice {
            features: features.of_cell(stats.grid.index(cell)),
            log_heuristic: libm::logf(stats.heuristic_worth(stats.grid.index(cell))),
            odds: appraisal.odds(cell),
        };
        Decision {
            position: features.of_position(),
            heuristic_misses: stats.misses,
            unit: stats.unit(),
            begins_turn: stats.turn.called.is_empty(),
            best: choice(best),
            other: (other != best).then(|| Box::new(choice(other))),
            chance,
            explored: at != best,
            missed: expectation.fleet.ship_at(at).is_none(),
            surprises: expectation.surprises(at),
        }
    }

    pub(super) fn taken(&self) -> &Choice {
        self.other.as_deref().filter(|_| self.explored).unwrap_or(&self.best)
    }
}
