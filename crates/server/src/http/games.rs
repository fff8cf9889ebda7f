//! Starting a game, joining one, and looking one up.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use battleship_ai::Strategy;
use battleship_core::{BySide, Rules, Side};
use serde::Deserialize;
use serde_json::{Value, json};

use super::guard::Body;
use super::{App, shapes};
use crate::limits;
use crate::play::Terms;
use crate::refusal::Refusal;
use crate::secret::Secret;
use crate::throttle::Visitor;

/// What a new game can be.
pub(super) async fn options() -> Json<Value> {
    let rules: Vec<Value> =
        Rules::names().filter_map(Rules::named).map(|rules| shapes::rules(&rules)).collect();
    let levels = Strategy::ALL.map(|strategy| {
        json!({"name": strategy.name(), "level": strategy.difficulty(), "summary": strategy.summary()})
    });
    let limits = json!({"name": limits::NAME_CHARACTERS, "upload": limits::UPLOAD_BYTES});
    Json(json!({"rules": rules, "levels": levels, "limits": limits}))
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NewGame {
    rules: Option<String>,
    name: String,
    computer: Option<String>,
    first: Option<Side>,
    turn_seconds: Option<u32>,
}

impl NewGame {
    pub(super) fn terms(self) -> Result<Terms, Refusal> {
        let computer = self.computer.map(|name| name.parse::<Strategy>());
        Ok(Terms {
            rules: self.rules.as_deref().map_or(Ok(Rules::classic()), shapes::rules_named)?,
            name: self.name,
            computer: computer.transpose().map_err(Refusal::malformed)?,
            first: self.first.unwrap_or(if rand::random() { Side::One } else { Side::Two }),
            turn_seconds: self.turn_seconds,
        })
    }
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Body(game): Body<NewGame>,
) -> Result<Json<Value>, Refusal> {
    let terms = game.terms()?;
    app.throttle.new_game(visitor)?;
    let (id, token) = app.lobby.create(terms, visitor).await?;
    Ok(Json(json!({"id": id, "side": Side::One, "token": token})))
}

#[derive(Deserialize)]
pub(super) struct Join {
    invitation: Secret,
    #[serde(default)]
    name: String,
    /// With this, a guest whose answer was lost can ask again and get the same token.
    nonce: Option<Secret>,
}

pub(super) async fn join(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    Body(Join { invitation, name, nonce }): Body<Join>,
) -> Result<Json<Value>, Refusal> {
    let token = nonce.map_or(Some(Secret::random()), |nonce| Secret::from_nonce(&nonce, &id));
    let token = token.ok_or_else(|| Refusal::malformed("a nonce needs 32 random characters"))?;
    let answer = json!({"id": id, "side": Side::Two, "token": token});
    let room = app.lobby.room(&id).await?;
    room.change(move |table, now| table.join(&invitation, &token, &name, now)).await?;
    Ok(Json(answer))
}

/// Enough for a line in a list of games.
pub(super) async fn summary(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
) -> Result<Json<Value>, Refusal> {
    let table = app.lobby.room(&id).await?.table();
    let view = table.view();
    Ok(Json(json!({
        "rules": shapes::rules(view.rules()),
        "turn_seconds": view.turn_seconds(),
        "players": BySide::from_fn(|side| shapes::player(&table, side)),
        "played": view.events().len(),
        "to_shoot": view.turn().map(|turn| turn.side),
        "ending": view.ending(),
        "rematch": table.rematch().1,
    })))
}

pub(super) async fn record(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    let table = app.lobby.room(&id).await?.table();
    let disposition = format!("attachment; filename=\"battleship-{}.json\"", table.id());
    let headers = [
        (header::CONTENT_TYPE, "application/json".to_owned()),
        (header::CONTENT_DISPOSITION, disposition),
    ];
    Ok((headers, table.record()?))
}
