//! The sum over where the crossing ships lie, as a walk down the lines and back.

use super::Reading;
use super::table::Table;
use crate::count::vector::Lanes;
use crate::count::{Cpu, Tally};

/// A choice of the ships that cross the lines.
pub(super) struct Crossing {
    /// The group of each crossing ship.
    pub(super) groups: Vec<usize>,
    /// The number of choices that this one stands for.
    pub(super) copies: f64,
    /// The sets of the other ships, in binary counting order.
    along: Vec<usize>,
}

impl Crossing {
    pub(super) fn new(groups: Vec<usize>, set: usize, ships: usize) -> Crossing {
        let along = (0..1 << ships).filter(|other| other & set == 0).collect();
        Crossing { groups, copies: 1.0, along }
    }
}

/// What one crossing ship does in one line. Its state is the number of its cells so far.
#[derive(Clone, Copy)]
struct Stride {
    from: usize,
    to: usize,
}

impl Stride {
    fn cuts(self) -> bool {
        self.to > self.from
    }

    fn starts(self) -> bool {
        self.from == 0 && self.to == 1
    }
}

/// What both crossing ships do in one line, between two numbered states.
#[derive(Clone, Copy)]
struct Step {
    line: usize,
    from: usize,
    to: usize,
    first: Stride,
    last: Stride,
    /// Whether no earlier step has arrived at `to`.
    opens: bool,
}

impl Step {
    /// Which of the line's four factors it takes.
    fn factor(self) -> usize {
        4 * self.line + 2 * usize::from(self.first.cuts()) + usize::from(self.last.cuts())
    }
}

/// One crossing ship, or the lack of one.
struct Track<const L: usize> {
    group: Option<usize>,
    length: usize,
    /// By line: the weight of starting there, in each lane.
    starts: Vec<Lanes<L>>,
    /// By line: whether it can start there.
    can_start: Vec<bool>,
}

impl<const L: usize> Track<L> {
    /// With `place`, the ship crosses there in every lane; without, at the place of each lane.
    fn new(reading: &Reading, group: Option<usize>, place: Option<usize>) -> Self {
        let ship = group.map(|index| &reading.position.groups[index]);
        let weight = |line: usize, place: usize| match ship {
            Some(ship) if place < reading.width => ship.weights[reading.across(line, place)],
            _ => 0.0,
        };
        let start = |line: usize| match place {
            Some(place) => Lanes::splat(weight(line, place)),
            None => Lanes(std::array::from_fn(|lane| weight(line, lane))),
        };
        let starts: Vec<Lanes<L>> = (0..reading.lines).map(start).collect();
        let can_start =
            starts.iter().map(|lanes| lanes.0.iter().any(|&weight| weight > 0.0)).collect();
        Track { group, length: ship.map_or(0, |ship| ship.length), starts, can_start }
    }

    /// The strides from a state that can still end with the whole ship on the board.
    fn strides(&self, line: usize, from: usize) -> impl Iterator<Item = Stride> + Clone + use<L> {
        let done = from == self.length;
        let waits = done || (from == 0 && self.can_start[line + 1..].contains(&true));
        let advances = !done && (from > 0 || self.can_start[line]);
        (from + usize::from(!waits)..from + 1 + usize::from(advances))
            .map(move |to| Stride { from, to })
    }
}

/// Every factor and state is a polynomial: a coefficient for each set of the ships that lie along.
pub(super) struct Walker<'a, const L: usize> {
    reading: &'a Reading<'a>,
    cpu: Cpu,
    steps: Vec<Step>,
    /// By state: how far each crossing ship has come.
    states: Vec<(usize, usize)>,
    /// By state: the product of the lines above it, and of those below.
    above: Vec<Lanes<L>>,
    below: Vec<Lanes<L>>,
    /// By [`Step::factor`]: a line's own polynomial, and the product of all the other lines.
    factors: Vec<Lanes<L>>,
    others: Vec<Lanes<L>>,
}

impl<'a, const L: usize> Walker<'a, L> {
    pub(super) fn new(reading: &'a Reading, cpu: Cpu) -> Self {
        let [above, below, factors, others] = Default::default();
        Walker {
            reading,
            cpu,
            steps: Vec::new(),
            states: Vec::new(),
            above,
            below,
            factors,
            others,
        }
    }

    /// Adds the layouts of one crossing to `tally`, and their worth to the tables. With two
    /// crossing ships, `cut` is the place of the first and the table for the lines that it cuts.
    pub(super) fn walk(
        &mut self,
        crossing: &Crossing,
        clear: &mut Table<L>,
        cut: Option<(usize, &mut Table<L>)>,
        tally: &mut Tally,
    ) {
        let (place, cut) = cut.unzip();
        let first = Track::new(self.reading, place.map(|_| crossing.groups[0]), place);
        let last = Track::new(self.reading, crossing.groups.last().copied(), None);
        if !self.plan(&first, &last) {
            return;
        }
        let job = Job { crossing, first, last, place, tables: [Some(clear), cut], tally };
        match crossing.along.len() {
            1 => self.run::<1>(job),
            2 => self.run::<2>(job),
            4 => self.run::<4>(job),
            8 => self.run::<8>(job),
            16 => self.run::<16>(job),
            _ => self.run::<32>(job),
        }
    }

    /// Lists the steps, and says whether both ships can cross at all.
    fn plan(&mut self, first: &Track<L>, last: &Track<L>) -> bool {
        self.steps.clear();
        self.states.clear();
        self.states.push((0, 0));
        let mut current = 0..1;
        for line in 0..self.reading.lines {
            let next = self.states.len();
            for from in current {
                let (a, b) = self.states[from];
                let lasts = last.strides(line, b);
                for first in first.strides(line, a) {
                    for last in lasts.clone() {
                        let state = (first.to, last.to);
                        let known = self.states[next..].iter().position(|&other| other == state);
                        let to = known.map_or(self.states.len(), |index| next + index);
                        self.states.extend(known.is_none().then_some(state));
                        self.steps.push(Step {
                            line,
                            from,
                            to,
                            first,
                            last,
                            opens: known.is_none(),
                        });
                    }
                }
            }
            current = next..self.states.len();
        }
        !current.is_empty()
    }

    fn run<const M: usize>(&mut self, mut job: Job<L>) {
        let (states, factors) = (self.states.len() * M, 4 * self.reading.lines * M);
        for (buffer, size) in [
            (&mut self.above, states),
            (&mut self.below, states),
            (&mut self.factors, factors),
            (&mut self.others, factors),
        ] {
            buffer.resize(size.max(buffer.len()), Lanes::ZERO);
        }
        self.cpu.run(
            #[inline(always)]
            || {
                self.load::<M>(&job);
                self.go_down::<M>(&mut job);
                self.go_up::<M>(&mut job);
                self.store::<M>(&mut job);
            },
        );
    }

    #[inline(always)]
    fn load<const M: usize>(&mut self, job: &Job<L>) {
        let Reading { lines, width, .. } = *self.reading;
        for (first_cuts, table) in job.tables.iter().flatten().enumerate() {
            for line in 0..lines {
                let factor = (4 * line + 2 * first_cuts) * M;
                for (index, set) in job.crossing.along.iter().enumerate() {
                    let ways = table.ways[line * table.sets + set];
                    self.factors[factor + index] = Lanes::splat(ways.0[width]);
                    self.factors[factor + M + index] = ways;
                }
            }
        }
        self.others[..4 * lines * M].fill(Lanes::ZERO);
    }

    #[inline(always)]
    fn go_down<const M: usize>(&mut self, job: &mut Job<L>) {
        let above = self.above.as_chunks_mut::<M>().0;
        let factors = self.factors.as_chunks::<M>().0;
        // With no crossing ship every lane is the same, so only one may count.
        let lanes = Lanes::mask(|lane| lane == 0 || job.last.group.is_some());
        above[0] = [Lanes::ZERO; M];
        above[0][0] = lanes * Lanes::splat(job.crossing.copies);
        for &step in &self.steps {
            let (earlier, later) = above.split_at_mut(step.to);
            let (weight, factor) = (job.weight(step), &factors[step.factor()]);
            for (set, sum) in later[0].iter_mut().enumerate() {
                let ways = coefficient(&earlier[step.from], factor, set) * weight;
                *sum = if step.opens { ways } else { *sum + ways };
            }
        }
        job.tally.total += above[self.states.len() - 1][M - 1].sum();
    }

    #[inline(always)]
    fn go_up<const M: usize>(&mut self, job: &mut Job<L>) {
        let (above, factors) = (self.above.as_chunks::<M>().0, self.factors.as_chunks::<M>().0);
        let (below, others) =
            (self.below.as_chunks_mut::<M>().0, self.others.as_chunks_mut::<M>().0);
        let mut previous = self.states.len() - 1;
        below[previous] = [Lanes::ZERO; M];
        below[previous][0] = Lanes::splat(1.0);
        for &step in self.steps.iter().rev() {
            let opens = std::mem::replace(&mut previous, step.from) != step.from;
            let (earlier, later) = below.split_at_mut(step.to);
            let (over, under) = (&above[step.from], &later[0]);
            let (weight, factor) = (job.weight(step), &factors[step.factor()]);
            let mut through = Lanes::ZERO;
            for (set, sum) in earlier[step.from].iter_mut().enumerate() {
                let ways = coefficient(under, factor, set) * weight;
                through += ways * over[M - 1 - set];
                *sum = if opens { ways } else { *sum + ways };
            }
            for (set, sum) in others[step.factor()].iter_mut().enumerate() {
                *sum += coefficient(over, under, set) * weight;
            }
            job.credit(self.reading, step, through);
        }
    }

    /// A set of ships in one line is worth the ways to lay all the rest in the other lines.
    #[inline(always)]
    fn store<const M: usize>(&self, job: &mut Job<L>) {
        let Reading { lines, width, .. } = *self.reading;
        let uncut = Lanes::mask(|lane| lane == width);
        for (first_cuts, table) in job.tables.iter_mut().flatten().enumerate() {
            for line in 0..lines {
                let factor = (4 * line + 2 * first_cuts) * M;
                for (rest, set) in job.crossing.along.iter().rev().enumerate() {
                    let whole = Lanes::splat(self.others[factor + rest].sum()) * uncut;
                    table.worth[line * table.sets + set] += self.others[factor + M + rest] + whole;
                }
            }
        }
    }
}

struct Job<'a, const L: usize> {
    crossing: &'a Crossing,
    first: Track<L>,
    last: Track<L>,
    /// Where the first ship crosses.
    place: Option<usize>,
    /// For lines that the first ship does not cut, and for those that it does.
    tables: [Option<&'a mut Table<L>>; 2],
    tally: &'a mut Tally,
}

impl<const L: usize> Job<'_, L> {
    /// The weight of the spots that a step starts.
    #[inline(always)]
    fn weight(&self, step: Step) -> Lanes<L> {
        let one = Lanes::splat(1.0);
        let first = if step.first.starts() { self.first.starts[step.line] } else { one };
        let last = if step.last.starts() { self.last.starts[step.line] } else { one };
        first * last
    }

    /// Gives the weight of the layouts that go `through` a step to the spots that it starts.
    #[inline(always)]
    fn credit(&mut self, reading: &Reading, step: Step, through: Lanes<L>) {
        if let (true, Some(group), Some(place)) =
            (step.first.starts(), self.first.group, self.place)
        {
            self.tally.spots[group][reading.across(step.line, place)] += through.sum();
        }
        if let (true, Some(group)) = (step.last.starts(), self.last.group) {
            for (place, weight) in through.0.iter().enumerate().take(reading.width) {
                self.tally.spots[group][reading.across(step.line, place)] += weight;
            }
        }
    }
}

/// One coefficient of a product: the sum over the ways to split `set` between `a` and `b`.
#[inline(always)]
fn coefficient<const M: usize, const L: usize>(
    a: &[Lanes<L>; M],
    b: &[Lanes<L>; M],
    set: usize,
) -> Lanes<L> {
    let mut sum = a[0] * b[set];
    let mut part = set;
    while part != 0 {
        sum += a[part % M] * b[(set ^ part) % M];
        part = (part - 1) & set;
    }
    sum
}
