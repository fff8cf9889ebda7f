//! Questions that belong to no game.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::HeaderMap;
use battleship_session::web::analysis::{Marked, Position};
use battleship_session::web::links::{Link, LinkRequest};
use battleship_session::web::placing::{Checked, Draft, Shuffled};
use battleship_session::web::rules::{Proposal, RulesShape};
use battleship_session::web::students::{Judgement, Submission, TOO_LARGE};

use super::App;
use super::guard::{Body, Reply, parse, upload};

pub(super) async fn check_rules(
    State(app): State<Arc<App>>,
    Body(proposal): Body<Proposal>,
) -> Reply<RulesShape> {
    Ok(Json(app.under_rules(proposal.rules.is_own(), || proposal.check()).await?))
}

pub(super) async fn check_fleet(
    State(app): State<Arc<App>>,
    Body(draft): Body<Draft>,
) -> Reply<Checked> {
    Ok(Json(app.under_rules(draft.rules.is_own(), || draft.check()).await?))
}

pub(super) async fn shuffle(
    State(app): State<Arc<App>>,
    Body(draft): Body<Draft>,
) -> Reply<Shuffled> {
    let queue = if draft.rules.is_own() { &app.own_rules } else { &app.fleets };
    Ok(Json(queue.run(|| draft.shuffle(rand::random())).await?))
}

pub(super) async fn odds(
    State(app): State<Arc<App>>,
    Body(marked): Body<Marked>,
) -> Reply<Position> {
    Ok(Json(app.positions.run(move || marked.solve()).await?))
}

pub(super) async fn referee(State(app): State<Arc<App>>, request: Request) -> Reply<Judgement> {
    let body = upload(request, TOO_LARGE).await?;
    Ok(Json(app.positions.run(move || parse::<Submission>(&body)?.judge()).await?))
}

pub(super) async fn link(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    Body(LinkRequest { path }): Body<LinkRequest>,
) -> Reply<Link> {
    // A long address takes milliseconds to make a QR code of.
    let base = app.site.link_base(&headers);
    Ok(Json(app.positions.run(move || Ok(base.link(&path))).await?))
}
