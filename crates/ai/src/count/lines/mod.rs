//! The line counter: exact counts for up to five ships that may touch, by dynamic programming over
//! lines and subsets of ships, with reverse-mode differentiation for the marginals.
//!
//! Of five ships, at most two are vertical or at most two are horizontal. So the board is counted
//! twice, with its rows and then its columns as the *lines*. Each time at most two ships *cross*
//! the lines, and the rest lie *along* them. A *place* is an index within a line, and a *spot*
//! is where a whole ship may lie. Once the crossing
//! ships are fixed, the lines are independent:
//!
//! ```text
//! total = sum over the crossing ships' spots of
//!         the coefficient of {all other ships} in T[0] * T[1] * ... * T[lines - 1]
//! ```
//!
//! `T[line]` is a generating [`polynomial`], whose coefficient for a set of ships is the ways to
//! lay just those in that line. A product joins only sets that share no ship.
//!
//! 1. [`table`] works out each `T[line]`, with a SIMD lane for each place where it may be crossed.
//! 2. [`crossing`] chooses which ships cross, and [`plan`] writes their sum as a computation graph.
//! 3. [`autodiff`] runs the graph forward for the total, then backward for its derivatives. The
//!    layouts that use a spot of weight `w` weigh `w * d(total)/dw`, so one pass gives every spot.
//!
//! Hits and misses only change the tables, so no position is much slower than the empty board.

mod autodiff;
mod crossing;
mod plan;
mod polynomial;
mod table;

use std::cell::RefCell;

use super::simd::Lanes;
use super::{Cpu, Marginals};
use crate::position::{Grid, Group, Position, Spot};
use autodiff::Evaluator;
use crossing::Crossing;
use table::{TableBuilder, WaysTable};

const MOST_SHIPS: usize = 5;

thread_local! {
    static NARROW: RefCell<LineCounter<12>> = RefCell::default();
}

pub(crate) fn takes(position: &Position) -> bool {
    !position.is_spaced() && position.ships() <= MOST_SHIPS
}

/// Counts `position`, if it is of the kind that this counter [`takes`]. Every board's count is exact,
/// since five ships have fewer than 1,300^5 < 2^53 layouts.
pub(crate) fn count(position: &Position, cpu: Cpu) -> Option<Marginals> {
    let ships = position.ships();
    if !takes(position) {
        return None;
    }
    let mut marginals = Marginals::empty(position);
    if ships <= 1 {
        count_lone_ship(position, &mut marginals);
    } else {
        count_by_lines(position, cpu, &mut marginals);
    }
    // Ships were told apart here, though those of one class are interchangeable. A group may
    // hold several classes of one length, whose names can be shared out in `namings` ways.
    let orders: usize = position.groups.iter().flat_map(|group| 1..=group.count).product();
    marginals.layouts =
        position.uniform.then(|| (marginals.total / orders as f64 * position.namings) as u128);
    Some(marginals)
}

/// The last ship lies wherever it covers every open hit. This is most of the moves of a game.
fn count_lone_ship(position: &Position, marginals: &mut Marginals) {
    let hits = position.open.iter().filter(|&&open| open).count();
    let Some(group) = position.groups.first() else {
        marginals.total = if hits == 0 { 1.0 } else { 0.0 };
        return;
    };
    for spot in group.spots().filter(|&spot| position.hits_under(spot, group.length) == hits) {
        marginals.spots[0][spot] = group.weights[spot];
        marginals.total += group.weights[spot];
    }
}

fn count_by_lines(position: &Position, cpu: Cpu, marginals: &mut Marginals) {
    let ships = position.ships();
    // A layout has at most `ships / 2` vertical ships, or else fewer than half are horizontal.
    let orientations = [(false, ships / 2), (true, ships.div_ceil(2) - 1)];
    for (by_columns, most_crossing) in orientations {
        let board = OrientedBoard::new(position, by_columns);
        // A lane for each place in a line, and one for no crossing ship.
        match board.width {
            ..12 => NARROW
                .with_borrow_mut(|counter| counter.count(&board, most_crossing, cpu, marginals)),
            _ => LineCounter::<28>::default().count(&board, most_crossing, cpu, marginals),
        }
    }
}

/// The board with its rows as the lines, or its columns.
struct OrientedBoard<'a> {
    position: &'a Position,
    by_columns: bool,
    lines: usize,
    width: usize,
    /// The group of each ship. A set of ships has a bit for each.
    ships: Vec<usize>,
}

impl<'a> OrientedBoard<'a> {
    fn new(position: &'a Position, by_columns: bool) -> Self {
        let Grid { rows, columns } = position.grid;
        let (lines, width) = if by_columns { (columns, rows) } else { (rows, columns) };
        let groups = position.groups.iter().enumerate();
        let ships = groups.flat_map(|(index, group)| std::iter::repeat_n(index, group.count));
        OrientedBoard { position, by_columns, lines, width, ships: ships.collect() }
    }

    fn group(&self, ship: usize) -> &'a Group {
        &self.position.groups[self.ships[ship]]
    }

    fn cell(&self, line: usize, place: usize) -> usize {
        if self.by_columns { place * self.lines + line } else { line * self.width + place }
    }

    /// The spot of a ship that starts here and lies along the line.
    fn along(&self, line: usize, place: usize) -> Spot {
        Grid::spot(self.cell(line, place), self.by_columns)
    }

    /// The spot of a ship that starts here and crosses the lines.
    fn across(&self, line: usize, place: usize) -> Spot {
        Grid::spot(self.cell(line, place), !self.by_columns)
    }
}

/// The buffers of a count, with `L` lanes. They are reused, since allocating them takes as long as
/// a small count does.
#[derive(Default)]
struct LineCounter<const L: usize> {
    scratch: Vec<Lanes<L>>,
    evaluator: Evaluator<L>,
    /// For lines that at most one ship crosses.
    once: WaysTable<L>,
    /// For lines that two ships cross, by the place of the second.
    twice: Vec<WaysTable<L>>,
}

impl<const L: usize> LineCounter<L> {
    fn count(
        &mut self,
        board: &OrientedBoard,
        most_crossing: usize,
        cpu: Cpu,
        marginals: &mut Marginals,
    ) {
        let places = if most_crossing == 2 { board.width } else { 0 };
        self.twice.resize_with(places.max(self.twice.len()), WaysTable::default);
        let (once, twice) = (&mut self.once, &mut self.twice[..places]);
        let mut builder = TableBuilder::new(board, cpu, &mut self.scratch);
        builder.fill(once, twice);
        for crossing in Crossing::all(board, most_crossing) {
            self.evaluator.count(board, &crossing, (once, twice), cpu, marginals);
        }
        builder.backward(once, twice, marginals);
    }
}
