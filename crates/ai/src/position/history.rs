//! Working out from the shots, and their order, where each ship may lie.

use std::cmp::Reverse;

use battleship_core::{Cell, Direction, Outcome, Ship, Sinkings, Target, Touching};

use super::{Grid, Group, Position, Spot};
use crate::Prior;

/// What the history says of one cell.
#[derive(Clone, Copy, PartialEq)]
enum CellState {
    Unshot,
    /// A miss, or a cell of a sunk ship whose place is known.
    Closed,
    Hit,
    /// Hit by a shot that sank its ship.
    Sinking,
}

impl Position {
    pub(crate) fn new(target: &Target, prior: Prior) -> Position {
        let mut history = History::new(target, prior);
        let mut groups = history.sunk_groups();
        let (afloat, namings) = history.afloat_groups();
        groups.extend(afloat);
        Position {
            grid: history.grid,
            apart: history.apart,
            open: history
                .states
                .iter()
                .map(|it| matches!(it, CellState::Hit | CellState::Sinking))
                .collect(),
            groups,
            namings,
            uniform: prior == Prior::Uniform,
        }
    }
}

struct History<'a> {
    target: &'a Target,
    grid: Grid,
    apart: bool,
    states: Vec<CellState>,
    /// By cell, under the prior.
    weights: Vec<f64>,
}

impl<'a> History<'a> {
    fn new(target: &'a Target, prior: Prior) -> Self {
        let grid = Grid::of(target);
        let mut states = vec![CellState::Unshot; grid.size()];
        for shot in target.shots() {
            states[grid.index(shot.at)] = match shot.outcome {
                Outcome::Miss => CellState::Closed,
                Outcome::Hit => CellState::Hit,
                Outcome::Sunk(_) => CellState::Sinking,
            };
        }
        let weights = (0..grid.size()).map(|cell| prior.weight(grid.ring(cell))).collect();
        History {
            target,
            grid,
            apart: target.rules().spec().touching == Touching::Never,
            states,
            weights,
        }
    }

    /// Sunk ships with one possible place are taken off the board.
    fn sunk_groups(&mut self) -> Vec<Group> {
        let sinkings = self.target.shots().iter().filter_map(|shot| match shot.outcome {
            Outcome::Sunk(class) => {
                Some((self.grid.index(shot.at), self.target.rules().class(class).length))
            }
            Outcome::Miss | Outcome::Hit => None,
        });
        let mut groups = Vec::new();
        for ((cell, length), places) in sinkings.zip(self.target.wreck_places()) {
            let spot = |ship: &Ship| {
                Grid::spot(self.grid.index(ship.at()), ship.direction() == Direction::Down)
            };
            let spots: Vec<Spot> =
                places.iter().map(spot).filter(|&spot| self.keeps_apart(spot, length)).collect();
            match (&places[..], &spots[..]) {
                ([_], &[spot]) => self
                    .grid
                    .cells(spot, length)
                    .for_each(|cell| self.states[cell] = CellState::Closed),
                _ => groups.push(Group { sunk_at: Some(cell), ..self.group(length, 1, spots) }),
            }
        }
        groups
    }

    fn afloat_groups(&self) -> (Vec<Group>, f64) {
        let mut groups: Vec<Group> = Vec::new();
        let mut namings = 1.0;
        for (id, class) in self.target.rules().classes() {
            for nth in 1..=class.count - self.target.sunk(id) {
                let known = groups.iter().position(|group| group.length == class.length);
                let group = match known {
                    Some(index) => &mut groups[index],
                    None => groups.push_mut(self.group(class.length, 0, self.berths(class.length))),
                };
                group.count += 1;
                namings = namings * group.count as f64 / nth as f64;
            }
        }
        groups.sort_by_key(|group| Reverse(group.length));
        (groups, namings)
    }

    /// The spots for a ship that has not been announced as sunk.
    fn berths(&self, length: usize) -> impl Iterator<Item = Spot> {
        let silent = self.target.rules().spec().sinkings == Sinkings::Silent;
        self.grid.spots(length).filter(move |&spot| {
            let mut states = self.grid.cells(spot, length).map(|cell| self.states[cell]);
            states.clone().all(|state| matches!(state, CellState::Unshot | CellState::Hit))
                && (silent || states.any(|state| state == CellState::Unshot))
                && self.keeps_apart(spot, length)
        })
    }

    /// Where ships may not touch, a hit beside a spot rules it out.
    fn keeps_apart(&self, spot: Spot, length: usize) -> bool {
        let is_hit = |&cell: &usize| {
            let at = Cell::new(cell / self.grid.columns, cell % self.grid.columns);
            at.is_some_and(|at| self.target.hits().contains(at))
        };
        !self.apart
            || self.grid.surroundings(spot, length).filter(is_hit).count()
                == self.grid.cells(spot, length).filter(is_hit).count()
    }

    fn group(&self, length: usize, count: usize, spots: impl IntoIterator<Item = Spot>) -> Group {
        let mut weights = vec![0.0; 2 * self.grid.size()];
        spots.into_iter().for_each(|spot| {
            weights[spot] = self.grid.cells(spot, length).map(|cell| self.weights[cell]).product();
        });
        Group { length, count, sunk_at: None, weights }
    }
}
