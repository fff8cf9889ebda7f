//! A refereed game, as a step for every move that was read, good or bad.

use battleship_classroom::referee::{Attempt, Report};
use battleship_core::{BySide, Ending, Outcome, Side};
use serde::Serialize;
use ts_rs::TS;

use crate::web::rules::RulesShape;
use crate::web::shapes::{self, ShipShape, ShotShape};

#[derive(Serialize, TS)]
pub(super) struct Replay {
    rules: RulesShape,
    /// Both, since the files were the student's own.
    fleets: BySide<Option<Vec<ShipShape>>>,
    steps: Vec<Step>,
    ending: Option<Ending>,
}

#[derive(Serialize, TS)]
struct Step {
    by: Side,
    round: usize,
    typed: String,
    shot: Option<ShotShape>,
    /// The ship that it sank.
    wrecks: Vec<ShipShape>,
    error: Option<String>,
}

impl Replay {
    /// `None` if the game could not start.
    pub(super) fn of(shot: &Report) -> Option<Replay> {
        let game = shot.game.as_ref()?;
        let (view, rules) = (game.view(), game.view().rules());
        let mut fired = BySide::<usize>::default();
        let step = |attempt: &Attempt| {
            let (by, round) = (attempt.side, fired[attempt.side] + 1);
            let shot = attempt.cell.is_ok().then(|| view.target(by).shots()[round - 1]);
            fired[by] += usize::from(shot.is_some());
            let sinking = shot.filter(|shot| matches!(shot.outcome, Outcome::Sunk(_)));
            let wreck = sinking.and_then(|shot| game.layout(!by)?.ship_at(shot.at));
            Step {
                by,
                round,
                typed: attempt.echo.clone(),
                shot: shot.map(|shot| shapes::shot(rules, shot)),
                wrecks: shapes::ships(rules, wreck.as_slice()),
                error: attempt
                    .cell
                    .err()
                    .map(|bad| format!("{}: {}", bad.class(), bad.explain().0)),
            }
        };
        Some(Replay {
            rules: RulesShape::new(rules),
            fleets: BySide::from_fn(|side| shapes::fleet(game.layout(side))),
            steps: shot.attempts.iter().map(step).collect(),
            ending: view.ending().cloned(),
        })
    }
}
