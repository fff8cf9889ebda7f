//! Estimates marginals by sequential importance sampling.
//!
//! A draw covers each open hit with a ship, then puts every other ship on a spot that is still
//! free, so it seldom fails however late the game is. Such draws are not uniform, so each has the
//! weight `prior weight / probability of drawing it`. Every sum of weights is then an unbiased
//! estimate of its count, up to a common factor, and odds are a ratio of two sums.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bits::{Bits, NARROW, WIDE};
use super::{Cpu, Marginals};
use crate::position::{Grid, Position, Spot};

/// Estimates from `draws` layouts. The total is 0 if none of them could be completed.
pub(crate) fn estimate(position: &Position, draws: usize, seed: u64, cpu: Cpu) -> Marginals {
    estimate_within(position, draws, f64::INFINITY, seed, cpu)
}

/// Like [`estimate`], but goes on to five times as many while the standard error is above `error`.
pub(crate) fn estimate_within(
    position: &Position,
    draws: usize,
    error: f64,
    seed: u64,
    cpu: Cpu,
) -> Marginals {
    match position.grid.size() {
        ..=128 => Sampler::<NARROW>::new(position).estimate(draws, error, seed, cpu),
        _ => Sampler::<WIDE>::new(position).estimate(draws, error, seed, cpu),
    }
}

/// One layout of `position`, as the group and spot of each ship, by sampling-importance-resampling:
/// one of the draws is kept, in proportion to its weight.
pub(crate) fn pick(position: &Position, seed: u64) -> Option<Vec<(usize, Spot)>> {
    const DRAWS: usize = 500;
    let (sampler, mut rng) = (Sampler::<WIDE>::new(position), ChaCha8Rng::seed_from_u64(seed));
    let (mut draw, mut total, mut kept) = (Draw::new(), 0.0, None);
    for _ in 0..DRAWS {
        if sampler.draw(&mut draw, &mut rng).is_some() {
            total += draw.weight;
            if rng.random::<f64>() * total < draw.weight {
                kept = Some(draw.ships.clone());
            }
        }
    }
    kept
}

/// `count` independent layouts, each by its chance, or `None` if they come too seldom.
///
/// This is rejection sampling: a draw is kept in proportion to its weight, as a share of the heaviest so
/// far, and those kept before are thinned to match when a heavier comes. Only weights heavier than any
/// seen are short-changed. Together they hold about one part in the number kept, so that is never small.
pub(crate) fn layouts(
    position: &Position,
    count: usize,
    rng: &mut ChaCha8Rng,
    progress: &dyn Fn(usize, usize),
) -> Option<Vec<Vec<(usize, Spot)>>> {
    match position.grid.size() {
        ..=128 => Sampler::<NARROW>::new(position).layouts(count, rng, progress),
        _ => Sampler::<WIDE>::new(position).layouts(count, rng, progress),
    }
}

/// A spot that covers a hit.
#[derive(Clone, Copy)]
struct Cover<const W: usize> {
    group: usize,
    spot: Spot,
    cells: Bits<W>,
    /// Its weight in the proposal distribution. It steers the draws, and affects only their error.
    proposal: f64,
}

struct Sampler<'a, const W: usize> {
    position: &'a Position,
    /// Each open hit with the spots that cover it: sinkings first, then the most constrained.
    hits: Vec<(usize, Vec<Cover<W>>)>,
    /// By group: the first cells of the spots that cover no hit, across and down.
    starts: Vec<[Bits<W>; 2]>,
    /// By group and spot.
    claims: Vec<Vec<Bits<W>>>,
}

/// A layout while it is drawn.
struct Draw<const W: usize> {
    ships: Vec<(usize, Spot)>,
    /// By group, the ships still to place.
    left: Vec<usize>,
    claimed: Bits<W>,
    weight: f64,
    /// The running total of `proposal` over the covers of one hit.
    running: Vec<f64>,
}

impl<const W: usize> Draw<W> {
    fn new() -> Self {
        let (ships, left, running) = Default::default();
        Draw { ships, left, claimed: Bits::NONE, weight: 1.0, running }
    }
}

impl<'a, const W: usize> Sampler<'a, W> {
    fn new(position: &'a Position) -> Self {
        let (mut covers, mut starts, mut claims) = (Vec::new(), Vec::new(), Vec::new());
        for (group, ships) in position.groups.iter().enumerate() {
            let (on_hits, free): (Vec<Spot>, Vec<Spot>) =
                ships.spots().partition(|&spot| position.hits_under(spot, ships.length) > 0);
            covers.extend(on_hits.into_iter().map(|spot| {
                let cells = position.grid.cells(spot, ships.length).collect();
                Cover { group, spot, cells, proposal: 1.0 }
            }));
            starts.push(
                [0, 1].map(|way| free.iter().filter(|&s| s % 2 == way).map(|s| s / 2).collect()),
            );
            let mut claim = vec![Bits::NONE; ships.weights.len()];
            for spot in ships.spots() {
                claim[spot] = position.claim(spot, ships.length).collect();
            }
            claims.push(claim);
        }
        let open: Vec<usize> =
            (0..position.grid.size()).filter(|&cell| position.open[cell]).collect();
        fit_proposals(position, &open, &starts, &mut covers);
        let covering =
            |hit: usize| covers.iter().copied().filter(|c| c.cells.contains(hit)).collect();
        let mut hits: Vec<(usize, Vec<Cover<W>>)> =
            open.iter().map(|&hit| (hit, covering(hit))).collect();
        let is_sinking =
            |hit: usize| position.groups.iter().any(|group| group.sunk_at == Some(hit));
        hits.sort_by_key(|(hit, covers)| (!is_sinking(*hit), covers.len()));
        Sampler { position, hits, starts, claims }
    }

    fn estimate(&self, draws: usize, error: f64, seed: u64, cpu: Cpu) -> Marginals {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut sums, mut squares) =
            (Marginals::empty(self.position), Marginals::empty(self.position));
        let mut draw = Draw::new();
        for batch in std::iter::once(draws).chain([draws / 4; 16]) {
            cpu.run(
                #[inline(always)]
                || {
                    for _ in 0..batch {
                        if self.draw(&mut draw, &mut rng).is_some() {
                            let (weight, square) = (draw.weight, draw.weight * draw.weight);
                            sums.total += weight;
                            squares.total += square;
                            for &(group, spot) in &draw.ships {
                                sums.spots[group][spot] += weight;
                                squares.spots[group][spot] += square;
                            }
                        }
                    }
                },
            );
            sums.effective_draws = sums.total * sums.total / squares.total.max(f64::MIN_POSITIVE);
            sums.stderr = Some(self.stderr(&sums, &squares));
            // So few draws have had any weight that five times as many would not do either.
            if sums.effective_draws < 4.0 || sums.stderr <= Some(error) {
                break;
            }
        }
        sums
    }

    fn layouts(
        &self,
        count: usize,
        rng: &mut ChaCha8Rng,
        progress: &dyn Fn(usize, usize),
    ) -> Option<Vec<Vec<(usize, Spot)>>> {
        const FEWEST_KEPT: usize = 1000;
        const DRAWS_FOR_EACH: usize = 2000;
        let (mut draw, mut kept, mut heaviest) = (Draw::new(), Vec::new(), 0.0);
        let (wanted, mut draws) = (count.max(FEWEST_KEPT), 0);
        while kept.len() < wanted {
            draws += 1;
            if draws % (1 << 14) == 0 {
                progress(kept.len(), wanted);
                (draws < DRAWS_FOR_EACH * (kept.len() + 50)).then_some(())?;
            }
            if self.draw(&mut draw, rng).is_none() {
                continue;
            }
            if draw.weight > heaviest {
                kept.retain(|_| rng.random::<f64>() * draw.weight < heaviest);
                heaviest = draw.weight;
            }
            if rng.random::<f64>() * heaviest < draw.weight {
                kept.push(draw.ships.clone());
            }
        }
        // The first and the last owe their places to how the run began and ended.
        kept.shuffle(rng);
        kept.truncate(count);
        Some(kept)
    }

    fn stderr(&self, sums: &Marginals, squares: &Marginals) -> f64 {
        // The delta method, for odds that are a ratio of two sums.
        let variance = |(cover, square): (f64, f64)| {
            let odds = cover / sums.total;
            (square * (1.0 - 2.0 * odds) + odds * odds * squares.total) / (sums.total * sums.total)
        };
        let cells = sums.by_cell(self.position).into_iter().zip(squares.by_cell(self.position));
        let stderr = cells.map(variance).fold(0.0, f64::max).sqrt();
        // A few heavy draws can agree by chance, so the floor is 1 / effective sample size.
        stderr.max(sums.effective_draws.recip().min(0.5))
    }

    #[inline(always)]
    fn draw(&self, draw: &mut Draw<W>, rng: &mut ChaCha8Rng) -> Option<()> {
        draw.ships.clear();
        draw.left.clear();
        draw.left.extend(self.position.groups.iter().map(|group| group.count));
        (draw.claimed, draw.weight) = (Bits::NONE, 1.0);
        for (hit, covers) in &self.hits {
            if !draw.claimed.contains(*hit) {
                self.cover_hit(covers, draw, rng)?;
            }
        }
        for group in 0..draw.left.len() {
            while draw.left[group] > 0 {
                self.place_free(group, draw, rng)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn cover_hit(
        &self,
        covers: &[Cover<W>],
        draw: &mut Draw<W>,
        rng: &mut ChaCha8Rng,
    ) -> Option<()> {
        let mut total = 0.0;
        draw.running.clear();
        draw.running.extend(covers.iter().map(|cover| {
            let ships = draw.left[cover.group] as u32 * u32::from(!draw.claimed.meets(cover.cells));
            total += cover.proposal * f64::from(ships);
            total
        }));
        let point = rng.random::<f64>() * total;
        let cover = covers.get(draw.running.iter().filter(|&&sum| sum <= point).count())?;
        self.place(cover.group, cover.spot, total / cover.proposal, draw);
        Some(())
    }

    #[inline(always)]
    fn place_free(&self, group: usize, draw: &mut Draw<W>, rng: &mut ChaCha8Rng) -> Option<()> {
        let [mut across, mut down] = self.starts[group];
        let (mut rightward, mut downward) = (!draw.claimed, !draw.claimed);
        for _ in 0..self.position.groups[group].length {
            (across, down) = (across & rightward, down & downward);
            (rightward, downward) = (rightward.back(1), downward.back(self.position.grid.columns));
        }
        let spots = across.len() + down.len();
        let rank = (spots > 0).then(|| rng.random_range(0..spots))?;
        let is_down = rank >= across.len();
        let (starts, rank) = if is_down { (down, rank - across.len()) } else { (across, rank) };
        self.place(group, Grid::spot(starts.nth(rank), is_down), f64::from(spots), draw);
        Some(())
    }

    #[inline(always)]
    fn place(&self, group: usize, spot: Spot, inverse_chance: f64, draw: &mut Draw<W>) {
        draw.ships.push((group, spot));
        draw.left[group] -= 1;
        draw.claimed = draw.claimed | self.claims[group][spot];
        draw.weight *= inverse_chance * self.position.groups[group].weights[spot];
    }
}

/// Sets the proposal weights by iterative proportional fitting, as if ships were independent: they
/// are scaled in turn so that each ship lies somewhere, and each hit is covered once on average.
fn fit_proposals<const W: usize>(
    position: &Position,
    hits: &[usize],
    starts: &[[Bits<W>; 2]],
    covers: &mut [Cover<W>],
) {
    // Chosen by hand. More would starve covers that only look unlikely because ships are not
    // independent.
    const ROUNDS: usize = 6;
    let mut free: Vec<f64> = starts.iter().map(|[a, d]| f64::from(a.len() + d.len())).collect();
    for _ in 0..ROUNDS {
        for (group, free) in free.iter_mut().enumerate() {
            let own = |cover: &&mut Cover<W>| cover.group == group;
            let total = *free + covers.iter_mut().filter(own).map(|c| c.proposal).sum::<f64>();
            covers.iter_mut().filter(own).for_each(|cover| cover.proposal /= total);
            *free /= total.max(f64::MIN_POSITIVE);
        }
        for &hit in hits {
            let over = |cover: &&mut Cover<W>| cover.cells.contains(hit);
            let ships =
                |cover: &mut Cover<W>| cover.proposal * position.groups[cover.group].count as f64;
            let total: f64 = covers.iter_mut().filter(over).map(ships).sum();
            covers.iter_mut().filter(over).for_each(|cover| cover.proposal /= total);
        }
    }
}
