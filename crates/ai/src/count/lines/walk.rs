//! The sum over where the crossing ships lie, as a walk down the lines and back.

use super::Reading;
use super::polynomial::{add, coefficient, each_set, product};
use super::route::{Crossing, Route, Step};
use super::table::WaysTable;
use crate::count::vector::Lanes;
use crate::count::{Cpu, Tally};

/// Memory that one walk after another uses.
#[derive(Default)]
pub(super) struct Walker<const L: usize> {
    route: Route,
    polynomials: Vec<Lanes<L>>,
    starts: Vec<Lanes<L>>,
}

/// One walk. Each polynomial has `M` coefficients, for the sets of the ships that lie along.
struct Walk<'a, const L: usize, const M: usize> {
    reading: &'a Reading<'a>,
    crossing: &'a Crossing,
    /// By line: the weight of the last ship starting there, at the place of each lane.
    starts: &'a [Lanes<L>],
    /// Where the first ship crosses.
    place: usize,
    /// By state: the product of the lines above it, and of those below.
    above: &'a mut [[Lanes<L>; M]],
    below: &'a mut [[Lanes<L>; M]],
    /// By [`Step::factor`]: a line's own polynomial, and the product of all the other lines.
    factors: &'a mut [[Lanes<L>; M]],
    others: &'a mut [[Lanes<L>; M]],
    tally: &'a mut Tally,
}

impl<const L: usize> Walker<L> {
    /// Adds the layouts of one crossing to `tally`, and their worth to the tables: `clear` for
    /// lines that the first ship does not cut, and one in `cut` for each place where it may.
    pub(super) fn walk(
        &mut self,
        reading: &Reading,
        crossing: &Crossing,
        tables: (&mut WaysTable<L>, &mut [WaysTable<L>]),
        cpu: Cpu,
        tally: &mut Tally,
    ) {
        if !self.route.plan(reading, crossing) {
            return;
        }
        let weight = |line: usize, lane: usize| match crossing.last {
            Some(group) if lane < reading.width => {
                reading.position.groups[group].weights[reading.across(line, lane)]
            }
            _ => 0.0,
        };
        self.starts.clear();
        self.starts.extend(
            (0..reading.lines).map(|line| Lanes(std::array::from_fn(|lane| weight(line, lane)))),
        );
        match crossing.along.len() {
            2 => self.run::<2>(reading, crossing, tables, cpu, tally),
            4 => self.run::<4>(reading, crossing, tables, cpu, tally),
            8 => self.run::<8>(reading, crossing, tables, cpu, tally),
            16 => self.run::<16>(reading, crossing, tables, cpu, tally),
            _ => self.run::<32>(reading, crossing, tables, cpu, tally),
        }
    }

    fn run<const M: usize>(
        &mut self,
        reading: &Reading,
        crossing: &Crossing,
        (clear, cut): (&mut WaysTable<L>, &mut [WaysTable<L>]),
        cpu: Cpu,
        tally: &mut Tally,
    ) {
        let (route, states, factors) = (&self.route, self.route.states.len(), 4 * reading.lines);
        self.polynomials.clear();
        self.polynomials.resize(2 * (states + factors) * M, Lanes::ZERO);
        let (by_state, by_factor) = self.polynomials.as_chunks_mut().0.split_at_mut(2 * states);
        let ((above, below), (factors, others)) =
            (by_state.split_at_mut(states), by_factor.split_at_mut(factors));
        // With no crossing ship every lane is the same, so only one may count.
        above[0][0] = Lanes::mask(|lane| lane == 0 || crossing.last.is_some())
            * Lanes::splat(crossing.copies);
        below[states - 1][0] = Lanes::splat(1.0);
        let mut walk = Walk::<L, M> {
            reading,
            crossing,
            starts: &self.starts,
            place: 0,
            above,
            below,
            factors,
            others,
            tally,
        };

        walk.load(clear, false, cpu);
        walk.pass(cpu, &route.before, &route.after, &[]);
        let first = crossing.first.map(|group| &reading.position.groups[group]);
        let is_open = |place: usize| first.is_some_and(|first| reading.may_cross(first, place));
        for (place, table) in cut.iter_mut().enumerate().filter(|&(place, _)| is_open(place)) {
            walk.place = place;
            walk.load(table, true, cpu);
            walk.pass(cpu, &route.during, &route.during, &[&route.during]);
            walk.store(table, true, cpu);
        }
        walk.pass(cpu, &route.after, &route.before, &[&route.before, &route.after]);
        walk.store(clear, false, cpu);
        walk.tally.total += walk.above[states - 1][M - 1].sum();
    }
}

impl<const L: usize, const M: usize> Walk<'_, L, M> {
    fn load(&mut self, table: &WaysTable<L>, first_cuts: bool, cpu: Cpu) {
        let each_line = self.factors.chunks_mut(4).zip(table.ways.chunks(table.sets));
        cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for (factors, ways) in each_line {
                    let factor = 2 * usize::from(first_cuts);
                    for (index, &set) in self.crossing.along[..M].iter().enumerate() {
                        factors[factor][index] = Lanes::splat(ways[set].0[self.reading.width]);
                        factors[factor + 1][index] = ways[set];
                    }
                }
            },
        );
    }

    /// A set of ships in one line is worth the ways to lay all the rest in the other lines.
    fn store(&mut self, table: &mut WaysTable<L>, first_cuts: bool, cpu: Cpu) {
        let uncut = Lanes::mask(|lane| lane == self.reading.width);
        let each_line = self.others.chunks_mut(4).zip(table.worth.chunks_mut(table.sets));
        cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for (others, worth) in each_line {
                    let factor = 2 * usize::from(first_cuts);
                    for (rest, &set) in self.crossing.along[..M].iter().rev().enumerate() {
                        let whole =
                            Lanes::splat(std::mem::take(&mut others[factor][rest]).sum()) * uncut;
                        worth[set] += std::mem::take(&mut others[factor + 1][rest]) + whole;
                    }
                }
            },
        );
    }

    /// Takes some steps down and some up, then credits those that have both their sides.
    fn pass(&mut self, cpu: Cpu, down: &[Step], up: &[Step], complete: &[&[Step]]) {
        cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for &step in down {
                    let ways =
                        self.extend(step, &self.above[step.from], &self.factors[step.factor()]);
                    add(&mut self.above[step.to], &ways, step.opens.0);
                }
                for &step in up.iter().rev() {
                    let ways =
                        self.extend(step, &self.below[step.to], &self.factors[step.factor()]);
                    add(&mut self.below[step.from], &ways, step.opens.1);
                }
                for &step in complete.iter().copied().flatten() {
                    let around = self.extend(step, &self.above[step.from], &self.below[step.to]);
                    add(&mut self.others[step.factor()], &around, false);
                    if step.starts() {
                        self.credit(
                            step,
                            coefficient(&around, &self.factors[step.factor()], M - 1),
                        );
                    }
                }
            },
        );
    }

    /// The product of two polynomials and the weight of the spots that `step` starts.
    #[inline(always)]
    fn extend(&self, step: Step, a: &[Lanes<L>; M], b: &[Lanes<L>; M]) -> [Lanes<L>; M] {
        let mut ways = product(a, b);
        if step.starts() {
            let first = self.crossing.first.filter(|_| step.first.starts());
            let spot = self.reading.across(step.line, self.place);
            let first = Lanes::splat(
                first.map_or(1.0, |group| self.reading.position.groups[group].weights[spot]),
            );
            let weight = if step.last.starts() { first * self.starts[step.line] } else { first };
            each_set!(set in M => ways[set] = ways[set] * weight);
        }
        ways
    }

    /// Gives the weight of the layouts that go `through` a step to the spots that it starts.
    #[inline(always)]
    fn credit(&mut self, step: Step, through: Lanes<L>) {
        if let (true, Some(group)) = (step.first.starts(), self.crossing.first) {
            self.tally.spots[group][self.reading.across(step.line, self.place)] += through.sum();
        }
        if let (true, Some(group)) = (step.last.starts(), self.crossing.last) {
            for (place, weight) in through.0.iter().enumerate().take(self.reading.width) {
                self.tally.spots[group][self.reading.across(step.line, place)] += weight;
            }
        }
    }
}
