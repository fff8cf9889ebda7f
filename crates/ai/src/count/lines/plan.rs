//! The computation graph for one [`Crossing`]: the sum over where its ships start, as a list of
//! polynomial products that share their prefixes and suffixes.
//!
//! A *prefix* is the product of the lines from the top down to some line, and a *suffix* that from
//! some line to the bottom. Where only one ship crosses, each lane stands for one of its places, so
//! all are tried at once. Only the lines that both cross must be worked out again for each place.

use std::ops::Range;

use super::OrientedBoard;
use super::crossing::Crossing;

/// The index of a polynomial in the graph.
pub(super) type Node = usize;

/// The constants that begin and end the product over all lines.
pub(super) const TOP: Node = 0;
pub(super) const BOTTOM: Node = 1;

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Adds the product of two terms to `sum`.
    Multiply { sum: Node, terms: [Node; 2] },
    /// Puts the sum of `term`'s lanes in every lane, once its ship's place no longer matters.
    SumLanes { sum: Node, term: Node },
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
    suffixes: Vec<Option<Node>>,
    shared_ranges: Vec<Option<Node>>,
}

/// The prefixes for one crossing ship, with no other above it.
struct CrossingShip {
    length: usize,
    /// By the line where it starts: the node of its weights, and the prefix above each of its
    /// cells.
    prefixes: Vec<Option<(Node, Vec<Node>)>>,
    /// By line: the prefix above it, summed over the starts at which the whole ship is in that
    /// prefix.
    done: Vec<Option<Node>>,
}

impl Plan {
    /// The table of a line that no, one or two ships cross. These nodes come before all that are made.
    pub(super) fn line(&self, line: usize, crossers: usize) -> Node {
        BOTTOM + 1 + crossers * self.lines + line
    }

    pub(super) fn new(board: &OrientedBoard, crossing: &Crossing) -> Plan {
        let (lines, below) = (board.lines, vec![BOTTOM; board.lines + 1]);
        let mut plan = Plan { lines, above: vec![TOP], below, ..Plan::default() };
        plan.nodes = plan.line(lines - 1, 2) + 1;
        for line in 0..lines {
            let above = plan.product(plan.above[line], plan.line(line, 0));
            plan.above.push(above);
        }
        let ships: Vec<CrossingShip> =
            crossing.groups.iter().map(|&it| plan.crossing_ship(board, it)).collect();
        match &ships[..] {
            [] => plan.apart = Some(plan.above[lines]),
            [alone] => plan.apart = alone.done[lines],
            [short, long, ..] => plan.pair(short, long),
        }
        plan
    }

    fn crossing_ship(&mut self, board: &OrientedBoard, group: usize) -> CrossingShip {
        let (length, weights) = {
            let group = &board.position.groups[group];
            (group.length, &group.weights)
        };
        let mut ship =
            CrossingShip { length, prefixes: Vec::new(), done: vec![None; self.lines + 1] };
        for line in 0..self.lines {
            let can_start = (0..board.width).any(|at| weights[board.across(line, at)] > 0.0);
            ship.prefixes.push(can_start.then(|| {
                let node = self.node();
                self.starts.push(Start { group, line, node });
                let mut prefixes = vec![self.product(self.above[line], node)];
                for cell in 1..length {
                    prefixes.push(self.product(prefixes[cell - 1], self.line(line + cell - 1, 1)));
                }
                (node, prefixes)
            }));
            if let Some(done) = ship.done[line] {
                self.add(&mut ship.done[line + 1], done, self.line(line, 0));
            }
            if let Some(prefix) = ship.prefix(line + 1, 1) {
                self.add(&mut ship.done[line + 1], prefix, self.line(line, 1));
            }
        }
        ship
    }

    /// Adds the layouts of two crossing ships: one wholly above the other, or sharing some lines.
    fn pair(&mut self, short: &CrossingShip, long: &CrossingShip) {
        for line in (0..self.lines).rev() {
            self.below[line] = self.product(self.line(line, 0), self.below[line + 1]);
        }
        self.suffixes = vec![None; (self.lines + 1).pow(2)];
        let (mut apart, mut overlaps) = (None, Vec::new());
        for (upper, lower) in [(short, long), (long, short)] {
            for (line, start) in lower.starts() {
                let end = line + lower.length;
                if let Some(term) = upper.done[line] {
                    let (sum, suffix) = (self.node(), self.suffix(line..end));
                    self.steps.push(Step::SumLanes { sum, term });
                    let rest = self.product(start, suffix);
                    self.add(&mut apart, sum, rest);
                }
                for both in 1..short.length {
                    let Some(prefix) = upper.prefix(line + both, both) else { continue };
                    let suffix = self.suffix(line + both..end);
                    overlaps.push(([prefix, self.product(start, suffix)], line..line + both));
                }
            }
        }
        // The short ship may also lie wholly beside the long one.
        for (line, start) in short.starts() {
            let (end, mut around) = (line + short.length, None);
            for beyond in 0..=long.length - short.length {
                let Some(prefix) = long.prefix(end + beyond, short.length + beyond) else {
                    continue;
                };
                let suffix = self.suffix(end..end + beyond);
                self.add(&mut around, prefix, suffix);
            }
            overlaps.extend(around.map(|around| ([start, around], line..end)));
        }
        self.apart = apart;

        self.shared_ranges = vec![None; self.suffixes.len()];
        self.first_shared = self.nodes;
        let once = self.steps.len();
        for (sides, lines) in overlaps {
            let shared = self.shared(lines);
            self.overlaps.push(Overlap { sides, shared });
        }
        self.shared_steps = self.steps.split_off(once);
    }

    /// The product of these lines, which one ship crosses, and of all the uncrossed ones below.
    fn suffix(&mut self, Range { start, end }: Range<usize>) -> Node {
        let key = start * (self.lines + 1) + end;
        if start < end && self.suffixes[key].is_none() {
            let rest = self.suffix(start + 1..end);
            self.suffixes[key] = Some(self.product(self.line(start, 1), rest));
        }
        self.suffixes[key].unwrap_or(self.below[end])
    }

    /// The product of these lines, which both ships cross.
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

impl CrossingShip {
    fn starts(&self) -> impl Iterator<Item = (usize, Node)> {
        self.prefixes.iter().enumerate().filter_map(|(line, it)| Some((line, it.as_ref()?.0)))
    }

    /// The prefix above the ship's `last` cells, if it can stop just above the line `end`.
    fn prefix(&self, end: usize, last: usize) -> Option<Node> {
        let (_, prefixes) = self.prefixes.get(end.checked_sub(self.length)?)?.as_ref()?;
        Some(prefixes[self.length - last])
    }
}
