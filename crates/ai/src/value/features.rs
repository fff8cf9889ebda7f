//! The networks' input features, for a position and for a cell. The scales were chosen by hand, and
//! bring each to about 1. Changing any of it calls for training again. None names a rule set: what grows
//! with the board is taken by area, and numbers of ships by their logarithm.

use battleship_core::{Rules, Sinkings, Touching};

use super::cell_odds::{highest, ratio};
use super::heuristic::{LengthStats, PositionStats};
use super::vertex_cover::InCovers;
use crate::position::{Grid, Position};

/// Each length up to this has features of its own, and longer ships are added to the last.
pub(super) const KINDS: usize = 5;
const LONGEST: usize = *Rules::SIDES.end();
pub(super) const OF_POSITION: usize = 29 + 5 * KINDS;
pub(super) const OF_CELL: usize = 39 + 8 * KINDS;
/// No feature passes this, so that a position unlike any in training gets no wild value.
const LIMIT: f32 = 5.0;

/// Steps from a cell, up to symmetry, at which cells with no ship left to find are counted.
const SURROUNDINGS: [(isize, isize); 10] =
    [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (2, 3), (3, 3), (0, 4)];
/// The longest of those steps.
const MARGIN: usize = 4;

/// How the search for the hidden ships of one length stands.
struct Search<'a> {
    of: &'a LengthStats,
    highest: f32,
    /// By cell, over the hiding places through it: their chance times the odds of their best other cell.
    rivals: Vec<f32>,
    /// By direction, then diagonal modulo the length: the sum of the squared odds. Every such set
    /// of diagonals meets each place once, and the higher this is, the sooner shooting along it
    /// finds the ship.
    concentration: [[f32; LONGEST]; 2],
    /// Likewise, its number of cells where the ship may hide.
    spread: [[f32; LONGEST]; 2],
}

impl<'a> Search<'a> {
    fn new(grid: Grid, of: &'a LengthStats) -> Search<'a> {
        let odds = |cell: usize| of.cells[cell].hidden;
        let mut rivals = vec![0.0; grid.size()];
        for &(spot, chance) in &of.hiding_places {
            let top_two = |(best, second): (f32, f32), cell| {
                (best.max(odds(cell)), second.max(best.min(odds(cell))))
            };
            let (best, second) = grid.cells(spot, of.length).fold((0.0, 0.0), top_two);
            for cell in grid.cells(spot, of.length) {
                rivals[cell] += chance * if odds(cell) == best { second } else { best };
            }
        }
        let (mut concentration, mut spread) = ([[0.0; LONGEST]; 2], [[0.0; LONGEST]; 2]);
        for cell in (0..grid.size()).filter(|&cell| odds(cell) > 0.0) {
            for (direction, diagonal) in diagonals(grid, cell, of.length).into_iter().enumerate() {
                concentration[direction][diagonal] += odds(cell) * odds(cell);
                spread[direction][diagonal] += 1.0;
            }
        }
        Search { of, highest: highest((0..grid.size()).map(odds)), rivals, concentration, spread }
    }

    fn kind(&self) -> usize {
        self.of.length.min(KINDS) - 1
    }

    fn of_position(&self, area: f32) -> [f32; 5] {
        let LengthStats { hidden, wounded, .. } = *self.of;
        // About how many shots would search all its hiding places.
        let shots = ratio(hidden * hidden, highest(self.concentration.into_iter().flatten()));
        let (places, likely) = (self.of.hiding_places.len() as f32, hidden.min(1.0));
        let odds = (8.0 * self.highest).min(3.0);
        let share = likely / area;
        [libm::log1pf(hidden), wounded, share * places / 60.0, share * shots / 15.0, odds]
    }

    fn of_cell(&self, grid: Grid, cell: usize) -> [f32; 8] {
        let (chances, likely) = (self.of.cells[cell], self.of.hidden.min(1.0));
        let diagonals = diagonals(grid, cell, self.of.length);
        // How the cell's diagonals compare with the average set, in both directions.
        let lead = |table: &[[f32; LONGEST]; 2]| {
            let mean = table[0].iter().sum::<f32>() / self.of.length as f32;
            let [a, b] = [0, 1].map(|way| 5.0 * ratio(table[way][diagonals[way]] - mean, mean));
            [a.max(b), a.min(b)].map(|lead| lead.clamp(-2.0, 2.0) * likely)
        };
        let ([best, other], [_, fewest]) = (lead(&self.concentration), lead(&self.spread));
        let hidden = chances.hidden;
        let dominance = ratio(hidden * hidden - self.rivals[cell], self.highest * self.highest);
        let (odds, share) = ((8.0 * hidden).min(3.0), ratio(hidden, self.highest) * likely);
        [
            odds,
            2.0 * chances.wounded,
            chances.sinking,
            share,
            3.0 * dominance * likely,
            best,
            other,
            fewest,
        ]
    }
}

fn diagonals(grid: Grid, cell: usize, length: usize) -> [usize; 2] {
    let (row, column) = (cell / grid.columns, cell % grid.columns);
    [(row + column) % length, (row + grid.columns - column) % length]
}

pub(super) struct Features<'a> {
    stats: &'a PositionStats,
    touching: Touching,
    searches: Vec<Search<'a>>,
    /// How likely it is that a ship of two is hidden.
    hiding: f32,
    /// By cell, with a margin all round: whether its odds are 0, whether it is an open hit, its odds,
    /// and whether this volley has called it.
    padded: Vec<[f32; 4]>,
    /// For each of `SURROUNDINGS`, its steps in `padded`.
    steps: [Vec<isize>; SURROUNDINGS.len()],
}

impl<'a> Features<'a> {
    pub(super) fn new(stats: &'a PositionStats, position: &Position) -> Features<'a> {
        let (grid, width) = (stats.grid, stats.grid.columns + 2 * MARGIN);
        let mut padded = vec![[0.0; 4]; width * (grid.rows + 2 * MARGIN)];
        for (cell, chances) in stats.cells.iter().enumerate() {
            let odds = chances.odds();
            padded[pad(grid, cell)] =
                [f32::from(odds == 0.0), f32::from(position.open[cell]), odds, 0.0];
        }
        stats.turn.called.iter().for_each(|&cell| padded[pad(grid, cell)][3] = 1.0);
        let steps = SURROUNDINGS.map(|(near, far)| {
            // A quarter turn at a time, and then the mirror image unless it is the same.
            let turns = |a: isize, b: isize| [(a, b), (b, -a), (-a, -b), (-b, a)];
            let all = turns(near, far).into_iter().chain(turns(far, near));
            let steps = all.take(if near == 0 || near == far { 4 } else { 8 });
            steps.map(|(down, right)| down * width as isize + right).collect()
        });
        let searches = stats.lengths.iter().map(|length| Search::new(grid, length)).collect();
        let two = stats.lengths.iter().find(|length| length.length == 2);
        Features {
            stats,
            touching: position.touching,
            searches,
            hiding: two.map_or(0.0, |it| it.hidden.min(1.0)),
            padded,
            steps,
        }
    }

    pub(super) fn of_position(&self) -> [f32; OF_POSITION] {
        let (stats, cover, mut all) = (self.stats, &self.stats.cover, [0.0; OF_POSITION]);
        let area = (stats.live / 100.0).max(1.0);
        let hiding = self.hiding / area;
        // The shape of the water where a ship of two may hide: cells by their places, and by covers.
        for cell in (0..stats.grid.size()).filter(|&cell| cover.neighbours(cell).len() > 0) {
            let (places, covers) = (cover.neighbours(cell).len(), cover.cells[cell]);
            all[places - 1] += hiding / 15.0;
            all[4 + covers as usize] += hiding / 25.0;
            all[7] +=
                f32::from(covers == InCovers::All) * (places * places) as f32 * hiding / 200.0;
        }
        let hits: f32 = self.padded.iter().map(|cell| cell[1]).sum();
        let live = stats.cells.iter().zip(&stats.adjacency).filter(|(cell, _)| cell.odds() > 0.0);
        let clearable: f32 =
            live.map(|(_, adjacency)| adjacency.beside.iter().sum::<f32>().min(1.0)).sum();
        let chase_misses: f32 =
            stats.cells.iter().map(|cell| cell.wounded * (1.0 - cell.odds())).sum();
        let ships: f32 = stats.lengths.iter().map(|it| it.hidden + it.wounded).sum();
        let shortest = stats.lengths.iter().find(|it| it.hidden > 0.5);
        let (size, called) = (stats.turn.size.max(1) as f32, stats.turn.called.len() as f32);
        all[8..29].copy_from_slice(&[
            1.0,
            stats.searching,
            2.0 * stats.highest,
            hiding * cover.size as f32 / 15.0,
            stats.live / area / 50.0 - 1.0,
            libm::logf(area),
            hits.min(12.0) / 4.0,
            stats.hits_left as f32 / area / 10.0,
            2.0 * ratio(stats.hits_left as f32, stats.live),
            libm::log1pf(ships),
            shortest.map_or(0.0, |it| 2.0 / it.length as f32),
            clearable / area / 30.0,
            chase_misses / 2.0,
            stats.misses / stats.unit() / 15.0,
            f32::from(self.touching != Touching::Allowed),
            f32::from(self.touching == Touching::Never),
            f32::from(stats.sinkings == Sinkings::Silent),
            f32::from(stats.sinkings == Sinkings::Unnamed),
            f32::from(stats.sinkings == Sinkings::EveryHit),
            libm::logf(size),
            2.0 * called / size,
        ]);
        for search in &self.searches {
            add(&mut all[29 + 5 * search.kind()..], search.of_position(area));
        }
        all.map(|feature| feature.clamp(-LIMIT, LIMIT))
    }

    pub(super) fn of_cell(&self, cell: usize) -> [f32; OF_CELL] {
        let (stats, cover, grid) = (self.stats, &self.stats.cover, self.stats.grid);
        let (chances, adjacency, mut all) =
            (stats.cells[cell], stats.adjacency[cell], [0.0; OF_CELL]);
        let (odds, heuristic) = (chances.odds(), stats.heuristic_worth(cell));
        all[..13].copy_from_slice(&[
            2.0 * odds,
            4.0 * odds * (1.0 - odds),
            2.0 * chances.wounded,
            3.0 * (heuristic - 1.0),
            libm::logf(heuristic).max(-4.0),
            3.0 * (ratio(odds, stats.highest) - 1.0),
            2.0 * (ratio(chances.hidden, stats.highest_hidden) - 1.0),
            self.hiding * f32::from(cover.cells[cell] == InCovers::None),
            self.hiding * f32::from(cover.cells[cell] == InCovers::All),
            4.0 * adjacency.beside[0].min(1.0),
            4.0 * adjacency.beside[1].min(1.0),
            2.0 * adjacency.beside[2].min(1.0),
            ratio(adjacency.cleared, odds) / 5.0,
        ]);
        cover
            .neighbours(cell)
            .for_each(|next| all[12 + cover.neighbours(next).len()] += self.hiding / 2.0);
        let at = pad(grid, cell);
        let around = |steps: &[isize], kind: usize| -> f32 {
            steps.iter().map(|&step| self.padded[at.wrapping_add_signed(step)][kind]).sum()
        };
        for (index, steps) in self.steps.iter().enumerate() {
            all[17 + index] = around(steps, 0) / 2.0;
        }
        (0..3).for_each(|index| all[27 + index] = around(&self.steps[index], 1));
        all[30] = around(&self.steps[0], 2);
        let (row, column) = (cell / grid.columns, cell % grid.columns);
        for edge in [row.min(grid.rows - 1 - row), column.min(grid.columns - 1 - column)] {
            all[31..34].get_mut(edge).into_iter().for_each(|count| *count += 1.0);
        }
        if !stats.turn.called.is_empty() {
            (0..3).for_each(|index| all[34 + index] = around(&self.steps[index], 3));
            let [true_odds, worth] = stats.turn.at_first[cell];
            (all[37], all[38]) = (4.0 * (true_odds - odds), 2.0 * (worth - heuristic));
        }
        for search in &self.searches {
            add(&mut all[39 + 8 * search.kind()..], search.of_cell(grid, cell));
        }
        all.map(|feature| feature.clamp(-LIMIT, LIMIT))
    }
}

fn add<const N: usize>(sums: &mut [f32], features: [f32; N]) {
    sums.iter_mut().zip(features).for_each(|(sum, feature)| *sum += feature);
}

fn pad(grid: Grid, cell: usize) -> usize {
    (cell / grid.columns + MARGIN) * (grid.columns + 2 * MARGIN) + cell % grid.columns + MARGIN
}
