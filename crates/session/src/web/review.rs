//! The review of a finished game.

use battleship_ai::{Performance, ShotReview};
use battleship_core::{BySide, Cell, Ending, ShotReport, Side, View};
use serde::Serialize;
use ts_rs::TS;

use super::game::{PlayerShape, WebGame};
use super::refusal::Refusal;
use super::rules::RulesShape;
use super::shapes::{self, ShipShape, ShotShape};
use crate::{Viewer, words};

#[derive(Serialize, TS)]
pub struct Review {
    rules: RulesShape,
    players: BySide<PlayerShape>,
    fleets: BySide<Option<Vec<ShipShape>>>,
    ending: Option<Ending>,
    performance: BySide<Option<PerformanceShape>>,
    shots: Vec<JudgedShot>,
    /// That some odds are too rough to go by.
    warning: Option<String>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Performance")]
struct PerformanceShape {
    shots: usize,
    hits: usize,
    expected_hits: f64,
    skill: f64,
    skill_percent: String,
    luck: f64,
    luck_in_hits: String,
    /// The numbers of the costliest shots.
    costliest: Vec<usize>,
}

#[derive(Serialize, TS)]
struct JudgedShot {
    number: usize,
    event: usize,
    by: Side,
    shot: ShotShape,
    odds: f64,
    percent: String,
    best: Cell,
    best_odds: f64,
    best_percent: String,
    verdict: String,
    fault: bool,
    skill: f64,
    luck: f64,
    /// The odds before the shot, or before its whole volley, as are `labels` and `wrecks`.
    heat: Vec<Vec<f64>>,
    labels: Vec<Vec<String>>,
    wrecks: Vec<ShipShape>,
}

impl Review {
    /// This is slow.
    pub fn of(game: &WebGame) -> Result<Review, Refusal> {
        game.check_over()?;
        let view = game.view();
        let too_dense = |_| Refusal::NotNow("this fleet is too dense to work out the odds for");
        let review = battleship_ai::review(view, |_, _| {}).map_err(too_dense)?;
        let fired = view.events().iter().flat_map(|event| &event.reports);
        let shots = review.shots.iter().zip(fired).map(|(judged, &shot)| {
            let earlier =
                review.shots.iter().filter(|s| s.by == judged.by && s.event < judged.event);
            JudgedShot::new(view, judged, shot, earlier.count())
        });
        Ok(Review {
            rules: RulesShape::new(view.rules()),
            players: game.players(),
            fleets: game.session.fleets_seen_by(Viewer::Spectator).map(shapes::fleet),
            ending: view.ending().cloned(),
            shots: shots.collect(),
            warning: words::review_roughness(&review),
            performance: review.players.map(|played| played.map(PerformanceShape::new)),
        })
    }
}

impl PerformanceShape {
    fn new(played: Performance) -> PerformanceShape {
        let Performance { shots, hits, expected_hits, skill, luck, costliest, .. } = played;
        let (skill_percent, luck_in_hits) = (words::percent(skill), words::luck(luck));
        PerformanceShape {
            shots,
            hits,
            expected_hits,
            skill,
            skill_percent,
            luck,
            luck_in_hits,
            costliest,
        }
    }
}

impl JudgedShot {
    /// Its shooter knew of `earlier` shots.
    fn new(view: &View, judged: &ShotReview, shot: ShotReport, earlier: usize) -> JudgedShot {
        let &ShotReview { number, event, by, odds, best, best_odds, verdict, skill, luck, .. } =
            judged;
        JudgedShot {
            number,
            event,
            by,
            shot: shapes::shot(view.rules(), shot),
            odds,
            percent: words::percent(odds),
            best,
            best_odds,
            best_percent: words::percent(best_odds),
            verdict: verdict.to_string(),
            fault: verdict.is_fault(),
            skill,
            luck,
            heat: shapes::heat(&judged.heat.rows()),
            labels: shapes::labels(&judged.heat.rows()),
            wrecks: shapes::wrecks(&view.target(by).rewound(earlier)),
        }
    }
}
