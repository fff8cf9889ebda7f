//! The ways to lay each set of ships along one line.

use super::Reading;
use crate::count::vector::Lanes;
use crate::count::{Cpu, Tally};

/// By line, then set of ships. Lane `p` is for a line that the last crossing ship cuts at place
/// `p`, and lane `width` for one that it does not cut.
#[derive(Default)]
pub(super) struct WaysTable<const L: usize> {
    /// The weight of the ways to lay exactly these ships in the line, leaving no hit bare.
    pub(super) ways: Vec<Lanes<L>>,
    /// What each of those ways is worth: the weight of the ways to complete the board around it.
    pub(super) worth: Vec<Lanes<L>>,
    pub(super) sets: usize,
}

/// Fills tables, by going along each line and either passing a place or laying a ship from it.
pub(super) struct Filler<'a, const L: usize> {
    reading: &'a Reading<'a>,
    cpu: Cpu,
    sets: usize,
    /// By place: the sets of ships that are short enough to lie before it.
    fitting: Vec<Vec<usize>>,
    /// By place: the lane that is cut there, and the lanes that are cut before it.
    cut_at: Vec<Lanes<L>>,
    cut_before: Vec<Lanes<L>>,
    /// By place, then the set of ships that lies before it.
    before: &'a mut [Lanes<L>],
    after: &'a mut [Lanes<L>],
}

impl<'a, const L: usize> Filler<'a, L> {
    pub(super) fn new(reading: &'a Reading, cpu: Cpu, scratch: &'a mut Vec<Lanes<L>>) -> Self {
        let ships = reading.ships.len();
        let span = |set: usize| -> usize {
            (0..ships).map(|ship| (set >> ship & 1) * reading.group(ship).length).sum()
        };
        let spans: Vec<usize> = (0..1 << ships).map(span).collect();
        let places = 0..=reading.width;
        let fitting = |place: usize| (0..spans.len()).filter(|&set| spans[set] <= place).collect();
        let size = (reading.width + 1) << ships;
        scratch.clear();
        scratch.resize(2 * size, Lanes::ZERO);
        let (before, after) = scratch.split_at_mut(size);
        Filler {
            reading,
            cpu,
            sets: 1 << ships,
            fitting: places.clone().map(fitting).collect(),
            cut_at: places.clone().map(|place| Lanes::mask(|lane| lane == place)).collect(),
            cut_before: places.map(|place| Lanes::mask(|lane| lane < place)).collect(),
            before,
            after,
        }
    }

    /// Fills `table` for lines that the first of two crossing ships cuts at `cut`, if any.
    pub(super) fn fill(&mut self, table: &mut WaysTable<L>, cut: Option<usize>) {
        table.sets = self.sets;
        for entries in [&mut table.ways, &mut table.worth] {
            entries.clear();
            entries.resize(self.reading.lines * self.sets, Lanes::ZERO);
        }
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                let width = self.reading.width;
                for line in 0..self.reading.lines {
                    self.go_along(line, cut);
                    for &set in &self.fitting[width] {
                        table.ways[line * table.sets + set] = self.before[width * self.sets + set];
                    }
                }
            },
        );
    }

    /// Shares the worth that walks have left in `table` among the spots along its lines.
    pub(super) fn credit(&mut self, table: &WaysTable<L>, cut: Option<usize>, tally: &mut Tally) {
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                let width = self.reading.width;
                for line in 0..self.reading.lines {
                    self.go_along(line, cut);
                    for &set in &self.fitting[width] {
                        self.after[width * self.sets + set] = table.worth[line * table.sets + set];
                    }
                    self.go_back(line, cut, tally);
                }
            },
        );
    }

    #[inline(always)]
    fn go_along(&mut self, line: usize, cut: Option<usize>) {
        // Two crossing ships cannot cut a line at the same place.
        self.before[0] = Lanes::splat(1.0);
        if let Some(place) = cut {
            self.before[0].0[place] = 0.0;
        }
        for end in 1..=self.reading.width {
            // A set that does not fit yet is never written, so it still holds zero.
            let pass = self.pass(line, end - 1, cut);
            for &set in &self.fitting[end] {
                self.before[end * self.sets + set] =
                    self.before[(end - 1) * self.sets + set] * pass;
            }
            for ship in 0..self.reading.ships.len() {
                let Some(start) = end.checked_sub(self.reading.group(ship).length) else {
                    continue;
                };
                let Some(lay) = self.lay(ship, line, start, cut) else { continue };
                for &set in self.fitting[start].iter().filter(|&set| set >> ship & 1 == 0) {
                    let ways = self.before[start * self.sets + set] * lay;
                    self.before[end * self.sets + (set | 1 << ship)] += ways;
                }
            }
        }
    }

    #[inline(always)]
    fn go_back(&mut self, line: usize, cut: Option<usize>, tally: &mut Tally) {
        for start in (0..self.reading.width).rev() {
            let pass = self.pass(line, start, cut);
            for &set in &self.fitting[start] {
                self.after[start * self.sets + set] =
                    self.after[(start + 1) * self.sets + set] * pass;
            }
            for ship in 0..self.reading.ships.len() {
                let Some(lay) = self.lay(ship, line, start, cut) else { continue };
                let end = start + self.reading.group(ship).length;
                let mut weight = Lanes::ZERO;
                for &set in self.fitting[start].iter().filter(|&set| set >> ship & 1 == 0) {
                    let worth = self.after[end * self.sets + (set | 1 << ship)] * lay;
                    self.after[start * self.sets + set] += worth;
                    weight += self.before[start * self.sets + set] * worth;
                }
                tally.spots[self.reading.ships[ship]][self.reading.along(line, start)] +=
                    weight.sum();
            }
        }
    }

    /// The lanes in which `place` may be left bare: a hit only where a crossing ship covers it.
    #[inline(always)]
    fn pass(&self, line: usize, place: usize, cut: Option<usize>) -> Lanes<L> {
        let bare_hit =
            self.reading.position.open[self.reading.cell(line, place)] && cut != Some(place);
        if bare_hit { self.cut_at[place] } else { Lanes::splat(1.0) }
    }

    /// The weight of laying `ship` from `start`, in the lanes where nothing cuts it.
    #[inline(always)]
    fn lay(&self, ship: usize, line: usize, start: usize, cut: Option<usize>) -> Option<Lanes<L>> {
        let group = self.reading.group(ship);
        let (weight, end) = (group.weights[self.reading.along(line, start)], start + group.length);
        if weight == 0.0 || cut.is_some_and(|place| (start..end).contains(&place)) {
            return None;
        }
        let cut_after = Lanes::splat(1.0) + self.cut_before[end] * Lanes::splat(-1.0);
        Some((self.cut_before[start] + cut_after) * Lanes::splat(weight))
    }
}
