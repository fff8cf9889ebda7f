//! A Boltzmann sampler, for a dense fleet with too many layouts to count.
//!
//! With no limit on the ships of each length, the rest of a [packing](super::packing) depends only on
//! which cells are free, and that is few enough states. Each ship gets a weight by its length, and a
//! packing is drawn by the product of its weights. All that have just the fleet's ships weigh the same,
//! so drawing until one comes is exact. The weights are tuned so that one comes soon.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::packing::{Packer, Place};
use super::rows::Rows;
use crate::{Cell, Direction, Rules, Ship, Touching};

/// Listing this many states takes about a second. The figures were chosen by hand.
const MOST_STATES: usize = 1_200_000;
const TUNING_ROUNDS: usize = 30;
const PACKINGS_A_ROUND: usize = 200;
/// It counts as quick if it draws this many layouts in `TEST_PACKINGS`.
const TEST_LAYOUTS: usize = 8;
const TEST_PACKINGS: usize = 100_000;

#[derive(Clone, Copy)]
struct Step {
    /// The index of a length, or one past the last for water.
    kind: u8,
    start: Option<(Cell, Direction)>,
    next: u32,
}

pub(super) struct BoltzmannSampler {
    packer: Packer,
    /// Each length, with its number of ships.
    lengths: Vec<(usize, usize)>,
    /// Those of state `n` are from `ends[n - 1]` to `ends[n]`, and lead to earlier states. State 0 has
    /// no free cell, and the last is the empty board.
    steps: Vec<Step>,
    ends: Vec<u32>,
    /// By kind.
    weights: Vec<f64>,
    /// By state, the weight of all the ways to finish.
    totals: Vec<f64>,
}

impl BoltzmannSampler {
    /// `None` if there are too many states, or the fleet comes up too seldom.
    pub(super) fn new(rules: &Rules, rng: &mut ChaCha8Rng) -> Option<BoltzmannSampler> {
        let packer = Packer::new(rules);
        let alike = packer.fleet.chunk_by(|a, b| a.1 == b.1);
        let lengths = Vec::from_iter(alike.map(|ships| (ships[0].1, ships.len())));
        let (weights, steps, totals) = (vec![1.0; lengths.len() + 1], Vec::new(), Vec::new());
        let mut sampler =
            BoltzmannSampler { packer, lengths, steps, ends: vec![0], weights, totals };
        sampler.list(sampler.packer.empty_board(), &mut FxHashMap::default())?;
        sampler.add_up();
        for _ in 0..TUNING_ROUNDS {
            sampler.tune(rng);
            sampler.add_up();
        }
        let mut drawn = (0..TEST_PACKINGS).filter_map(|_| sampler.attempt(rng));
        drawn.nth(TEST_LAYOUTS - 1).is_some().then_some(sampler)
    }

    pub(super) fn draw(&self, rng: &mut ChaCha8Rng) -> Vec<Ship> {
        loop {
            if let Some(places) = self.attempt(rng) {
                return self.packer.deal(places, rng);
            }
        }
    }

    /// The number of the state with these cells free, which is added with all that follow it.
    fn list(&mut self, free: Rows, numbers: &mut FxHashMap<Rows, u32>) -> Option<u32> {
        if let Some(number) = numbers.get(&free).copied().or(free.first().is_none().then_some(0)) {
            return Some(number);
        }
        let water = (self.lengths.len(), None, free.but_first());
        let ships = self.lengths.iter().enumerate().flat_map(|(kind, &(length, _))| {
            let starts = self.packer.starts(&free, length);
            starts.map(move |((_, at, direction), rest)| (kind, Some((at, direction)), rest))
        });
        let mut steps = Vec::new();
        for (kind, start, rest) in Vec::from_iter(ships.chain([water])) {
            steps.push(Step { kind: kind as u8, start, next: self.list(rest, numbers)? });
        }
        self.steps.extend(steps);
        self.ends.push(self.steps.len() as u32);
        numbers.insert(free, self.ends.len() as u32 - 1);
        (numbers.len() < MOST_STATES).then_some(self.ends.len() as u32 - 1)
    }

    fn steps_of(&self, state: usize) -> &[Step] {
        &self.steps[self.ends[state - 1] as usize..self.ends[state] as usize]
    }

    fn weight(&self, step: &Step) -> f64 {
        self.weights[usize::from(step.kind)] * self.totals[step.next as usize]
    }

    fn add_up(&mut self) {
        self.totals.resize(self.ends.len(), 1.0);
        for state in 1..self.ends.len() {
            self.totals[state] = self.steps_of(state).iter().map(|step| self.weight(step)).sum();
        }
    }

    /// The steps of one packing, drawn by its weight.
    fn packing(&self, rng: &mut ChaCha8Rng) -> impl Iterator<Item = Step> {
        let mut state = self.ends.len() - 1;
        std::iter::from_fn(move || {
            let (last, others) = (state > 0).then(|| self.steps_of(state))?.split_last()?;
            let mut point = rng.random::<f64>() * self.totals[state];
            let is_it = |step: &&Step| {
                point -= self.weight(step);
                point < 0.0
            };
            let step = *others.iter().find(is_it).unwrap_or(last);
            state = step.next as usize;
            Some(step)
        })
    }

    /// How many steps of each kind a layout takes. Where corners may touch, its water is not fixed.
    fn wanted(&self) -> (Vec<usize>, Option<usize>) {
        let area: usize = self.packer.fleet.iter().map(|ship| self.packer.area(ship.1)).sum();
        let is_fixed = self.packer.rules.spec().touching != Touching::Corners;
        let water = is_fixed.then(|| self.packer.empty_board().len().saturating_sub(area));
        (self.lengths.iter().map(|&(_, ships)| ships).collect(), water)
    }

    /// Moves each weight towards that at which its kind comes up as often as the fleet needs.
    fn tune(&mut self, rng: &mut ChaCha8Rng) {
        let mut means = vec![0.0; self.weights.len()];
        for _ in 0..PACKINGS_A_ROUND {
            let kinds = self.packing(rng).map(|step| usize::from(step.kind));
            kinds.for_each(|kind| means[kind] += 1.0 / PACKINGS_A_ROUND as f64);
        }
        let (ships, water) = self.wanted();
        for ((weight, mean), wanted) in
            self.weights.iter_mut().zip(means).zip(ships.into_iter().chain(water))
        {
            *weight *= ((wanted as f64 + 0.2) / (mean + 0.2)).sqrt();
        }
    }

    fn attempt(&self, rng: &mut ChaCha8Rng) -> Option<Vec<Place>> {
        let ((mut left, water), mut places) = (self.wanted(), Vec::new());
        left.push(water.unwrap_or(usize::MAX));
        for Step { kind, start, .. } in self.packing(rng) {
            let kind = usize::from(kind);
            left[kind] = left[kind].checked_sub(1)?;
            places.extend(start.map(|(at, direction)| (self.lengths[kind].0, at, direction)));
        }
        (places.len() == self.packer.fleet.len()).then_some(places)
    }
}
