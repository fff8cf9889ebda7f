//! Self-play with randomised exploration: at each turn, the best shot or, by a known chance,
//! another.

use battleship_core::{Cell, Layout, Outcome, Rules, Shot, Target};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::super::features::{Features, OF_CELL, OF_POSITION};
use super::super::model::Model;
use super::super::{Appraisal, PositionStats, rough_marginals_with};
use crate::count::count_or_sample;
use crate::{Prior, Strategy};

pub(super) const OUTCOMES: usize = 7;
/// Fewer than in play, since more games teach more than finer odds do.
const DRAWS: usize = 1200;
/// How many more times the end of a game is played.
const REPLAYS: usize = 3;

/// A shot that might have been fired.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) features: [f32; OF_CELL],
    pub(super) log_heuristic: f32,
    pub(super) odds: f32,
}

/// One shot of a game.
pub(super) struct Decision {
    pub(super) position: [f32; OF_POSITION],
    pub(super) heuristic_misses: f32,
    /// The best shot as it then seemed, and perhaps another.
    pub(super) best: Choice,
    pub(super) other: Option<Choice>,
    /// The chance that the other would be taken, and whether it was.
    pub(super) chance: f32,
    pub(super) explored: bool,
    /// Those of the shot that was taken, as in [`PositionStats::outcomes`].
    pub(super) outcomes: [f32; OUTCOMES],
    pub(super) outcome: usize,
}

impl Decision {
    pub(super) fn taken(&self) -> &Choice {
        self.other.as_ref().filter(|_| self.explored).unwrap_or(&self.best)
    }

    /// With `[best, other]` on offer, of which `shot` was fired.
    pub(super) fn new(
        before: &Target,
        appraisal: &Appraisal,
        offered: [Cell; 2],
        chance: f32,
        shot: Shot,
    ) -> Decision {
        let Appraisal { position, marginals, stats, .. } = appraisal;
        let features = Features::new(stats, position);
        let choice = |cell: Cell| Choice {
            features: features.of_cell(stats.grid.index(cell)),
            log_heuristic: libm::logf(stats.heuristic_worth(stats.grid.index(cell))),
            odds: appraisal.odds(cell),
        };
        // Luck averages zero only by odds that had no part in choosing the shot, and have no bias.
        let fresh = marginals
            .stderr
            .and_then(|_| count_or_sample(position, DRAWS / 2, 1 + before.shots().len() as u64));
        let fresh = fresh.map(|marginals| PositionStats::new(before, position, &marginals));
        let [best, other] = offered;
        Decision {
            position: features.of_position(),
            heuristic_misses: stats.heuristic_misses(),
            best: choice(best),
            other: (other != best).then(|| choice(other)),
            chance,
            explored: shot.at != best,
            outcomes: fresh.as_ref().unwrap_or(stats).outcomes(stats.grid.index(shot.at)),
            outcome: match shot.outcome {
                Outcome::Miss => 0,
                Outcome::Sunk(Some(class)) => 1 + before.rules().class(class).length,
                _ => 1,
            },
        }
    }
}

/// Where the other shot comes from. Poor shots lead to the untidy positions that people reach.
#[derive(Clone, Copy)]
enum Exploration {
    /// Any cell, in proportion to its score to this power.
    Near(i32),
    Like(Strategy),
}

/// Each kind with the chance that its shot is taken, and its share of the games.
const EXPLORATIONS: [(Exploration, f32, u32); 7] = [
    (Exploration::Near(16), 0.25, 50),
    (Exploration::Near(5), 0.2, 20),
    (Exploration::Near(0), 0.1, 6),
    (Exploration::Near(0), 0.6, 4),
    (Exploration::Like(Strategy::Density), 0.6, 10),
    (Exploration::Like(Strategy::Hunter), 0.3, 4),
    (Exploration::Like(Strategy::Hunter), 0.75, 6),
];

pub(super) fn appraise(model: &Model, draws: usize, target: &Target) -> Appraisal {
    let (position, marginals) =
        rough_marginals_with(draws, target, Prior::Uniform).expect("a real fleet fits");
    Appraisal::with_model(Some(model), target, position, marginals)
}

/// A game, and the end of it again if that is far quicker to play than the beginning.
pub(super) fn play(rules: &Rules, model: &Model, rng: &mut ChaCha8Rng) -> Vec<Vec<Decision>> {
    let fleet = Layout::random(rules, rng.random()).expect("a named fleet fits");
    let (whole, ending) = play_on(Target::new(rules), &fleet, model, rng);
    let endings = ending.into_iter().flat_map(|ending| vec![ending; REPLAYS]);
    endings.map(|ending| play_on(ending, &fleet, model, rng).0).chain([whole]).collect()
}

/// Also returns the first position that had few ships left.
fn play_on(
    mut target: Target,
    fleet: &Layout,
    model: &Model,
    rng: &mut ChaCha8Rng,
) -> (Vec<Decision>, Option<Target>) {
    let &(exploration, chance, _) = EXPLORATIONS
        .choose_weighted(rng, |exploration| exploration.2)
        .expect("the list is not empty");
    let (mut decisions, mut ending, seed) = (Vec::new(), None, rng.random());
    while !target.is_fleet_sunk() {
        let (appraisal, before) = (appraise(model, DRAWS, &target), target.clone());
        let cells: Vec<Cell> = target.unshot().filter(|&cell| appraisal.odds(cell) > 0.0).collect();
        let equals: Vec<Cell> = appraisal.best_of(cells.iter().copied()).collect();
        let best = *equals.choose(rng).expect("a ship is afloat");
        let other = match exploration {
            Exploration::Near(1..) if appraisal.is_sure(best) => None,
            Exploration::Near(power) => {
                let weight = |&cell: &Cell| {
                    let worth = std::iter::repeat_n(appraisal.score(cell), power as usize);
                    if equals.contains(&cell) { 0.0 } else { worth.product::<f32>() }
                };
                cells.choose_weighted(rng, weight).ok().copied()
            }
            Exploration::Like(strategy) => strategy.choose(&target, 1, seed, Prior::Uniform).pop(),
        };
        let other =
            other.filter(|cell| cells.contains(cell) && !equals.contains(cell)).unwrap_or(best);
        let at = if rng.random::<f32>() < chance { other } else { best };
        let shot = target.fire(fleet, at).expect("it was unshot");
        decisions.push(Decision::new(&before, &appraisal, [best, other], chance, shot));
        if appraisal.position.ships() <= 3 && !appraisal.position.is_spaced() {
            ending.get_or_insert(before);
        }
    }
    decisions.shrink_to_fit();
    (decisions, ending)
}
