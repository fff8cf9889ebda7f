//! The states that the crossing ships pass through from line to line, whatever their places.

use super::Reading;
use crate::position::Group;

/// A choice of the ships that cross the lines.
pub(super) struct Crossing {
    /// The group of each crossing ship. The *first* is tried at one place after another, so it is
    /// the one that makes less work; one alone is the *last*.
    pub(super) first: Option<usize>,
    pub(super) last: Option<usize>,
    /// The number of choices that this one stands for.
    pub(super) copies: f64,
    /// The sets of the other ships, in binary counting order.
    pub(super) along: Vec<usize>,
}

impl Crossing {
    /// The choices of up to `most` ships. Those that differ only within groups have the same count,
    /// so one stands for them all.
    pub(super) fn all(reading: &Reading, most: usize) -> Vec<Crossing> {
        let ships = reading.ships.len();
        let work = |group: &Group| {
            group.length
                * (0..reading.width).filter(|&place| reading.may_cross(group, place)).count()
        };
        let work: Vec<usize> = reading.position.groups.iter().map(work).collect();
        let mut all: Vec<Crossing> = Vec::new();
        for set in (0..1usize << ships).filter(|set| set.count_ones() as usize <= most) {
            let ships_in_it = (0..ships).filter(|ship| set >> ship & 1 == 1);
            let mut groups: Vec<usize> = ships_in_it.map(|ship| reading.ships[ship]).collect();
            groups.sort_by_key(|&group| work[group]);
            let (last, first) = (groups.pop(), groups.pop());
            match all.iter_mut().find(|known| (known.first, known.last) == (first, last)) {
                Some(known) => known.copies += 1.0,
                None => {
                    let along = (0..1 << ships).filter(|other| other & set == 0).collect();
                    all.push(Crossing { first, last, copies: 1.0, along });
                }
            }
        }
        all
    }
}

/// What one crossing ship does in one line. Its state is the number of its cells so far.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    from: usize,
    to: usize,
}

impl Stride {
    fn cuts(self) -> bool {
        self.to > self.from
    }

    pub(super) fn starts(self) -> bool {
        self.from == 0 && self.to == 1
    }
}

/// One crossing ship, or with length 0 the lack of one.
struct Track {
    length: usize,
    /// A bit for each line where it can start.
    starts: u32,
}

impl Track {
    fn new(reading: &Reading, group: Option<usize>) -> Track {
        let Some(group) = group.map(|index| &reading.position.groups[index]) else {
            return Track { length: 0, starts: 0 };
        };
        let can_start = |&line: &usize| {
            (0..reading.width).any(|at| group.weights[reading.across(line, at)] > 0.0)
        };
        Track {
            length: group.length,
            starts: (0..reading.lines).filter(can_start).map(|line| 1 << line).sum(),
        }
    }

    /// The strides from a state that can still end with the whole ship on the board.
    fn strides(&self, line: usize, from: usize) -> impl Iterator<Item = Stride> + use<> {
        let done = from == self.length;
        let waits = done || (from == 0 && self.starts >> line > 1);
        let advances = !done && (from > 0 || self.starts >> line & 1 == 1);
        (from + usize::from(!waits)..from + 1 + usize::from(advances))
            .map(move |to| Stride { from, to })
    }
}

/// What both crossing ships do in one line, between two numbered states.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) line: usize,
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) first: Stride,
    pub(super) last: Stride,
    /// Whether it is the first to write `to` on the way down, and `from` on the way up, so that
    /// what they hold from another place is dropped.
    pub(super) opens: (bool, bool),
}

impl Step {
    pub(super) fn starts(self) -> bool {
        self.first.starts() || self.last.starts()
    }

    /// Which of the line's four factors it takes.
    pub(super) fn factor(self) -> usize {
        4 * self.line + 2 * usize::from(self.first.cuts()) + usize::from(self.last.cuts())
    }
}

/// Every step, from state 0 above the board to the last state below it. Only the steps `during`
/// the first ship depend on its place.
#[derive(Default)]
pub(super) struct Route {
    pub(super) before: Vec<Step>,
    pub(super) during: Vec<Step>,
    pub(super) after: Vec<Step>,
    /// By state: how far each ship has come.
    pub(super) states: Vec<(usize, usize)>,
}

impl Route {
    /// Lists the steps, and says whether both ships can cross at all.
    pub(super) fn plan(&mut self, reading: &Reading, crossing: &Crossing) -> bool {
        let (first, last) =
            (Track::new(reading, crossing.first), Track::new(reading, crossing.last));
        [&mut self.before, &mut self.during, &mut self.after].into_iter().for_each(Vec::clear);
        self.states.clear();
        self.states.push((0, 0));
        let mut current = 0..1;
        for line in 0..reading.lines {
            let next = self.states.len();
            for from in current {
                let (a, b) = self.states[from];
                for stride in first.strides(line, a) {
                    let mut others = last.strides(line, b).peekable();
                    while let Some(other) = others.next() {
                        let state = (stride.to, other.to);
                        let known = self.states[next..].iter().position(|&known| known == state);
                        let to = known.map_or(self.states.len(), |index| next + index);
                        self.states.extend(known.is_none().then_some(state));
                        let is_midway = |cells: usize| 0 < cells && cells < first.length;
                        let opens = (
                            is_midway(stride.to) && known.is_none(),
                            is_midway(a) && others.peek().is_none(),
                        );
                        let steps = match (stride.cuts(), a == first.length) {
                            (true, _) => &mut self.during,
                            (false, false) => &mut self.before,
                            (false, true) => &mut self.after,
                        };
                        steps.push(Step { line, from, to, first: stride, last: other, opens });
                    }
                }
            }
            current = next..self.states.len();
        }
        !current.is_empty()
    }
}
