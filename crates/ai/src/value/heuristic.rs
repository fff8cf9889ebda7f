//! The heuristic value function, which serves any rules, and the statistics that it is made from.
//!
//! A *search* is shooting for hidden ships, and a *chase* is finishing a wounded one. The numbers
//! here were chosen by hand. The networks learn corrections to them, so changing one calls for
//! training again.

use battleship_core::{Sinkings, Target};

use super::adjacency::Adjacency;
use super::cell_odds::{CellOdds, highest, ratio};
use super::turn::Turn;
use super::vertex_cover::{InCovers, VertexCover};
use crate::count::Marginals;
use crate::position::{Grid, Position, Spot};

/// The worth of the best cell of a search while a wounded ship waits. The search has to be made
/// some time, so putting off the chase costs little.
const DEFERRED_CHASE_WORTH: f32 = 0.8;
/// In a volley, the share of a cell's odds and worth that is as it was before any shot was called.
/// Those shots are imagined to miss, but may not.
const DOUBT: f32 = 0.2;

/// The ships afloat of one length.
#[derive(Clone)]
pub(crate) struct LengthStats {
    pub(crate) length: usize,
    /// How many are hidden, and how many have been hit but not all over, on average.
    pub(crate) hidden: f32,
    pub(super) wounded: f32,
    /// Each spot that covers no hit, with its chance.
    pub(super) hiding_places: Vec<(Spot, f32)>,
    pub(super) cells: Vec<CellOdds>,
}

impl LengthStats {
    fn new(position: &Position, marginals: &Marginals, length: usize) -> LengthStats {
        let (grid, mut hiding_places) = (position.grid, Vec::new());
        let (mut cells, mut wounded) = (vec![CellOdds::default(); grid.size()], 0.0);
        let groups = position.groups.iter().zip(&marginals.spots);
        for (_, weights) in groups.filter(|(it, _)| it.length == length && !it.is_sunk) {
            for (spot, weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
                let (chance, hits) =
                    ((weight / marginals.total) as f32, position.hits_under(spot, length));
                for cell in grid.cells(spot, length).filter(|&cell| !position.open[cell]) {
                    let cell = &mut cells[cell];
                    *(if hits == 0 { &mut cell.hidden } else { &mut cell.wounded }) += chance;
                    cell.sinking += if hits + 1 == length { chance } else { 0.0 };
                }
                wounded += if (1..length).contains(&hits) { chance } else { 0.0 };
                hiding_places.extend((hits == 0).then_some((spot, chance)));
            }
        }
        let hidden = hiding_places.iter().map(|(_, chance)| chance).sum();
        LengthStats { length, hidden, wounded, hiding_places, cells }
    }
}

/// What the heuristic, the networks and the coach need to know of a position, worked out once.
#[derive(Clone)]
pub(crate) struct PositionStats {
    pub(crate) grid: Grid,
    /// From the shortest.
    pub(crate) lengths: Vec<LengthStats>,
    /// By cell, for all lengths together. A cell that has been shot has none.
    pub(crate) cells: Vec<CellOdds>,
    pub(crate) adjacency: Vec<Adjacency>,
    /// By cell, the factor of [`Adjacency::odds_factor`], or 1 where that does not apply.
    odds_factors: Vec<f32>,
    /// The highest [`PositionStats::adjusted_odds`], and the highest that comes from hidden ships.
    highest_adjusted: [f32; 2],
    /// The highest odds of any cell, and the highest of a hidden ship.
    pub(super) highest: f32,
    pub(super) highest_hidden: f32,
    /// Of the places where a ship of two may hide, if that is the shortest.
    pub(crate) cover: VertexCover,
    /// The share of the likeliest cell's odds that comes from hidden ships: 1 in a pure search.
    pub(super) searching: f32,
    pub(crate) hits_left: usize,
    /// The unshot cells that may hold a ship, and those that will not.
    pub(super) live: f32,
    water: usize,
    /// The heuristic's estimate of the misses to come.
    pub(super) misses: f32,
    pub(crate) turn: Turn,
    is_spaced: bool,
    pub(super) sinkings: Sinkings,
}

impl PositionStats {
    pub(super) fn new(
        target: &Target,
        position: &Position,
        marginals: &Marginals,
        turn: Turn,
    ) -> PositionStats {
        let grid = position.grid;
        let mut lengths: Vec<usize> = position.afloat().rev().map(|group| group.length).collect();
        lengths.dedup();
        let lengths: Vec<LengthStats> =
            lengths.into_iter().map(|it| LengthStats::new(position, marginals, it)).collect();
        let mut cells = vec![CellOdds::default(); grid.size()];
        for (sum, part) in lengths.iter().flat_map(|length| length.cells.iter().enumerate()) {
            cells[sum].hidden += part.hidden;
            cells[sum].wounded += part.wounded;
            cells[sum].sinking += part.sinking;
        }
        let smallest = position.afloat().next_back().filter(|group| group.length == 2);
        let places = smallest.iter().flat_map(|group| group.spots());
        let places = places.map(|spot| (spot / 2, grid.cells(spot, 2).last().unwrap_or(0)));
        let cover = VertexCover::new(
            grid.size(),
            places.filter(|&(a, b)| !position.open[a] && !position.open[b]),
        );
        let likeliest =
            cells.iter().copied().reduce(|a, b| if b.odds() > a.odds() { b } else { a });
        let likeliest = likeliest.unwrap_or_default();
        let adjacency = Adjacency::all(position, marginals, &cells);
        let singles = lengths.first().filter(|it| it.length == 1 && position.is_spaced());
        let odds_factor = |cell: usize| {
            singles.map_or(1.0, |singles| {
                adjacency[cell].odds_factor(cells[cell], singles.cells[cell].hidden)
            })
        };
        let odds_factors: Vec<f32> = (0..grid.size()).map(odds_factor).collect();
        let most = |part: fn(CellOdds) -> f32| {
            highest(
                cells
                    .iter()
                    .zip(&odds_factors)
                    .map(|(&cell, odds_factor)| part(cell) * odds_factor),
            )
        };
        let mut stats = PositionStats {
            grid,
            highest_adjusted: [most(CellOdds::odds), most(|cell| cell.hidden)],
            odds_factors,
            adjacency,
            highest: likeliest.odds(),
            highest_hidden: highest(cells.iter().map(|cell| cell.hidden)),
            searching: ratio(likeliest.hidden, likeliest.odds()),
            hits_left: target.rules().fleet_cells().saturating_sub(target.hits().len()),
            is_spaced: position.is_spaced(),
            sinkings: target.rules().spec().sinkings,
            live: cells.iter().filter(|cell| cell.odds() > 0.0).count() as f32,
            water: (grid.size() + target.hits().len())
                .saturating_sub(target.shots().len() + target.rules().fleet_cells()),
            misses: 0.0,
            turn,
            lengths,
            cells,
            cover,
        };
        stats.misses = stats.heuristic_misses();
        stats
    }

    /// The misses in which the misses network counts, so that it serves games of any length.
    pub(super) fn unit(&self) -> f32 {
        (self.misses / 30.0).max(1.0)
    }

    /// The cell's chance of a hit, whatever a volley imagines.
    pub(super) fn true_odds(&self, cell: usize) -> f32 {
        self.turn.at_first.get(cell).map_or(self.cells[cell].odds(), |first| first[0])
    }

    /// `imagined` with some [`DOUBT`], if it is the cell's odds (`part` 0) or its worth (1).
    fn doubted(&self, cell: usize, part: usize, imagined: f32) -> f32 {
        let at_first = self.turn.at_first.get(cell);
        at_first.map_or(imagined, |first| imagined + DOUBT * (first[part] - imagined))
    }

    /// The cell's odds, times its [`Adjacency::odds_factor`] where that applies.
    pub(super) fn adjusted_odds(&self, cell: usize) -> f32 {
        self.doubted(cell, 0, self.cells[cell].odds()) * self.odds_factors[cell]
    }

    /// The cell's share of the highest adjusted odds, with a bonus of 0.1 in a search if it is in a
    /// minimum [`VertexCover`]. A good search cell keeps [`DEFERRED_CHASE_WORTH`] during a chase.
    pub(super) fn heuristic_worth(&self, cell: usize) -> f32 {
        let (chances, [most, most_hidden]) = (self.cells[cell], self.highest_adjusted);
        let bonus =
            0.1 * f32::from(self.cover.cells[cell] != InCovers::None && chances.odds() > 0.0);
        let searched = (ratio(chances.hidden * self.odds_factors[cell], most_hidden) + bonus) / 1.1;
        let share = ratio(chances.odds() * self.odds_factors[cell], most);
        self.doubted(cell, 1, (share + bonus * self.searching).max(DEFERRED_CHASE_WORTH * searched))
    }

    /// An estimate of the misses to come: those of the search, a few for each chase, and
    /// some for each shot of a volley that is called blind.
    ///
    /// A hidden ship is taken to be found at a time that is uniform up to its `span`, the misses in
    /// shooting one in `length` of the cells where it may lie. The search ends with the last ship,
    /// so it lasts the integral of `1 - P(all found by then)`, which is taken by the midpoint rule.
    fn heuristic_misses(&self) -> f32 {
        const STEPS: usize = 16;
        let live = self.live;
        let ships = |length: &LengthStats| length.hidden + length.wounded;
        let footprint = |length: &LengthStats| ships(length) * (2 * length.length + 6) as f32;
        let cleared = if self.is_spaced {
            0.55 * self.lengths.iter().map(footprint).sum::<f32>()
        } else {
            0.0
        };
        let water =
            ratio(live - self.hits_left as f32, live).max(0.0) * libm::expf(-ratio(cleared, live));
        let span = |length: &LengthStats| {
            let cells = length.cells.iter().filter(|cell| cell.hidden > 0.0).count();
            water * cells as f32 / length.length as f32
        };
        let spans: Vec<f32> = self.lengths.iter().map(span).collect();
        let longest = highest(spans.iter().copied());
        let goes_on = |step: usize| {
            let time = longest * (step as f32 + 0.5) / STEPS as f32;
            let all_found = |(length, &span): (&LengthStats, &f32)| {
                let found = if time < span { time / span } else { 1.0 };
                let whole: f32 = std::iter::repeat_n(found, length.hidden as usize).product();
                whole * (1.0 - length.hidden.fract() * (1.0 - found))
            };
            1.0 - self.lengths.iter().zip(&spans).map(all_found).product::<f32>()
        };
        let search = longest * (0..STEPS).map(goes_on).sum::<f32>() / STEPS as f32;
        let chased: f32 = self.lengths.iter().filter(|it| it.length > 1).map(ships).sum();
        let chases = water * chased * if self.sinkings == Sinkings::Silent { 0.9 } else { 0.3 };
        let blind = self.turn.size.saturating_sub(1) as f32 * (0.5 + 0.3 * water * chased);
        (search + chases + blind).min(self.water as f32)
    }
}
