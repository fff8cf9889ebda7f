//! Where a case's ships may lie. What trips programs up is fixed by the case and not by the seed:
//! which way each ship lies, and whether it is at an edge or in line with another of its class.

use battleship_core::{Cell, Direction, Rules, Ship};

use crate::layouts::{are_in_line, is_at_edge, touch};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    Top,
    Left,
    Bottom,
    Right,
}

impl Edge {
    pub(super) const ALL: [Edge; 4] = [Edge::Top, Edge::Left, Edge::Bottom, Edge::Right];
    /// An index goes below 0 at these, and past the end at the others.
    pub(super) const FIRST: [Edge; 2] = [Edge::Top, Edge::Left];
    pub(super) const LAST: [Edge; 2] = [Edge::Bottom, Edge::Right];

    pub(super) fn has(self, rules: &Rules, cell: Cell) -> bool {
        match self {
            Edge::Top => cell.row() == 0,
            Edge::Left => cell.column() == 0,
            Edge::Bottom => cell.row() + 1 == rules.rows(),
            Edge::Right => cell.column() + 1 == rules.columns(),
        }
    }
}

/// Each has the number of its board among those with the same plan.
#[derive(Clone, Copy)]
pub(super) enum Plan {
    /// Off the edges, and apart from others of their class. The directions take turns.
    Plain(usize),
    /// The first of each class is at one of these edges. Four boards are a Latin square, in which each
    /// class is at each edge in each direction.
    AtEdges([Edge; 2], usize),
    /// Off the edges and all one way, with each in line with another of its class.
    InLine(usize),
}

impl Plan {
    /// Whether `ship` may join those `placed`.
    pub(super) fn allows(self, rules: &Rules, ship: Ship, placed: &[Ship]) -> bool {
        let kin = || placed.iter().copied().filter(|other| other.class() == ship.class());
        let (order, is_first) = (ship.class().index() + kin().count(), kin().next().is_none());
        let lies =
            |turn: usize| ship.length() == 1 || ship.direction() == Direction::BOTH[turn % 2];
        let is_inside = || !ship.cells().any(|cell| is_at_edge(rules, cell));
        let reaches = |edge: Edge| ship.cells().any(|cell| edge.has(rules, cell));
        match self {
            Plan::AtEdges(edges, board) if is_first => {
                lies(board + order)
                    && Edge::ALL
                        .iter()
                        .all(|&it| reaches(it) == (it == edges[(board + order) / 2 % 2]))
            }
            Plan::Plain(board) | Plan::AtEdges(_, board) => {
                lies(board + order) && is_inside() && !kin().any(|other| are_in_line(ship, other))
            }
            Plan::InLine(board) => {
                // The second of a class goes on from the first if there is room, and else lies beside it.
                let goes_on = |other: Ship| match ship.direction() {
                    Direction::Right => other.at().row() == ship.at().row(),
                    Direction::Down => other.at().column() == ship.at().column(),
                };
                let has_room = 2 * ship.length() + 3 <= rules.rows().min(rules.columns());
                let is_in_line = |other: Ship| match has_room && kin().count() == 1 {
                    true => goes_on(other),
                    false => are_in_line(ship, other),
                };
                lies(board)
                    && is_inside()
                    && !kin().any(|it| touch(ship, it))
                    && (is_first || kin().any(is_in_line))
            }
        }
    }
}
