//! A refereed game, as a step for every move that was read, good or bad.

use battleship_classroom::referee::{Attempt, Report};
use battleship_core::{BySide, DrawnShip, Ending, NamedShot, Outcome, RulesSpec, Side};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(super) struct Replay {
    rules: RulesSpec,
    /// Both, since the files were the student's own.
    fleets: BySide<Option<Vec<DrawnShip>>>,
    steps: Vec<Step>,
    ending: Option<Ending>,
}

#[derive(Serialize, TS)]
struct Step {
    by: Side,
    round: usize,
    typed: String,
    shot: Option<NamedShot>,
    /// The ship that it sank.
    wrecks: Vec<DrawnShip>,
    error: Option<String>,
}

impl Replay {
    /// `None` if the game could not start.
    pub(super) fn of(report: &Report) -> Option<Replay> {
        let game = report.game.as_ref()?;
        let (view, rules) = (game.view(), game.view().rules());
        let mut fired = BySide::<usize>::default();
        let step = |attempt: &Attempt| {
            let (by, round) = (attempt.side, attempt.round);
            let shot = attempt.cell.is_ok().then(|| view.target(by).shots()[fired[by]]);
            fired[by] += usize::from(shot.is_some());
            let sinking = shot.filter(|shot| matches!(shot.outcome, Outcome::Sunk(_)));
            let wreck = sinking.and_then(|shot| game.layout(!by)?.ship_at(shot.at));
            Step {
                by,
                round,
                typed: attempt.echo.clone(),
                shot: shot.map(|shot| shot.to_named(rules)),
                wrecks: DrawnShip::all(rules, wreck.as_slice()),
                error: attempt.cell.err().map(|bad| format!("{}: {}", bad.class(), bad.cause())),
            }
        };
        Some(Replay {
            rules: rules.spec().clone(),
            fleets: BySide::from_fn(|side| {
                game.layout(side).map(|it| DrawnShip::all(rules, it.ships()))
            }),
            steps: report.attempts.iter().map(step).collect(),
            ending: view.ending().cloned(),
        })
    }
}
