//! The ways to lay each set of ships along one line, by dynamic programming over its places.
//!
//! With `ways[n][set]` for the first `n` places, the last place is either left bare or ends a ship:
//!
//! ```text
//! ways[n][set] = ways[n - 1][set] * pass
//!              + sum over ship in set of ways[n - length][set - ship] * lay
//! ```
//!
//! `pass` is 0 on a hit that no crossing ship covers, and else 1. `lay` is the weight of the ship's
//! spot, or 0 where a crossing ship cuts it. Reverse-mode differentiation of the same recurrence
//! gives the marginals of those spots.

use super::OrientedBoard;
use crate::count::simd::Lanes;
use crate::count::{Cpu, Marginals};

/// By line, then set of ships. Lane `p` is for a line that a crossing ship cuts at place `p`, and
/// lane `width` for one that it does not cut. Lines that are cut twice have a table for each place
/// of the second ship.
#[derive(Default)]
pub(super) struct WaysTable<const L: usize> {
    /// The weight of the ways to lay exactly these ships in the line, leaving no hit bare.
    pub(super) ways: Vec<Lanes<L>>,
    /// The derivative of the total by each of `ways`: the ways to complete the board around it.
    pub(super) gradient: Vec<Lanes<L>>,
    pub(super) sets: usize,
}

/// One end of a line, from which places are counted.
#[derive(Clone, Copy)]
enum End {
    Near,
    Far,
}

/// Fills tables and differentiates them. A line that a second crossing ship cuts is a stretch from
/// one end times a stretch from the other.
pub(super) struct TableBuilder<'a, const L: usize> {
    board: &'a OrientedBoard<'a>,
    cpu: Cpu,
    sets: usize,
    /// By length: the sets of ships that are short enough to lie in such a stretch.
    fitting: Vec<Vec<usize>>,
    /// By the place of a cut: the sets that can lie on its near side and on its far side together.
    splits: Vec<Vec<(usize, usize)>>,
    /// By place: the lane that is cut there, and the lanes that are cut before it.
    cut_at: Vec<Lanes<L>>,
    cut_before: Vec<Lanes<L>>,
    /// By [`TableBuilder::stretch`], then set: the ways to lay it there, and their gradient.
    ways: &'a mut [Lanes<L>],
    gradient: &'a mut [Lanes<L>],
}

impl<'a, const L: usize> TableBuilder<'a, L> {
    pub(super) fn new(board: &'a OrientedBoard, cpu: Cpu, scratch: &'a mut Vec<Lanes<L>>) -> Self {
        let (ships, width) = (board.ships.len(), board.width);
        let span = |set: usize| -> usize {
            (0..ships).map(|ship| (set >> ship & 1) * board.group(ship).length).sum()
        };
        let spans: Vec<usize> = (0..1 << ships).map(span).collect();
        let fitting =
            |length: usize| (0..spans.len()).filter(|&set| spans[set] <= length).collect();
        let fitting: Vec<Vec<usize>> = (0..=width).map(fitting).collect();
        let splits = |place: usize| {
            let with = |near: usize| fitting[width - 1 - place].iter().map(move |&far| (near, far));
            fitting[place]
                .iter()
                .copied()
                .flat_map(with)
                .filter(|(near, far)| near & far == 0)
                .collect()
        };
        let size = (2 * (width + 1)) << ships;
        scratch.clear();
        scratch.resize(2 * size, Lanes::ZERO);
        let (ways, gradient) = scratch.split_at_mut(size);
        TableBuilder {
            board,
            cpu,
            sets: 1 << ships,
            splits: (0..width).map(splits).collect(),
            fitting,
            cut_at: (0..=width).map(|place| Lanes::mask(|lane| lane == place)).collect(),
            cut_before: (0..=width).map(|place| Lanes::mask(|lane| lane < place)).collect(),
            ways,
            gradient,
        }
    }

    /// Fills `once`, and the table in `twice` for each place where a second ship may cross.
    pub(super) fn fill(&mut self, once: &mut WaysTable<L>, twice: &mut [WaysTable<L>]) {
        let (width, sets) = (self.board.width, self.sets);
        for table in twice.iter_mut().chain([&mut *once]) {
            table.sets = sets;
            for entries in [&mut table.ways, &mut table.gradient] {
                entries.clear();
                entries.resize(self.board.lines * sets, Lanes::ZERO);
            }
        }
        let ends = &[End::Near, End::Far][..1 + usize::from(!twice.is_empty())];
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for line in 0..self.board.lines {
                    for &end in ends {
                        self.scan_forward(line, end);
                    }
                    let whole = &self.ways[self.stretch(End::Near, width)..][..sets];
                    once.ways[line * sets..][..sets].copy_from_slice(whole);
                    for (place, table) in twice.iter_mut().enumerate() {
                        let (near, far, elsewhere) = self.either_side(place);
                        for &(a, b) in &self.splits[place] {
                            table.ways[line * sets + (a | b)] +=
                                self.ways[near + a] * self.ways[far + b] * elsewhere;
                        }
                    }
                }
            },
        );
    }

    /// Backward pass of `fill`: turns the tables' gradients into the marginals of the spots along
    /// the lines.
    pub(super) fn backward(
        &mut self,
        once: &WaysTable<L>,
        twice: &[WaysTable<L>],
        marginals: &mut Marginals,
    ) {
        let (width, sets) = (self.board.width, self.sets);
        let ends = &[End::Near, End::Far][..1 + usize::from(!twice.is_empty())];
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for line in 0..self.board.lines {
                    for &end in ends {
                        self.scan_forward(line, end);
                    }
                    let whole = self.stretch(End::Near, width);
                    self.gradient[whole..][..sets]
                        .copy_from_slice(&once.gradient[line * sets..][..sets]);
                    for (place, table) in twice.iter().enumerate() {
                        let (near, far, elsewhere) = self.either_side(place);
                        for &(a, b) in &self.splits[place] {
                            let gradient = table.gradient[line * sets + (a | b)] * elsewhere;
                            self.gradient[near + a] += gradient * self.ways[far + b];
                            self.gradient[far + b] += gradient * self.ways[near + a];
                        }
                    }
                    for &end in ends {
                        self.scan_backward(line, end, marginals);
                    }
                }
            },
        );
    }

    /// Where the sets of the stretch of `length` places from `end` begin.
    #[inline(always)]
    fn stretch(&self, end: End, length: usize) -> usize {
        (2 * length + end as usize) * self.sets
    }

    /// The stretches on each side of a cut, and the lanes of the other places.
    #[inline(always)]
    fn either_side(&self, place: usize) -> (usize, usize, Lanes<L>) {
        let far = self.stretch(End::Far, self.board.width - 1 - place);
        (self.stretch(End::Near, place), far, self.cut_outside(place, place + 1))
    }

    /// The lowest of `length` places that begin so many `steps` from `end`.
    #[inline(always)]
    fn place(&self, end: End, steps: usize, length: usize) -> usize {
        match end {
            End::Near => steps,
            End::Far => self.board.width - steps - length,
        }
    }

    /// Runs the recurrence along `line`, from `end`.
    #[inline(always)]
    fn scan_forward(&mut self, line: usize, end: End) {
        self.ways[self.stretch(end, 0)] = Lanes::splat(1.0);
        for steps in 1..=self.board.width {
            // A set that does not fit yet is never written, so it still holds zero.
            let (from, to) = (self.stretch(end, steps - 1), self.stretch(end, steps));
            let pass = self.pass(line, self.place(end, steps - 1, 1));
            for &set in &self.fitting[steps] {
                self.ways[to + set] = self.ways[from + set] * pass;
            }
            for ship in 0..self.board.ships.len() {
                let length = self.board.group(ship).length;
                let Some(start) = steps.checked_sub(length) else { continue };
                let Some(lay) = self.lay(ship, line, self.place(end, start, length)) else {
                    continue;
                };
                let from = self.stretch(end, start);
                for &set in self.fitting[start].iter().filter(|&set| set >> ship & 1 == 0) {
                    let ways = self.ways[from + set] * lay;
                    self.ways[to + (set | 1 << ship)] += ways;
                }
            }
        }
    }

    /// Propagates each stretch's gradient to the shorter ones, and clears it for the next line.
    #[inline(always)]
    fn scan_backward(&mut self, line: usize, end: End, marginals: &mut Marginals) {
        for steps in (1..=self.board.width).rev() {
            let to = self.stretch(end, steps);
            for ship in 0..self.board.ships.len() {
                let length = self.board.group(ship).length;
                let Some(start) = steps.checked_sub(length) else { continue };
                let (from, place) = (self.stretch(end, start), self.place(end, start, length));
                let Some(lay) = self.lay(ship, line, place) else { continue };
                let mut weight = Lanes::ZERO;
                for &set in self.fitting[start].iter().filter(|&set| set >> ship & 1 == 0) {
                    let gradient = self.gradient[to + (set | 1 << ship)] * lay;
                    self.gradient[from + set] += gradient;
                    weight += self.ways[from + set] * gradient;
                }
                marginals.spots[self.board.ships[ship]][self.board.along(line, place)] +=
                    weight.sum();
            }
            let from = self.stretch(end, steps - 1);
            let pass = self.pass(line, self.place(end, steps - 1, 1));
            for &set in &self.fitting[steps - 1] {
                let gradient = self.gradient[to + set] * pass;
                self.gradient[from + set] += gradient;
            }
            for &set in &self.fitting[steps] {
                self.gradient[to + set] = Lanes::ZERO;
            }
        }
    }

    /// The lanes in which `place` may be left bare: a hit only where a crossing ship covers it.
    #[inline(always)]
    fn pass(&self, line: usize, place: usize) -> Lanes<L> {
        let is_hit = self.board.position.open[self.board.cell(line, place)];
        if is_hit { self.cut_at[place] } else { Lanes::splat(1.0) }
    }

    /// The weight of laying `ship` from `start`, in the lanes where nothing cuts it.
    #[inline(always)]
    fn lay(&self, ship: usize, line: usize, start: usize) -> Option<Lanes<L>> {
        let group = self.board.group(ship);
        let weight = group.weights[self.board.along(line, start)];
        if weight == 0.0 {
            return None;
        }
        Some(self.cut_outside(start, start + group.length) * Lanes::splat(weight))
    }

    /// The lanes that are not cut in `start..stop`.
    #[inline(always)]
    fn cut_outside(&self, start: usize, stop: usize) -> Lanes<L> {
        self.cut_before[start] + Lanes::splat(1.0) + self.cut_before[stop] * Lanes::splat(-1.0)
    }
}
