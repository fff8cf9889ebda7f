//! The page's requests: how large each may be, and which queue it waits in.

use std::sync::Arc;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use battleship_core::Game;
use battleship_coursework::{self as coursework, FileReport, Submission};
use battleship_web::limits::UPLOAD_BYTES;
use battleship_web::{Context, Refusal, Request, Response};

use super::guard::{Refused, parse};
use super::{App, games};
use crate::store::Write;
use crate::throttle::Visitor;
use crate::{limits, secret};

pub(super) async fn ask(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
    body: Body,
) -> Result<impl IntoResponse, Refused> {
    let json = answer(&app, read(&app, body).await?, visitor, &headers).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json))
}

async fn read(app: &App, body: Body) -> Result<Request, Refusal> {
    let bytes = to_bytes(body, limits::UPLOAD_BYTES).await;
    let bytes = bytes.map_err(|_| Refusal::TooLarge("an upload", UPLOAD_BYTES))?;
    let size = bytes.len();
    let request = match size <= limits::PROGRESS_BYTES {
        true => parse(&bytes)?,
        // Parsing so much would hold up the sockets that share this thread.
        false => app.positions.run(move || parse(&bytes)).await?,
    };
    let most = match request {
        Request::ReviewRecord(_) | Request::RetryRecord(_) => limits::UPLOAD_BYTES,
        Request::Progress(_) => limits::PROGRESS_BYTES,
        _ => limits::MESSAGE_BYTES,
    };
    if size <= most { Ok(request) } else { Err(Refusal::TooLarge("a request", most)) }
}

async fn answer(
    app: &App,
    request: Request,
    visitor: Visitor,
    headers: &HeaderMap,
) -> Result<Bytes, Refusal> {
    let hosted = match request.game_id() {
        Some(id) => Some(app.lobby.room(id).await?.hosted()),
        None => None,
    };
    let links = matches!(request, Request::Link { .. }).then(|| app.site.link_base(headers));
    let stored = hosted.clone();
    let respond = move |request: Request, memories: &[Game]| {
        let game = stored.as_ref().map(|hosted| hosted.game());
        json(request.answer(&Context { game, memories, links, seed: rand::random() })?)
    };
    let queue = match request {
        Request::NewGame(terms) => {
            return json(Response::NewGame(games::create(app, visitor, terms).await?));
        }
        Request::Join(join) => return json(Response::Join(games::join(app, join).await?)),
        Request::Review { .. } => {
            let hosted = hosted.ok_or(Refusal::NoSuchGame)?;
            // That a game has not ended yet must not be cached.
            hosted.game().finished()?;
            return app.reviews.get(hosted.id(), || respond(request, &[])).await;
        }
        Request::Tendencies { ref player } | Request::KnownBefore { ref player, .. } => {
            let player = secret::player(player)?;
            return app
                .lobby
                .bots
                .recall(player, &app.tendencies, |games| respond(request, games))
                .await?;
        }
        Request::ForgetTendencies { ref player } => {
            app.lobby.store.write(vec![Write::Forget(secret::player(player)?)]).await?;
            None
        }
        Request::Options | Request::Summary { .. } | Request::Progress(_) => None,
        Request::Daily(_) => Some(&app.fleets),
        Request::CheckRules(ref it) => it.rules.is_own().then_some(&app.own_rules),
        Request::CheckFleet(ref it) => it.rules.is_own().then_some(&app.own_rules),
        Request::ShuffleFleet(ref it) => {
            Some(if it.rules.is_own() { &app.own_rules } else { &app.fleets })
        }
        Request::ReviewRecord(_) | Request::RateFleet(_) | Request::SuggestFleet(_) => {
            Some(&app.reviews.queue)
        }
        // A long address takes milliseconds to make a QR code of.
        Request::Odds(_)
        | Request::Retry { .. }
        | Request::RetryRecord(_)
        | Request::Link { .. } => Some(&app.positions),
    };
    match queue {
        Some(queue) => queue.run(|| respond(request, &[])).await,
        None => respond(request, &[]),
    }
}

fn json(response: Response) -> Result<Bytes, Refusal> {
    serde_json::to_vec(&response).map(Bytes::from).map_err(|_| Refusal::Failed)
}

/// The one request of the courses that a server answers. It runs no student's program.
pub(super) async fn check_files(
    State(app): State<Arc<App>>,
    body: Body,
) -> Result<Json<FileReport>, Refused> {
    const TOO_LARGE: Refusal = Refusal::TooLarge("the files together", coursework::MAX_FILES_SIZE);
    const { assert!(coursework::MAX_FILES_SIZE == UPLOAD_BYTES, "the page knows one limit for uploads") };
    let body = to_bytes(body, limits::UPLOAD_BYTES).await.map_err(|_| TOO_LARGE)?;
    let check = move || {
        parse::<Submission>(&body)?.check().map_err(|error| match error {
            coursework::Error::TooLarge => TOO_LARGE,
            error => Refusal::malformed(error),
        })
    };
    Ok(Json(app.positions.run(check).await?))
}
