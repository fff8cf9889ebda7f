//! Reverse-mode automatic differentiation of a [`Plan`].
//!
//! The forward pass works out each node's polynomial, its `ways`. The backward pass works out each
//! node's `gradient`, the derivative of the total by it, which is the ways to fill the rest of the
//! board. For a step `sum += a * b`, it does `gradient[a] += gradient[sum] * b`, and likewise for
//! `b`.
//!
//! A gradient is indexed by the ships that the *rest* of the board uses, so both passes use the
//! same product. The derivative by `ways[set]` is thus at the complement of `set`, index
//! `M - 1 - set`.

use super::OrientedBoard;
use super::crossing::Crossing;
use super::plan::{BOTTOM, Node, Overlap, Plan, Step, TOP};
use super::polynomial::add_product;
use super::table::WaysTable;
use crate::count::simd::Lanes;
use crate::count::{Cpu, Marginals};

/// Evaluates plans, in a buffer that one crossing after another reuses.
#[derive(Default)]
pub(super) struct Evaluator<const L: usize> {
    coefficients: Vec<Lanes<L>>,
}

/// By node: a polynomial with `M` coefficients, for the sets of the ships that lie along.
struct NodeValues<'a, const L: usize, const M: usize> {
    polynomials: &'a mut [[Lanes<L>; M]],
    /// The others hold stale numbers, which their first term overwrites. They must not be read.
    is_set: Vec<bool>,
}

/// The state of the forward and backward passes over one plan.
struct Passes<'a, const L: usize, const M: usize> {
    along: &'a [usize],
    cpu: Cpu,
    /// The ways to fill some of the lines, and the ways to fill all the others.
    ways: NodeValues<'a, L, M>,
    gradient: NodeValues<'a, L, M>,
}

impl<const L: usize> Evaluator<L> {
    /// Adds the layouts of one crossing to `marginals`, and their gradient to the tables: `once`
    /// for lines that at most one ship cuts, and one in `twice` for each place of a second.
    pub(super) fn count(
        &mut self,
        board: &OrientedBoard,
        crossing: &Crossing,
        tables: (&mut WaysTable<L>, &mut [WaysTable<L>]),
        cpu: Cpu,
        marginals: &mut Marginals,
    ) {
        match crossing.along.len() {
            2 => self.run::<2>(board, crossing, tables, cpu, marginals),
            4 => self.run::<4>(board, crossing, tables, cpu, marginals),
            8 => self.run::<8>(board, crossing, tables, cpu, marginals),
            16 => self.run::<16>(board, crossing, tables, cpu, marginals),
            _ => self.run::<32>(board, crossing, tables, cpu, marginals),
        }
    }

    fn run<const M: usize>(
        &mut self,
        board: &OrientedBoard,
        crossing: &Crossing,
        (once, twice): (&mut WaysTable<L>, &mut [WaysTable<L>]),
        cpu: Cpu,
        marginals: &mut Marginals,
    ) {
        let (plan, lines, width) = (&Plan::new(board, crossing), board.lines, board.width);
        self.coefficients.resize(self.coefficients.len().max(2 * plan.nodes * M), Lanes::ZERO);
        let (ways, gradient) = self.coefficients.as_chunks_mut().0.split_at_mut(plan.nodes);
        let [ways, gradient] = [ways, gradient]
            .map(|polynomials| NodeValues { polynomials, is_set: vec![false; plan.nodes] });
        let mut passes = Passes::<L, M> { along: &crossing.along, cpu, ways, gradient };

        // With no crossing ship every lane is the same, so only one may count.
        let counted = Lanes::mask(|lane| lane == 0 || !crossing.groups.is_empty());
        let top = counted * Lanes::splat(crossing.copies);
        passes.ways.set_constant(TOP, top);
        passes.ways.set_constant(BOTTOM, Lanes::splat(1.0));
        for start in &plan.starts {
            let mut weights = Lanes::ZERO;
            for (place, weight) in weights.0.iter_mut().enumerate().take(width) {
                *weight =
                    board.position.groups[start.group].weights[board.across(start.line, place)];
            }
            passes.ways.set_constant(start.node, weights);
        }
        passes.load(once, plan.line(0, 0), |ways| Lanes::splat(ways.0[width]));
        passes.load(once, plan.line(0, 1), |ways| ways);
        passes.forward(&plan.steps);

        if let Some(apart) = plan.apart {
            passes.gradient.set_constant(apart, Lanes::splat(1.0));
        }
        for (place, table) in twice.iter_mut().enumerate().filter(|_| !plan.overlaps.is_empty()) {
            for values in [&mut passes.ways, &mut passes.gradient] {
                values.is_set[plan.line(0, 2)..plan.line(lines, 2)].fill(false);
                values.is_set[plan.first_shared..].fill(false);
            }
            passes.load(table, plan.line(0, 2), |ways| ways);
            passes.forward(&plan.shared_steps);
            passes.backward_overlaps(plan, place);
            passes.backward(&plan.shared_steps);
            passes.store(table, plan.line(0, 2), |gradient| gradient);
        }
        passes.backward(&plan.steps);

        let uncut = Lanes::mask(|lane| lane == width);
        passes.store(once, plan.line(0, 0), |gradient| Lanes::splat(gradient.sum()) * uncut);
        passes.store(once, plan.line(0, 1), |gradient| gradient);
        for start in &plan.starts {
            for (place, weight) in
                passes.weight_through(start.node).0.iter().enumerate().take(width)
            {
                marginals.spots[start.group][board.across(start.line, place)] += weight;
            }
        }
        marginals.total += passes.weight_through(TOP).sum();
    }
}

impl<const L: usize, const M: usize> NodeValues<'_, L, M> {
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
    fn sum_lanes(&mut self, node: Node, term: Node) {
        let ((sum, is_fresh), [term]) = self.sum_and(node, [term]);
        for set in 0..M {
            let total = Lanes::splat(term[set].sum());
            sum[set] = if is_fresh { total } else { sum[set] + total };
        }
    }
}

impl<const L: usize, const M: usize> Passes<'_, L, M> {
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

    /// Adds the lines' gradients to `table`. Reversing the coefficients complements their sets.
    fn store(&self, table: &mut WaysTable<L>, first: Node, write: impl Fn(Lanes<L>) -> Lanes<L>) {
        let each_line = (first..).zip(table.gradient.chunks_mut(table.sets));
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for (node, gradient) in each_line.filter(|&(node, _)| self.gradient.is_set[node]) {
                    for (&rest, &set) in
                        self.gradient.polynomials[node].iter().rev().zip(self.along)
                    {
                        gradient[set] += write(rest);
                    }
                }
            },
        );
    }

    fn forward(&mut self, steps: &[Step]) {
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for &step in steps {
                    match step {
                        Step::Multiply { sum, terms } => {
                            let (sum, [a, b]) = self.ways.sum_and(sum, terms);
                            add_product(sum, a, b);
                        }
                        Step::SumLanes { sum, term } => self.ways.sum_lanes(sum, term),
                    }
                }
            },
        );
    }

    /// Backward pass: the derivative of a product by one factor is the other factor.
    fn backward(&mut self, steps: &[Step]) {
        self.cpu.run_lanes::<L>(
            #[inline(always)]
            || {
                for &step in steps.iter().rev() {
                    match step {
                        Step::Multiply { sum, terms } if self.gradient.is_set[sum] => {
                            for index in 0..2 {
                                let (term, [gradient]) = self.gradient.sum_and(terms[index], [sum]);
                                add_product(
                                    term,
                                    gradient,
                                    &self.ways.polynomials[terms[1 - index]],
                                );
                            }
                        }
                        Step::SumLanes { sum, term } => self.gradient.sum_lanes(term, sum),
                        Step::Multiply { .. } => {}
                    }
                }
            },
        );
    }

    /// Backward pass for the overlaps, with one ship at `place`. Each adds
    /// `sides[0] * shared * sides[1]` to the total, so the derivative by one factor is the product
    /// of the other two. The shared lines are the same whichever ship is at `place`.
    fn backward_overlaps(&mut self, plan: &Plan, place: usize) {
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
                    // An overlap is a product of three factors. Each entry is one factor, and then the
                    // other two: a side by its index in `fixed`, and the remaining polynomial.
                    let parts =
                        [(shared, 0, sides[1]), (sides[1], 0, shared), (sides[0], 1, shared)];
                    for (part, side, other) in parts {
                        add_product(self.gradient.sum(part), &fixed[side], &ways[other]);
                    }
                }
            },
        );
    }

    /// The weight of the layouts that have the constant `node` as a factor:
    /// `node * d(total)/d(node)`.
    fn weight_through(&self, node: Node) -> Lanes<L> {
        let rest = self.gradient.is_set[node].then(|| self.gradient.polynomials[node][M - 1]);
        self.ways.polynomials[node][0] * rest.unwrap_or_default()
    }
}
