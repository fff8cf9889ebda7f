//! The routes.

mod assets;
mod conversation;
mod games;
mod guard;
mod requests;
mod review;
mod site;
mod socket;

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Router, middleware};
use battleship_coursework::Submission;
use battleship_session::Viewer;
use battleship_web::start::NewGame;
use battleship_web::{Context, Request, TicketedCommand};
use rayon::ThreadPoolBuildError;
pub(crate) use site::Site;
use tokio::sync::watch;

use crate::limits;
use crate::play::Lobby;
use crate::queue::Queue;
use crate::store::Store;
use crate::throttle::Throttle;

/// What every request shares.
pub(crate) struct App {
    pub(crate) site: Site,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) throttle: Throttle,
    /// Each socket holds a receiver until it has said goodbye.
    pub(crate) stopping: watch::Sender<bool>,
    /// For hints, the analysis board and students' files, none of which should wait for a review.
    positions: Queue,
    /// For drawing fleets under the named rules.
    fleets: Queue,
    /// For one's own rules, whose fleet may take a long search.
    own_rules: Queue,
    /// For showing what Master has noticed, which no game should wait for.
    tendencies: Queue,
    reviews: review::Reviews,
}

impl App {
    pub(crate) fn new(site: Site, store: Store) -> Result<App, ThreadPoolBuildError> {
        Ok(App {
            site,
            lobby: Arc::new(Lobby::new(store)?),
            throttle: Throttle::default(),
            stopping: watch::Sender::new(false),
            positions: Queue::new("positions", limits::WAITING_POSITIONS)?,
            fleets: Queue::new("fleets", limits::WAITING_FLEETS)?,
            own_rules: Queue::new("own rules", limits::WAITING_OWN_RULES)?,
            tendencies: Queue::new("tendencies", limits::WAITING_MEMORIES)?,
            reviews: review::Reviews::new(Queue::new("reviews", limits::WAITING_REVIEWS)?),
        })
    }
}

pub(crate) fn router(app: Arc<App>) -> Router {
    let api = Router::new()
        .route("/ask", post(requests::ask))
        .route("/check-files", post(requests::check_files))
        .route("/games/{id}/socket", get(conversation::open))
        .route("/games/{id}/record", get(games::record))
        .route_layer(middleware::from_fn_with_state(app.clone(), guard::admit));
    assets::router()
        .route("/healthz", get(async || "ok\n"))
        .nest("/api", api)
        .layer(middleware::map_response(guard::protect))
        .with_state(app)
}

/// Gives `bytes` to every reader of a message or a request's body, for fuzzing.
pub fn fuzz(bytes: &[u8]) {
    use guard::parse;
    let any_game = NewGame::default().begin(0, 0);
    if let (Ok(mut game), Ok(TicketedCommand { command, .. })) = (any_game, parse(bytes)) {
        let _ = game.obey(Viewer::Both, command, 0);
    }
    let _ = parse(bytes).map(Submission::check);
    let _ = parse(bytes).and_then(|request| match request {
        Request::NewGame(terms) => terms.begin(0, 0).map(drop),
        // These two are only read, since their answers are slow.
        Request::ReviewRecord(opened) => opened.read().map(drop),
        Request::RateFleet(draft) | Request::SuggestFleet(draft) => draft.check().map(drop),
        Request::Odds(marked) => marked.read().map(|it| drop(it.target.wrecks())),
        request => request.answer(&Context::default()).map(drop),
    });
}
