//! Starting a game, joining one, and downloading its record.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use battleship_core::Side;
use battleship_web::Refusal;
use battleship_web::start::{Join, NewGame, Seat};

use super::App;
use super::guard::Refused;
use crate::secret::{self, Secret};
use crate::throttle::Visitor;

pub(super) async fn create(
    app: &App,
    visitor: Visitor,
    mut terms: NewGame,
) -> Result<Seat, Refusal> {
    app.throttle.new_game(visitor)?;
    let player = terms.player.take().as_deref().map(secret::player).transpose()?;
    let now = app.lobby.store.uptime.now();
    let game = match terms.rules.as_ref().is_some_and(|rules| rules.is_own()) {
        true => app.own_rules.run(move || terms.begin(rand::random(), now)).await?,
        false => terms.begin(rand::random(), now)?,
    };
    let (id, token) = app.lobby.create(game, visitor, player).await?;
    Ok(Seat { id, side: Side::One, token: token.reveal().into() })
}

pub(super) async fn join(
    app: &App,
    Join { id, invitation, name, nonce }: Join,
) -> Result<Seat, Refusal> {
    let token =
        nonce.map_or(Some(Secret::random()), |nonce| Secret::from_nonce(&nonce.into(), &id));
    let token = token.ok_or_else(|| Refusal::malformed("a nonce needs 32 random characters"))?;
    let room = app.lobby.room(&id).await?;
    let seat = Seat { id, side: Side::Two, token: token.reveal().into() };
    room.change(move |hosted, now| hosted.join(&invitation.into(), &token, &name, now)).await?;
    Ok(seat)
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
