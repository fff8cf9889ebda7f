//! Starting a game, joining one, and looking one up.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use battleship_core::Side;
use battleship_session::web::Refusal;
use battleship_session::web::rules::RulesChoice;
use battleship_session::web::start::{self, NewGame, Options, Seat, Summary};
use serde::Deserialize;

use super::App;
use super::guard::{Body, Refused, Reply};
use super::habits::identify;
use crate::secret::Secret;
use crate::throttle::Visitor;

pub(super) async fn options() -> Json<Options> {
    Json(start::options())
}

pub(super) async fn create(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Body(mut terms): Body<NewGame>,
) -> Reply<Seat> {
    app.throttle.new_game(visitor)?;
    let player = terms.player.take().map(|player| identify(&player.into())).transpose()?;
    let (are_own, now) =
        (terms.rules.as_ref().is_some_and(RulesChoice::is_own), app.lobby.store.uptime.now());
    let game = app.under_rules(are_own, move || terms.begin(rand::random(), now)).await?;
    let (id, token) = app.lobby.create(game, visitor, player).await?;
    Ok(Json(Seat { id, side: Side::One, token: token.reveal().into() }))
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
) -> Reply<Seat> {
    let token = nonce.map_or(Some(Secret::random()), |nonce| Secret::from_nonce(&nonce, &id));
    let token = token.ok_or_else(|| Refusal::malformed("a nonce needs 32 random characters"))?;
    let room = app.lobby.room(&id).await?;
    let seat = Seat { id, side: Side::Two, token: token.reveal().into() };
    room.change(move |hosted, now| hosted.join(&invitation, &token, &name, now)).await?;
    Ok(Json(seat))
}

pub(super) async fn summary(State(app): State<Arc<App>>, Path(id): Path<String>) -> Reply<Summary> {
    Ok(Json(Summary::new(app.lobby.room(&id).await?.hosted().game())))
}

pub(super) async fn record(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Refused> {
    let hosted = app.lobby.room(&id).await?.hosted();
    let disposition = format!("attachment; filename=\"battleship-{}.json\"", hosted.id());
    let headers = [
        (header::CONTENT_TYPE, "application/json".to_owned()),
        (header::CONTENT_DISPOSITION, disposition),
    ];
    Ok((headers, hosted.game().finished()?.to_record()))
}
