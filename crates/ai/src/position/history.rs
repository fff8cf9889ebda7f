//! Working out from the shots, and their order, where each ship may lie.

use std::cmp::Reverse;

use battleship_core::{Cell, ClassId, Outcome, Ship, Sinkings, Target, Touching};

use super::{Grid, Group, Pool, Position, Spot};
use crate::Prior;

/// What the history says of one cell.
#[derive(Clone, Copy, PartialEq)]
enum CellState {
    Unshot,
    /// A miss, or a cell of a sunk ship whose place is known.
    Closed,
    /// With the class that the hit named, if it did.
    Hit(Option<ClassId>),
    /// Hit by a shot that sank its ship, or the cell by which a grid gives a sunk ship.
    Sinking,
}

/// The places of one sinking, each with the length of the ship that would lie there.
type Places = Vec<(Spot, usize)>;

impl Position {
    pub(crate) fn new(target: &Target, prior: Prior) -> Position {
        Position::with_pools(target, prior).0
    }

    /// Also says which ships its groups stand for. Each pool with any left has the next group.
    pub(crate) fn with_pools(target: &Target, prior: Prior) -> (Position, Vec<Pool>) {
        let mut history = History::new(target, prior);
        let (mut groups, unnamed) = history.named_wrecks();
        let (rest, namings) = history.other_ships(unnamed);
        groups.extend(rest);
        let is_open = |state: &CellState| matches!(state, CellState::Hit(_) | CellState::Sinking);
        let position = Position {
            grid: history.grid,
            touching: history.touching,
            open: history.states.iter().map(is_open).collect(),
            groups,
            namings,
            uniform: prior == Prior::Uniform,
        };
        (position, history.pools)
    }
}

struct History<'a> {
    target: &'a Target,
    grid: Grid,
    touching: Touching,
    states: Vec<CellState>,
    /// By cell, under the prior.
    weights: Vec<f64>,
    pools: Vec<Pool>,
}

impl<'a> History<'a> {
    fn new(target: &'a Target, prior: Prior) -> Self {
        let grid = Grid::of(target);
        let mut states = vec![CellState::Unshot; grid.size()];
        for shot in target.shots() {
            states[grid.index(shot.at)] = match shot.outcome {
                Outcome::Miss => CellState::Closed,
                Outcome::Hit(class) => CellState::Hit(class),
                Outcome::Sunk(_) => CellState::Sinking,
            };
        }
        for at in target.sunk_ships().filter_map(|ship| ship.at) {
            states[grid.index(at)] = CellState::Sinking;
        }
        let weights = (0..grid.size()).map(|cell| prior.weight(grid.ring(cell))).collect();
        let touching = target.rules().spec().touching;
        History { target, grid, touching, states, weights, pools: Vec::new() }
    }

    /// A group for each ship that was named as it sank, unless it has one possible place and so is
    /// taken off the board. Also returns the places of the other sinkings.
    fn named_wrecks(&mut self) -> (Vec<Group>, Vec<Places>) {
        let (target, grid) = (self.target, self.grid);
        let place = |ship: Ship| (grid.spot_of(ship), ship.length());
        let (mut groups, mut unnamed, mut last) = (Vec::<Group>::new(), Vec::new(), None);
        for (sunk, ships) in target.sunk_ships().zip(target.wreck_places()) {
            let mut places: Places = ships.into_iter().map(place).collect();
            places.sort_unstable();
            places.dedup();
            let Some(class) = sunk.class else {
                unnamed.push(places);
                continue;
            };
            // Two that a grid gives by one name alone are a group, or each layout would count twice.
            let is_twin = places.len() > 1 && last.replace(sunk) == Some(sunk) && sunk.at.is_none();
            if let (true, Some(group), Some(pool)) =
                (is_twin, groups.last_mut(), self.pools.last_mut())
            {
                group.count += 1;
                pool.classes.push(class);
                continue;
            }
            let mut pool = Pool::new(target.rules().class(class).length, Some(class));
            pool.classes.push(class);
            if let [only] = places[..] {
                self.close(only);
                pool.wrecks.push(only.0);
            } else {
                let group = self.group(pool.length, 1, places.iter().map(|&(spot, _)| spot));
                groups.push(Group {
                    is_sunk: true,
                    sunk_at: sunk.at.map(|at| grid.index(at)),
                    ..group
                });
            }
            self.pools.push(pool);
        }
        (groups, unnamed)
    }

    /// The groups of the ships afloat, and the ways to name them. A ship that sank `unnamed` is one
    /// of them on a spot that only a wreck may have, until its place is certain.
    fn other_ships(&mut self, mut unnamed: Vec<Places>) -> (Vec<Group>, f64) {
        let (mut kinds, mut namings) = (Vec::<Pool>::new(), 1.0);
        for (id, class) in self.target.rules().classes() {
            let (length, named) = (class.length, Some(id).filter(|_| self.is_named(id)));
            for nth in 1..=class.count - self.target.sunk(id) {
                let alike =
                    match kinds.iter().position(|it| (it.length, it.named) == (length, named)) {
                        Some(index) => &mut kinds[index],
                        None => kinds.push_mut(Pool::new(length, named)),
                    };
                alike.classes.push(id);
                namings = namings * alike.left() as f64 / nth as f64;
            }
        }
        unnamed.retain(|places| {
            let &[(spot, length)] = &places[..] else { return true };
            let Some(alike) = kinds.iter_mut().find(|it| it.length == length && it.left() > 0)
            else {
                return true;
            };
            alike.wrecks.push(spot);
            self.close((spot, length));
            false
        });
        kinds.sort_by_key(|alike| Reverse(alike.length));
        let group = |alike: &Pool| {
            let wrecks = unnamed.iter().flatten().filter(|&&(_, length)| length == alike.length);
            self.group(
                alike.length,
                alike.left(),
                self.legal_spots(alike).chain(wrecks.map(|&(spot, _)| spot)),
            )
        };
        let groups = kinds.iter().filter(|alike| alike.left() > 0).map(group).collect();
        self.pools.extend(kinds);
        (groups, namings)
    }

    fn is_named(&self, class: ClassId) -> bool {
        self.states.contains(&CellState::Hit(Some(class)))
    }

    fn close(&mut self, (spot, length): (Spot, usize)) {
        self.grid.cells(spot, length).for_each(|cell| self.states[cell] = CellState::Closed);
    }

    /// The spots for a ship that has not been announced as sunk.
    fn legal_spots(&self, ships: &Pool) -> impl Iterator<Item = Spot> {
        let silent = self.target.rules().spec().sinkings == Sinkings::Silent;
        let suits = |state: CellState| match state {
            CellState::Unshot | CellState::Hit(None) => true,
            CellState::Hit(class) => class == ships.named,
            CellState::Closed | CellState::Sinking => false,
        };
        let is_named_hit = |state: &CellState| *state == CellState::Hit(ships.named);
        // The only ship of a class lies on every hit that named it.
        let is_alone = ships.named.is_some_and(|id| self.target.rules().class(id).count == 1);
        let own_hits =
            if is_alone { self.states.iter().copied().filter(is_named_hit).count() } else { 0 };
        self.grid.spots(ships.length).filter(move |&spot| {
            let mut states = self.grid.cells(spot, ships.length).map(|cell| self.states[cell]);
            states.clone().all(suits)
                && states.clone().filter(is_named_hit).count() >= own_hits
                && (silent || states.any(|state| state == CellState::Unshot))
                && self.keeps_apart(spot, ships.length)
        })
    }

    /// Where ships may not touch, a hit beside a spot rules it out.
    fn keeps_apart(&self, spot: Spot, length: usize) -> bool {
        let is_hit = |&cell: &usize| {
            let at = Cell::new(cell / self.grid.columns, cell % self.grid.columns);
            at.is_some_and(|at| self.target.hits().contains(at))
        };
        self.touching == Touching::Allowed
            || self.grid.claim(spot, length, self.touching).filter(is_hit).count()
                == self.grid.cells(spot, length).filter(is_hit).count()
    }

    fn group(&self, length: usize, count: usize, spots: impl IntoIterator<Item = Spot>) -> Group {
        let mut weights = vec![0.0; 2 * self.grid.size()];
        spots.into_iter().for_each(|spot| {
            weights[spot] = self.grid.cells(spot, length).map(|cell| self.weights[cell]).product();
        });
        Group { length, count, is_sunk: false, sunk_at: None, weights }
    }
}
