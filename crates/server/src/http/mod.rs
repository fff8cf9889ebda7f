//! The routes.

mod assets;
mod games;
mod guard;
mod line;
mod messages;
mod review;
mod shapes;
mod site;
mod socket;
mod students;
mod tools;
mod uploads;

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Router, middleware};
use battleship_core::Rules;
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
    pub(crate) lobby: Lobby,
    pub(crate) throttle: Throttle,
    /// Each socket holds a receiver until it has said goodbye.
    pub(crate) stopping: watch::Sender<bool>,
    /// For hints, the analysis board and students' files, none of which should wait for a review.
    positions: Queue,
    reviews: review::Reviews,
}

impl App {
    pub(crate) fn new(site: Site, store: Store) -> Result<App, ThreadPoolBuildError> {
        Ok(App {
            site,
            lobby: Lobby::new(store, Queue::new("computer", limits::WAITING_MOVES)?),
            throttle: Throttle::default(),
            stopping: watch::Sender::new(false),
            positions: Queue::new("positions", limits::WAITING_POSITIONS)?,
            reviews: review::Reviews::new(Queue::new("reviews", limits::WAITING_REVIEWS)?),
        })
    }
}

pub(crate) fn router(app: Arc<App>) -> Router {
    let api = Router::new()
        .route("/options", get(games::options))
        .route("/games", post(games::create))
        .route("/games/{id}", get(games::summary))
        .route("/games/{id}/join", post(games::join))
        .route("/games/{id}/socket", get(socket::open))
        .route("/games/{id}/record", get(games::record))
        .route("/games/{id}/review", get(review::review))
        .route("/fleet/shuffle", post(tools::shuffle))
        .route("/fleet/check", post(tools::check_fleet))
        .route("/odds", post(tools::odds))
        .route("/referee", post(students::referee))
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
    if let Ok(messages::Incoming::Place { ships }) = parse(bytes) {
        let _ = battleship_core::Layout::from_named(&Rules::classic(), &ships);
    }
    let _ = parse(bytes).and_then(games::NewGame::terms);
    let _ = parse(bytes).and_then(students::Submission::judge);
    let _ = parse::<games::Join>(bytes);
    let _ = parse(bytes).and_then(tools::Fleet::faults);
    let _ = parse(bytes).and_then(tools::Position::target).map(|t| t.wrecks());
}
