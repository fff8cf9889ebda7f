//! Games for training, in which some shots are left to a coin.

use battleship_core::{Cell, Layout, Outcome, Rules, Shot, Target};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::super::features::{Features, OF_CELL, OF_POSITION};
use super::super::model::Model;
use super::super::{Appraisal, Survey, weigh_with};
use crate::count::count_or_sample;
use crate::{Prior, Strategy};

pub(super) const OUTCOMES: usize = 7;
/// Fewer than in play, since more games teach more than finer odds do.
const DRAWS: usize = 1200;
const REPLAYS: usize = 3;

/// A shot that might have been fired.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) features: [f32; OF_CELL],
    pub(super) log_thumb: f32,
    pub(super) odds: f32,
}

/// One shot of a game.
pub(super) struct Decision {
    pub(super) position: [f32; OF_POSITION],
    pub(super) misses_by_thumb: f32,
    /// The best shot as it then seemed, and perhaps another.
    pub(super) best: Choice,
    pub(super) other: Option<Choice>,
    /// The chance that the other would be taken, and whether it was.
    pub(super) chance: f32,
    pub(super) strayed: bool,
    /// Those of the shot that was taken, as in [`Survey::outcomes`].
    pub(super) outcomes: [f32; OUTCOMES],
    pub(super) outcome: usize,
}

impl Decision {
    pub(super) fn taken(&self) -> &Choice {
        self.other.as_ref().filter(|_| self.strayed).unwrap_or(&self.best)
    }

    /// With `[best, other]` on offer, and the shot fired as `report` tells.
    pub(super) fn new(
        before: &Target,
        appraisal: &Appraisal,
        offered: [Cell; 2],
        chance: f32,
        shot: Shot,
    ) -> Decision {
        let Appraisal { position, marginals, survey, .. } = appraisal;
        let features = Features::new(survey, position);
        let choice = |cell: Cell| Choice {
            features: features.of_cell(survey.grid.index(cell)),
            log_thumb: libm::logf(survey.rule_of_thumb(survey.grid.index(cell))),
            odds: appraisal.odds(cell),
        };
        // Luck averages zero only by odds that had no part in choosing the shot, and have no bias.
        let fresh = marginals
            .stderr
            .and_then(|_| count_or_sample(position, DRAWS / 2, 1 + before.shots().len() as u64));
        let fresh = fresh.map(|marginals| Survey::new(before, position, &marginals));
        let [best, other] = offered;
        Decision {
            position: features.of_position(),
            misses_by_thumb: survey.misses_by_thumb(),
            best: choice(best),
            other: (other != best).then(|| choice(other)),
            chance,
            strayed: shot.at != best,
            outcomes: fresh.as_ref().unwrap_or(survey).outcomes(survey.grid.index(shot.at)),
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
enum Style {
    /// Any cell, as often as its share of the best appeal to this power.
    Near(i32),
    Like(Strategy),
}

/// Each style with the chance that its shot is taken, and its share of the games.
const STYLES: [(Style, f32, u32); 7] = [
    (Style::Near(16), 0.25, 50),
    (Style::Near(5), 0.2, 20),
    (Style::Near(0), 0.1, 6),
    (Style::Near(0), 0.6, 4),
    (Style::Like(Strategy::Density), 0.6, 10),
    (Style::Like(Strategy::Hunter), 0.3, 4),
    (Style::Like(Strategy::Hunter), 0.75, 6),
];

pub(super) fn appraise(model: &Model, draws: usize, target: &Target) -> Appraisal {
    let (position, marginals) =
        weigh_with(draws, target, Prior::Uniform).expect("a real fleet fits");
    Appraisal::by(Some(model), target, position, marginals)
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
    let &(style, chance, _) =
        STYLES.choose_weighted(rng, |style| style.2).expect("there are styles");
    let (mut decisions, mut ending, seed) = (Vec::new(), None, rng.random());
    while !target.is_fleet_sunk() {
        let (appraisal, before) = (appraise(model, DRAWS, &target), target.clone());
        let cells: Vec<Cell> = target.unshot().filter(|&cell| appraisal.odds(cell) > 0.0).collect();
        let equals: Vec<Cell> = appraisal.best_of(cells.iter().copied()).collect();
        let best = *equals.choose(rng).expect("a ship is afloat");
        let other = match style {
            Style::Near(1..) if appraisal.is_sure(best) => None,
            Style::Near(power) => {
                let weight = |&cell: &Cell| {
                    let worth = std::iter::repeat_n(appraisal.appeal(cell), power as usize);
                    if equals.contains(&cell) { 0.0 } else { worth.product::<f32>() }
                };
                cells.choose_weighted(rng, weight).ok().copied()
            }
            Style::Like(strategy) => strategy.choose(&target, 1, seed, Prior::Uniform).pop(),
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
