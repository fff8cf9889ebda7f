//! Self-play with randomised exploration: at each turn, the best shot or, by a known chance,
//! another.

use std::sync::Arc;

use battleship_core::{Cell, Layout, Rules, Target};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::super::model::Model;
use super::super::rough::rough_marginals_with;
use super::super::{Appraisal, PositionStats, Turn};
use super::decision::{Decision, Expectation};
use crate::bots::admiral::Volley;
use crate::{Prior, Strategy};

/// Fewer than in play, since more games teach more than finer odds do.
const DRAWS: usize = 1200;
/// How many more times the end of a game is played.
const REPLAYS: usize = 3;

/// Where the other shot comes from. Poor shots lead to the untidy positions that people reach.
#[derive(Clone, Copy)]
enum Exploration {
    /// Any cell, in proportion to its score to this power.
    Near(i32),
    Like(Strategy),
}

/// Each kind with the chance that its shot is taken, and its share of the games.
const EXPLORATIONS: [(Exploration, f32, u32); 7] = [
    (Exploration::Near(16), 0.25, 45),
    (Exploration::Near(5), 0.2, 20),
    (Exploration::Near(0), 0.1, 6),
    (Exploration::Near(0), 0.6, 4),
    (Exploration::Like(Strategy::Density), 0.6, 15),
    (Exploration::Like(Strategy::Hunter), 0.3, 4),
    (Exploration::Like(Strategy::Hunter), 0.75, 6),
];

impl Exploration {
    /// A shot among `cells` to try in the place of the best. `theirs` is what a strategy would call.
    fn other(
        self,
        appraisal: &Appraisal,
        cells: &[Cell],
        theirs: &[Cell],
        rng: &mut ChaCha8Rng,
    ) -> Option<Cell> {
        match self {
            Exploration::Near(power) => {
                let weight = |&cell: &Cell| -> f32 {
                    std::iter::repeat_n(appraisal.score(cell), power as usize).product()
                };
                cells.choose_weighted(rng, weight).ok().copied()
            }
            Exploration::Like(_) => theirs.iter().copied().find(|cell| cells.contains(cell)),
        }
    }
}

/// A game, and the end of it again if that is far quicker to play than the beginning.
pub(super) fn play(rules: &Rules, model: &Arc<Model>, rng: &mut ChaCha8Rng) -> Vec<Vec<Decision>> {
    let fleet = Layout::random(rules, rng.random()).expect("the rules were checked");
    let (whole, ending) = play_on(Target::new(rules), &fleet, model, rng);
    let endings = ending.into_iter().flat_map(|ending| vec![ending; REPLAYS]);
    let games = endings.map(|ending| play_on(ending, &fleet, model, rng).0).chain([whole]);
    games.filter(|game| !game.is_empty()).collect()
}

/// Also returns the first position that had few ships left. A game is dropped, and has no decisions,
/// if it comes to a position that has no odds.
fn play_on(
    mut target: Target,
    fleet: &Layout,
    model: &Arc<Model>,
    rng: &mut ChaCha8Rng,
) -> (Vec<Decision>, Option<Target>) {
    let &(exploration, chance, _) = EXPLORATIONS
        .choose_weighted(rng, |exploration| exploration.2)
        .expect("the list is not empty");
    let count = |target: &Target| rough_marginals_with(DRAWS, target, Prior::Uniform);
    let (mut decisions, mut ending, seed) = (Vec::new(), None, rng.random());
    while !target.is_fleet_sunk() {
        let (size, before) = (target.full_volley(), target.clone());
        let Ok((position, marginals)) = count(&before) else { return (Vec::new(), None) };
        if position.ships() <= 3 && !position.is_spaced() && !before.shots().is_empty() {
            ending.get_or_insert_with(|| before.clone());
        }
        let stats = PositionStats::new(&before, &position, &marginals, Turn::of(size));
        let appraisal = Appraisal::estimated(model.clone(), position, marginals, stats);
        let expectation = Expectation::new(&before, fleet, &appraisal, DRAWS / 2);
        let theirs = match exploration {
            Exploration::Like(strategy) => strategy.choose(&before, size, seed, Prior::Uniform),
            Exploration::Near(_) => Vec::new(),
        };
        // A best shot that was passed over stays out of its volley, as when the coach judges one.
        let (mut volley, mut passed_over) = (Volley::new(&before, appraisal, &count), Vec::new());
        for left in (0..size).rev() {
            let now = &volley.appraisal;
            let is_on_offer = |cell: &Cell| now.odds(*cell) > 0.0 && !passed_over.contains(cell);
            let mut cells = Vec::from_iter(volley.uncalled().filter(is_on_offer));
            let equals = Vec::from_iter(now.best_of(cells.iter().copied()));
            let filler = || passed_over.pop().or_else(|| volley.uncalled().next());
            let best = equals.choose(rng).copied().or_else(filler).expect("a cell is unshot");
            cells.retain(|cell| !equals.contains(cell));
            let other = match exploration {
                Exploration::Near(1..) if now.is_sure(best) => None,
                _ => exploration.other(now, &cells, &theirs, rng),
            };
            let other = other.unwrap_or(best);
            let at = if rng.random::<f32>() < chance { other } else { best };
            passed_over.extend((at != best).then_some(best));
            target.fire(fleet, at).expect("it was unshot");
            decisions.push(Decision::new(now, &expectation, [best, other], chance, at));
            if left > 0 {
                volley.call(at);
            }
        }
    }
    decisions.shrink_to_fit();
    (decisions, ending)
}
