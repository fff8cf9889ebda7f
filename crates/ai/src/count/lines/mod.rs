//! Exact counts for up to five ships that may touch.
//!
//! Of five ships, at most two are vertical or at most two are horizontal. So the board is read
//! twice, as rows and as columns, with at most two ships *crossing* the lines and the rest lying
//! *along* them. Once the crossing ships are fixed the lines are independent, and the count is a
//! product of one small table for each line ([`table`]). The sum over where the crossing ships lie
//! is a walk down the lines ([`walk`]), with a vector lane for each column of the last of them.
//! Walking back gives the weight of every spot.
//!
//! Hits and misses only change the tables, so no position is slower than the empty board.

mod table;
mod walk;

use super::{Cpu, Tally};
use crate::position::{Grid, Group, Position, Spot};
use table::{Filler, Table};
use walk::{Crossing, Walker};

const MOST_SHIPS: usize = 5;

/// Counts `position`, if it is of the kind that this counter takes. Every board's count is exact,
/// since five ships have fewer than 1,300^5 < 2^53 layouts.
pub(crate) fn count(position: &Position, cpu: Cpu) -> Option<Tally> {
    let ships = position.ships();
    if position.apart || ships > MOST_SHIPS {
        return None;
    }
    let mut tally = Tally::empty(position);
    // A layout has at most `ships / 2` vertical ships, or else fewer than half are horizontal.
    let readings = [(false, Some(ships / 2)), (true, (ships - ships / 2).checked_sub(1))];
    for (by_columns, most_crossing) in readings {
        let Some(most_crossing) = most_crossing else { continue };
        let reading = Reading::new(position, by_columns);
        // A lane for each place in a line, and one for no crossing ship.
        match reading.width {
            ..12 => reading.count::<12>(most_crossing, cpu, &mut tally),
            _ => reading.count::<28>(most_crossing, cpu, &mut tally),
        }
    }
    // Ships were told apart here, though those of one class are interchangeable.
    let orders: usize = position.groups.iter().flat_map(|group| 1..=group.count).product();
    tally.layouts =
        position.uniform.then(|| (tally.total / orders as f64 * position.namings) as u128);
    Some(tally)
}

/// The board read as rows or as columns.
struct Reading<'a> {
    position: &'a Position,
    by_columns: bool,
    lines: usize,
    width: usize,
    /// The group of each ship. A set of ships has a bit for each.
    ships: Vec<usize>,
}

impl<'a> Reading<'a> {
    fn new(position: &'a Position, by_columns: bool) -> Self {
        let Grid { rows, columns } = position.grid;
        let (lines, width) = if by_columns { (columns, rows) } else { (rows, columns) };
        let groups = position.groups.iter().enumerate();
        let ships = groups.flat_map(|(index, group)| std::iter::repeat_n(index, group.count));
        Reading { position, by_columns, lines, width, ships: ships.collect() }
    }

    fn group(&self, ship: usize) -> &'a Group {
        &self.position.groups[self.ships[ship]]
    }

    fn cell(&self, line: usize, place: usize) -> usize {
        if self.by_columns { place * self.lines + line } else { line * self.width + place }
    }

    fn along(&self, line: usize, place: usize) -> Spot {
        Grid::spot(self.cell(line, place), self.by_columns)
    }

    fn across(&self, line: usize, place: usize) -> Spot {
        Grid::spot(self.cell(line, place), !self.by_columns)
    }

    /// The sets of `size` ships that may cross. Sets that differ only within groups have the same
    /// count, so one stands for them all.
    fn crossings(&self, size: usize) -> Vec<Crossing> {
        let mut crossings: Vec<Crossing> = Vec::new();
        for set in (0..1usize << self.ships.len()).filter(|set| set.count_ones() as usize == size) {
            let ships = (0..self.ships.len()).filter(move |ship| set >> ship & 1 == 1);
            let groups: Vec<usize> = ships.map(|ship| self.ships[ship]).collect();
            match crossings.iter_mut().find(|known| known.groups == groups) {
                Some(known) => known.copies += 1.0,
                None => crossings.push(Crossing::new(groups, set, self.ships.len())),
            }
        }
        crossings
    }

    fn count<const L: usize>(&self, most_crossing: usize, cpu: Cpu, tally: &mut Tally) {
        let mut filler = Filler::<L>::new(self, cpu);
        let mut walker = Walker::<L>::new(self, cpu);
        let mut clear = Table::new(self);
        filler.fill(&mut clear, None);
        for crossing in (0..=most_crossing.min(1)).flat_map(|size| self.crossings(size)) {
            walker.walk(&crossing, &mut clear, None, tally);
        }
        if most_crossing == 2 {
            let pairs = self.crossings(2);
            let mut cut = Table::new(self);
            for place in 0..self.width {
                filler.fill(&mut cut, Some(place));
                for crossing in &pairs {
                    walker.walk(crossing, &mut clear, Some((place, &mut cut)), tally);
                }
                filler.credit(&cut, Some(place), tally);
            }
        }
        filler.credit(&clear, None, tally);
    }
}
