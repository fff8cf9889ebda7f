//! What can be said of a cell, each thing checked against the position. The thresholds, here and in
//! the reasons, were chosen by hand. They pick a sentence, and never change a loss.

use battleship_core::text::percentage;
use battleship_core::{Cell, Outcome, Target, Touching};

use crate::Odds;
use crate::position::{Grid, Spot};
use crate::value::{Appraisal, InCovers, LengthStats, SURE};

pub(super) struct Facts<'a> {
    /// As the player sees it. The appraisal may have had certain shots added.
    target: &'a Target,
    odds: &'a Odds,
    appraisal: &'a Appraisal,
    grid: Grid,
}

/// The hits that a shot would follow up.
pub(super) struct Chase {
    pub(super) hits: Vec<Cell>,
    /// The chance that the ship under the first of them is still afloat.
    afloat: f32,
}

impl Chase {
    pub(super) fn is_surely_afloat(&self) -> bool {
        self.afloat >= SURE
    }

    pub(super) fn is_probably_sunk(&self) -> bool {
        self.afloat < 0.5
    }
}

impl<'a> Facts<'a> {
    pub(super) fn new(target: &'a Target, odds: &'a Odds, appraisal: &'a Appraisal) -> Facts<'a> {
        Facts { target, odds, appraisal, grid: Grid::of(target) }
    }

    pub(super) fn odds(&self, at: Cell) -> f64 {
        self.odds.at(at)
    }

    pub(super) fn percent(&self, at: Cell) -> String {
        percentage(self.odds(at), 0) + "%"
    }

    /// The name that the hit on `cell` gave, if it gave one.
    pub(super) fn name_at(&self, cell: Cell) -> Option<&str> {
        Some(&self.target.rules().class(self.target.outcome_at(cell)?.class()?).name)
    }

    pub(super) fn is_likeliest(&self, at: Cell) -> bool {
        self.odds.best().is_none_or(|best| self.odds(at) > self.odds(best) - 1e-9)
    }

    /// The likeliest square, if it shows as likelier than `at`.
    pub(super) fn likelier(&self, at: Cell) -> Option<Cell> {
        self.odds.best().filter(|&best| self.percent(best) != self.percent(at))
    }

    /// Every place of a ship through `at` that the answers allow, with its length and its chance.
    fn places(&self, at: Cell) -> impl Iterator<Item = (Spot, usize, f32)> {
        let (Appraisal { position, marginals, .. }, grid, cell) =
            (self.appraisal, self.grid, self.grid.index(at));
        position.groups.iter().zip(&marginals.spots).flat_map(move |(group, weights)| {
            let through = group
                .spots()
                .filter(move |&spot| grid.cells(spot, group.length).any(|it| it == cell));
            through.map(move |spot| (spot, group.length, (weights[spot] / marginals.total) as f32))
        })
    }

    /// Whether no ship can be there. A sample alone would not show that.
    pub(super) fn is_empty(&self, at: Cell) -> bool {
        self.odds(at) == 0.0 && (self.odds.is_exact() || self.is_hemmed_in(at))
    }

    /// Whether no place through `at` is left, whatever becomes of the other ships.
    pub(super) fn is_hemmed_in(&self, at: Cell) -> bool {
        self.places(at).next().is_none()
    }

    /// The hits that a ship on `at` would touch, where it may not. One in line may be its own.
    pub(super) fn forbidding_hits(&self, at: Cell) -> Vec<Cell> {
        let (touching, wrecks) = (self.target.rules().spec().touching, self.target.wrecks());
        let forbids = |&hit: &Cell| match (
            hit.row().abs_diff(at.row()),
            hit.column().abs_diff(at.column()),
        ) {
            (1, 1) => touching == Touching::Never,
            (0, 1) | (1, 0) => {
                touching != Touching::Allowed && wrecks.iter().any(|wreck| wreck.covers(hit))
            }
            _ => false,
        };
        self.target.hits().iter().filter(forbids).collect()
    }

    /// In each direction, the first shot within `reach` cells that a new ship could not cross.
    pub(super) fn walls(&self, at: Cell, reach: usize) -> Vec<Cell> {
        let wall = |(down, right): (isize, isize)| {
            let line = (1..=reach as isize).map_while(|step| at.offset(down * step, right * step));
            line.into_iter().find(|&cell| self.target.is_shot(cell))
        };
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(wall).collect()
    }

    pub(super) fn shortest_afloat(&self) -> usize {
        self.appraisal.stats.lengths.first().map_or(1, |it| it.length)
    }

    /// The same, among those that could lie anywhere because no hit has named them.
    pub(super) fn shortest_unnamed(&self) -> usize {
        let is_free = |it: &&LengthStats| {
            it.hidden > 0.0 || !self.target.rules().spec().sinkings.names_hits()
        };
        self.appraisal.stats.lengths.iter().find(is_free).map_or(1, |it| it.length)
    }

    /// The lengths of the ships that may well have no hit yet, from the shortest.
    pub(super) fn hidden(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.appraisal.stats.lengths.iter().filter(|it| it.hidden > 0.1).map(|it| it.length)
    }

    /// Whether a ship of `length` surely has no hit yet, and no shorter one can be so.
    pub(super) fn is_shortest_hidden(&self, length: usize) -> bool {
        let shortest = self.appraisal.stats.lengths.iter().find(|it| it.hidden > 0.0);
        shortest.is_some_and(|it| it.length == length && it.hidden >= SURE)
    }

    /// The hits, if every ship afloat has one that named it. Each must then lie on its own.
    pub(super) fn pinning_hits(&self) -> Option<Vec<Cell>> {
        let (target, rules) = (self.target, self.target.rules());
        let mut afloat = rules.classes().filter(|(id, class)| target.sunk(*id) < class.count);
        let hits_of =
            |id| target.shots().iter().filter(move |it| it.outcome == Outcome::Hit(Some(id)));
        afloat.try_fold(Vec::new(), |mut hits, (id, class)| {
            hits.extend(hits_of(id).map(|shot| shot.at));
            (class.count == 1 && hits_of(id).next().is_some()).then_some(hits)
        })
    }

    /// Whether one ship may lie on both.
    pub(super) fn share_a_place(&self, at: Cell, other: Cell) -> bool {
        self.joint_chance(at, other) > 0.0
    }

    /// The chance that one ship lies on both.
    fn joint_chance(&self, at: Cell, other: Cell) -> f32 {
        let covers = |&(spot, length, _): &(Spot, usize, f32)| {
            self.grid.cells(spot, length).any(|it| it == self.grid.index(other))
        };
        self.places(at).filter(covers).map(|(.., chance)| chance).sum()
    }

    /// In how many ways a ship of `length` fits through `at` on water that has not been shot.
    pub(super) fn hiding_places(&self, at: Cell, length: usize) -> usize {
        let is_hiding = |&(spot, its, _): &(Spot, usize, f32)| {
            its == length && self.appraisal.position.hits_under(spot, length) == 0
        };
        let spots = self.places(at).filter(is_hiding).map(|(spot, ..)| spot);
        spots.collect::<std::collections::BTreeSet<Spot>>().len()
    }

    /// The hits that `at` follows up, if most of its odds come from ships that have been hit.
    pub(super) fn chase(&self, at: Cell) -> Option<Chase> {
        let chances = self.appraisal.stats.cells[self.grid.index(at)];
        if chances.wounded <= chances.hidden {
            return None;
        }
        let in_line = self
            .target
            .hits()
            .iter()
            .filter(|hit| hit.row() == at.row() || hit.column() == at.column());
        let mut hits: Vec<(Cell, f32)> =
            in_line.map(|hit| (hit, self.joint_chance(at, hit))).collect();
        hits.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (first, most) = *hits.first().filter(|hit| hit.1 > 0.0)?;
        let is_afloat = |&(spot, length, _): &(Spot, usize, f32)| {
            self.appraisal.position.hits_under(spot, length) < length
        };
        let afloat = self.places(first).filter(is_afloat).map(|(.., chance)| chance).sum();
        let hits = hits.into_iter().take_while(|hit| hit.1 > 0.6 * most).map(|hit| hit.0).collect();
        Some(Chase { hits, afloat })
    }

    /// The hits beside `at`, if they probably make a whole ship already.
    pub(super) fn finished_beside(&self, at: Cell) -> Option<Cell> {
        let is_finished = |&hit: &Cell| {
            let is_whole = |&(spot, length, _): &(Spot, usize, f32)| {
                self.appraisal.position.hits_under(spot, length) == length
            };
            self.places(hit).filter(is_whole).map(|(.., chance)| chance).sum::<f32>() > 0.5
        };
        let is_silent = self.target.rules().spec().sinkings == battleship_core::Sinkings::Silent;
        self.walls(at, 1)
            .into_iter()
            .filter(|&hit| is_silent && self.target.hits().contains(hit))
            .find(is_finished)
    }

    /// The fewest shots that search every place for a ship of two, if `at` can be one of them.
    pub(super) fn pattern(&self, at: Cell) -> Option<usize> {
        let cover = &self.appraisal.stats.cover;
        (self.hidden().next() == Some(2) && cover.cells[self.grid.index(at)] != InCovers::None)
            .then_some(cover.size)
    }

    /// How many ships the cell lies beside on average, where they may not touch.
    pub(super) fn neighbours(&self, at: Cell) -> f32 {
        self.appraisal.stats.adjacency[self.grid.index(at)].beside.iter().sum()
    }
}
