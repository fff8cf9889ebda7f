//! The sum over the lines where the crossing ships start, as a list of products to work out.
//!
//! Where only one of them crosses, each lane stands for one of its places, so all are tried at once.
//! Only the lines that both cross must be worked out again for each place.

use std::ops::Range;

use super::Reading;
use super::crossing::Crossing;

/// The number of a polynomial.
pub(super) type Node = usize;

/// The constants that begin and end the product over all lines.
pub(super) const TOP: Node = 0;
pub(super) const BOTTOM: Node = 1;

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Adds the product of two terms to `sum`.
    Multiply { sum: Node, terms: [Node; 2] },
    /// Puts the sum of `term`'s lanes in every lane, once its ship's place no longer matters.
    Gather { sum: Node, term: Node },
}

/// Layouts in which both ships cross the `shared` lines. The other lines are split between `sides`,
/// of which each depends on the place of one ship alone.
pub(super) struct Overlap {
    pub(super) sides: [Node; 2],
    pub(super) shared: Node,
}

/// A line where a group can start. Its node has the weight of each place.
pub(super) struct Start {
    pub(super) group: usize,
    pub(super) line: usize,
    pub(super) node: Node,
}

#[derive(Default)]
pub(super) struct Plan {
    pub(super) nodes: usize,
    lines: usize,
    pub(super) starts: Vec<Start>,
    pub(super) steps: Vec<Step>,
    /// The layouts in which no line is crossed twice.
    pub(super) apart: Option<Node>,
    pub(super) overlaps: Vec<Overlap>,
    /// The steps for the shared lines, which make the nodes from `first_shared` on.
    pub(super) shared_steps: Vec<Step>,
    pub(super) first_shared: Node,
    /// By line: all the lines above it, and all from it down, when no ship crosses them.
    above: Vec<Node>,
    below: Vec<Node>,
    /// By the two ends of a range of lines, once made.
    tails: Vec<Option<Node>>,
    shared_ranges: Vec<Option<Node>>,
}

/// One crossing ship, with no other above it.
struct Track {
    length: usize,
    /// By line: the weights of its start there, and everything above each of its cells.
    heads: Vec<Option<(Node, Vec<Node>)>>,
    /// By line: everything above it, with the whole ship.
    done: Vec<Option<Node>>,
}

impl Plan {
    /// The table of a line that no, one or two ships cross. These nodes come before all that are made.
    pub(super) fn line(&self, line: usize, crossers: usize) -> Node {
        BOTTOM + 1 + crossers * self.lines + line
    }

    pub(super) fn new(reading: &Reading, crossing: &Crossing) -> Plan {
        let (lines, below) = (reading.lines, vec![BOTTOM; reading.lines + 1]);
        let mut plan = Plan { lines, above: vec![TOP], below, ..Plan::default() };
        plan.nodes = plan.line(lines - 1, 2) + 1;
        for line in 0..lines {
            let above = plan.product(plan.above[line], plan.line(line, 0));
            plan.above.push(above);
        }
        let tracks: Vec<Track> =
            crossing.groups.iter().map(|&it| plan.track(reading, it)).collect();
        match &tracks[..] {
            [] => plan.apart = Some(plan.above[lines]),
            [alone] => plan.apart = alone.done[lines],
            [short, long, ..] => plan.pair(short, long),
        }
        plan
    }

    fn track(&mut self, reading: &Reading, group: usize) -> Track {
        let (length, weights) = {
            let group = &reading.position.groups[group];
            (group.length, &group.weights)
        };
        let mut track = Track { length, heads: Vec::new(), done: vec![None; self.lines + 1] };
        for line in 0..self.lines {
            let can_start = (0..reading.width).any(|at| weights[reading.across(line, at)] > 0.0);
            track.heads.push(can_start.then(|| {
                let node = self.node();
                self.starts.push(Start { group, line, node });
                let mut heads = vec![self.product(self.above[line], node)];
                for cell in 1..length {
                    heads.push(self.product(heads[cell - 1], self.line(line + cell - 1, 1)));
                }
                (node, heads)
            }));
            if let Some(done) = track.done[line] {
                self.add(&mut track.done[line + 1], done, self.line(line, 0));
            }
            if let Some(head) = track.head(line + 1, 1) {
                self.add(&mut track.done[line + 1], head, self.line(line, 1));
            }
        }
        track
    }

    fn pair(&mut self, short: &Track, long: &Track) {
        for line in (0..self.lines).rev() {
            self.below[line] = self.product(self.line(line, 0), self.below[line + 1]);
        }
        self.tails = vec![None; (self.lines + 1).pow(2)];
        let (mut apart, mut overlaps) = (None, Vec::new());
        for (upper, lower) in [(short, long), (long, short)] {
            for (line, start) in lower.starts() {
                let end = line + lower.length;
                if let Some(term) = upper.done[line] {
                    let (sum, tail) = (self.node(), self.tail(line..end));
                    self.steps.push(Step::Gather { sum, term });
                    let rest = self.product(start, tail);
                    self.add(&mut apart, sum, rest);
                }
                for both in 1..short.length {
                    let Some(head) = upper.head(line + both, both) else { continue };
                    let tail = self.tail(line + both..end);
                    overlaps.push(([head, self.product(start, tail)], line..line + both));
                }
            }
        }
        // The short ship may also lie wholly beside the long one.
        for (line, start) in short.starts() {
            let (end, mut around) = (line + short.length, None);
            for beyond in 0..=long.length - short.length {
                let Some(head) = long.head(end + beyond, short.length + beyond) else { continue };
                let tail = self.tail(end..end + beyond);
                self.add(&mut around, head, tail);
            }
            overlaps.extend(around.map(|around| ([start, around], line..end)));
        }
        self.apart = apart;

        self.shared_ranges = vec![None; self.tails.len()];
        self.first_shared = self.nodes;
        let once = self.steps.len();
        for (sides, lines) in overlaps {
            let shared = self.shared(lines);
            self.overlaps.push(Overlap { sides, shared });
        }
        self.shared_steps = self.steps.split_off(once);
    }

    /// Lines that one ship crosses, and all those below them.
    fn tail(&mut self, Range { start, end }: Range<usize>) -> Node {
        let key = start * (self.lines + 1) + end;
        if start < end && self.tails[key].is_none() {
            let rest = self.tail(start + 1..end);
            self.tails[key] = Some(self.product(self.line(start, 1), rest));
        }
        self.tails[key].unwrap_or(self.below[end])
    }

    /// Lines that both ships cross.
    fn shared(&mut self, Range { start, end }: Range<usize>) -> Node {
        let key = start * (self.lines + 1) + end;
        if start + 1 < end && self.shared_ranges[key].is_none() {
            let rest = self.shared(start + 1..end);
            self.shared_ranges[key] = Some(self.product(self.line(start, 2), rest));
        }
        self.shared_ranges[key].unwrap_or(self.line(start, 2))
    }

    fn node(&mut self) -> Node {
        self.nodes += 1;
        self.nodes - 1
    }

    fn product(&mut self, a: Node, b: Node) -> Node {
        self.add(&mut None, a, b)
    }

    /// Adds a product to `sum`, which is made if it has no term yet.
    fn add(&mut self, sum: &mut Option<Node>, a: Node, b: Node) -> Node {
        let sum = *sum.get_or_insert_with(|| self.node());
        self.steps.push(Step::Multiply { sum, terms: [a, b] });
        sum
    }
}

impl Track {
    fn starts(&self) -> impl Iterator<Item = (usize, Node)> {
        self.heads.iter().enumerate().filter_map(|(line, head)| Some((line, head.as_ref()?.0)))
    }

    /// Everything above the ship's `last` cells, if it can stop just above the line `end`.
    fn head(&self, end: usize, last: usize) -> Option<Node> {
        let (_, heads) = self.heads.get(end.checked_sub(self.length)?)?.as_ref()?;
        Some(heads[self.length - last])
    }
}
