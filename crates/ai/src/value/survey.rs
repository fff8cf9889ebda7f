//! Where the ships of each length may be, and the rules of thumb that follow under any rules.

use battleship_core::{Sinkings, Target};

use super::cover::{Cover, Covers};
use super::rim::Rim;
use crate::count::Marginals;
use crate::position::{Grid, Position, Spot};

/// What the best square of a search is worth while a wounded ship waits. The search has to be made
/// some time, so putting off the chase costs little.
const PUTTING_OFF: f32 = 0.8;

/// The ships afloat of one length. A ship is *hidden* while it has no hit.
#[derive(Clone)]
pub(crate) struct Length {
    pub(crate) length: usize,
    pub(super) afloat: f32,
    /// How many are hidden, and how many have been hit but not all over, on average.
    pub(crate) hidden: f32,
    pub(super) wounded: f32,
    pub(crate) hiding_places: Vec<(Spot, f32)>,
    pub(crate) cells: Vec<Chances>,
}

/// Those of one cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Chances {
    pub(crate) hidden: f32,
    pub(crate) wounded: f32,
    /// That it is the last cell of a ship.
    pub(crate) sinking: f32,
}

impl Chances {
    pub(crate) fn odds(self) -> f32 {
        (self.hidden + self.wounded).min(1.0)
    }
}

impl Length {
    fn new(position: &Position, marginals: &Marginals, length: usize) -> Length {
        let (grid, mut hiding_places) = (position.grid, Vec::new());
        let (mut cells, mut afloat, mut wounded) =
            (vec![Chances::default(); grid.size()], 0.0, 0.0);
        let groups = position.groups.iter().zip(&marginals.spots);
        for (group, weights) in groups.filter(|(it, _)| it.length == length && it.sunk_at.is_none())
        {
            afloat += group.count as f32;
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
        Length { length, afloat, hidden, wounded, hiding_places, cells }
    }
}

pub(super) fn ratio(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

pub(super) fn highest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(0.0, f32::max)
}

/// A position, worked over once for the sake of all its cells.
#[derive(Clone)]
pub(crate) struct Survey {
    pub(crate) grid: Grid,
    /// From the shortest.
    pub(crate) lengths: Vec<Length>,
    /// By cell, for all lengths together. A cell that has been shot has none.
    pub(crate) cells: Vec<Chances>,
    pub(crate) rims: Vec<Rim>,
    /// By cell, the factor of [`Rim::lean`], or 1 where that does not apply.
    leans: Vec<f32>,
    /// The highest [`Survey::promise`], and the highest that comes from hidden ships.
    most_promise: [f32; 2],
    /// The highest odds of any cell, and the highest of a hidden ship.
    pub(super) highest: f32,
    pub(super) highest_hidden: f32,
    /// Of the places where a ship of two may hide, if that is the shortest.
    pub(crate) cover: Cover,
    /// The share of the likeliest cell's odds that comes from hidden ships: 1 in a pure search.
    pub(super) searching: f32,
    pub(crate) hits_left: usize,
    is_spaced: bool,
    is_silent: bool,
}

impl Survey {
    pub(super) fn new(target: &Target, position: &Position, marginals: &Marginals) -> Survey {
        let grid = position.grid;
        let mut lengths: Vec<usize> = position.afloat().rev().map(|group| group.length).collect();
        lengths.dedup();
        let lengths: Vec<Length> =
            lengths.into_iter().map(|it| Length::new(position, marginals, it)).collect();
        let mut cells = vec![Chances::default(); grid.size()];
        for (sum, part) in lengths.iter().flat_map(|length| length.cells.iter().enumerate()) {
            cells[sum].hidden += part.hidden;
            cells[sum].wounded += part.wounded;
            cells[sum].sinking += part.sinking;
        }
        let smallest = position.afloat().next_back().filter(|group| group.length == 2);
        let places = smallest.iter().flat_map(|group| group.spots());
        let places = places.map(|spot| (spot / 2, grid.cells(spot, 2).last().unwrap_or(0)));
        let cover = Cover::new(
            grid.size(),
            places.filter(|&(a, b)| !position.open[a] && !position.open[b]),
        );
        let likeliest =
            cells.iter().copied().reduce(|a, b| if b.odds() > a.odds() { b } else { a });
        let likeliest = likeliest.unwrap_or_default();
        let rims = Rim::all(position, marginals, &cells);
        let singles = lengths.first().filter(|it| it.length == 1 && position.is_spaced());
        let lean = |cell: usize| {
            singles.map_or(1.0, |singles| rims[cell].lean(cells[cell], singles.cells[cell].hidden))
        };
        let leans: Vec<f32> = (0..grid.size()).map(lean).collect();
        let most = |part: fn(Chances) -> f32| {
            highest(cells.iter().zip(&leans).map(|(&cell, lean)| part(cell) * lean))
        };
        Survey {
            grid,
            most_promise: [most(Chances::odds), most(|cell| cell.hidden)],
            leans,
            rims,
            highest: likeliest.odds(),
            highest_hidden: highest(cells.iter().map(|cell| cell.hidden)),
            searching: ratio(likeliest.hidden, likeliest.odds()),
            hits_left: target.rules().fleet_cells().saturating_sub(target.hits().len()),
            is_spaced: position.is_spaced(),
            is_silent: target.rules().spec().sinkings == Sinkings::Silent,
            lengths,
            cells,
            cover,
        }
    }

    /// The cell's odds, as far as they are a guide.
    pub(super) fn promise(&self, cell: usize) -> f32 {
        self.cells[cell].odds() * self.leans[cell]
    }

    /// The cell's share of the most promise, with a bonus for shortening the search for a ship of two.
    pub(super) fn rule_of_thumb(&self, cell: usize) -> f32 {
        let (chances, [most, most_hidden]) = (self.cells[cell], self.most_promise);
        let bonus = 0.1 * f32::from(self.cover.cells[cell] != Covers::None && chances.odds() > 0.0);
        let searched = (ratio(chances.hidden * self.leans[cell], most_hidden) + bonus) / 1.1;
        (ratio(self.promise(cell), most) + bonus * self.searching).max(PUTTING_OFF * searched)
    }

    /// The chance of a miss, of a plain hit, and of sinking a ship of each length from 1 to 5.
    #[cfg(any(test, feature = "training"))]
    pub(super) fn outcomes(&self, cell: usize) -> [f32; 7] {
        let mut chances = [0.0; 7];
        for length in self.lengths.iter().filter(|_| !self.is_silent) {
            chances[1 + length.length] = length.cells[cell].sinking;
        }
        let odds = self.cells[cell].odds();
        chances[1] = (odds - chances.iter().sum::<f32>()).max(0.0);
        chances[0] = 1.0 - odds;
        chances
    }

    /// A guess at the misses to come. A hidden ship turns up at any time in a search of every so
    /// many of its cells, the last to do so ends the search, and chasing each costs a little more.
    pub(super) fn misses_by_thumb(&self) -> f32 {
        const STEPS: usize = 16;
        let live = self.cells.iter().filter(|cell| cell.odds() > 0.0).count() as f32;
        let ships = |length: &Length| length.hidden + length.wounded;
        let rim = |length: &Length| ships(length) * (2 * length.length + 6) as f32;
        let cleared =
            if self.is_spaced { 0.55 * self.lengths.iter().map(rim).sum::<f32>() } else { 0.0 };
        let water =
            ratio(live - self.hits_left as f32, live).max(0.0) * libm::expf(-ratio(cleared, live));
        let span = |length: &Length| {
            let cells = length.cells.iter().filter(|cell| cell.hidden > 0.0).count();
            water * cells as f32 / length.length as f32
        };
        let spans: Vec<f32> = self.lengths.iter().map(span).collect();
        let longest = highest(spans.iter().copied());
        let goes_on = |step: usize| {
            let time = longest * (step as f32 + 0.5) / STEPS as f32;
            let all_found = |(length, &span): (&Length, &f32)| {
                let found = if time < span { time / span } else { 1.0 };
                let whole: f32 = std::iter::repeat_n(found, length.hidden as usize).product();
                whole * (1.0 - length.hidden.fract() * (1.0 - found))
            };
            1.0 - self.lengths.iter().zip(&spans).map(all_found).product::<f32>()
        };
        let search = longest * (0..STEPS).map(goes_on).sum::<f32>() / STEPS as f32;
        let chased: f32 = self.lengths.iter().filter(|it| it.length > 1).map(ships).sum();
        search + water * chased * if self.is_silent { 0.9 } else { 0.3 }
    }
}
