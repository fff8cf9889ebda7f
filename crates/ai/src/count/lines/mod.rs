//! Exact counts for up to five ships that may touch.
//!
//! Of five ships, at most two are vertical or at most two are horizontal. So the board is read
//! twice, as rows and as columns, with at most two ships *crossing* the lines and the rest lying
//! *along* them. Once the crossing ships are fixed the lines are independent, and the count is a
//! product of one small table for each line ([`table`]). The sum over where the crossing ships lie
//! is a list of such products ([`plan`]), with a vector lane for each place in a line. Going through
//! it backwards gives the weight of every spot ([`abacus`]).
//!
//! A line's table is a [`polynomial`], with a coefficient for each set of ships. A product joins
//! sets that share no ship.
//!
//! Hits and misses only change the tables, so no position is much slower than the empty board.

mod abacus;
mod crossing;
mod plan;
mod polynomial;
mod table;

use std::cell::RefCell;

use super::vector::Lanes;
use super::{Cpu, Tally};
use crate::position::{Grid, Group, Position, Spot};
use abacus::Abacus;
use crossing::Crossing;
use table::{Filler, WaysTable};

const MOST_SHIPS: usize = 5;

thread_local! {
    static NARROW: RefCell<Workshop<12>> = RefCell::default();
}

/// Counts `position`, if it is of the kind that this counter takes. Every board's count is exact,
/// since five ships have fewer than 1,300^5 < 2^53 layouts.
pub(crate) fn count(position: &Position, cpu: Cpu) -> Option<Tally> {
    let ships = position.ships();
    if position.is_spaced() || ships > MOST_SHIPS {
        return None;
    }
    let mut tally = Tally::empty(position);
    if ships <= 1 {
        count_lone_ship(position, &mut tally);
    } else {
        count_by_lines(position, cpu, &mut tally);
    }
    // Ships were told apart here, though those of one class are interchangeable.
    let orders: usize = position.groups.iter().flat_map(|group| 1..=group.count).product();
    tally.layouts =
        position.uniform.then(|| (tally.total / orders as f64 * position.namings) as u128);
    Some(tally)
}

/// The last ship lies wherever it covers every open hit. This is most of the moves of a game.
fn count_lone_ship(position: &Position, tally: &mut Tally) {
    let hits = position.open.iter().filter(|&&open| open).count();
    let Some(group) = position.groups.first() else {
        tally.total = if hits == 0 { 1.0 } else { 0.0 };
        return;
    };
    for spot in group.spots().filter(|&spot| position.hits_under(spot, group.length) == hits) {
        tally.spots[0][spot] = group.weights[spot];
        tally.total += group.weights[spot];
    }
}

fn count_by_lines(position: &Position, cpu: Cpu, tally: &mut Tally) {
    let ships = position.ships();
    // A layout has at most `ships / 2` vertical ships, or else fewer than half are horizontal.
    let readings = [(false, ships / 2), (true, ships.div_ceil(2) - 1)];
    for (by_columns, most_crossing) in readings {
        let reading = Reading::new(position, by_columns);
        // A lane for each place in a line, and one for no crossing ship.
        match reading.width {
            ..12 => NARROW
                .with_borrow_mut(|workshop| workshop.count(&reading, most_crossing, cpu, tally)),
            _ => Workshop::<28>::default().count(&reading, most_crossing, cpu, tally),
        }
    }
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
}

/// Memory for a count. Asking the system for it afresh would take as long as a small count does.
#[derive(Default)]
struct Workshop<const L: usize> {
    scratch: Vec<Lanes<L>>,
    abacus: Abacus<L>,
    once: WaysTable<L>,
    twice: Vec<WaysTable<L>>,
}

impl<const L: usize> Workshop<L> {
    fn count(&mut self, reading: &Reading, most_crossing: usize, cpu: Cpu, tally: &mut Tally) {
        let places = if most_crossing == 2 { reading.width } else { 0 };
        self.twice.resize_with(places.max(self.twice.len()), WaysTable::default);
        let (once, twice) = (&mut self.once, &mut self.twice[..places]);
        let mut filler = Filler::new(reading, cpu, &mut self.scratch);
        filler.fill(once, twice);
        for crossing in Crossing::all(reading, most_crossing) {
            self.abacus.count(reading, &crossing, (once, twice), cpu, tally);
        }
        filler.credit(once, twice, tally);
    }
}
