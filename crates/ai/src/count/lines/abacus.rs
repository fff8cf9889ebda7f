//! Works out a [`Plan`]: forwards for each polynomial, and backwards for what each is worth.

use super::Reading;
use super::crossing::Crossing;
use super::plan::{BOTTOM, Node, Overlap, Plan, Step, TOP};
use super::polynomial::add_product;
use super::table::WaysTable;
use crate::count::vector::Lanes;
use crate::count::{Cpu, Tally};

/// Memory that one crossing after another uses.
#[derive(Default)]
pub(super) struct Abacus<const L: usize> {
    coefficients: Vec<Lanes<L>>,
}

/// By node: a polynomial with `M` coefficients, for the sets of the ships that lie along.
struct Bank<'a, const L: usize, const M: usize> {
    polynomials: &'a mut [[Lanes<L>; M]],
    /// The others hold stale numbers, which their first term overwrites. They must not be read.
    is_set: Vec<bool>,
}

struct Working<'a, const L: usize, const M: usize> {
    along: &'a [usize],
    cpu: Cpu,
    /// The ways to fill some of the lines, and the ways to fill all the others.
    ways: Bank<'a, L, M>,
    worth: Bank<'a, L, M>,
}

impl<const L: usize> Abacus<L> {
    /// Adds the layouts of one crossing to `tally`, and their worth to the tables: `once` for
    /// lines that at most one ship cuts, and one in `twice` for each place of a second.
    pub(super) fn count(
        &mut self,
        reading: &Reading,
        crossing: &Crossing,
        tables: (&mut WaysTable<L>, &mut [WaysTable<L>]),
        cpu: Cpu,
        tally: &mut Tally,
    ) {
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
        (once, twice): (&mut WaysTable<L>, &mut [WaysTable<L>]),
        cpu: Cpu,
        tally: &mut Tally,
    ) {
        let (plan, lines, width) = (&Plan::new(reading, crossing), reading.lines, reading.width);
        self.coefficients.resize(self.coefficients.len().max(2 * plan.nodes * M), Lanes::ZERO);
        let (ways, worth) = self.coefficients.as_chunks_mut().0.split_at_mut(plan.nodes);
        let [ways, worth] =
            [ways, worth].map(|polynomials| Bank { polynomials, is_set: vec![false; plan.nodes] });
        let mut working = Working::<L, M> { along: &crossing.along, cpu, ways, worth };

        // With no crossing ship every lane is the same, so only one may count.
        let counted = Lanes::mask(|lane| lane == 0 || !crossing.groups.is_empty());
        let top = counted * Lanes::splat(crossing.copies);
        working.ways.set_constant(TOP, top);
        working.ways.set_constant(BOTTOM, Lanes::splat(1.0));
        for start in &plan.starts {
            let mut weights = Lanes::ZERO;
            for (place, weight) in weights.0.iter_mut().enumerate().take(width) {
                *weight =
                    reading.position.groups[start.group].weights[reading.across(start.line, place)];
            }
            working.ways.set_constant(start.node, weights);
        }
        working.load(once, plan.line(0, 0), |ways| Lanes::splat(ways.0[width]));
        working.load(once, plan.line(0, 1), |ways| ways);
        working.forwards(&plan.steps);

        if let Some(apart) = plan.apart {
            working.worth.set_constant(apart, Lanes::splat(1.0));
        }
        for (place, table) in twice.iter_mut().enumerate().filter(|_| !plan.overlaps.is_empty()) {
            for bank in [&mut working.ways, &mut working.worth] {
                bank.is_set[plan.line(0, 2)..plan.line(lines, 2)].fill(false);
                bank.is_set[plan.first_shared..].fill(false);
            }
            working.load(table, plan.line(0, 2), |ways| ways);
            working.forwards(&plan.shared_steps);
            working.join(plan, place);
            working.backwards(&plan.shared_steps);
            working.store(table, plan.line(0, 2), |worth| worth);
        }
        working.backwards(&plan.steps);

        let uncut = Lanes::mask(|lane| lane == width);
        working.store(once, plan.line(0, 0), |worth| Lanes::splat(worth.sum()) * uncut);
        working.store(once, plan.line(0, 1), |worth| worth);
        for start in &plan.starts {
            for (place, weight) in working.through(start.node).0.iter().enumerate().take(width) {
                tally.spots[start.group][reading.across(start.line, place)] += weight;
            }
        }
        tally.total += working.through(TOP).sum();
    }
}

impl<const L: usize, const M: usize> Bank<'_, L, M> {
    fn set_constant(&mut self, node: Node, constant: Lanes<L>) {
        self.polynomials[node] = [Lanes::ZERO; M];
        (self.polynomials[node][0], self.is_set[node]) = (constant, true);
    }

    /// A node to add to, with whether it is yet to be set.
    #[inline(always)]
    fn sum(&mut self, node: Node) -> (&mut [Lanes<L>; M], bool) {
        (&mut self.polynomials[node], !std::mem::replace(&mut self.is_set[node], true))
    }

    /// The same, with some other nodes to read.
    #[inline(always)]
    fn sum_and<const N: usize>(
        &mut self,
        node: Node,
        others: [Node; N],
    ) -> ((&mut [Lanes<L>; M], bool), [&[Lanes<L>; M]; N]) {
        debug_assert!(others.iter().all(|&other| self.is_set[other]));
        let (before, rest) = self.polynomials.split_at_mut(node);
        let (sum, after) = rest.split_at_mut(1);
        let other = |other: Node| before.get(other).unwrap_or_else(|| &after[other - node - 1]);
        ((&mut sum[0], !std::mem::replace(&mut self.is_set[node], true)), others.map(other))
    }

    /// Adds the sum of the lanes of `term` to every lane of `node`.
    #[inline(always)]
    fn gather(&mut self, node: Node, term: Node) {
        let ((sum, is_fresh), [term]) = self.sum_and(node, [term]);
        for set in 0..M {
            let gathered = Lanes::splat(term[set].sum());
            sum[set] = if is_fresh { gathered } else { sum[set] + gathered };
        }
    }
}

impl<const L: usize, const M: usize> Working<'_, L, M> {
    /// Reads each line of `table` into a node, beginning with `first`.
    fn load(&mut self, table: &WaysTable<L>, first: Node, read: impl Fn(Lanes<L>) -> Lanes<L>) {
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for (line, ways) in table.ways.chunks(table.sets).enumerate() {
                    for (coefficient, &set) in
                        self.ways.sum(first + line).0.iter_mut().zip(self.along)
                    {
                        *coefficient = read(ways[set]);
                    }
                }
            },
        );
    }

    /// A set of ships in one line is worth the ways to lay all the rest in the other lines.
    fn store(&self, table: &mut WaysTable<L>, first: Node, write: impl Fn(Lanes<L>) -> Lanes<L>) {
        let each_line = (first..).zip(table.worth.chunks_mut(table.sets));
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for (node, worth) in each_line.filter(|&(node, _)| self.worth.is_set[node]) {
                    for (&rest, &set) in self.worth.polynomials[node].iter().rev().zip(self.along) {
                        worth[set] += write(rest);
                    }
                }
            },
        );
    }

    fn forwards(&mut self, steps: &[Step]) {
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for &step in steps {
                    match step {
                        Step::Multiply { sum, terms } => {
                            let (sum, [a, b]) = self.ways.sum_and(sum, terms);
                            add_product(sum, a, b);
                        }
                        Step::Gather { sum, term } => self.ways.gather(sum, term),
                    }
                }
            },
        );
    }

    /// A term is worth what its sum is, times the other term.
    fn backwards(&mut self, steps: &[Step]) {
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for &step in steps.iter().rev() {
                    match step {
                        Step::Multiply { sum, terms } if self.worth.is_set[sum] => {
                            for index in 0..2 {
                                let (term, [worth]) = self.worth.sum_and(terms[index], [sum]);
                                add_product(term, worth, &self.ways.polynomials[terms[1 - index]]);
                            }
                        }
                        Step::Gather { sum, term } => self.worth.gather(term, sum),
                        Step::Multiply { .. } => {}
                    }
                }
            },
        );
    }

    /// Gives each part of every overlap the worth of the other two, with one ship at `place`. The
    /// shared lines are the same whichever ship that is.
    fn join(&mut self, plan: &Plan, place: usize) {
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                let (ways, mut fixed) = (&*self.ways.polynomials, [[Lanes::ZERO; M]; 2]);
                for &Overlap { sides, shared } in &plan.overlaps {
                    for (fixed, side) in fixed.iter_mut().zip(sides) {
                        for set in 0..M {
                            fixed[set] = Lanes::splat(ways[side][set].0[place]);
                        }
                    }
                    let parts =
                        [(shared, 0, sides[1]), (sides[1], 0, shared), (sides[0], 1, shared)];
                    for (part, side, other) in parts {
                        add_product(self.worth.sum(part), &fixed[side], &ways[other]);
                    }
                }
            },
        );
    }

    /// The weight of the layouts that have the constant `node`.
    fn through(&self, node: Node) -> Lanes<L> {
        let rest = self.worth.is_set[node].then(|| self.worth.polynomials[node][M - 1]);
        self.ways.polynomials[node][0] * rest.unwrap_or_default()
    }
}
