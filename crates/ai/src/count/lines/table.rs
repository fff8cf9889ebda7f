//! The ways to lay each set of ships along one line.

use super::Reading;
use crate::count::vector::Lanes;
use crate::count::{Cpu, Tally};

/// By line, then set of ships. Lane `p` is for a line that a crossing ship cuts at place `p`, and
/// lane `width` for one that it does not cut. Lines that are cut twice have a table for each place
/// of the second ship.
#[derive(Default)]
pub(super) struct WaysTable<const L: usize> {
    /// The weight of the ways to lay exactly these ships in the line, leaving no hit bare.
    pub(super) ways: Vec<Lanes<L>>,
    /// What each of those ways is worth: the weight of the ways to complete the board around it.
    pub(super) worth: Vec<Lanes<L>>,
    pub(super) sets: usize,
}

/// One end of a line, from which places are counted.
#[derive(Clone, Copy)]
enum End {
    Near,
    Far,
}

/// Fills tables, by going along each line and either passing a place or laying a ship from it.
/// A line that a second crossing ship cuts is a stretch from one end times a stretch from the other.
pub(super) struct Filler<'a, const L: usize> {
    reading: &'a Reading<'a>,
    cpu: Cpu,
    sets: usize,
    /// By length: the sets of ships that are short enough to lie in such a stretch.
    fitting: Vec<Vec<usize>>,
    /// By the place of a cut: the sets that can lie on its near side and on its far side together.
    splits: Vec<Vec<(usize, usize)>>,
    /// By place: the lane that is cut there, and the lanes that are cut before it.
    cut_at: Vec<Lanes<L>>,
    cut_before: Vec<Lanes<L>>,
    /// By [`Filler::stretch`], then set: the ways to lay it there, and what each is worth.
    ways: &'a mut [Lanes<L>],
    worth: &'a mut [Lanes<L>],
}

impl<'a, const L: usize> Filler<'a, L> {
    pub(super) fn new(reading: &'a Reading, cpu: Cpu, scratch: &'a mut Vec<Lanes<L>>) -> Self {
        let (ships, width) = (reading.ships.len(), reading.width);
        let span = |set: usize| -> usize {
            (0..ships).map(|ship| (set >> ship & 1) * reading.group(ship).length).sum()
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
        let (ways, worth) = scratch.split_at_mut(size);
        Filler {
            reading,
            cpu,
            sets: 1 << ships,
            splits: (0..width).map(splits).collect(),
            fitting,
            cut_at: (0..=width).map(|place| Lanes::mask(|lane| lane == place)).collect(),
            cut_before: (0..=width).map(|place| Lanes::mask(|lane| lane < place)).collect(),
            ways,
            worth,
        }
    }

    /// Fills `once`, and the table in `twice` for each place where a second ship may cross.
    pub(super) fn fill(&mut self, once: &mut WaysTable<L>, twice: &mut [WaysTable<L>]) {
        let (width, sets) = (self.reading.width, self.sets);
        for table in twice.iter_mut().chain([&mut *once]) {
            table.sets = sets;
            for entries in [&mut table.ways, &mut table.worth] {
                entries.clear();
                entries.resize(self.reading.lines * sets, Lanes::ZERO);
            }
        }
        let ends = &[End::Near, End::Far][..1 + usize::from(!twice.is_empty())];
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for line in 0..self.reading.lines {
                    for &end in ends {
                        self.go_along(line, end);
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

    /// Shares the worth that has been left in the tables among the spots along the lines.
    pub(super) fn credit(
        &mut self,
        once: &WaysTable<L>,
        twice: &[WaysTable<L>],
        tally: &mut Tally,
    ) {
        let (width, sets) = (self.reading.width, self.sets);
        let ends = &[End::Near, End::Far][..1 + usize::from(!twice.is_empty())];
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for line in 0..self.reading.lines {
                    for &end in ends {
                        self.go_along(line, end);
                    }
                    let whole = self.stretch(End::Near, width);
                    self.worth[whole..][..sets].copy_from_slice(&once.worth[line * sets..][..sets]);
                    for (place, table) in twice.iter().enumerate() {
                        let (near, far, elsewhere) = self.either_side(place);
                        for &(a, b) in &self.splits[place] {
                            let worth = table.worth[line * sets + (a | b)] * elsewhere;
                            self.worth[near + a] += worth * self.ways[far + b];
                            self.worth[far + b] += worth * self.ways[near + a];
                        }
                    }
                    for &end in ends {
                        self.go_back(line, end, tally);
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
        let far = self.stretch(End::Far, self.reading.width - 1 - place);
        (self.stretch(End::Near, place), far, self.cut_outside(place, place + 1))
    }

    /// The lowest of `length` places that begin so many `steps` from `end`.
    #[inline(always)]
    fn place(&self, end: End, steps: usize, length: usize) -> usize {
        match end {
            End::Near => steps,
            End::Far => self.reading.width - steps - length,
        }
    }

    #[inline(always)]
    fn go_along(&mut self, line: usize, end: End) {
        self.ways[self.stretch(end, 0)] = Lanes::splat(1.0);
        for steps in 1..=self.reading.width {
            // A set that does not fit yet is never written, so it still holds zero.
            let (from, to) = (self.stretch(end, steps - 1), self.stretch(end, steps));
            let pass = self.pass(line, self.place(end, steps - 1, 1));
            for &set in &self.fitting[steps] {
                self.ways[to + set] = self.ways[from + set] * pass;
            }
            for ship in 0..self.reading.ships.len() {
                let length = self.reading.group(ship).length;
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

    /// Hands the worth of each stretch on to the shorter ones, and clears it for the next line.
    #[inline(always)]
    fn go_back(&mut self, line: usize, end: End, tally: &mut Tally) {
        for steps in (1..=self.reading.width).rev() {
            let to = self.stretch(end, steps);
            for ship in 0..self.reading.ships.len() {
                let length = self.reading.group(ship).length;
                let Some(start) = steps.checked_sub(length) else { continue };
                let (from, place) = (self.stretch(end, start), self.place(end, start, length));
                let Some(lay) = self.lay(ship, line, place) else { continue };
                let mut weight = Lanes::ZERO;
                for &set in self.fitting[start].iter().filter(|&set| set >> ship & 1 == 0) {
                    let worth = self.worth[to + (set | 1 << ship)] * lay;
                    self.worth[from + set] += worth;
                    weight += self.ways[from + set] * worth;
                }
                tally.spots[self.reading.ships[ship]][self.reading.along(line, place)] +=
                    weight.sum();
            }
            let from = self.stretch(end, steps - 1);
            let pass = self.pass(line, self.place(end, steps - 1, 1));
            for &set in &self.fitting[steps - 1] {
                let worth = self.worth[to + set] * pass;
                self.worth[from + set] += worth;
            }
            for &set in &self.fitting[steps] {
                self.worth[to + set] = Lanes::ZERO;
            }
        }
    }

    /// The lanes in which `place` may be left bare: a hit only where a crossing ship covers it.
    #[inline(always)]
    fn pass(&self, line: usize, place: usize) -> Lanes<L> {
        let is_hit = self.reading.position.open[self.reading.cell(line, place)];
        if is_hit { self.cut_at[place] } else { Lanes::splat(1.0) }
    }

    /// The weight of laying `ship` from `start`, in the lanes where nothing cuts it.
    #[inline(always)]
    fn lay(&self, ship: usize, line: usize, start: usize) -> Option<Lanes<L>> {
        let group = self.reading.group(ship);
        let weight = group.weights[self.reading.along(line, start)];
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
