//! What Master has noticed of a browser's player, and making it forget.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use battleship_session::web::Refusal;
use battleship_session::web::habits::Noticed;
use serde::Deserialize;

use super::App;
use super::guard::{Body, Reply};
use crate::secret::{Digest, Secret};
use crate::store::Write;

#[derive(Deserialize)]
pub(super) struct Asker {
    player: Secret,
}

pub(super) fn identify(player: &Secret) -> Result<Digest, Refusal> {
    let digest = player.is_long().then(|| player.digest());
    digest.ok_or_else(|| Refusal::malformed("a player needs 32 random characters"))
}

pub(super) async fn show(State(app): State<Arc<App>>, Body(asker): Body<Asker>) -> Reply<Noticed> {
    Ok(Json(app.lobby.computer.recall(identify(&asker.player)?, &app.habits, Noticed::of).await?))
}

pub(super) async fn forget(
    State(app): State<Arc<App>>,
    Body(asker): Body<Asker>,
) -> Reply<Noticed> {
    app.lobby.store.write(vec![Write::Forget(identify(&asker.player)?)]).await?;
    Ok(Json(Noticed::of(&[])))
}
