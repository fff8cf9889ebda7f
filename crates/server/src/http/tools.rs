//! Questions that belong to no game: is this fleet legal, and what are the odds here?

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use battleship_core::text::excerpt;
use battleship_core::{Layout, NamedShip, Setup, Ship, Shot, Target};
use serde::Deserialize;
use serde_json::{Value, json};

use super::guard::Body;
use super::{App, shapes};

use crate::refusal::Refusal;

#[derive(Deserialize)]
pub(super) struct Fleet {
    rules: String,
    #[serde(default)]
    ships: Vec<NamedShip>,
}

impl Fleet {
    /// For each ship, why it cannot lie where it does beside those before it.
    pub(super) fn faults(self) -> Result<Vec<Option<String>>, Refusal> {
        let rules = shapes::rules_named(&self.rules)?;
        let mut setup = Setup::new(&rules);
        let check = |ship: &NamedShip| {
            let unknown = || Refusal::Malformed(format!("there is no `{}`", excerpt(&ship.name)));
            let class = rules.class_named(&ship.name).ok_or_else(unknown)?;
            let placed = setup.place(Ship::new(&rules, class, ship.at, ship.direction));
            Ok(placed.err().map(|fault| fault.to_string()))
        };
        self.ships.iter().map(check).collect()
    }
}

pub(super) async fn check_fleet(Body(fleet): Body<Fleet>) -> Result<Json<Value>, Refusal> {
    Ok(Json(json!({"faults": fleet.faults()?})))
}

pub(super) async fn shuffle(Body(fleet): Body<Fleet>) -> Result<Json<Value>, Refusal> {
    let rules = shapes::rules_named(&fleet.rules)?;
    let layout = Layout::random(&rules, rand::random()).map_err(Refusal::malformed)?;
    Ok(Json(json!({"ships": shapes::ships(&rules, layout.ships())})))
}

#[derive(Deserialize)]
pub(super) struct Position {
    rules: String,
    shots: Vec<String>,
}

impl Position {
    pub(super) fn target(self) -> Result<Target, Refusal> {
        let rules = shapes::rules_named(&self.rules)?;
        let mut target = Target::new(&rules);
        for shot in &self.shots {
            let shot = Shot::parse(shot, &rules).map_err(Refusal::malformed)?;
            target.record(shot).map_err(|error| Refusal::Impossible(error.to_string()))?;
        }
        Ok(target)
    }
}

pub(super) async fn odds(
    State(app): State<Arc<App>>,
    Body(position): Body<Position>,
) -> Result<Json<Value>, Refusal> {
    solve(&app, position.target()?).await.map(Json)
}

pub(super) async fn solve(app: &App, target: Target) -> Result<Value, Refusal> {
    let job = move || {
        let odds = battleship_ai::solve(&target).map_err(|e| Refusal::Impossible(e.to_string()))?;
        let rules = target.rules();
        let shots: Vec<_> = target.shots().iter().map(|&shot| shapes::shot(rules, shot)).collect();
        Ok(json!({
            "shots": shots,
            "wrecks": shapes::ships(rules, &target.wrecks()),
            "odds": shapes::heat(&odds),
            "best": odds.best(),
            "best_odds": odds.best().map_or(0.0, |best| odds.at(best)),
            "layouts": odds.layouts().map(|count| count.to_string()),
            "stderr": odds.stderr(),
        }))
    };
    app.positions.run(job).await
}
