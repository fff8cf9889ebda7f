//! Counts every [packing](super::packing) of a fleet. All that the rest of one depends on is which
//! cells are free and which ships are left.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::packing::{Packer, Place};
use super::rows::Rows;
use crate::{Rules, Ship};

/// The states that a count may visit, which takes a few hundredths of a second.
const STATES_TO_COUNT: usize = 100_000;
/// A search for any layout is the last resort, and may take some tenths.
const STATES_TO_FIND: usize = 400_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    free: Rows,
    /// A bit for each ship still to place, in the order of [`Packer::fleet`].
    left: u64,
}

pub(super) struct ExactSampler {
    packer: Packer,
    /// The ways to finish from each state so far.
    ways: FxHashMap<State, f64>,
}

/// Every layout of a fleet, counted.
pub(super) struct Packings(ExactSampler);

impl ExactSampler {
    pub(super) fn new(rules: &Rules) -> ExactSampler {
        ExactSampler { packer: Packer::new(rules), ways: FxHashMap::default() }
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
        let rng = &mut rand::SeedableRng::seed_from_u64(0);
        Some(exists.then(|| self.packer.name(self.follow(rng))))
    }

    fn start(&self) -> State {
        State { free: self.packer.empty_board(), left: (1 << self.packer.fleet.len()) - 1 }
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
    fn steps(&self, state: &State) -> Vec<(Option<Place>, State)> {
        let fleet = self.packer.fleet.iter().enumerate();
        let left = fleet.filter(|(index, _)| state.left >> index & 1 == 1);
        let needed: usize = left.clone().map(|(_, &(_, length))| self.packer.area(length)).sum();
        let spare = state.free.len().checked_sub(needed).filter(|_| needed > 0);
        let (Some(spare), mut steps, mut tried) = (spare, Vec::new(), 0) else { return Vec::new() };
        for (index, &(_, length)) in left {
            if std::mem::replace(&mut tried, length) != length {
                let (starts, left) =
                    (self.packer.starts(&state.free, length), state.left ^ 1 << index);
                steps.extend(starts.map(|(place, free)| (Some(place), State { free, left })));
            }
        }
        steps.extend((spare > 0).then(|| (None, State { free: state.free.but_first(), ..*state })));
        steps
    }

    /// Takes each step as often as there are ways to finish after it.
    fn follow(&self, rng: &mut ChaCha8Rng) -> Vec<Place> {
        let (mut state, mut places) = (self.start(), Vec::new());
        while state.left != 0 {
            let ways =
                |(_, next): &(Option<Place>, State)| self.ways.get(next).copied().unwrap_or(0.0);
            let steps = self.steps(&state);
            let (place, next) =
                steps.choose_weighted(rng, ways).expect("some step has a way to finish");
            places.extend(place);
            state = *next;
        }
        places
    }
}

impl Packings {
    pub(super) fn is_empty(&self) -> bool {
        self.0.ways.is_empty()
    }

    pub(super) fn draw(&self, rng: &mut ChaCha8Rng) -> Vec<Ship> {
        self.0.packer.deal(self.0.follow(rng), rng)
    }
}
