//! The review of a game.

use battleship_ai::ShotReview;
use battleship_core::{BySide, Cell, DrawnShip, Game, NamedShot, Shot, Side, View};
use serde::Serialize;
use ts_rs::TS;

use crate::ending::EndingShape;
use crate::game::PlayerShape;
use crate::refusal::Refusal;
use crate::rules::RulesShape;
use crate::shapes;
use battleship_session::progress::Score;
use battleship_session::{Viewer, turning_point, words};

#[derive(Serialize, TS)]
pub struct Review {
    rules: RulesShape,
    players: BySide<PlayerShape>,
    fleets: BySide<Option<Vec<DrawnShip>>>,
    ending: Option<EndingShape>,
    performance: BySide<Option<PerformanceShape>>,
    shots: Vec<JudgedShot>,
    /// The number of the hit from which the winner led to the end.
    turning_point: Option<usize>,
    /// That some odds are too rough to go by.
    warning: Option<String>,
    /// What the figures mean.
    measures: String,
}

#[derive(Serialize, TS)]
#[ts(rename = "Performance")]
struct PerformanceShape {
    shots: usize,
    par: String,
    shots_lost: String,
    luck: String,
    /// How the shots add up, in a sentence.
    account: String,
    score: Option<Score>,
    /// The numbers of the costliest shots.
    costliest: Vec<usize>,
}

#[derive(Serialize, TS)]
struct JudgedShot {
    number: usize,
    event: usize,
    by: Side,
    shot: NamedShot,
    percent: String,
    advised: Cell,
    verdict: String,
    fault: bool,
    why: String,
    /// The other squares that `why` speaks of.
    squares: Vec<Cell>,
    shots_lost: f64,
    luck_in_shots: f64,
    /// The odds before the shot, or before its whole volley, as are `labels` and `wrecks`.
    heat: Vec<Vec<f64>>,
    labels: Vec<Vec<String>>,
    wrecks: Vec<DrawnShip>,
}

impl Review {
    /// This is slow.
    pub fn of(game: &Game) -> Result<Review, Refusal> {
        let view = game.view();
        let too_dense = |_| Refusal::NotNow("this fleet is too dense to work out the odds for");
        let review = battleship_ai::review(view, |_, _| {}).map_err(too_dense)?;
        let fired = view.events().iter().flat_map(|event| &event.shots);
        let shots = review.shots.iter().zip(fired).map(|(judged, &shot)| {
            let earlier =
                review.shots.iter().filter(|s| s.by == judged.by && s.event < judged.event);
            JudgedShot::new(view, judged, shot, earlier.count())
        });
        Ok(Review {
            rules: RulesShape::new(view.rules()),
            players: BySide::from_fn(|side| PlayerShape::new(view, side)),
            fleets: Viewer::Spectator.fleets(game).map(shapes::fleet),
            ending: EndingShape::of(view),
            shots: shots.collect(),
            turning_point: turning_point(view, &review),
            warning: words::review_roughness(&review),
            measures: words::measures(&review),
            performance: BySide::from_fn(|side| PerformanceShape::new(view, &review, side)),
        })
    }
}

impl PerformanceShape {
    fn new(view: &View, review: &battleship_ai::Review, side: Side) -> Option<PerformanceShape> {
        let played = review.players[side].as_ref()?;
        Some(PerformanceShape {
            shots: played.shots,
            par: format!("{:.1}", played.par),
            shots_lost: format!("{:.1}", played.shots_lost),
            luck: words::luck(played.luck_in_shots),
            account: words::account(played),
            score: Score::of(view, review, side),
            costliest: played.costliest.clone(),
        })
    }
}

impl JudgedShot {
    /// Its shooter knew of `earlier` shots.
    fn new(view: &View, judged: &ShotReview, shot: Shot, earlier: usize) -> JudgedShot {
        let &ShotReview {
            number,
            event,
            by,
            odds,
            advised,
            verdict,
            shots_lost,
            luck_in_shots,
            ..
        } = judged;
        JudgedShot {
            number,
            event,
            by,
            shot: shot.to_named(view.rules()),
            percent: words::percent(odds),
            advised,
            verdict: words::verdict(verdict, shots_lost),
            fault: verdict.is_fault(),
            why: words::why(judged),
            squares: judged.reason_squares.clone(),
            shots_lost,
            luck_in_shots,
            heat: shapes::heat(&judged.heat.rows()),
            labels: shapes::labels(&judged.heat.rows()),
            wrecks: shapes::wrecks(&view.target(by).rewound(earlier)),
        }
    }
}
