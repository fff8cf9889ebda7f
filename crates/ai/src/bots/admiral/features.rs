//! What the network is told about a cell. Changing any of it calls for training again.

use battleship_core::{Cell, Target};

use super::cover::{Cover, Covers};
use crate::Odds;
use crate::count::Tally;
use crate::position::{Grid, Position};

pub(super) const FEATURES: usize = 92;
/// The first is always [`Survey::rule_of_thumb`].
pub(super) type Features = [f32; FEATURES];

const MOST_CANDIDATES: usize = 14;
/// Steps from a cell, up to symmetry, at which earlier shots are counted.
const SURROUNDINGS: [(isize, isize); 10] =
    [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (2, 3), (3, 3), (0, 4)];

/// Where the ships afloat of one length may be. A ship is *hidden* while it has no hit.
struct Length {
    length: usize,
    afloat: f32,
    hidden: f32,
    hiding_places: f32,
    /// By cell.
    cells: Vec<Chances>,
    highest: f32,
    /// By direction, then diagonal modulo the length. Every such set of diagonals meets each place
    /// once, and the more the odds are bunched on it, the sooner shooting along it finds the ship.
    bunching: [[f32; 5]; 2],
    /// Likewise, its number of cells where the ship may hide.
    spread: [[f32; 5]; 2],
}

#[derive(Clone, Copy, Default)]
struct Chances {
    hidden: f32,
    wounded: f32,
    sinking: f32,
    /// Over the hiding places through the cell: their chance times the odds of their best other cell.
    rival: f32,
}

impl Length {
    fn new(position: &Position, tally: &Tally, length: usize) -> Length {
        let grid = position.grid;
        let mut cells = vec![Chances::default(); grid.size()];
        let (mut afloat, mut places) = (0.0, Vec::new());
        let groups = position.groups.iter().zip(&tally.spots);
        for (group, weights) in
            groups.filter(|(group, _)| group.length == length && group.sunk_at.is_none())
        {
            afloat += group.count as f32;
            for (spot, weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
                let (chance, hits) =
                    ((weight / tally.total) as f32, position.hits_under(spot, length));
                for cell in grid.cells(spot, length) {
                    let cell = &mut cells[cell];
                    *(if hits == 0 { &mut cell.hidden } else { &mut cell.wounded }) += chance;
                    cell.sinking += if hits + 1 == length { chance } else { 0.0 };
                }
                places.extend((hits == 0).then_some((spot, chance)));
            }
        }
        for &(spot, chance) in &places {
            let (best, second) =
                grid.cells(spot, length).fold((0.0_f32, 0.0_f32), |(best, second), cell| {
                    (best.max(cells[cell].hidden), second.max(best.min(cells[cell].hidden)))
                });
            for cell in grid.cells(spot, length) {
                cells[cell].rival +=
                    chance * if cells[cell].hidden == best { second } else { best };
            }
        }
        let (mut bunching, mut spread) = ([[0.0; 5]; 2], [[0.0; 5]; 2]);
        for (cell, chances) in cells.iter().enumerate().filter(|(_, chances)| chances.hidden > 0.0)
        {
            for (direction, diagonal) in diagonals(grid, cell, length).into_iter().enumerate() {
                bunching[direction][diagonal] += chances.hidden * chances.hidden;
                spread[direction][diagonal] += 1.0;
            }
        }
        Length {
            length,
            afloat,
            hidden: places.iter().map(|(_, chance)| chance).sum(),
            hiding_places: places.len() as f32,
            highest: cells.iter().map(|cell| cell.hidden).fold(0.0, f32::max),
            cells,
            bunching,
            spread,
        }
    }

    /// About how many shots would search all its hiding places.
    fn search(&self) -> f32 {
        ratio(
            self.hidden * self.hidden,
            self.bunching.as_flattened().iter().copied().fold(0.0, f32::max),
        )
    }

    fn features(&self, grid: Grid, cell: usize) -> [f32; 12] {
        let Chances { hidden, wounded, sinking, rival } = self.cells[cell];
        let diagonals = diagonals(grid, cell, self.length);
        // How the cell's diagonals compare with the average set, in both directions.
        let lead = |table: &[[f32; 5]; 2]| {
            let mean = table[0].iter().sum::<f32>() / self.length as f32;
            let [a, b] = [0, 1]
                .map(|direction| 5.0 * ratio(table[direction][diagonals[direction]] - mean, mean));
            [a.max(b), a.min(b)].map(|lead| lead.clamp(-2.0, 2.0) * self.hidden.min(1.0))
        };
        let ([best, other], [_, fewest]) = (lead(&self.bunching), lead(&self.spread));
        let share = ratio(hidden, self.highest) * self.hidden.min(1.0);
        let dominance =
            ratio(hidden * hidden - rival, self.highest * self.highest) * self.hidden.min(1.0);
        let globals = [
            self.afloat,
            self.hidden,
            self.hiding_places / 60.0,
            self.search() * self.hidden.min(1.0) / 15.0,
        ];
        let [afloat, unfound, places, search] = globals;
        [
            (8.0 * hidden).min(3.0),
            2.0 * wounded,
            sinking,
            share,
            3.0 * dominance,
            best,
            other,
            fewest,
            afloat,
            unfound,
            places,
            search,
        ]
    }
}

fn diagonals(grid: Grid, cell: usize, length: usize) -> [usize; 2] {
    let (row, column) = (cell / grid.columns, cell % grid.columns);
    [(row + column) % length, (row + grid.columns - column) % length]
}

fn ratio(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// A position, worked over once for the sake of all its cells.
pub(super) struct Survey<'a> {
    target: &'a Target,
    position: &'a Position,
    odds: &'a Odds,
    highest: f32,
    lengths: [Length; 4],
    cover: Cover,
    /// The share of the likeliest cell's odds that comes from hidden ships: 1 in a pure search.
    searching: f32,
    /// The shape of the water where a ship of two may hide: cells by their places, and by covers.
    water: [f32; 8],
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        target: &'a Target,
        position: &'a Position,
        tally: &Tally,
        odds: &'a Odds,
    ) -> Self {
        let grid = position.grid;
        let lengths = [2, 3, 4, 5].map(|length| Length::new(position, tally, length));
        let smallest = position.afloat().next_back().filter(|group| group.length == 2);
        let places = smallest
            .iter()
            .flat_map(|group| group.spots())
            .map(|spot| (spot / 2, grid.cells(spot, 2).last().unwrap_or(0)));
        let cover = Cover::new(
            grid.size(),
            places.filter(|&(a, b)| !position.open[a] && !position.open[b]),
        );
        let highest = odds.best().map_or(0.0, |cell| odds.at(cell) as f32);
        let hidden =
            |cell: Cell| lengths.iter().map(|length| length.cells[grid.index(cell)].hidden).sum();
        let searching = ratio(odds.best().map_or(0.0, hidden), highest);
        let mut water = [0.0; 8];
        for cell in (0..grid.size()).filter(|&cell| cover.neighbours(cell).len() > 0) {
            let (places, covers) = (cover.neighbours(cell).len(), cover.cells[cell]);
            water[places - 1] += lengths[0].hidden / 15.0;
            water[4 + covers as usize] += lengths[0].hidden / 25.0;
            water[7] +=
                f32::from(covers == Covers::All) * (places * places) as f32 * lengths[0].hidden
                    / 200.0;
        }
        Survey { target, position, odds, highest, lengths, cover, searching, water }
    }

    /// The cell's share of the best odds, with a bonus for shortening the search for a ship of two.
    pub(super) fn rule_of_thumb(&self, cell: Cell) -> f32 {
        let share = ratio(self.odds.at(cell) as f32, self.highest);
        let helps = self.cover.cells[self.position.grid.index(cell)] != Covers::None;
        if helps && share > 0.0 { share + 0.1 * self.searching } else { share }
    }

    /// The cells worth asking the network about. A sure hit costs nothing, so it is never put off.
    pub(super) fn candidates(&self) -> Vec<Cell> {
        let least = if self.highest == 1.0 { 1.0 } else { 0.4 * self.highest };
        let likely = self.target.unshot().filter(|&cell| self.odds.at(cell) as f32 >= least);
        let mut cells: Vec<(f32, Cell)> =
            likely.map(|cell| (self.rule_of_thumb(cell), cell)).collect();
        cells.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Equal cells stay or go together, so that turning the board changes nothing.
        let last = cells.get(MOST_CANDIDATES - 1).map_or(0.0, |&(score, _)| score - super::TIE);
        cells.into_iter().take_while(|&(score, _)| score >= last).map(|(_, cell)| cell).collect()
    }

    /// The chance that a shot at `cell` sinks a ship of each length from 2 to 5.
    #[cfg(feature = "training")]
    pub(super) fn sinkings(&self, cell: Cell) -> [f32; 4] {
        self.lengths.each_ref().map(|length| length.cells[self.position.grid.index(cell)].sinking)
    }

    pub(super) fn features(&self, cell: Cell) -> Features {
        let (grid, rules) = (self.position.grid, self.target.rules());
        let (index, odds) = (grid.index(cell), self.odds.at(cell) as f32);
        let count =
            |items: &mut dyn Iterator<Item = bool>| items.filter(|&item| item).count() as f32;
        let is_open = |cell: Cell| self.position.open[grid.index(cell)];
        let around = |(near, far): (isize, isize)| {
            // A quarter turn at a time, and then the mirror image unless it is the same.
            let turns = |a: isize, b: isize| [(a, b), (b, -a), (-a, -b), (-b, a)];
            let steps = turns(near, far)
                .into_iter()
                .chain(turns(far, near))
                .take(if near == 0 || near == far { 4 } else { 8 });
            steps.filter_map(move |(down, right)| {
                cell.offset(down, right).filter(|&cell| rules.contains(cell))
            })
        };
        let hiding = self.lengths[0].hidden;
        let edges = [
            cell.row().min(grid.rows - 1 - cell.row()),
            cell.column().min(grid.columns - 1 - cell.column()),
        ];

        let mut all = Vec::with_capacity(FEATURES);
        all.extend([
            self.rule_of_thumb(cell),
            2.0 * odds,
            4.0 * (ratio(odds, self.highest) - 1.0),
            2.0 * self.highest,
        ]);
        all.extend(
            [Covers::None, Covers::All]
                .map(|covers| hiding * f32::from(self.cover.cells[index] == covers)),
        );
        all.extend([self.searching, hiding * self.cover.size as f32 / 15.0]);
        all.extend([1, 2, 3, 4].map(|degree| {
            hiding
                * count(
                    &mut self
                        .cover
                        .neighbours(index)
                        .map(|next| self.cover.neighbours(next).len() == degree),
                )
                / 2.0
        }));
        all.extend(self.lengths.iter().flat_map(|length| length.features(grid, index)));
        all.extend(self.water);
        all.extend(self.lengths.iter().map(|length| (8.0 * length.highest).min(3.0)));
        all.extend(
            SURROUNDINGS
                .map(|step| count(&mut around(step).map(|cell| self.target.is_shot(cell))) / 2.0),
        );
        all.extend([(0, 1), (1, 1), (0, 2)].map(|step| count(&mut around(step).map(is_open))));
        all.extend(
            [0, 1, 2].map(|distance| count(&mut edges.iter().map(|&edge| edge == distance))),
        );
        all.push(
            around((0, 1))
                .filter(|&cell| !self.target.is_shot(cell))
                .map(|cell| self.odds.at(cell) as f32)
                .sum(),
        );
        all.push(count(&mut self.position.open.iter().copied()) / 2.0);
        all.extend([(rules.fleet_cells() - self.target.hits().len()) as f32 / 8.0, 1.0]);
        all.try_into().expect("FEATURES counts the features")
    }
}
