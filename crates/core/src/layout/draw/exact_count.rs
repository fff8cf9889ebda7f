//! Packing a fleet cell by cell: each free one in reading order starts a ship, or is left as water.
//! All that the rest depends on is which cells are free and which ships are left.

use std::cmp::Reverse;

use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::rows::{Block, Rows};
use crate::{ClassId, Direction, Rules, Ship, Touching};

/// The states that a count may visit, which takes a few hundredths of a second.
const STATES_TO_COUNT: usize = 100_000;
/// A search for any layout is the last resort, and may take some tenths.
const STATES_TO_FIND: usize = 400_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    free: Rows,
    /// A bit for each ship still to place, in the order of `ExactSampler::fleet`.
    left: u64,
}

pub(super) struct ExactSampler {
    rules: Rules,
    /// The class and length of each ship, longest first.
    fleet: Vec<(ClassId, usize)>,
    /// Ships that never touch are packed as blocks with their water below and to the right, on a board
    /// one larger. A lack of room then shows much sooner.
    margin: usize,
    /// The ways to finish from each state so far.
    ways: FxHashMap<State, f64>,
}

/// Every layout of a fleet, counted.
pub(super) struct Packings(ExactSampler);

impl ExactSampler {
    pub(super) fn new(rules: &Rules) -> ExactSampler {
        let mut fleet: Vec<_> = rules.ships().map(|id| (id, rules.class(id).length)).collect();
        fleet.sort_by_key(|&(_, length)| Reverse(length));
        let margin = usize::from(rules.spec().touching == Touching::Never);
        ExactSampler { rules: rules.clone(), fleet, margin, ways: FxHashMap::default() }
    }

    /// `None` if there are too many states.
    pub(super) fn count_all(mut self) -> Option<Packings> {
        self.count(self.start(), false)?;
        self.ways.retain(|_, ways| *ways > 0.0);
        self.ways.shrink_to_fit();
        Some(Packings(self))
    }

    /// Some layout, or that there is none; or `None` if there are too many states to tell.
    pub(super) fn find_one(mut self) -> Option<Option<Vec<Ship>>> {
        let exists = self.count(self.start(), true)? > 0.0;
        Some(exists.then(|| self.follow(&mut rand::SeedableRng::seed_from_u64(0))))
    }

    fn start(&self) -> State {
        let free = Rows::free(self.rules.rows() + self.margin, self.rules.columns() + self.margin);
        State { free, left: (1 << self.fleet.len()) - 1 }
    }

    fn count(&mut self, state: State, one_is_enough: bool) -> Option<f64> {
        if let Some(&ways) = self.ways.get(&state) {
            return Some(ways);
        }
        if self.ways.len() >= if one_is_enough { STATES_TO_FIND } else { STATES_TO_COUNT } {
            return None;
        }
        let mut ways = if state.left == 0 { 1.0 } else { 0.0 };
        for (_, next) in self.steps(&state) {
            ways += self.count(next, one_is_enough)?;
            if one_is_enough && ways > 0.0 {
                break;
            }
        }
        self.ways.insert(state, ways);
        Some(ways)
    }

    /// What can be done with the first free cell. Ships of one length are used in one order only.
    fn steps(&self, state: &State) -> Vec<(Option<Ship>, State)> {
        let left =
            || self.fleet.iter().enumerate().filter(|(index, _)| state.left >> index & 1 == 1);
        let needed: usize =
            left().map(|(_, (_, length))| (length + self.margin) << self.margin).sum();
        let spare = state.free.len().checked_sub(needed).filter(|_| needed > 0);
        let Some((spare, (row, column))) = spare.zip(state.free.first()) else { return Vec::new() };
        let touching =
            if self.margin == 1 { Touching::Allowed } else { self.rules.spec().touching };
        let (mut steps, mut tried) = (Vec::new(), 0);
        for (index, &(class, length)) in left() {
            if std::mem::replace(&mut tried, length) == length {
                continue;
            }
            for &direction in &Direction::BOTH[..length.min(2)] {
                let mut block = Block::new(row, column, length, direction);
                (block.height, block.width) =
                    (block.height + self.margin, block.width + self.margin);
                if let Some(at) =
                    self.rules.cell(row, column).filter(|_| state.free.has_room(block))
                {
                    let mut next = State { left: state.left & !(1 << index), ..*state };
                    next.free.claim(block, touching);
                    steps.push((Some(Ship::new(&self.rules, class, at, direction)), next));
                }
            }
        }
        if spare > 0 {
            let mut next = *state;
            next.free.0[row] &= !(1 << column);
            steps.push((None, next));
        }
        steps
    }

    /// Takes each step as often as there are ways to finish after it.
    fn follow(&self, rng: &mut ChaCha8Rng) -> Vec<Ship> {
        let (mut state, mut ships) = (self.start(), Vec::new());
        while state.left != 0 {
            let ways =
                |(_, next): &(Option<Ship>, State)| self.ways.get(next).copied().unwrap_or(0.0);
            let steps = self.steps(&state);
            let (ship, next) =
                steps.choose_weighted(rng, ways).expect("some step has a way to finish");
            ships.extend(ship);
            state = *next;
        }
        ships
    }
}

impl Packings {
    pub(super) fn is_empty(&self) -> bool {
        self.0.ways.is_empty()
    }

    pub(super) fn draw(&self, rng: &mut ChaCha8Rng) -> Vec<Ship> {
        let ExactSampler { rules, fleet, .. } = &self.0;
        let mut places = self.0.follow(rng);
        // Classes of one length were packed in one order, so their places are dealt out afresh.
        places.shuffle(rng);
        places.sort_by_key(|place| Reverse(place.length()));
        let named = places.iter().zip(fleet);
        named
            .map(|(place, &(class, _))| Ship::new(rules, class, place.at(), place.direction()))
            .collect()
    }
}
