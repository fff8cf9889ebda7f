//! A game with both fleets on show, as a step for every move that was read, good or bad.

use battleship_classroom::referee::{Attempt, Report};
use battleship_core::{BySide, DrawnShip, Ending, Game, NamedShot, RulesSpec, Side};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Replay {
    rules: RulesSpec,
    /// Both, since the files were the student's own, or the game is over.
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

impl Step {
    /// The shot that `by` fired after so many `earlier` ones.
    fn of_shot(game: &Game, by: Side, round: usize, earlier: usize) -> Step {
        let (rules, shots) = (game.view().rules(), &game.view().target(by).shots()[..=earlier]);
        let shot = shots[earlier];
        let struck = game.layout(!by).and_then(|fleet| fleet.ship_at(shot.at));
        let wreck = struck.filter(|ship| ship.cells().all(|at| shots.iter().any(|it| it.at == at)));
        let (typed, wrecks) = (shot.at.to_string(), DrawnShip::all(rules, wreck.as_slice()));
        Step { by, round, typed, shot: Some(shot.to_named(rules)), wrecks, error: None }
    }
}

impl Replay {
    fn new(game: &Game, steps: Vec<Step>) -> Replay {
        let (view, rules) = (game.view(), game.view().rules());
        let fleet = |side| game.layout(side).map(|it| DrawnShip::all(rules, it.ships()));
        let (fleets, ending) = (BySide::from_fn(fleet), view.ending().cloned());
        Replay { rules: rules.spec().clone(), fleets, steps, ending }
    }

    /// `None` if the game could not start.
    pub(super) fn of(report: &Report) -> Option<Replay> {
        let (game, mut fired) = (report.game.as_ref()?, BySide::<usize>::default());
        let step = |attempt: &Attempt| {
            let (by, round, typed) = (attempt.side, attempt.round, attempt.echo.clone());
            let Err(bad) = attempt.cell else {
                fired[by] += 1;
                return Step { typed, ..Step::of_shot(game, by, round, fired[by] - 1) };
            };
            let error = Some(format!("{}: {}", bad.class(), bad.cause()));
            Step { by, round, typed, shot: None, wrecks: Vec::new(), error }
        };
        Some(Replay::new(game, report.attempts.iter().map(step).collect()))
    }

    /// A game that is over, in which every move was good.
    pub fn of_game(game: &Game) -> Replay {
        let (mut fired, mut steps) = (BySide::<usize>::default(), Vec::new());
        for (turn, events) in game.view().events().chunk_by(|a, b| a.by == b.by).enumerate() {
            let by = events[0].by;
            for _ in events.iter().flat_map(|event| &event.shots) {
                steps.push(Step::of_shot(game, by, 1 + turn / 2, fired[by]));
                fired[by] += 1;
            }
        }
        Replay::new(game, steps)
    }
}
